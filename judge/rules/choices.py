"""Every legal order of a unit: whatever the legality code and the rulebook do not refuse."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial

from judge.board.phases import Step
from judge.board.position import Position
from judge.board.units import ARMY, FLEET, Unit, province_of
from judge.errors import Refusal
from judge.orders.types import Convoy, Decree, Disband, Hold, Move, Remove, UnitOrder
from judge.rules.adjustments import all_sites, surplus
from judge.rules.legality import Legality
from judge.rules.routes import is_needed, shores_beyond, shortest_route
from judge.rules.rulebook import Rulebook
from judge.rules.ways import way_moves

Attempt = Callable[[], UnitOrder]
# With a fleet in every sea of a large map, each fleet has thousands.
MOST_CONVOYS_TRIED = 1500


class Choices:
    def __init__(self, rules: Rulebook, position: Position) -> None:
        self.rules, self.board, self.position = rules, rules.board, position
        self.legal = Legality(rules, position)
        self._landings: dict[str, list[str]] = {}
        self._aims: dict[Unit, set[str]] = {}
        self._convoys_tried = 0

    @property
    def cut_short(self) -> bool:
        return self._convoys_tried > MOST_CONVOYS_TRIED or self.legal.patience.steps < 0

    def of(self, unit: Unit) -> list[UnitOrder]:
        step = self.position.phase.step
        attempts = {Step.MOVEMENT: self._movement, Step.RETREATS: self._retreats, Step.ADJUSTMENTS: self._removal}
        return self._allowed(attempts[step](unit))

    def refined(self, unit: Unit) -> list[UnitOrder]:
        """With each order, its named cuts and a variant's riders."""
        return [one for order in self.of(unit) for one in (order, *self.rules.refinements(self.position, order))]

    def decrees(self, power: str, keyword: str) -> Iterator[Decree]:
        for text in self.rules.decrees_to_try(self.position, power, keyword):
            with suppress(Refusal):
                yield self.rules.read_decree(self.position, power, keyword, text)

    def moves(self, unit: Unit) -> list[Move]:
        return [order for order in self._allowed(self._moves(unit)) if isinstance(order, Move)]

    def builds(self, power: str) -> list[UnitOrder]:
        if self.position.phase.step is not Step.ADJUSTMENTS or surplus(self.rules, self.position, power) <= 0:
            return []
        return self._allowed(
            partial(self.legal.build, power, kind, site, place.partition("/")[2])
            for site in all_sites(self.rules, self.position, power)
            for kind in self.rules.kinds()
            for place in self.board.places_in(site, kind.travel)
        )

    def _allowed(self, attempts: Iterator[Attempt]) -> list[UnitOrder]:
        orders = []
        for attempt in attempts:
            try:
                self.rules.vet(self.position, order := attempt())
            except Refusal:
                continue
            orders.append(order)
        return list(dict.fromkeys(orders))

    def _moves(self, unit: Unit) -> Iterator[Attempt]:
        for place in self._reach(unit):
            yield partial(self.legal.move, unit, province_of(place), place.partition("/")[2], False, ())
        for shore in self._shores(unit):
            yield partial(self.legal.move, unit, shore, "", True, ())
        for move in self._by_ways(unit):
            yield partial(self.legal.by_way, unit, move.to, move.way)

    def _movement(self, unit: Unit) -> Iterator[Attempt]:
        yield partial(Hold, unit)
        yield from self._moves(unit)
        legal, aims = self.legal, set(map(province_of, self._reach(unit)))
        is_stacked = self.position.spaces[unit.province].count(unit) > 1
        for other in self._units if is_stacked else (other for other in self._units if other != unit):
            if other.province in aims or other.province == unit.province:
                yield partial(legal.support, unit, other, None, "")
            for aim in sorted(aims & self._ends(other)):
                yield partial(legal.support, unit, other, aim, "")
        if unit.kind is FLEET and unit.province in legal.seas:
            yield from self._convoys(unit)

    def _convoys(self, fleet: Unit) -> Iterator[Attempt]:
        legal, sea = self.legal, fleet.province
        for army in (unit for unit in self._units if self._shores(unit)):
            board = legal.open_to(army)
            # The fleets that are out of touch with this one could not help it to carry anybody.
            if shortest_route(board, army.province, sea, legal.seas) or sea in board.shores[army.province]:
                for shore in self._shores(army):
                    self._convoys_tried += 1
                    if self.cut_short:
                        return
                    if is_needed(board, army.province, shore, legal.seas, sea, legal.patience):
                        yield partial(Convoy, fleet, army, shore)

    @cached_property
    def _units(self) -> list[Unit]:
        return sorted(set(self.position.units), key=lambda unit: (unit.province, unit.precedence()))

    def _ends(self, unit: Unit) -> set[str]:
        """The provinces that it could be ordered to."""
        if unit not in self._aims:
            places = (*self._reach(unit), *self._shores(unit), *(move.to for move in self._by_ways(unit)))
            self._aims[unit] = set(map(province_of, places))
        return self._aims[unit]

    def _retreats(self, unit: Unit) -> Iterator[Attempt]:
        for waiting in self.position.dislodged:
            if waiting.unit == unit:
                for place in waiting.retreats:
                    yield partial(self.legal.retreat, unit, province_of(place), place.partition("/")[2])
                yield partial(Disband, unit)

    def _removal(self, unit: Unit) -> Iterator[Attempt]:
        if surplus(self.rules, self.position, unit.power) < 0:
            yield partial(Remove, unit)

    def _reach(self, unit: Unit) -> list[str]:
        return sorted(self.legal.open_to(unit).borders[unit.kind.travel][unit.place])

    def _by_ways(self, unit: Unit) -> list[Move]:
        """To a neighbour, the railway is worse than walking in every way."""
        moves = way_moves(self.legal.open_to(unit), unit) if self.board.kit.ways else ()
        return [move for move in moves if move.to not in self._reach(unit)]

    def _shores(self, unit: Unit) -> list[str]:
        """Where a convoy could take it."""
        board, origin = self.legal.open_to(unit), unit.province
        if unit.kind.plain is not ARMY or not board.shores[origin] & self.legal.seas:
            return []
        if origin not in self._landings:
            seas = self.legal.seas
            near = {shore for shore in shores_beyond(board, origin, seas) if shore in board.army_borders}
            self._landings[origin] = [
                shore for shore in sorted(near) if shore not in seas or shortest_route(board, origin, shore, seas)
            ]
        return self._landings[origin]
