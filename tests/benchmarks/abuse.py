"""How long the costliest mails hold the write lock, in PostModern with computer players and 500 observers."""

import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from judge.game.passwords import Passwords
from judge.runtime.queue_runner import QueueRunner
from judge.store import Store
from tests.support.office import MASTER, Office, address, letter, password

AS_MASTER = f"SIGNON Mdemo {password('master')}\n"
MISSPELT = "".join(f"A Parsi{n} supports Marsellies{n} to Burgandyx{n}; " * 9 + "\n" for n in range(1990))
SHORT_WORDS = "".join(
    ";".join(f"x{chr(97 + k % 26)}{chr(97 + n % 26)}q" for k in range(199)) + f"{n}\n" for n in range(900)
)
CHAINS = "".join("A Par - " + "Nor - " * 160 + f"Bur{n}\n" for n in range(1000))


def mails(player, later):
    plans = f"PHASE {later}\n" + "".join(f"{'A Par - Bur; ' * 70}A Mar H{' ' * (n % 9)}\n" for n in range(300))
    return {
        "a stranger's misspelt orders": MISSPELT,
        "a player's misspelt orders": player + MISSPELT,
        "short unknown words": player + SHORT_WORDS,
        "long chains of places": player + CHAINS,
        "WHATIF of those": player + f"WHATIF\n{CHAINS[: CHAINS.index('Bur290')]}\nEND\n" * 3,
        "OPTIONS": player + "OPTIONS\n" * 1990,
        "orders in advance, and their phase": f"{AS_MASTER}BECOME {player.split()[1][0]}\n{plans}BECOME MASTER\n"
        + "PROCESS!\n" * 4,
        "SET PASSWORD": player + "".join(f"SET PASSWORD secret{n}\n" for n in range(1990)),
        "PURGE": "".join(f"PURGE demo guess{n}\n" for n in range(1990)),
        "BROADCAST": player + "BROADCAST\nhello\nENDPRESS\n" * 600,
        "press above a long signature": player
        + "PRESS TO M\nhi\n-- \nENDPRESS\n" * 100
        + "caf\u00e9 au lait\n" * 29_000,
        "press with a long quotation": player + "PRESS TO M\n" + "> caf\u00e9 au lait\n" * 29_000 + "ENDPRESS",
        "HISTORY": "".join(f"HISTORY demo BROAD LINES {n}\n" for n in range(1, 1990)),
        "LIST": "LIST\nLIST demo\n" * 990,
        "HELP on variants": "HELP postmodern\nHELP modern\nHELP treaty_ports\nHELP bad_taste\n" * 400,
        "PROCESS!": AS_MASTER + "PROCESS!\n" * 1990,
        "PREVIEW": AS_MASTER + "PREVIEW\n" * 1990,
        "ROLLBACK": AS_MASTER + "ROLLBACK\nROLLFORWARD RESTORE\n" * 990,
        "EDIT": AS_MASTER + "EDIT OWNER Paris NONE\n" * 1990,
        "BECOME": AS_MASTER + f"BECOME {player.split()[1][0]}\nLIST\n" * 990,
    }


class TimedLock:
    """The store holds this for as long as it holds SQLite's."""

    longest = 0

    def __enter__(self):
        self.began = time.perf_counter()

    def __exit__(self, *error):
        self.longest = max(self.longest, time.perf_counter() - self.began)


def longest_transaction(office, home, body):
    with closing(Store(home, lock := TimedLock())) as store:
        store.inbox.add(letter(MASTER, body), office.now, None)
        QueueRunner(store, office.config, office.clock, Random(1), Passwords()).handle_next()
        assert not store.inbox.set_aside() and not store.inbox.has_waiting()
    return lock.longest


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Office(Path(folder, "home"))) as office:
        office.create("postmodern")
        power = min(office.game.board.powers)
        office.send(address("ann"), f"JOIN {power}@demo secret1")
        office.say("master", "SET LEVEL EASY\nBOT")
        office.say("master", "PROCESS!\n" * 8)
        for number in range(500):
            office.send(f"fan{number}@example.org", "OBSERVE demo")
        game = office.game
        player = f"SIGNON {game.handle_of(game.seat_of(power))} secret1\n"
        next_year = f"S{game.position.phase.year + 1}M"
        office.store.wipe_journal()
        times = {}
        for number, (name, body) in enumerate(mails(player, next_year).items()):
            times[name] = longest_transaction(office, shutil.copytree(office.home, Path(folder, str(number))), body)
    for name in sorted(times, key=times.get, reverse=True):
        print(f"{name}: {times[name]:.2f} s")
