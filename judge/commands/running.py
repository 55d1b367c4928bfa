"""The Master's commands that move a game along."""

from judge.board.phases import Phase
from judge.commands.registry import MASTER, command
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games.dates import read_date, write_date
from judge.games.game import Status
from judge.text import listed


@command("PROCESS", "[phase...]", who=MASTER)
def process(request: Request, arguments: list[str]) -> None:
    """Run the phase now, if all orders are in.

    Name the phase, as in PROCESS S1901M, and a delayed mail cannot run the next.
    """
    _require_phase(request, arguments)
    game = request.game
    if late := [game.title_of(seat) for seat in game.players if seat.owes_orders]:
        raise Refusal(f"Orders are missing from {listed(late)}. To run the phase anyway, send PROCESS! instead.")
    force_process(request, arguments)


@command("PROCESS!", "[phase...]", who=MASTER, aliases=("PROCESS !",))
def force_process(request: Request, arguments: list[str]) -> None:
    """Run the phase now, with whatever orders are in."""
    phase = _require_phase(request, arguments)
    request.letters += request.desk.referee.run_phase(request.game, request.now)
    request.say(f"{phase.title} has been run. The results come in a mail of their own.")


@command("SET DEADLINE", "date...", who=MASTER)
def set_deadline(request: Request, arguments: list[str]) -> None:
    """Move this phase's deadline, and tell everyone.

    Write FRI, 24 DEC, 6 JAN 2027 18:00, 2027-01-06 18:00, 13:00, or +2D for two
    days from now. With no time of day, that of the old deadline is kept.
    """
    request.require_play()
    game = request.game
    usual = (game.deadline or request.now).astimezone(game.zone).time()
    game.deadline = read_date(" ".join(arguments), request.now, game.zone, usual)
    if game.status is Status.PAUSED:
        game.status, game.early = Status.ACTIVE, None
    when = write_date(game.deadline.astimezone(game.zone))
    request.announce(f"The Master has set the deadline for {game.position.phase.title} in '{game.name}' to {when}.")


def _require_phase(request: Request, arguments: list[str]) -> Phase:
    request.require_play()
    current = request.game.position.phase
    if arguments and (named := Phase.parse(" ".join(arguments))) != current:
        raise Refusal(f"The phase is {current}, not {named}, so nothing was run.")
    return current
