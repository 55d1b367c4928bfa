"""Says what each of the computer's orders is for, from the position and the other orders."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec import Struct

from judge.board.phases import Season
from judge.board.position import Position
from judge.board.units import Unit
from judge.bots.outlook import Outlook
from judge.orders.types import Build, Convoy, Decree, Disband, Move, Order, Remove, Retreat, Support, Waive
from judge.orders.writing import unit_in_prose
from judge.rules.rulebook import Rulebook
from judge.rules.variants.religion.censures import EXCOMMUNICATE
from judge.rules.variants.religion.faith import CHRISTIAN, HEATHEN
from judge.rules.variants.religion.miracles import MANNA, SMITE

_OF_DECREES = {
    HEATHEN: "A Heathen may attack anyone.",
    CHRISTIAN: "No other Christian may attack a Christian.",
    MANNA: "It feeds one more unit this Winter.",
    SMITE: "It destroys that unit before anything moves, if the unit is Heathen.",
    EXCOMMUNICATE: "It makes a neighbour's unit less happy, and so weaker.",
}


class Hint(Struct, frozen=True):
    order: Order
    reason: str


def with_reasons(rules: Rulebook, position: Position, orders: list[Order]) -> list[Hint]:
    """The orders are all one power's."""
    if not orders:
        return []
    reasons = _Reasons(Outlook(rules, position, orders[0].power, Random(0)), rules.wishes(orders))
    return [Hint(order, reasons.of(order)) for order in orders]


class _Reasons:
    def __init__(self, outlook: Outlook, orders: Sequence[Order]) -> None:
        self.outlook, self.position, self.board, self.orders = outlook, outlook.position, outlook.board, orders
        self.name = outlook.board.name_in_prose
        self.moves = [order for order in orders if isinstance(order, Move)]

    def of(self, order: Order) -> str:
        match order:
            case Decree(order=inner) if inner and inner.power == order.power:
                return self.of(inner)
            case Decree(order=inner) if inner:
                return f"It gives one of {self.board.powers[inner.power].name}'s units an order that suits you better."
            case Decree():
                return _OF_DECREES.get(order.subject) or _OF_DECREES.get(order.keyword, "It is a special order.")
            case Waive():
                return "No other build is possible or useful."
            case Move(unit, to) | Retreat(unit, to):
                return self._of_arriving(unit.moved_to(to), unit.place)
            case Support(to="", helped=helped):
                return f"It helps the unit in {self.name(helped.province)} to hold out."
            case Support(helped=helped) if helped.power != order.power:
                return f"It backs a guess that a neighbour will attack {self.name(order.aim)}."
            case Support():
                return f"It adds its strength to the move to {self.name(order.aim)}."
            case Convoy():
                return f"It carries the army across to {self.name(order.to)}."
            case Build(unit):
                return f"From there it can head for {self._goal(unit) or 'the front'}."
            case Remove():
                return "You can spare this unit most easily."
            case Disband():
                return "It has nowhere to go that your other units leave free."
        return self._of_staying(order.unit)

    def _of_arriving(self, unit: Unit, origin: str) -> str:
        place, enemy = self.name(unit.province), self._enemy_in(unit.province)
        if enemy:
            return self._of_attacking(enemy)
        if not self.outlook.rules.stacks and sum(move.target == unit.province for move in self.moves) > 1:
            return (
                f"It bounces with your other unit on purpose, so both stay home and keep a lone rival out of {place}."
            )
        if self._is_wanted(unit.province):
            return self._of_prize(unit)
        if self._is_threatened(unit.province):
            return f"It guards {place}, which a rival could reach."
        if goal := self._goal(unit, origin):
            return f"It heads for the centre in {goal}."
        if post := self._beside(unit, self._is_threatened):
            return f"From there it can help to defend {post}."
        if self.outlook.opposition(unit.province)[1]:
            return f"It contests {place}, which a rival could reach."
        prize = self._beside(unit, self._is_wanted)
        return f"From there it can reach the centre in {prize}." if prize else f"It takes up a new post in {place}."

    def _of_attacking(self, enemy: Unit) -> str:
        target = f"the {self.board.powers[enemy.power].adjective} {unit_in_prose(enemy, self.board)}"
        if any(isinstance(one, Support) and one.to and one.aim == enemy.province for one in self.orders):
            return f"It attacks {target}, with support."
        fights = {move.target for move in self.moves}
        if aim := self._beside(enemy, fights.__contains__):
            return f"It attacks {target}, to cut any support that it gives in {aim}."
        return f"It attacks {target}, and gets in if that unit leaves and nobody else comes."

    def _beside(self, unit: Unit, is_meant: Callable[[str], bool]) -> str:
        """The name of the first such province that the unit could move to."""
        return next(
            (self.name(one) for one in self.outlook.atlas.exits[unit.kind.travel][unit.place] if is_meant(one)), ""
        )

    def _of_staying(self, unit: Unit) -> str:
        if self._is_wanted(unit.province):
            return self._of_prize(unit)
        if self._is_threatened(unit.province):
            return f"It guards {self.name(unit.province)}, which a rival could reach."
        return "It has no better move just now."

    def _of_prize(self, unit: Unit) -> str:
        deed = "take" if unit.kind.takes_centers else "deny your rivals"
        when = "this turn" if self.position.phase.season is Season.FALL else "if it stays until the Fall"
        return f"It can {deed} the centre in {self.name(unit.province)} {when}."

    def _goal(self, unit: Unit, origin: str = "") -> str:
        """The nearest centre worth having that is nearer than it was from the `origin`."""
        near = partial(self.outlook.atlas.centers_from, unit.kind.travel)
        before = dict(near(origin)) if origin else {}
        claimed = {move.target for move in self.moves if not self._enemy_in(move.target)}
        nearer = (center for center, pull in near(unit.place) if pull > before.get(center, 0))
        return next((self.name(one) for one in nearer if self._is_wanted(one) and one not in claimed), "")

    def _enemy_in(self, province: str) -> Unit | None:
        return next((one for one in self.position.spaces.get(province, ()) if one.power != self.outlook.power), None)

    def _is_wanted(self, province: str) -> bool:
        return self.board.provinces[province].center and self.position.owners.get(province) != self.outlook.power

    def _is_threatened(self, province: str) -> bool:
        return self.outlook.is_ours(province) and self.outlook.opposition(province)[1] > 0
