"""Commands that say who is writing."""

import re
from fnmatch import fnmatchcase

from judge.commands.registry import command
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games import schedule, seating, settings
from judge.games.conduct import DEFAULT_RULES
from judge.games.game import Game, Status
from judge.games.schedule import deadline_news
from judge.games.seats import Role, Seat
from judge.text import counted

_GAME_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,29}")
_MOST_SEARCHED = 200


@command("SIGNON", "Pgame password [variant]", aliases=("SIGN ON", "SIGN-ON"), signs_on=True)
def sign_on(request: Request, arguments: list[str]) -> None:
    """Say who you are. The lines after it are yours.

    P is your power's letter, M for the Master or O for an observer, with the
    game's name straight after it: SIGNON Fdemo yourpassword. You can also write
    SIGNON france@demo yourpassword. A mail serves one seat in one game.
    SIGNON ?demo is JOIN demo, and SIGNON ? joins the next game that is forming.
    """
    handle, password, *variant = arguments
    if handle.startswith("?"):
        join(request, [handle[1:] or _next_forming(request, variant), password])
        request.record("JOIN")
        return
    if variant:
        request.secrets.update(variant)
        raise Refusal("Write it like this: SIGNON Pgame password, with no space in Pgame. For France in 'demo', Fdemo.")
    game, who = game_in(request, handle, password)
    seats = seating.seats_called(game, who, request.sender)
    matches = request.desk.passwords.matches
    seat = next((seat for seat in seats if matches(seat.password, password)), None)
    if seat and seat.is_taken:
        request.sign_on(game, seat)
    elif len(seats) == 1 and seats[0].role is Role.PLAYER and matches(game.master.password, password):
        request.sign_on(game, game.master)
        act_for(request, game, seats[0])
    elif seat:
        raise Refusal(f"You no longer play {game.title_of(seat)} in '{game.name}'. Its Master can REVIVE you.")
    elif len(seats) == 1 and seats[0].wants_player:
        take_over_power(request, game, seats[0], password, None)  # As on njudge.
    elif not seats and who.upper() == "O":
        subscribe(request, game.name, password)  # As on njudge.
    else:
        raise Refusal(_why_not(game, who, seats))


def act_for(request: Request, game: Game, seat: Seat) -> None:
    request.signed_on, request.by_master = (game, seat), True
    request.masters_own = len(request.said), len(request.problems), len(request.warnings), len(request.enclosures)
    told = ", and the player is sent a copy of this reply" if seat.is_taken else ""
    request.say(f"The Master is acting for {game.title_of(seat)}{told}.")
    request.record("BECOME")


def subscribe(request: Request, handle: str, password: str = "") -> None:
    game, name = _open_game(request, handle, password)
    seat = seating.observe(game, request.sender, password and request.desk.passwords.hash(password), name)
    request.signed_on = game, seat
    signing = f"\nBegin your mails with SIGNON {game.handle_of(seat)} and your password." if password else ""
    request.say(f"You will be sent all the results of '{game.name}'. To stop, send UNSUBSCRIBE {game.name}.{signing}")
    request.say(request.listing(game))


def take_over_power(request: Request, game: Game, seat: Seat, password: str, word: str | None) -> None:
    _require_word(request, game, word)
    seat = seating.take_over(game, seat, request.sender, request.desk.passwords.hash(password))
    request.signed_on = game, seat
    schedule.renew_deadline(game, request.now)
    game.early = None
    request.record("TAKEOVER")
    request.say(
        f"You now play {game.title_of(seat)}. Begin your mails with SIGNON {game.handle_of(seat)} and your password."
    )
    request.announce(f"{game.title_of(seat)} has a new player in '{game.name}'. {deadline_news(game)}")
    request.say(request.listing(game))


@command("JOIN", "[power@]game password [privateword]", signs_on=True, logged=True)
def join(request: Request, arguments: list[str]) -> None:
    """Take a seat in a game that is forming, with a password of your choice.

    The password needs six characters or more. Where the game has the rule
    POWER_CHOICE you may name a power, as in JOIN france@demo yourpassword;
    otherwise see SET PREFERENCE. A private game also asks for its word.
    """
    game, wanted = _open_game(request, *arguments[:2])
    _require_word(request, game, (*arguments, None)[2])
    seat = seating.join(game, request.sender, request.desk.passwords.hash(arguments[1]), wanted)
    request.signed_on, request.may_start = (game, seat), True
    request.say(
        f"You are now {game.title_of(seat)} in game '{game.name}'. Welcome to the judge.\n"
        f"Begin your mails with SIGNON {game.handle_of(seat)} and your password"
        f"{'' if seat.power else ', until you are told your power'}."
    )
    if left := seating.places_left(game):
        who = game.title_of(seat) if seat.power else "A player"
        request.announce(
            f"{who} has joined the game. {'Only' if left <= 3 else 'Still'} {counted(left, 'position')} left."
        )


