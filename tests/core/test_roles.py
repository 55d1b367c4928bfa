"""Every command in every role: who may use it, and who else hears of it."""

import shutil
from contextlib import closing

import pytest

from judge.reading.syntax import COMMANDS
from tests.support.office import MASTER, POWERS, Office, address, password
from tests.support.steps import stored_games

FAN, RIVAL, STRANGER = "fan@example.org", "rival@example.org", "stranger@example.org"
# Turkey has resigned, and the rival is Master of another game.
ROLES = {
    "stranger": (STRANGER, ""),
    "observer": (FAN, "SIGNON Odemo {pw}"),
    "player": (address("france"), "SIGNON Fdemo {pw}"),
    "resigned": (address("turkey"), "SIGNON Tdemo {pw}"),
    "master": (MASTER, "SIGNON Mdemo {pw}"),
    "rival": (RIVAL, "SIGNON Mdemo {pw}"),
}
ANYONE, INSIDERS, OUTSIDERS = " ".join(ROLES), "observer player master", "stranger resigned rival"
EVERYONE = " ".join([*POWERS[:-1], "master", "fan"])
# Lines that need no sign-on start with "!". Then: who may, and who besides the sender gets mail.
TABLE = {
    "SIGNON": ("!SIGNON Fdemo {pw}", "player master", "france"),
    "JOIN": ("!JOIN other {pw}", "stranger observer player resigned master", "rival"),
    "CREATE": ("!CREATE third {pw}", ANYONE, ""),
    "PRACTICE": ("!PRACTICE", ANYONE, ""),
    "BOT": ("BOT Turkey", "master", EVERYONE),
    "SIGNOFF": ("!HELP\nSIGNOFF", ANYONE, ""),
    "OBSERVE": ("!OBSERVE demo", f"player {OUTSIDERS}", ""),
    "MONITOR": ("!MONITOR demo", f"player {OUTSIDERS}", ""),
    "UNSUBSCRIBE": ("!UNSUBSCRIBE demo", "observer", ""),
    "TAKEOVER": ("!TAKEOVER Tdemo {pw}", f"observer {OUTSIDERS}", EVERYONE),
    "RESET PASSWORD": ("!RESET PASSWORD Idemo", ANYONE, "italy"),
    "CONFIRM": ("!CONFIRM demo GUESS", "", ""),
    "RENAME": ("!RENAME demo new {pw}", "master", EVERYONE),
    "PURGE": ("TERMINATE\nPURGE demo {pw}", "master", EVERYONE),
    "LIST": ("!LIST demo", ANYONE, ""),
    "SUMMARY": ("!SUMMARY demo", ANYONE, ""),
    "HISTORY": ("!HISTORY demo", ANYONE, ""),
    "MAP": ("!MAP demo", ANYONE, ""),
    "OPTIONS": ("OPTIONS A Par", INSIDERS, ""),
    "WHATIF": ("WHATIF\nA Ven - Tyr", INSIDERS, ""),
    "SET FORMAT": ("SET FORMAT TEXT", INSIDERS, ""),
    "HELP": ("!HELP", ANYONE, ""),
    "ORDERS": ("ORDERS\nA Par H", "player", ""),
    "PHASE": ("PHASE S1902M\nA Par H", "player", ""),
    "IF": ("IF Par", "player", ""),
    "ELSE": ("IF Par\nELSE", "player", ""),
    "ENDIF": ("IF Par\nENDIF", "player", ""),
    "END": ("END", "player", ""),
    "STATUS": ("STATUS", INSIDERS, ""),
    "CLEAR": ("CLEAR", "player", ""),
    "TUTORIAL": ("!TUTORIAL", ANYONE, ""),
    # Nobody may, in a game with other people.
    "HINT": ("HINT", "", ""),
    "UNDO": ("UNDO", "", ""),
    # Nobody may, in a game without silver.
    "PAY": ("PAY 5 TO England", "", ""),
    "ACCEPT": ("ACCEPT E?", "", ""),
    "SET LEVEL": ("SET LEVEL STRONG", "master", ""),
    "SET WAIT": ("SET WAIT", "player", ""),
    "SET NOWAIT": ("SET NOWAIT", "player", ""),
    "PRESS": ("PRESS TO E\nhello", INSIDERS, "england"),
    "BROADCAST": ("BROADCAST\nhello", INSIDERS, EVERYONE),
    "MUTE": ("MUTE England", "observer player", ""),
    "UNMUTE": ("UNMUTE England", "observer player", ""),
    "WITHDRAW": ("WITHDRAW cup secret1", "", ""),
    "WHERE": ("!WHERE demo Bur", ANYONE, ""),
    "DESIGN": ("!DESIGN mine {pw}\nformat = 1", ANYONE, ""),
    "PLAYTEST": ("!PLAYTEST standard", ANYONE, ""),
    "DELETE DESIGN": ("!DELETE DESIGN standard {pw}", "", ""),
    "RESET DESIGN": ("!RESET DESIGN standard {pw}", "", ""),
    "OFFICIAL": ("OFFICIAL News", "master", ""),
    "SET DRAW": ("SET DRAW", "player", ""),
    "SET NO DRAW": ("SET NO DRAW", "player", ""),
    "SET CONCEDE": ("SET CONCEDE R", "player", ""),
    "SET NO CONCEDE": ("SET NO CONCEDE", "player", ""),
    "SET PASSWORD": ("SET PASSWORD another", INSIDERS, ""),
    "SET ADDRESS": ("SET ADDRESS new@example.org", INSIDERS, "new"),
    "SET ZONE": ("SET ZONE Asia/Tokyo", INSIDERS, {"master": EVERYONE}),
    "SET NOZONE": ("SET NOZONE", INSIDERS, {"master": EVERYONE}),
    "SET ABSENCE": ("SET ABSENCE 1 Apr", "player master", EVERYONE),
    "SET NO ABSENCE": ("SET NO ABSENCE", "player master", ""),
    "SET PREFERENCE": ("SET PREFERENCE EF", "", ""),
    "RESIGN": ("RESIGN", "observer player", {"player": EVERYONE}),
    "PROMOTE": (f"PROMOTE {FAN}", "master", EVERYONE),
    "EJECT": ("EJECT Italy", "master", EVERYONE),
    "DUMMY": ("DUMMY Turkey", "master", EVERYONE),
    "REVIVE": ("REVIVE Turkey", "master", f"{EVERYONE} turkey"),
    "BECOME": ("BECOME England", "master", "england"),
    "RULE": ("RULE NO_DRAW", "master", EVERYONE),
    "TIMING": ("TIMING MOVE 2D", "master", EVERYONE),
    "QUIET": ("QUIET 22:00-07:00", "master", EVERYONE),
    "SET EXTENSIONS": ("SET EXTENSIONS 2", "master", EVERYONE),
    "ZONE": ("ZONE Asia/Tokyo", "master", EVERYONE),
    "PRIVATE": ("PRIVATE sesame", "master", ""),
    "DESC": ("DESC A fine game", "master", ""),
    "SET LISTED": ("SET LISTED", "master", ""),
    "SET UNLISTED": ("SET UNLISTED", "master", ""),
    "FORM": ("FORM", "", ""),
    "PROCESS": ("PROCESS", "", ""),
    "PROCESS!": ("PROCESS!", "master", EVERYONE),
    "PREVIEW": ("PREVIEW", "master", ""),
    "SET DEADLINE": ("SET DEADLINE 1 Apr", "master", EVERYONE),
    "ACTIVATE": ("PAUSE\nACTIVATE", "master", EVERYONE),
    "FORCE BEGIN": ("UNSTART\nFORCE BEGIN", "master", EVERYONE),
    "PAUSE": ("PAUSE", "master", EVERYONE),
    "RESUME": ("PAUSE\nRESUME", "master", EVERYONE),
    "TERMINATE": ("TERMINATE", "master", EVERYONE),
    "ROLLBACK": ("ROLLBACK", "master", EVERYONE),
    "ROLLFORWARD": ("ROLLBACK\nROLLFORWARD", "master", EVERYONE),
    "EDIT": ("EDIT REMOVE A Mos", "master", EVERYONE),
    "SPECIAL": ("SPECIAL Bribe the guard", "player", ""),
    "VOID": ("VOID A Par", "master", ""),
    "OVERRULE": ("OVERRULE A Par - Bur", "master", ""),
    "REINSTATE": ("VOID A Par\nREINSTATE A Par", "master", ""),
    "ADD NOTE": ("ADD NOTE It rains.", "master", ""),
    "CLEAR NOTES": ("CLEAR NOTES", "master", ""),
    "MY GAMES": ("!MY GAMES", ANYONE, ""),
    "RECORD": ("!RECORD", ANYONE, ""),
    "STANDBY": ("!STANDBY", ANYONE, ""),
    "MY DATA": ("!MY DATA", ANYONE, ""),
    "FORGET ME": ("!FORGET ME", f"observer {OUTSIDERS}", ""),
    "MESSAGES": ("MESSAGES", INSIDERS, ""),
    "REPLY ALL": ("REPLY ALL\nhello", "", ""),
    "STATEMENT": ("STATEMENT\nGood game.", "player", ""),
    "INVITE": ("INVITE Turkey new@example.org", "master", "new"),
    "SET MISSES": ("SET MISSES 2", "master", EVERYONE),
    "DECLARE DRAW": ("DECLARE DRAW", "master", EVERYONE),
    "DECLARE WINNER": ("DECLARE WINNER F", "master", EVERYONE),
    "POSITION": ("POSITION S1901M\nFrance: A Par\nEND", "", ""),
    **{f"SET {term}": (f"SET {term} 5", "", "") for term in ("PLAYERS", "LAST YEAR", "VICTORY", "RELIABILITY", "BEST")},
    "SET SCORING": ("SET SCORING tribute", "", ""),
    "TOURNAMENT": ("!TOURNAMENT league {pw}", ANYONE, ""),
    "ENTER": ("!ENTER cup {pw}", ANYONE, ""),
    "STANDINGS": ("!STANDINGS cup", ANYONE, ""),
    **{name: (name, "", "") for name in ("ROUND", "OPEN ENTRY", "CLOSE ENTRY")},
    "LOG": ("LOG", "master", ""),
    "REVEAL": ("REVEAL", "master", EVERYONE),
}


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    """A game in its second phase, in which Italy has a secret order on file."""
    with closing(Office(tmp_path_factory.mktemp("stage"))) as office:
        office.start()
        office.send(FAN, f"OBSERVE demo {password('fan')}")
        office.send(RIVAL, f"CREATE other {password('rival')}\nFORM")
        office.send("director@example.org", "TOURNAMENT cup secret1")
        office.play(france="A Par H")
        office.say("master", "RULE BY_HAND")
        office.say("turkey", "RESIGN")
        office.say("italy", "A Rom - Apu")
    return office


def test_the_table_has_every_command():
    assert set(TABLE) == {command.name for command in COMMANDS.values() if not command.hidden}


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLE)
def test_who_may_and_who_hears(stage, tmp_path, name):
    line, allowed, hearers = TABLE[name]
    for role, (sender, sign_on) in ROLES.items():
        with closing(Office(shutil.copytree(stage.home, tmp_path / role))) as office:
            office.now, own = stage.now, sender.partition("@")[0]
            before = stored_games(office)
            body = line[1:] if line.startswith("!") else f"{sign_on}\n{line}"
            mails = office.send(sender, body.format(pw=password(own)))
            refused = "not accepted" in mails[0].text
            assert (role, refused, mails[0].to) == (role, role not in allowed.split(), sender), mails[0].text
            expected = "" if refused else hearers.get(role, "") if isinstance(hearers, dict) else hearers
            assert {mail.to.partition("@")[0] for mail in mails} - {own} == set(expected.split()) - {own}, role
            if refused:
                assert stored_games(office) == before, role
            for mail in mails:
                may_know = mail.to == address("italy") or (role == "master" and name in ("PREVIEW", "PROCESS!"))
                assert "-Pw" not in mail.text and (may_know or "Apulia" not in mail.text)
