"""What several tests do with an office's game."""

from tests.support.office import POWERS


def hold_everything(office, powers=POWERS):
    for power in powers:
        office.say(power, "\n".join(f"{unit} H" for unit in office.game.position.units_of(power.upper())))


def stored_games(office):
    return office.store.db.execute("SELECT document FROM games").fetchall()


def subjects(mails):
    return {mail.subject for mail in mails}