@command("CREATE", "game password [variant]", signs_on=True, logged=True)
def create(request: Request, arguments: list[str]) -> None:
    """Make a new game, with you as its Master.

    Follow it with MAP, RULE and TIMING lines if you wish, and then FORM to let
    players join. Later mails begin SIGNON Mgame yourpassword. HELP VARIANTS lists
    the variants.
    """
    name, password, variant = (
        game_name(arguments[0].removeprefix("?")),
        arguments[1],
        (*arguments, "standard")[2].lower(),
    )
    if not any(fnmatchcase(request.sender.lower(), pattern.lower()) for pattern in request.desk.config.creators):
        raise Refusal(
            "This judge's operator limits who may CREATE a game. Ask the operator, or send LIST to find a game."
        )
    if variant in ("payola", "xtalball"):
        raise Refusal(f"The variant {variant} is not supported. HELP VARIANTS lists those that are.")
    old = request.desk.store.games.load(name)
    # A Master whose first try was refused may simply send it again.
    if old and not (old.status is Status.PREPARING and request.desk.passwords.matches(old.master.password, password)):
        raise Refusal(f"There is already a game named '{name}'. Choose another name, or SIGNON M{name} if it is yours.")
    board, rules = settings.choose_variant(variant, request.desk.home)
    rules = sorted([*rules, *DEFAULT_RULES])
    master = Seat(Role.MASTER, request.sender, request.desk.passwords.hash(password))
    request.signed_on = Game(name, board, [master], request.now, variant=variant, rule_names=rules), master
    request.say(
        f"Game '{name}' is created, and you are its Master.\nBegin your mails with SIGNON M{name} and your password."
    )


@command("SIGNOFF", aliases=("SIGN OFF", "SIGN-OFF"))
def sign_off(request: Request, arguments: list[str]) -> None:
    """End your commands. The rest of the mail is ignored."""
    request.ended = True


def game_name(text: str) -> str:
    if not _GAME_NAME.fullmatch(text.lower()):
        raise Refusal("A game's name is up to 30 letters and digits, with - or _ after the first if you like.")
    return text.lower()


def _require_word(request: Request, game: Game, word: str | None) -> None:
    if game.private_word and not (word and request.desk.passwords.matches(game.private_word, word)):
        raise Refusal(f"Game '{game.name}' is private. Ask its Master for the word, and put it after your password.")


def _next_forming(request: Request, variant: list[str]) -> str:
    for game in reversed(request.desk.store.games.listed(Status.FORMING, _MOST_SEARCHED)):
        free = (
            seating.places_left(game) and not game.private_word and not seating.seats_called(game, "", request.sender)
        )
        if free and game.variant == (*variant, "standard")[0].lower():
            return game.name
    raise Refusal("No such game needs players just now. Send LIST to see the games.")


def _open_game(request: Request, handle: str, password: str) -> tuple[Game, str]:
    who, _, name = handle.rpartition("@")
    if request.desk.store.games.load(name) is None:
        _refuse_if_swapped(request, password)
    return request.game_named(name), who


def game_in(request: Request, handle: str, password: str) -> tuple[Game, str]:
    """The game in `Fdemo`, `france@demo` or plain `demo`, and what comes before it."""
    who, at, name = handle.rpartition("@")
    readings = [(name, who)] if at else [(handle[1:], handle[0]), (handle, ""), (handle[2:], handle[:2])]
    for name, who in readings:
        if (at or len(who) < 2 or who.isdigit()) and (game := request.desk.store.games.load(name)):
            return game, who
    _refuse_if_swapped(request, password)
    raise Refusal(
        f"There is no game named '{readings[0][0][:40]}'. Write your power's letter and the game's name as one "
        "word, like Fdemo for France in 'demo'. Send LIST to see the games."
    )


def _refuse_if_swapped(request: Request, password: str) -> None:
    """Otherwise the error would repeat the password as the game's name."""
    if any(map(request.desk.store.games.load, (password.rpartition("@")[2], password[1:]))):
        raise Refusal("The game comes first, and the password after it.")


def _why_not(game: Game, who: str, seats: list[Seat]) -> str:
    if not seats:
        if who.lower() in ("o", "observer"):
            return f"This address does not observe '{game.name}'. To start, send OBSERVE {game.name}."
        if not game.has_started:
            return f"Nobody has that seat in '{game.name}' yet. To play, send JOIN {game.name} and a password."
        handles = ", ".join(f"{game.handle_of(seat)} ({game.title_of(seat)})" for seat in (*game.players, game.master))
        return f"Game '{game.name}' has no such seat. Sign on with one of: {handles}."
    reason = (
        f"That is not the password for {game.title_of(seats[0])} in '{game.name}'. "
        f"Check it, capitals too, and try again. If it is lost, send RESET PASSWORD {game.handle_of(seats[0])}."
    )
    if seats[0].role is Role.MASTER:
        # Said to anyone, so that it tells nobody who plays what.
        alike = [power for power in game.board.powers.values() if power.name.upper().startswith("M")]
        reason += "".join(f" M is the Master; {power.name} signs on as {power.letter}{game.name}." for power in alike)
    return reason
