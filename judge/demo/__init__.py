"""`judge demo`: plays a game year through the real daemon on loopback, and shows the mails."""

import tempfile
from contextlib import closing
from pathlib import Path

from judge.board.board import Board
from judge.bots import Level, choose_orders
from judge.clock import system_clock
from judge.demo.mailer import Mailer, daemon_in
from judge.demo.scripts import STAGED, Script
from judge.game.game import Game
from judge.game.settings import choose_variant
from judge.orders.writing import notation
from judge.store import Store

MASTER = "master@example.org"
_WHAT_NEXT = """
To try next:
  make serve                  a judge of your own, at http://127.0.0.1:8080
  judge demo --web            a game in progress, to click through
  judge demo bad_taste        the mails of any one variant
In a checkout, the command is .venv/bin/judge. docs/operating.md gives a judge a real mailbox."""


def play_demo(variant: str, *more: str) -> None:
    """Shows the mails of the first variant alone."""
    first = _play(variant, is_quiet=False)
    print(f"\n{'=' * 78}\nPlayed by mail, through the real daemon:\n{first}", flush=True)
    for each in more:
        print(_play(each, is_quiet=True), flush=True)
    print(_WHAT_NEXT)


def watched_power(board: Board) -> str:
    return "FRANCE" if "FRANCE" in board.powers else min(board.powers)


def _play(variant: str, is_quiet: bool) -> str:
    """Returns a line about it."""
    with tempfile.TemporaryDirectory(prefix="judge-demo-") as folder:
        home, script = Path(folder), STAGED.get(variant, {})
        watched = watched_power(choose_variant(variant, home)[0].board).lower()
        with daemon_in(home) as port, closing(Store(home)) as store:
            mailer = Mailer(home, port, is_quiet)
            mailer.say(f"A year of {variant}. The judge is listening on 127.0.0.1:{port}, in a scratch home.")
            mailer.say(f"The players and their Master will write to it. You see the mail of {watched.title()}.")
            _form(mailer, variant, script, watched)
            _play_a_year(mailer, store, script, watched)
            game = store.games.load("demo")
            assert game
            return f"  {variant:<16}{len(game.players)} powers, {game.phases_played} phases, up to {game.phase_name}"


def _form(mailer: Mailer, variant: str, script: Script, watched: str) -> None:
    mailer.send(MASTER, f"CREATE demo gm-secret {variant}\nRULE POWER_CHOICE\nTIMING NEXT 1D MOVE 3D\nFORM", shown=True)
    rivals = sorted({power for orders in script.values() for power in orders} - {watched})
    for power in (*rivals, watched):
        mailer.send(f"{power}@example.org", f"JOIN {power}@demo {power}-secret", shown=power == watched)
    if not rivals:
        mailer.send(MASTER, "SIGNON Mdemo gm-secret\nBOT", shown=True)
    mailer.show(f"{watched}@example.org", "Diplomacy game demo starting")


def _play_a_year(mailer: Mailer, store: Store, script: Script, watched: str) -> None:
    shown = 0
    while game := store.games.load("demo"):
        for played in store.games.history(game)[shown:]:
            mailer.show(f"{watched}@example.org", f"Diplomacy results demo {played.before.phase}")
        shown = game.phases_played
        if game.board.calendar.round_of(game.position.phase) > 0:
            return
        if (
            game.clock.early and game.clock.early <= system_clock()
        ):  # Nobody has anything to decide, so it runs by itself.
            mailer.wait_for(f"{watched}@example.org", "Subject", f"Diplomacy results demo {game.phase_name}")
        else:
            _play_phase(mailer, game, script.get(game.phase_name, {}), watched)


def _play_phase(mailer: Mailer, game: Game, staged: dict[str, str], watched: str) -> None:
    for seat in game.players:
        if seat.is_taken and seat.power:
            power = seat.power.lower()
            if lines := staged.get(power) or computers_orders(game, seat.power):
                mailer.send(
                    seat.addresses[0], f"SIGNON {game.handle_of(seat)} {power}-secret\n{lines}", power == watched
                )
    mailer.say(f"All orders for {game.phase_name} are in. The Master sends PROCESS, to save waiting for the deadline.")
    mailer.send(MASTER, f"SIGNON Mdemo gm-secret\nPROCESS {game.phase_name}", shown=False)


def computers_orders(game: Game, power: str) -> str:
    return "\n".join(map(notation, choose_orders(game.rules, game.position, power, "demo", Level.EASY)))
