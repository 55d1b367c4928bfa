"""The seats that the computer plays. It is slow to choose, so a seat is only marked here, and orders later."""

from msgspec import Struct

from judge.board.mapfile import stored_board
from judge.bots import Level, choose_orders
from judge.bots.deals import Memory
from judge.game.game import Game
from judge.game.seating import places_left
from judge.game.seats import Occupancy, Role, Seat
from judge.game.snapshot import Snapshot
from judge.orders.writing import notation
from judge.rules.replay import with_victory
from judge.rules.rulebook import Rulebook
from judge.rules.variants import rulebook_for


class RulesCopy(Struct, frozen=True):
    """A rulebook itself cannot be sent to another process."""

    map_name: str
    map_text: str
    victory: int
    rule_names: tuple[str, ...]

    @classmethod
    def of(cls, game: Game) -> "RulesCopy":
        return cls(game.map.name, game.map.text, game.terms.victory or 0, game.rules.names)

    def rules(self) -> Rulebook:
        return rulebook_for(with_victory(stored_board(self.map_name, self.map_text), self.victory), self.rule_names)


class Question(Struct, frozen=True):
    """All that the computer is given for one power, so it cannot have seen anyone's orders."""

    copy: RulesCopy
    position: Snapshot
    power: str
    seed: str
    level: Level
    memory: Memory

    def answer(self) -> list[str]:
        rules = self.copy.rules()
        orders = choose_orders(rules, self.position.position(rules), self.power, self.seed, self.level, self.memory)
        return [notation(order) for order in orders]


Answers = list[tuple[Question, list[str]]]


def fill(game: Game) -> list[Seat]:
    """New seats for the places left that are not kept. Their powers are dealt with everyone else's."""
    count = places_left(game) - len(game.invitations)
    seats = [Seat(Role.PLAYER, "", "", occupancy=Occupancy.COMPUTER) for _ in range(count)]
    game.seats += seats
    return seats


def seat(game: Game, empty: Seat) -> None:
    standing_in = game.has_started and empty.occupancy in (Occupancy.VACANT, Occupancy.STAND_IN)
    for one in game.team_of(empty):
        one.occupancy = Occupancy.STAND_IN if standing_in else Occupancy.COMPUTER
        game.talks.forget(one.power or "")
        if game.in_play:
            ask_for_orders(one)


def ask_for_orders(seat: Seat) -> None:
    """It never counts as late: a phase that is due waits for it unseen."""
    if seat.is_computer and seat.power:
        now = seat.this_phase
        now.orders, now.special, now.dropped, now.owes_orders, now.thinking = [], [], [], False, True


def questions(game: Game) -> list[Question]:
    return [question_for(game, seat) for seat in game.thinking]


def file_answers(game: Game, answers: Answers) -> None:
    """An answer to a position that has changed since is no answer."""
    for seat in game.thinking:
        asked = question_for(game, seat)
        if (orders := next((orders for question, orders in answers if question == asked), None)) is not None:
            _file(game, seat, orders)


def question_for(game: Game, seat: Seat) -> Question:
    seen, power = game.rules.seen_by(game.position, seat.power), seat.power or ""
    seed = f"{game.seed} {seen.phase} {power}"
    return Question(RulesCopy.of(game), Snapshot.of(seen), power, seed, game.level, game.talks.memory_of(power))


def _file(game: Game, seat: Seat, orders: list[str]) -> None:
    seat.this_phase.orders, seat.this_phase.thinking = orders, False
    game.file(seat, game.sheet(seat))
