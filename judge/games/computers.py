"""The seats that the computer plays."""

from judge.bots import choose_orders
from judge.games.game import Game
from judge.games.seating import places_left
from judge.games.seats import Occupancy, Role, Seat
from judge.orders.writing import notation


def fill(game: Game) -> list[Seat]:
    """New seats for all the places left. Their powers are dealt with everyone else's."""
    seats = [Seat(Role.PLAYER, "", "", occupancy=Occupancy.COMPUTER) for _ in range(places_left(game))]
    game.seats += seats
    return seats


def seat(game: Game, empty: Seat) -> None:
    standing_in = game.has_started and empty.occupancy in (Occupancy.VACANT, Occupancy.STAND_IN)
    empty.occupancy = Occupancy.STAND_IN if standing_in else Occupancy.COMPUTER
    if game.in_play:
        give_orders(game, empty)


def give_orders(game: Game, seat: Seat) -> None:
    """It orders as the phase opens, so it cannot have seen anyone else's orders."""
    if seat.is_computer and seat.power:
        orders = choose_orders(game.rules, game.position, seat.power, f"{game.seed} {game.position.phase} {seat.power}")
        seat.orders = [notation(order) for order in orders]
        game.file(seat, game.sheet(seat))
