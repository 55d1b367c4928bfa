"""Tries orders with the real adjudicator. When a few change, only the fight that they are part of is judged again."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from judge.board.units import Unit, province_of
from judge.bots.features import GONE, Fate
from judge.bots.valuation import Valuation
from judge.orders.types import Convoy, Move, Support, UnitOrder
from judge.rules.movement import fight
from judge.rules.outcomes import Outcome, Turn
from judge.rules.ways import passes


class Option(Struct, eq=False):
    """An order, and the provinces in which it plays a part. Equal options are one object."""

    order: UnitOrder
    touches: int


Sheet = tuple[Option, ...]


class Trial(Struct):
    """An option for each unit, and the fate of each."""

    options: list[Option]
    fates: tuple[Fate, ...]


class Trials:
    def __init__(self, valuation: Valuation, units: Sequence[Unit]) -> None:
        """`units` are those that matter, in order of precedence."""
        self.valuation, self.units, self.count = valuation, units, 0
        self.spans = dict.fromkeys(valuation.owned, slice(0, 0))
        for power, own in groupby(range(len(units)), lambda number: units[number].power):
            numbers = list(own)
            self.spans[power] = slice(numbers[0], numbers[-1] + 1)
        self._options: dict[UnitOrder, Option] = {}
        self._fights: dict[tuple[Option, ...], list[Fate]] = {}
        self._values: dict[tuple[tuple[Fate, ...], str], float] = {}

    def option(self, order: UnitOrder) -> Option:
        if (option := self._options.get(order)) is None:
            places = [order.unit.province]
            if isinstance(order, Move):
                places += [order.target, *passes(self.valuation.rules.board, order)]
            elif isinstance(order, Support | Convoy):
                places += [order.helped.province, province_of(order.to or order.helped.province)]
            option = self._options[order] = Option(order, self.valuation.atlas.set_of(places))
        return option

    def sheet(self, orders: Iterable[UnitOrder]) -> Sheet:
        return tuple(map(self.option, orders))

    def play(self, orders: Mapping[str, Sequence[Option]]) -> Trial:
        """`orders` has those of every power that has a unit."""
        options = [option for power in sorted(orders) for option in orders[power]]
        return self._judged(options, (GONE,) * len(options), -1)

    def with_orders(self, trial: Trial, power: str, own: Sequence[Option]) -> Trial:
        span, options, changed = self.spans[power], trial.options.copy(), 0
        for old, new in zip(options[span], own, strict=True):
            if old is not new:
                changed |= old.touches | new.touches
        options[span] = own
        return self._judged(options, trial.fates, changed) if changed else trial

    def value(self, trial: Trial, power: str) -> float:
        fates = trial.fates
        if (value := self._values.get((fates, power))) is None:
            deployment = self.valuation.deployment
            deployed = {other: deployment(fates[span]) for other, span in self.spans.items()}
            value = self._values[fates, power] = self.valuation.of(deployed, power)
        return value

    def _judged(self, options: list[Option], fates: tuple[Fate, ...], field: int) -> Trial:
        self.count += 1
        grown = 0
        while grown != field:
            grown = field
            for option in options:
                if option.touches & field:
                    field |= option.touches
        numbers = [number for number, option in enumerate(options) if option.touches & field]
        involved = tuple([options[number] for number in numbers])
        if (ends := self._fights.get(involved)) is None:
            ends = self._fights[involved] = self._fight(involved)
        after = list(fates)
        for number, fate in zip(numbers, ends, strict=True):
            after[number] = fate
        return Trial(options, tuple(after))

    def _fight(self, options: tuple[Option, ...]) -> list[Fate]:
        valuation = self.valuation
        outcomes = [Outcome(option.order, option.order.unit) for option in options]
        fight(valuation.rules, Turn(valuation.position, outcomes, [], is_explained=False))
        return [valuation.fate(one.after, one.dislodged_by.province if one.dislodged_by else None) for one in outcomes]
