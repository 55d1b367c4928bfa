"""Taking a seat in a game, and finding it again."""

from judge.board.names import find_power
from judge.errors import Refusal
from judge.games.game import Game, Role, Seat, Status
from judge.text import listed

MOST_OBSERVERS = 500


def require_power(game: Game, word: str) -> str:
    power = find_power(game.board, word)
    if power is None:
        choices = listed(power.lettered for power in game.board.powers.values())
        raise Refusal(f"Game '{game.name}' has no such power. Its powers are {choices}.")
    return power


def seats_called(game: Game, who: str, address: str) -> list[Seat]:
    """The seats that the start of a SIGNON can mean. With no start, those of the sender's address."""
    who = who.lower()
    own = [seat for seat in game.seats if seat.address.lower() == address.lower()]
    if not who:
        return own
    if who in ("m", "master"):
        return [game.master]
    if who in ("o", "observer"):
        return [seat for seat in own if seat.role is Role.OBSERVER]
    if power := find_power(game.board, who):
        return [seat for seat in game.seats if seat.power == power]
    return [seat for seat in game.seats if seat.name == who.removeprefix("power#")]


def join(game: Game, address: str, password: str, wanted: str) -> Seat:
    if game.status is not Status.FORMING:
        raise Refusal(f"Game '{game.name}' has started. To watch it, send OBSERVE {game.name} and a password.")
    for seat in seats_called(game, "", address):
        if seat.role is not Role.OBSERVER:
            raise Refusal(
                f"You are already {game.title_of(seat)} in '{game.name}', and an address has one seat. "
                f"To use it, write SIGNON {game.handle_of(seat)} and your password."
            )
    power = _claim(game, wanted) if wanted else None
    taken = {seat.name for seat in game.players}
    number = next(str(n) for n in range(1, len(taken) + 2) if str(n) not in taken)
    game.seats.append(seat := Seat(Role.PLAYER, address, password, power, number))
    return seat


def observe(game: Game, address: str, password: str, name: str) -> Seat:
    name = name.lower()
    if watching := seats_called(game, "o", address):
        raise Refusal(f"You already observe '{game.name}', with SIGNON {game.handle_of(watching[0])}.")
    if name and not (name.isascii() and name.isalnum() and name[0].isalpha() and 2 <= len(name) <= 30):
        raise Refusal("An observer's name is 2 to 30 letters and digits, and starts with a letter.")
    if name and (name == "observer" or find_power(game.board, name) or seats_called(game, name, address)):
        raise Refusal(f"That name is taken in '{game.name}'. Choose another.")
    if len(game.observers) >= MOST_OBSERVERS:
        raise Refusal(f"Game '{game.name}' has {MOST_OBSERVERS} observers, and can take no more.")
    game.seats.append(seat := Seat(Role.OBSERVER, address, password, name=name))
    return seat


def free_powers(game: Game) -> list[str]:
    return [power for power in game.board.powers if game.seat_of(power) is None]


def places_left(game: Game) -> int:
    return len(game.board.powers) - len(game.players)


def _claim(game: Game, wanted: str) -> str:
    if not game.has_rule("POWER_CHOICE"):
        raise Refusal(f"Powers are dealt at random in '{game.name}'. Write JOIN {game.name} and a password.")
    power = require_power(game, wanted)
    if game.seat_of(power):
        free = listed(game.board.powers[key].name for key in free_powers(game))
        raise Refusal(f"{game.board.powers[power].name} is taken. Still free: {free}.")
    return power
