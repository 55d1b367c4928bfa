"""Small changes to one power's orders, drawn at random. Each leaves the orders legal, and in agreement."""

from collections.abc import Iterable, Sequence
from copy import copy

from judge.board.units import Unit
from judge.bots.plan import Plan
from judge.orders.types import Convoy, Hold, Move, Support, UnitOrder

# A unit's number, its move, and the numbers of the fleets that carry it.
Sally = tuple[int, Move, list[int]]
# How often a change begins with a move, and then how often a neighbour supports it, follows it or cuts for it.
_MOVES, _SUPPORTS, _FOLLOWS, _CUTS = 0.7, 0.55, 0.3, 0.25


class Changes:
    def __init__(self, plan: Plan, foreign: Iterable[UnitOrder] = ()) -> None:
        """`foreign` are the orders of other powers that it might support."""
        self.outlook, self.chance = plan.outlook, plan.outlook.chance
        self.units, number = self.outlook.units, {piece: number for number, piece in enumerate(plan.pieces)}
        self.free = [number[piece] for piece in plan.pieces if not plan.is_bound(piece)]
        self.sallies: list[list[Sally]] = [[] for _ in self.units]
        self.sallies_to: dict[str, list[Sally]] = {}
        self.aims: list[list[str]] = [[] for _ in self.units]
        self.backers = {
            aim: [number[piece] for piece in pieces if number[piece] in self.free]
            for aim, pieces in plan.backers.items()
        }
        self.foreign = [order for order in foreign if not (isinstance(order, Move) and order.via_convoy)]
        for target, ways in plan.ways.items():
            for way in ways:
                mover, *fleets = (number[piece] for piece in (way.piece, *way.fleets))
                if {mover, *fleets} <= {*self.free}:
                    self.sallies[mover].append((mover, way.move, fleets))
                    self.sallies_to.setdefault(target, []).append((mover, way.move, fleets))
        for aim, backers in self.backers.items():
            for backer in backers:
                self.aims[backer].append(aim)

    def draw(self, orders: Sequence[UnitOrder]) -> list[UnitOrder]:
        if not self.free:
            return list(orders)
        new: dict[int, UnitOrder] = {}
        number = self.chance.choice(self.free)
        if (sallies := self._open(new, self.sallies[number])) and self.chance.random() < _MOVES:
            self._advance(orders, new, self.chance.choice(sallies))
        else:
            new[number] = self._staying(number, orders)
        return self._in_agreement(orders, new)

    def standing_still(self) -> "Changes":
        """Only those that move nothing."""
        still = copy(self)
        still.sallies = [[] for _ in self.units]
        return still

    def sparing(self, numbers: set[int]) -> "Changes":
        """Only those that leave these units' orders alone."""
        rest = copy(self)
        rest.free = [number for number in self.free if number not in numbers]
        rest.backers = {aim: [n for n in backers if n not in numbers] for aim, backers in self.backers.items()}
        return rest

    def dug_in(self, orders: Sequence[UnitOrder]) -> list[UnitOrder]:
        """Nothing moves that need not, and each unit supports a neighbour."""
        holds = [Hold(order.unit) if self.outlook.allows(Hold(order.unit)) else order for order in orders]
        return [self._staying(n, holds) if type(order) is Hold else order for n, order in enumerate(holds)]

    def assault(self, orders: Sequence[UnitOrder], target: str) -> list[UnitOrder]:
        """All that can be brought against one province, with the rest cutting what supports it."""
        new: dict[int, UnitOrder] = {}
        self._send(new, sally := self.chance.choice(self.sallies_to[target]))
        self._back(new, sally[1], self.chance.choice((1.0, 1.0, 0.5)))
        for defender in self._defenders(target):
            self._send_any(new, self.sallies_to.get(defender, ()))
        return self._in_agreement(orders, new)

    def _advance(self, orders: Sequence[UnitOrder], new: dict[int, UnitOrder], sally: Sally) -> None:
        chance, move, stacks = self.chance, sally[1], self.outlook.rules.stacks
        self._send(new, sally)
        if any(self.outlook.opposition(move.target)):
            self._back(new, move, _SUPPORTS if chance.random() < 0.7 else 0)
            if chance.random() < _CUTS and (defenders := self._defenders(move.target)):
                self._send_any(new, self.sallies_to.get(chance.choice(defenders), ()))
        for number in self.free:
            order = orders[number]
            in_the_way = (order.target if isinstance(order, Move) else order.unit.province) == move.target
            # Two that are sent to one place keep it empty, which is sometimes the best defence.
            if in_the_way and number not in new and chance.random() < (0.5 if stacks else 0.85):
                self._send_any(new, [one for one in self.sallies[number] if one[1].target != move.unit.province])
        if chance.random() < _FOLLOWS:
            self._send_any(new, self.sallies_to.get(move.unit.province, ()))

    def _send(self, new: dict[int, UnitOrder], sally: Sally) -> None:
        number, move, fleets = sally
        new[number] = move
        new |= {fleet: Convoy(self.units[fleet], move.unit, move.target) for fleet in fleets}

    def _send_any(self, new: dict[int, UnitOrder], sallies: Iterable[Sally]) -> None:
        if able := self._open(new, sallies):
            self._send(new, self.chance.choice(able))

    def _open(self, new: dict[int, UnitOrder], sallies: Iterable[Sally]) -> list[Sally]:
        idle = {*self.free} - new.keys()
        return [sally for sally in sallies if sally[0] in idle and idle.issuperset(sally[2])]

    def _back(self, new: dict[int, UnitOrder], move: Move, share: float) -> None:
        for backer in self.backers.get(move.target, ()):
            if backer not in new and self.chance.random() < share:
                new[backer] = Support(self.units[backer], move.unit, move.target)

    def _defenders(self, target: str) -> list[str]:
        occupier, near = self.outlook.position.occupier, self.outlook.atlas.approaches[target]
        return [province for province in near if occupier(province) not in (None, self.outlook.power)]

    def _in_agreement(self, orders: Sequence[UnitOrder], new: dict[int, UnitOrder]) -> list[UnitOrder]:
        """Whatever helped an order that is gone, or counted on a convoy that is, finds something else to do."""
        changed = [new.get(number, order) for number, order in enumerate(orders)]
        stranded = {old.helped for number in new if isinstance(old := orders[number], Convoy)}
        for number in (number for number in self.free if number not in new):
            if isinstance(move := changed[number], Move) and move.via_convoy and move.unit in stranded:
                changed[number] = Hold(move.unit)
        goals = {(order.unit, order.target if isinstance(order, Move) else "") for order in changed}
        for number in self.free:
            match changed[number]:
                case Support(unit, helped, to) | Convoy(unit, helped, to) if (helped, to) not in goals:
                    if helped.power == unit.power:
                        changed[number] = self._staying(number, changed)
        return changed

    def _staying(self, number: int, orders: Sequence[UnitOrder]) -> UnitOrder:
        """A support for anything within reach that might need one, or else a hold."""
        unit, aims = self.units[number], self.aims[number]
        supports = [
            support
            for order in (*orders[:number], *orders[number + 1 :], *self.foreign)
            if (support := self._support(unit, order, aims))
        ]
        return self.chance.choice(supports) if supports else Hold(unit)

    def _support(self, unit: Unit, order: UnitOrder, aims: list[str]) -> Support | None:
        to = order.target if isinstance(order, Move) else ""
        if (aim := to or order.unit.province) not in aims:
            return None
        is_needed = any(self.outlook.opposition(aim)) or order.unit.level == 0
        return Support(unit, order.unit, to) if is_needed and not (isinstance(order, Move) and order.way) else None
