"""The judge under load: mail by SMTP, many deadlines at once, one `deliver`, and a large database."""

import smtplib
import statistics
import subprocess
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from judge.games.passwords import Passwords
from tests.benchmarks.memory import resident_megabytes
from tests.support.command_line import JUDGE_COMMAND, judge
from tests.support.office import JUDGE, Office, address, letter, password
from tests.support.servers import LOOPBACK, eventually, free_port, running

MAILS, DUE_GAMES, MANY_GAMES, FEW_GAMES, PHASES = 1000, 1000, 10_000, 100, 40
ORDERS = "A Par - Bur\nA Mar S A Par - Bur\nF Bre - Mao"


def stocked(home, games, phases=0):
    """An office with copies g0, g1, ... of a started game, each with so many phases of history."""
    office = Office(Path(home))
    (office.home / "judge.toml").write_text(f'address = "{JUDGE}"\n')
    office.start()
    office.play(france=ORDERS)
    office.say("master", "ROLLBACK")
    game, store = office.game, office.store
    game.seat_of("FRANCE").password = Passwords().hash(password("france"))  # At the real cost.
    copy = "INSERT INTO phases SELECT ?, ?, name, played, document, report FROM phases WHERE game = 'demo'"
    with store.transaction():
        for n in range(games):
            game.name = f"g{n}"
            store.games.save(game)
            store.db.conn.executemany(copy, [(game.name, number + 1) for number in range(phases)])
    return office


def orders_for(n):
    return letter(address("france"), f"SIGNON Fg{n} {password('france')}\n{ORDERS}")


def serving(office, port):
    command = [*JUDGE_COMMAND, "--home", office.home, "--now", office.now.isoformat(), "serve"]
    return running([*command, "--smtp", f"{LOOPBACK}:{port}"], port, stderr=subprocess.DEVNULL)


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
        with serving(office, port) as daemon, smtplib.SMTP(LOOPBACK, port, "localhost") as smtp:

            def send_all():
                for n in range(MAILS):
                    smtp.sendmail(address("france"), [JUDGE], orders_for(n % games))
                eventually(lambda: not unsent(office), 300)

            rate, memory = MAILS / timed(send_all), resident_megabytes(daemon)
        assert len(list(office.home.glob("outbox/new/*"))) == MAILS
        idle = statistics.median(timed(lambda: office.clerk.run_deadlines(office.now)) for _ in range(1000))
        return rate, idle * 1e6, memory


def deadlines():
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, DUE_GAMES - 1)
        office.now = office.game.deadline + timedelta(seconds=1)
        seconds = timed(lambda: office.clerk.run_deadlines(office.now))
        assert office.store.games.load("g0").phases_played == 1
        print(f"{DUE_GAMES} games due at once, run and their reports queued: {seconds:.1f} s")


def reply_among_deadlines():
    with tempfile.TemporaryDirectory() as home:
        office, port = stocked(home, DUE_GAMES), free_port()
        office.now = office.game.deadline + timedelta(seconds=1)
        waiting = "SELECT count(*) FROM outbox WHERE recipient = 'new@example.org' AND state = 'sent'"
        with serving(office, port), smtplib.SMTP(LOOPBACK, port, "localhost") as smtp:

            def ask(n):
                smtp.sendmail("new@example.org", [JUDGE], letter("new@example.org", "LIST g1"))
                eventually(lambda: office.store.db.execute(waiting).fetchone()[0] > n, 300)

            times = [time.sleep(1) or timed(lambda n=n: ask(n)) for n in range(7)]
            assert unsent(office), "the work was over too soon to be in the way"
        print(f"a reply meanwhile: {statistics.median(times):.2f} s in the median, {max(times):.2f} s at worst")


def one_deliver():
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, 1)
        command = "--home", home, "--now", office.now.isoformat(), "deliver"
        times = [timed(lambda: judge(*command, stdin=orders_for(0))) for _ in range(7)]
        assert len(office.collect()) == 7
        print(f"one `judge deliver`: {statistics.median(times):.2f} s")


def main():
    one_deliver()
    deadlines()
    reply_among_deadlines()
    for games in (FEW_GAMES, MANY_GAMES):
        rate, idle, memory = mail_rate(games, PHASES)
        print(f"{games} games stored: {rate:.0f} order mails a second, an idle tick {idle:.0f} us, {memory:.0f} MB")
