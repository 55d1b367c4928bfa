"""The judge under load: mail by SMTP, many deadlines at once, one `deliver`, and a large database."""

import smtplib
import statistics
import tempfile
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random

from judge.bots import choose_orders
from judge.games.passwords import Passwords
from judge.orders.writing import notation
from tests.benchmarks.memory import resident_megabytes
from tests.support.command_line import judge
from tests.support.office import JUDGE, POWERS, Office, address, letter, password
from tests.support.servers import LOOPBACK, eventually, free_port, serving

MAILS, DUE_GAMES, MANY_GAMES, FEW_GAMES, PHASES = 1000, 1000, 10_000, 100, 40


def stocked(home, games, phases=0):
    """An office with copies g0, g1, ... of a game in its third year, with all orders in and so many phases stored."""
    office = Office(Path(home))
    (office.home / "judge.toml").write_text(f'address = "{JUDGE}"\n')
    office.start()
    while office.game.phase_name != "S1903M":
        office.play(**{power: orders_of(office.game, power, 0) for power in POWERS})
    game, store = office.game, office.store
    for power in POWERS:
        game.seat_of(power.upper()).password = Passwords().hash(password(power))  # At the real cost.
    copy = "INSERT INTO phases SELECT ?, ?, name, played, document, report FROM phases WHERE game = ? AND number = ?"
    real, game.phases_played = game.phases_played, phases
    choices = {power: [orders_of(game, power, seed).upper().splitlines() for seed in range(50)] for power in POWERS}
    with store.transaction():
        for n in range(games):
            game.name = f"g{n}"
            for power in POWERS:
                game.seat_of(power.upper()).orders = Random(f"{n} {power}").choice(choices[power])
            store.games.save(game)
            store.db.conn.executemany(copy, [(game.name, k + 1, "demo", k % real + 1) for k in range(phases)])
    return office


def orders_of(game, power, seed):
    """The computer player's, as a person would type them."""
    return "\n".join(notation(o).title() for o in choose_orders(game.rules, game.position, power.upper(), str(seed)))


def order_mails(office, count, games):
    game = office.game
    for n in range(count):
        power = POWERS[n % len(POWERS)]
        body = f"SIGNON {power}@g{n % games} {password(power)}\n{orders_of(game, power, n)}"
        yield letter(f"{power.title()} <{address(power)}>", body)


def unsent(office):
    query = "SELECT count(*) FROM {} WHERE state = 'waiting'"
    return sum(office.store.db.execute(query.format(table)).fetchone()[0] for table in ("inbox", "outbox"))


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def mail_rate(games, phases):
    """Order mails a second from SMTP to the Maildir, the idle tick in microseconds, and the daemon's memory."""
    with tempfile.TemporaryDirectory() as home:
        office, port = stocked(home, games, phases), free_port()
        mails = list(order_mails(office, MAILS, games))
        with serving(office.home, port, office.now) as daemon, smtplib.SMTP(LOOPBACK, port, "localhost") as smtp:

            def send_all():
                for mail in mails:
                    smtp.sendmail(address("france"), [JUDGE], mail)
                eventually(lambda: not unsent(office), 300)

            rate, memory = MAILS / timed(send_all), resident_megabytes(daemon)
        assert [mail.text.count("End of orders.") for mail in office.collect()] == [1] * MAILS
        idle = statistics.median(timed(lambda: office.clerk.run_deadlines(office.now)) for _ in range(1000))
        return rate, idle * 1e6, memory


def deadlines():
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, DUE_GAMES - 1, 20)
        office.now = office.game.deadline + timedelta(seconds=1)
        seconds = timed(lambda: office.clerk.run_deadlines(office.now))
        assert office.store.games.load("g0").phases_played == 21
        print(f"{DUE_GAMES} games due at once, run and their reports queued: {seconds:.1f} s")


def reply_among_deadlines():
    with tempfile.TemporaryDirectory() as home:
        office, port = stocked(home, DUE_GAMES, 20), free_port()
        office.now = office.game.deadline + timedelta(seconds=1)
        waiting = "SELECT count(*) FROM outbox WHERE recipient = 'new@example.org' AND state = 'sent'"
        with serving(office.home, port, office.now), smtplib.SMTP(LOOPBACK, port, "localhost") as smtp:

            def ask(n):
                smtp.sendmail("new@example.org", [JUDGE], letter("new@example.org", "LIST g1"))
                eventually(lambda: office.store.db.execute(waiting).fetchone()[0] > n, 300)

            times = [time.sleep(0.5) or timed(lambda n=n: ask(n)) for n in range(12)]
            assert unsent(office), "the work was over too soon to be in the way"
        print(f"a reply meanwhile: {statistics.median(times):.2f} s in the median, {max(times):.2f} s at worst")


def one_deliver():
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, 1)
        command = "--home", home, "--now", office.now.isoformat(), "deliver"
        times = [timed(partial(judge, *command, stdin=mail)) for mail in order_mails(office, 7, 1)]
        assert len(office.collect()) == 7
        print(f"one `judge deliver`: {statistics.median(times):.2f} s")


def main():
    one_deliver()
    deadlines()
    reply_among_deadlines()
    for games in (FEW_GAMES, MANY_GAMES):
        rate, idle, memory = mail_rate(games, PHASES)
        print(f"{games} games stored: {rate:.0f} order mails a second, an idle tick {idle:.0f} us, {memory:.0f} MB")
