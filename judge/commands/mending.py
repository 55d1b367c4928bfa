"""The Master's commands that put a game right: going back, and editing the position."""

from judge.board.phases import Step
from judge.commands.registry import MASTER, command
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games import editing, play, rewind
from judge.games.game import Game


@command("ROLLBACK", "[options...]", who=MASTER, aliases=("ROLL BACK",))
def roll_back(request: Request, arguments: list[str]) -> None:
    """Go back a phase, or to one that you name: ROLLBACK [RESTORE] [F1901M].

    The orders are cleared, unless you write RESTORE. The deadline is set afresh.
    ROLLBACK FORMING goes back to before the start.
    """
    if "FORMING" in map(str.upper, arguments):
        unstart(request, [])
    else:
        _rewind(request, arguments, forward=False)


@command("ROLLFORWARD", "[options...]", who=MASTER, aliases=("ROLL FORWARD",))
def roll_forward(request: Request, arguments: list[str]) -> None:
    """Undo a ROLLBACK, if no phase has been run or edited since. The options are the same."""
    _rewind(request, arguments, forward=True)


@command("UNSTART", who=MASTER, hidden=True)
def unstart(request: Request, arguments: list[str]) -> None:
    """Go back to before the start. The players keep their powers."""
    game = _started(request)
    rewind.unstart(game, request.now)
    request.position_news = []
    request.announce(f"The Master has taken '{game.name}' back to before its start. ACTIVATE starts it again.")


@command("EDIT", "what how...", who=MASTER)
def edit(request: Request, arguments: list[str]) -> None:
    """Change the position. Everyone is told, and orders that become illegal are dropped.

      EDIT ADD France A Par       EDIT REMOVE A Par       EDIT MOVE A Par - Mos
      EDIT OWNER Bel France       EDIT OWNER Bel NONE
    A variant's state goes by the keys of a saved game:
      EDIT STATE pope.at VEN      EDIT STATE pope.miracles 2
      EDIT STATE religion.France HEATHEN       EDIT STATE interdicted NONE
    To change a unit's happiness, remove it and add it: EDIT ADD France 5A Par.
    """
    request.require_play()
    game, (what, first, *rest) = request.game, arguments
    rules, position = game.rules, game.position
    if position.phase.step is Step.RETREATS:
        raise Refusal("A position cannot be edited during retreats. Wait for them, or ROLLBACK to the moves.")
    match what.upper():
        case "ADD" if rest:
            position, deed = editing.add_unit(rules, position, first, " ".join(rest))
        case "REMOVE":
            position, deed = editing.remove_unit(rules, position, " ".join([first, *rest]))
        case "MOVE":
            position, deed = editing.move_unit(rules, position, " ".join([first, *rest]))
        case "OWNER" if rest:
            position, deed = editing.set_owner(rules, position, " ".join([first, *rest[:-1]]), rest[-1])
        case "STATE" if rest:
            position, deed = editing.set_state(rules, position, first, rest)
        case _:
            raise Refusal("EDIT takes ADD, REMOVE, MOVE, OWNER or STATE. HELP EDIT has examples.")
    game.set_position(position)
    game.frontier = None
    dropped = {seat.power: seat.dropped for seat in game.players} if request.position_news else {}
    play.refile_orders(game, request.now)
    for seat in game.players:
        seat.dropped = [*dropped.get(seat.power, ()), *seat.dropped]
    game.early = None  # Everyone must have time to think again.
    request.position_news.append(f"The Master has {deed}.")


def _started(request: Request) -> Game:
    if not request.game.has_started:
        raise Refusal(f"Game '{request.game.name}' has not started.")
    return request.game


def _rewind(request: Request, arguments: list[str], forward: bool) -> None:
    game, words = _started(request), [word.upper() for word in arguments]
    if "FULL" in words:
        raise Refusal("FULL is not supported: settings and players always stay as they are. Leave it out.")
    where = " ".join(word for word in words if word not in ("RESTORE", "TO"))
    rewind.go_to(game, request.desk.store.games.every_phase(game), forward, where, "RESTORE" in words, request.now)
    orders = "The orders that were given for it stand again" if "RESTORE" in words else "It has no orders yet"
    way = "forward" if forward else "back"
    request.position_news.append(f"The Master has rolled '{game.name}' {way} to {game.position.phase.title}. {orders}.")
