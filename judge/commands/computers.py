"""Seating computer players, and practice games against them."""

import hashlib
import secrets

from judge.board.mapfile import load_board
from judge.board.names import find_power
from judge.commands.registry import MASTER, command
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games import computers, schedule, seating, settings
from judge.games.game import Game
from judge.games.seats import Occupancy, Role, Seat
from judge.text import list_items

MOST_PRACTICE_GAMES = 3
_PRACTICE_RULES = ("NO_DEADLINE", "REAL_TIME")


@command("PRACTICE", "[variant] [power] [password]", aliases=("PRACTISE",), signs_on=True)
def practice(request: Request, arguments: list[str]) -> None:
    """Start a private game against computer players, at once: PRACTICE standard France.

    Each phase runs as soon as your orders are in. With no power you get one at
    random, and with no password you are given one. You may have three such games
    open; RESIGN ends one. HELP VARIANTS lists the variants.
    """
    desk = request.desk
    variants = settings.variant_names(desk.home)
    if arguments and arguments[0].lower() not in variants:
        if arguments[1:] and arguments[1].lower() in variants:
            arguments = [arguments[1], arguments[0], *arguments[2:]]
        elif find_power(load_board("standard"), arguments[0]):
            arguments = ["standard", *arguments[:2]]
            request.secrets.update(arguments[2:])
    variant, wanted, chosen = (*arguments, *("standard", "", "")[len(arguments) :])
    board, rules = settings.choose_variant(variant.lower(), desk.home)
    nobody = Seat(Role.MASTER, "", "", occupancy=Occupancy.VACANT)
    game = Game("", board, [nobody], request.now, variant=variant.lower(), listed=False, practice=True)
    game.rule_names = sorted([*rules, *_PRACTICE_RULES])
    power = seating.require_power(game, wanted) if wanted else desk.referee.chance.choice(list(board.board.powers))
    password = chosen or secrets.token_hex(4)
    seat = Seat(Role.PLAYER, request.sender, desk.passwords.hash(password), power)
    game.name = _free_name(request)
    game.seats.append(seat)
    computers.fill(game)
    request.signed_on = game, seat
    request.letters += desk.referee.start(game, request.now)
    request.say(
        f"You are {game.title_of(seat)} in the practice game '{game.name}'. Its board comes in another mail.\n"
        f"Begin each mail with this line{'' if chosen else ', and keep it, since the password is not sent again'}:\n\n"
        f"SIGNON {game.handle_of(seat)} {'yourpassword' if chosen else password}\n\n"
        "Put your orders below it, one a line. The phase runs as soon as they are all in."
    )


@command("BOT", "[powers...]", who=MASTER)
def seat_computers(request: Request, arguments: list[str]) -> None:
    """Have the computer play powers that have no player. With none named, all such.

    Before the start, that fills the game. On a power that has fallen vacant, the
    computer stands in until somebody takes over.
    """
    game, words = request.game, list_items(arguments)
    if game.ending:
        raise Refusal(f"Game '{game.name}' is over.")
    everything = [word.upper() for word in words] in ([], ["ALL"])
    powers = [] if everything else [seating.require_power(game, word) for word in words]
    if taken := [power for power in powers if (seat := game.seat_of(power)) and seat.is_taken]:
        raise Refusal(f"{game.names_of(taken)} has a player. To replace that player, EJECT first.")
    if not game.has_started and sum(not game.seat_of(power) for power in set(powers)) > seating.places_left(game):
        raise Refusal("The game has too few empty seats for that. EJECT a player first.")
    seats = [seating.reserve(game, power) for power in powers]
    if everything:
        seats = [seat for seat in game.players if seat.occupancy is Occupancy.VACANT] + computers.fill(game)
    if not seats:
        raise Refusal("No seat is empty.")
    for seat in seats:
        computers.seat(game, seat)
    if game.in_play:
        schedule.review_early_run(game, request.now)
    request.may_start = True
    named = game.names_of(seat.power for seat in seats if seat.power) if seats[-1].power else "the empty seats"
    until = " until somebody takes over" if any(seat.occupancy is Occupancy.STAND_IN for seat in seats) else ""
    request.announce(f"The computer plays {named} in '{game.name}'{until}. It reads no press, and blocks no draw.")


def _free_name(request: Request) -> str:
    """An address has a few names of its own, and a finished game gives its name up."""
    games, stem = request.desk.store.games, hashlib.sha256(request.sender.lower().encode()).hexdigest()[:6]
    handles = []
    for name in (f"try{stem}{n + 1}" for n in range(MOST_PRACTICE_GAMES)):
        old = games.load(name)
        if old and old.practice and old.ending:
            games.delete(old)
        elif old:
            handles += [old.handle_of(seat) for seat in old.players if seat.is_at(request.sender)]
            continue
        return name
    raise Refusal(
        f"You have {MOST_PRACTICE_GAMES} practice games open, which is the limit: {', '.join(handles)}. "
        "To end one, sign on to it and RESIGN."
    )
