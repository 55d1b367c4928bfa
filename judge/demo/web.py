"""`judge demo --web`: leaves a game of each variant in progress, to click through."""

import signal
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from judge.demo import MASTER, computers_orders, watched_power
from judge.demo.mailer import Mailer, daemon_in, free_port
from judge.errors import Refusal
from judge.game.game import Game
from judge.game.settings import choose_variant
from judge.runtime.sender import MAILDIR
from judge.store import Store

_MASTERS_PASSWORD, _PASSWORD, _YEARS = "gm-secret", "my-secret", 2
# So few centres can be won in two years, and the game must be left in progress.
_QUICK_VICTORY = 12


def show_on_the_web(*variants: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="judge-demo-") as folder, suppress(KeyboardInterrupt):
        home, listen = Path(folder), f"127.0.0.1:{free_port()}"
        for variant in variants:
            choose_variant(variant, home)  # Refuses an unknown one before the daemon starts.
        with daemon_in(home, f'[web]\nlisten = "{listen}"\nurl = "http://{listen}"\n') as port:
            for number, variant in enumerate(variants):
                with closing(Store(home)) as store:
                    game = _play(Mailer(home, port), store, f"demo{number + 1}" if number else "demo", variant)
                player = next(seat for seat in game.players if seat.is_taken)
                print(f"A game of {variant} is in progress at http://{listen}/games/{game.name}")
                print(f"  Sign in as {game.title_of(player)}, with the password {_PASSWORD},")
                print(f"  or as the Master, with {_MASTERS_PASSWORD}.\n", flush=True)
            print(f"The judge's mail lands in {home / MAILDIR / 'new'}. Ctrl-C ends it all.", flush=True)
            signal.pause()


def _play(mailer: Mailer, store: Store, name: str, variant: str) -> Game:
    """One person's seat among computers, whose phases run as soon as that person's orders are in."""
    board = choose_variant(variant, store.home)[0].board
    power = watched_power(board)
    player, as_master = f"{power.lower()}@example.org", f"SIGNON M{name} {_MASTERS_PASSWORD}"
    as_player = f"SIGNON {power}@{name} {_PASSWORD}"
    settings = "RULE POWER_CHOICE WHITE_GREY\nDESC The computer plays all the powers but one.\nFORM"
    mailer.send(MASTER, f"CREATE {name} {_MASTERS_PASSWORD} {variant}\n{settings}", shown=False)
    mailer.send(player, f"JOIN {power}@{name} {_PASSWORD}", shown=False)
    mailer.send(
        MASTER, f"{as_master}\nSET LEVEL EASY\nBOT\nBROADCAST\nWelcome, all. Play hard, and lie well.", shown=False
    )
    years = _YEARS if board.victory > _QUICK_VICTORY else 1
    while (game := store.games.load(name)) and board.calendar.round_of(game.position.phase) < years:
        if orders := computers_orders(game, power):
            mailer.send(player, f"{as_player}\n{orders}", shown=False)
        try:
            mailer.send(MASTER, f"{as_master}\nPROCESS! {game.phase_name}", shown=False)
        except Refusal:
            # A phase in which the person has nothing to decide runs by itself, and may have been first.
            if not (later := store.games.load(name)) or later.phases_played == game.phases_played:
                raise
    hint = "Tap one of your units on the board to order it. The phase runs when you save a whole set."
    mailer.send(MASTER, f"{as_master}\nRULE REAL_TIME\nPRESS TO {power}\n{hint}", shown=False)
    assert game
    return game
