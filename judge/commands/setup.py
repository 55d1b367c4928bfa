"""The Master's commands that set a game up."""

from collections.abc import Iterator
from contextlib import contextmanager

from judge.commands.registry import MASTER, command
from judge.commands.request import Remark, Request
from judge.errors import Refusal
from judge.games import settings
from judge.games.game import Status
from judge.games.play import review_early_run


@command("MAP", "name", who=MASTER)
def choose_map(request: Request, arguments: list[str]) -> None:
    """Choose the board, before anyone joins."""
    game = request.game
    with _setting(request):
        if game.players:
            raise Refusal("The map cannot change once a player has joined.")
        _remember_playable(request)
        settings.change_map(game, arguments[0], request.desk.home)
    request.say(f"The map is {game.board.title}.")


@command("RULE", "name...", who=MASTER)
def change_rules(request: Request, arguments: list[str]) -> None:
    """Switch rules on, or off with ! before the name.

    For example, RULE POWER_CHOICE lets players choose a power as they join.
    HELP RULES lists them all.
    """
    with _setting(request):
        _remember_playable(request)
        settings.change_rules(request.game, " ".join(arguments).replace(",", " ").split())


@command("TIMING", "key value...", who=MASTER)
def change_timing(request: Request, arguments: list[str]) -> None:
    """Set how long phases last, as in TIMING NEXT 1D MOVE 3D.

    Lengths are in M, H, D or W. NEXT covers every phase that MOVE, RETREAT or
    ADJUST does not. Without any of them, moves get 3D and the rest 1D. The first
    phase gets double. DELAY (20M) is the pause between the last orders and an
    early run. DAYS (-MTWTF-) lists the days, from Sunday, on which a deadline of
    12H or more may fall. The current deadline stays: see SET DEADLINE.
    """
    game = request.game
    with _setting(request):
        game.timing = game.timing.changed(arguments)
    review_early_run(game, request.now)
    request.announce(f"The timing of '{game.name}' is now: {game.timing}")


@command("FORM", who=MASTER)
def form(request: Request, arguments: list[str]) -> None:
    """Open the game to players."""
    game = request.game
    if game.status not in (Status.PREPARING, Status.FORMING):
        raise Refusal(f"Game '{game.name}' has already started.")
    settle_rules(request)
    if request.settings_refused:
        raise Refusal("A setting above was refused, so the game is not open yet. Mend the setting, and FORM again.")
    game.status = Status.FORMING
    choice = f"\nTo choose a power they write it first: JOIN {min(game.board.powers).lower()}@{game.name} theirpassword"
    request.say(
        f"Game '{game.name}' is open, and starts when it has {len(game.board.powers)} players.\n"
        f"Ask each of them to mail the judge this line: JOIN {game.name} theirpassword"
        f"{choice if game.has_rule('POWER_CHOICE') else ''}"
    )


def settle_rules(request: Request) -> None:
    """Judges a mail's MAP and RULE lines together, since one may need another that comes later."""
    if request.playable is None:
        return
    game, before, request.playable = request.game, request.playable, None
    try:
        _ = game.rules
    except Refusal as refusal:
        game.map, game.variant, game.rule_names = before
        request.settings_refused = True
        request.problems.append(Remark("The MAP and RULE lines together", str(refusal)))
    if game.rule_names != before[2]:
        request.announce(f"The rules of '{game.name}' are now: {', '.join(game.rule_names)}.")


def _remember_playable(request: Request) -> None:
    game = request.game
    request.playable = request.playable or (game.map, game.variant, game.rule_names)


@contextmanager
def _setting(request: Request) -> Iterator[None]:
    """Players must not be let into a game that is not the one its Master meant."""
    try:
        yield
    except Refusal:
        request.settings_refused = True
        raise
