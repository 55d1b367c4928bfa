"""The Master's commands that set a game up."""

from collections.abc import Iterator
from contextlib import contextmanager

from judge.commands.registry import MASTER, command
from judge.commands.request import Remark, Request
from judge.errors import Refusal
from judge.games import play, schedule, settings
from judge.games.conduct import public
from judge.games.dates import read_zone
from judge.games.game import Status
from judge.text import list_items

_LONGEST_DESCRIPTION = 500


def choose_map(request: Request, arguments: list[str]) -> None:
    """The Master's MAP, before the game starts."""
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
        settings.change_rules(request.game, list_items(arguments))
    if request.game.has_started:
        settle_rules(request)


@command("TIMING", "key value...", who=MASTER)
def change_timing(request: Request, arguments: list[str]) -> None:
    """Set how long phases last, as in TIMING NEXT 1D MOVE 3D.

    Lengths are in M, H, D or W. The current deadline stays: see SET DEADLINE.
      MOVE, RETREAT, ADJUST  the length of such phases; the first gets double
      NEXT     that of any other phase (without it, moves get 3D and the rest 1D)
      AT       the time of day for deadlines, such as 18:00, in the game's ZONE
      FUDGE    how far short of its length a phase may fall to meet AT (8H)
      DAYS     the days, from Sunday, on which deadlines fall (-MTWTF-)
      NOT      holidays, such as 20271224-20280102
      WARN     when to remind those who owe orders, such as 1D,4H (4H)
      GRACE    how long to wait for late orders (0)
      DELAY    the pause between the last orders and an early run (20M)
    """
    game = request.game
    with _setting(request):
        game.timing = game.timing.changed(arguments)
    if game.in_play:
        schedule.set_alarm(game, request.now)
        schedule.review_early_run(game, request.now)
    request.announce(f"The timing of '{game.name}' is now: {game.timing}")


@command("ZONE", "zone", who=MASTER)
def set_game_zone(request: Request, arguments: list[str]) -> None:
    """Set the game's time zone, such as Europe/Paris."""
    with _setting(request):
        request.game.zone_name = read_zone(arguments[0])
    request.announce(f"The time zone of '{request.game.name}' is now {request.game.zone_name}.")


@command("PRIVATE", "[privateword]", who=MASTER)
def set_private(request: Request, arguments: list[str]) -> None:
    """Ask a word of whoever joins or takes over. With no word, stop asking."""
    with _setting(request):
        request.game.private_word = request.desk.passwords.hash(arguments[0], shortest=1) if arguments else None
    request.say("Players must now give the private word after their password." if arguments else "Anyone may now join.")


@command("DESC", "[text...]", who=MASTER, aliases=("SET COMMENT",))
def describe(request: Request, arguments: list[str]) -> None:
    """Give the game a line of description, which LIST shows."""
    request.game.description = " ".join(arguments)[:_LONGEST_DESCRIPTION]
    request.say(f"The description is now: {request.game.description}")


@command("SET LISTED", who=MASTER, aliases=("SET LIST", "SET PUBLIC"))
def set_listed(request: Request, arguments: list[str]) -> None:
    """Show the game in a bare LIST, as at first."""
    request.game.listed = True
    request.say("The game is listed.")


@command("SET UNLISTED", who=MASTER, aliases=("SET NO LIST", "SET NOLIST", "SET PRIVATE"))
def set_unlisted(request: Request, arguments: list[str]) -> None:
    """Leave the game out of a bare LIST. Whoever knows its name can still find it."""
    request.game.listed = False
    request.say("The game is unlisted. To keep strangers out, see HELP PRIVATE.")


@command("FORM", who=MASTER)
def form(request: Request, arguments: list[str]) -> None:
    """Open the game to players."""
    game = request.game
    if game.status not in (Status.PREPARING, Status.FORMING):
        raise Refusal(f"Game '{game.name}' has already started.")
    settle_rules(request)
    if request.settings_refused:
        raise Refusal("A setting above was refused, so the game is not open yet. Mend the setting, and FORM again.")
    game.status, request.may_start = Status.FORMING, True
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
    changed = set(game.rule_names) ^ set(before[2])
    announced = public(list(changed))
    if announced:
        request.announce(f"The rules of '{game.name}' are now: {', '.join(public(game.rule_names)) or 'none'}.")
    for secret in changed - set(announced):
        request.say(f"{secret} is now {'on' if game.has_rule(secret) else 'off'}. The players are not told.")
    if game.in_play and "NO_DEADLINE" in changed:
        schedule.renew_deadline(game, request.now)
        request.announce(schedule.deadline_news(game))
    if game.in_play and announced:
        schedule.set_alarm(game, request.now)
        if play.refile_orders(game, request.now):
            request.position_news.append("Orders that the new rules do not accept have been dropped.")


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
