"""The Master's commands about the game as a record."""

from judge.commands.registry import MASTER, command
from judge.commands.request import Request
from judge.commands.signon import game_name, sign_on
from judge.errors import Refusal
from judge.games.dates import write_date
from judge.games.seats import Role

MOST_LOGGED = 1000


@command("LOG", who=MASTER, aliases=("AUDIT",), logged=False)
def show_log(request: Request, arguments: list[str]) -> None:
    """List who did what, and when. It shows no orders, press or votes."""
    game = request.game
    lines = []
    for deed in request.desk.store.games.events(game, "deed", MOST_LOGGED):
        when = write_date(deed.happened.astimezone(game.zone), short=True)
        lines.append(f"{when}  {deed.phase or '-':<6}  {deed.heading}: {deed.text}")
    request.enclose(
        f"Log of game {game.name}", "\n".join([f"The latest {len(lines)} deeds in '{game.name}':", "", *lines, ""])
    )


@command("REVEAL", who=MASTER)
def reveal(request: Request, arguments: list[str]) -> None:
    """Tell everyone who the players are."""
    request.game.revealed_by_master = True
    request.announce(request.desk.reports.render("revealed", game=request.game))


@command("RENAME", "game newname password")
def rename(request: Request, arguments: list[str]) -> None:
    """Give a game another name, with its Master's password."""
    _as_master(request, arguments[0], arguments[2])
    game, games, name = request.game, request.desk.store.games, game_name(arguments[1])
    if games.load(name):
        raise Refusal(f"There is already a game named '{name}'.")
    old = game.name
    games.rename(game, name)
    request.record(f"RENAME {old} {name}")
    request.announce(f"Game '{old}' is now called '{name}'. Use that name in your SIGNON line.")


@command("PURGE", "game password")
def purge(request: Request, arguments: list[str]) -> None:
    """Delete a game for good, with its Master's password. It must be over, or have no players."""
    _as_master(request, *arguments)
    game = request.game
    if not game.ending and any(seat.is_taken for seat in game.players):
        raise Refusal(f"Game '{game.name}' still has players. TERMINATE it first.")
    request.announce(f"Game '{game.name}' has been deleted by its Master.")
    request.desk.store.games.delete(game)
    request.signed_on, request.playable, request.ended = None, None, True


def _as_master(request: Request, name: str, password: str) -> None:
    if not request.signed_on:
        sign_on(request, [f"master@{name}", password])
    game = request.game
    own = request.seat.role is Role.MASTER and game.name == name.lower()
    if not own or not request.desk.passwords.matches(game.master.password, password):
        raise Refusal("Only the Master of that game can do this, with the Master's password.")
