"""The judge under load: mail by SMTP, many deadlines at once, one `deliver`, and a large database."""

import os
import smtplib
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random

from judge.game.passwords import Passwords
from judge.orders.writing import notation
from tests.benchmarks.memory import resident_megabytes
from tests.support.bot_play import easy_orders
from tests.support.command_line import judge
from tests.support.office import JUDGE, POWERS, Office, address, letter, password
from tests.support.servers import LOOPBACK, eventually, free_port, running, serving

MAILS, DUE_GAMES, MANY_GAMES, FEW_GAMES, PHASES = 1000, 1000, 10_000, 100, 40
ROUNDS = 5


def stocked(home, games, phases=0):
    """An office with copies g0, g1, ... of a game in its third year, with all orders in and so many phases stored."""
    office = Office(Path(home))
    (office.home / "judge.toml").write_text(f'address = "{JUDGE}"\n')
    office.start()
    while office.game.phase_name != "S1903M":
        office.play(**{power: orders for power in POWERS if (orders := orders_of(office.game, power, 0))})
    game, store = office.game, office.store
    for power in POWERS:
        game.seat_of(power.upper()).password = Passwords().hash(password(power))  # At the real cost.
    columns = "name, played, owners, document, report"
    copy = f"INSERT INTO phases SELECT ?, ?, {columns} FROM phases WHERE game = ? AND number = ?"
    demo, real, game.phases_played = game.id, game.phases_played, phases
    choices = {power: [orders_of(game, power, seed).upper().splitlines() for seed in range(50)] for power in POWERS}
    with store.transaction():
        for n in range(games):
            game.id, game.name = 0, f"g{n}"
            for power in POWERS:
                game.seat_of(power.upper()).this_phase.orders = Random(f"{n} {power}").choice(choices[power])
            store.games.save(game)
            store.db.executemany(copy, [(game.id, k + 1, demo, k % real + 1) for k in range(phases)])
    store.wipe_journal()
    os.sync()
    return office


def orders_of(game, power, seed):
    """The computer player's, as a person would type them."""
    return "\n".join(notation(o).title() for o in easy_orders(game.rules, game.position, power.upper(), str(seed)))


def order_mails(office, count, games):
    game = office.game
    for n in range(count):
        power = POWERS[n % len(POWERS)]
        body = f"SIGNON {power}@g{n * 7919 % games} {password(power)}\n{orders_of(game, power, n)}"
        yield letter(f"{power.title()} <{address(power)}>", body)


def unsent(db):
    query = "SELECT count(*) FROM {} WHERE state = 'waiting'"
    return sum(db.execute(query.format(table)).fetchone()[0] for table in ("inbox", "outbox"))


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def mail_rate(office, mails):
    """Order mails a second from SMTP to the Maildir; the daemon's processor time for each in ms, and its memory."""
    port = free_port()
    with serving(office.home, port, office.now) as daemon, smtplib.SMTP(LOOPBACK, port, "localhost") as smtp:

        def send_all():
            for mail in mails:
                smtp.sendmail(address("france"), [JUDGE], mail)
            eventually(lambda: not unsent(office.store.db), 300)

        began = processor_seconds(daemon)
        rate = len(mails) / timed(send_all)
        cost, memory = 1000 * (processor_seconds(daemon) - began) / len(mails), resident_megabytes(daemon)
    assert [mail.text.count("End of orders.") for mail in office.collect()] == [1] * len(mails)
    return rate, cost, memory


def processor_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def few_games_and_many():
    """By turns, since a shared machine's speed drifts."""
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        offices = {FEW_GAMES: stocked(few, FEW_GAMES, PHASES), MANY_GAMES: stocked(many, MANY_GAMES, PHASES)}
        rounds = [
            [mail_rate(office, list(order_mails(office, MAILS, games))) for games, office in offices.items()]
            for _ in range(ROUNDS)
        ]
        ticks = [[timed(partial(o.queue.run_deadlines, o.now)) for o in offices.values()] for _ in range(1000)]
    for games, runs in zip(offices, zip(*rounds, strict=True), strict=True):
        rate, cost, memory = map(statistics.median, zip(*runs, strict=True))
        print(f"{games} games stored: {rate:.0f} order mails a second, {cost:.1f} ms of CPU each, {memory:.0f} MB")
    mail = statistics.median(few[0] / many[0] for few, many in rounds)
    idle = statistics.median(many / few for few, many in ticks)
    print(f"with {MANY_GAMES} games a mail costs {mail:.2f} times as much, and an idle tick {idle:.2f} times")


def stages_of_a_mail():
    """Each stage alone, in this process."""
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, FEW_GAMES)
        mails = list(order_mails(office, MAILS, FEW_GAMES))
        stages = {
            "storing": lambda: [office.intake.keep(mail) for mail in mails],
            "handling": office.queue.handle_mail,
            "sending": office.sender.send_waiting,
        }
        print(
            "an order mail:", ", ".join(f"{name} {1000 * timed(work) / MAILS:.1f} ms" for name, work in stages.items())
        )
        port = free_port()
        sink = [sys.executable, "-m", "aiosmtpd", "-n", "-l", f"{LOOPBACK}:{port}", "-c", "aiosmtpd.handlers.Sink"]
        with running(sink, port), smtplib.SMTP(LOOPBACK, port, "localhost") as smtp:
            seconds = timed(lambda: [smtp.sendmail(JUDGE, [JUDGE], mail) for mail in mails])
        print(f"the same by SMTP to a server that drops it: {1000 * seconds / MAILS:.1f} ms")


def deadlines():
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, DUE_GAMES - 1, 20)
        office.now = office.game.deadline + timedelta(seconds=1)
        seconds = timed(lambda: office.queue.run_deadlines(office.now))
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
            assert unsent(office.store.db), "the work was over too soon to be in the way"
        print(f"a reply meanwhile: {statistics.median(times):.2f} s in the median, {max(times):.2f} s at worst")


def one_deliver():
    with tempfile.TemporaryDirectory() as home:
        office = stocked(home, 1)
        command = "--home", home, "--now", office.now.isoformat(), "deliver"
        times = [timed(partial(judge, *command, stdin=mail)) for mail in order_mails(office, 15, 1)]
        assert len(office.collect()) == 15
        print(f"one `judge deliver`: {statistics.median(times):.2f} s in the median, {min(times):.2f} s at best")


def main():
    one_deliver()
    for _ in range(3):
        deadlines()
    reply_among_deadlines()
    few_games_and_many()
    stages_of_a_mail()
