"""`judge demo`: plays a game year through the real daemon on loopback, and shows the mails."""

import tempfile
from contextlib import closing
from pathlib import Path

from judge.bots import choose_orders
from judge.clock import system_clock
from judge.demo.post import Post, daemon_in
from judge.demo.staged import STAGED, Script
from judge.games.game import Game
from judge.games.settings import choose_variant
from judge.orders.writing import notation
from judge.store import Store

MASTER = "master@example.org"
WATCHED = "france"
_FAREWELL = """\
That was one game year through the real daemon. To start a judge of your own:

    make serve        (or, if the judge is installed: judge serve)

It takes mail on 127.0.0.1:8025 and leaves its answers in var/outbox/new.
To give it a real mailbox, see docs/operating.md."""


def play_demo(variant: str) -> None:
    with tempfile.TemporaryDirectory(prefix="judge-demo-") as folder:
        home, script = Path(folder), STAGED.get(variant, {})
        choose_variant(variant, home)  # Refuses an unknown one before the daemon starts.
        with daemon_in(home) as port, closing(Store(home)) as store:
            print(f"The judge is listening on 127.0.0.1:{port}, in a scratch home.")
            print(f"The players and their Master will write to it. You see the mail of {WATCHED.title()}.")
            post = Post(home, port)
            _form(post, variant, script)
            _play_a_year(post, store, script)
    print(f"\n{'=' * 78}\n{_FAREWELL}")


def _form(post: Post, variant: str, script: Script) -> None:
    post.send(MASTER, f"CREATE demo gm-secret {variant}\nRULE POWER_CHOICE\nTIMING NEXT 1D MOVE 3D\nFORM", shown=True)
    rivals = sorted({power for orders in script.values() for power in orders} - {WATCHED})
    for power in (*rivals, WATCHED):
        post.send(f"{power}@example.org", f"JOIN {power}@demo {power}-secret", shown=power == WATCHED)
    if not rivals:
        post.send(MASTER, "SIGNON Mdemo gm-secret\nBOT", shown=True)
    post.show(f"{WATCHED}@example.org", "Diplomacy game demo starting")


def _play_a_year(post: Post, store: Store, script: Script) -> None:
    shown = 0
    while game := store.games.load("demo"):
        for played in store.games.history(game)[shown:]:
            post.show(f"{WATCHED}@example.org", f"Diplomacy results demo {played.before.phase}")
        shown = game.phases_played
        if game.position.phase.year > game.board.first_year:
            return
        if game.early and game.early <= system_clock():  # Nobody has anything to decide, so it runs by itself.
            post.wait_for(f"{WATCHED}@example.org", "Subject", f"Diplomacy results demo {game.phase_name}")
        else:
            _play_phase(post, game, script.get(game.phase_name, {}))


def _play_phase(post: Post, game: Game, staged: dict[str, str]) -> None:
    for seat in game.players:
        if seat.is_taken and seat.power:
            power = seat.power.lower()
            if lines := staged.get(power) or _computers_orders(game, seat.power):
                post.send(seat.addresses[0], f"SIGNON {game.handle_of(seat)} {power}-secret\n{lines}", power == WATCHED)
    print(f"\nAll orders for {game.phase_name} are in. Rather than wait for the deadline, the Master sends PROCESS.")
    post.send(MASTER, f"SIGNON Mdemo gm-secret\nPROCESS {game.phase_name}", shown=False)


def _computers_orders(game: Game, power: str) -> str:
    return "\n".join(map(notation, choose_orders(game.rules, game.position, power, "demo")))
