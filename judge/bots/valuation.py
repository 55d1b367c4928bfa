"""What a position is worth to a power, in centres."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import inf
from operator import mul

import msgspec
from msgspec.structs import replace

from judge.board.phases import Season
from judge.board.position import Position
from judge.board.units import Unit
from judge.bots.deals import Pledges
from judge.bots.features import Deployment, FeatureCounter, Features
from judge.rules.rulebook import Rulebook

WEIGHTS_FILE = "weights.json"
VICTORY, _DEFEAT = 30.0, 100.0
# For bringing up units from far behind the front, which pays too late for the fitted weights to show it.
_HURRY = 0.3
# With this share of the centres that win, a leader is everybody's concern.
_ALARMING = 0.7
# What it costs to give up any province to a power that lacks one centre, since a broken line cannot be mended.
_GROUND = 20.0
# What each centre of a friend is worth to it, what each of their common foe costs, and the most that any other's does.
_FRIEND, _FOE, _MOST_RIVALRY = 0.4, 0.3, 0.4


class Valuation(FeatureCounter):
    def __init__(self, rules: Rulebook, position: Position, pledges: Pledges) -> None:
        super().__init__(rules, position)
        self.pledges, self.is_fall = pledges, position.phase.season is not Season.SPRING
        self.at_peace[pledges.power] = pledges.lasting
        self.weights = _weights()["fall" if self.is_fall else "spring"]
        self.sizes = {power: self.owned[power].bit_count() for power in rules.board.powers}
        self.fewest_to_win = int(rules.board.to_win.split()[0])
        self._ground = self.atlas.set_of(unit.province for unit in position.units_of(pledges.power))
        # The largest of the others, if it is near to winning.
        self.danger = self._near_to_winning(pledges.power)
        lacking = max(self.fewest_to_win - self.sizes[self.danger], 1) if self.danger else inf
        self.cost_of_ground = _GROUND / lacking**2
        self.is_at_stake = lacking <= 2
        self.rivalries = {power: self._rivalries(power) for power in self.sizes}

    def of(self, deployed: dict[str, Deployment], power: str) -> float:
        weighed: float = sum(map(mul, self.weights, self.features(deployed, power))) + _HURRY * deployed[power].nearness
        value = round(weighed, 6)  # The last digits of a sum differ between Pythons, and would settle ties.
        taken, centers, rivalries, may_win = 0, self.atlas.centers, self.rivalries[power], False
        for side in deployed.values():
            taken |= side.takers
        for other, rivalry in rivalries.items():
            held = (self.owned[other] & ~taken | deployed[other].takers & centers).bit_count()
            value -= rivalry * (held - self.sizes[other])
            may_win |= held >= self.fewest_to_win
        winner = self._winner(deployed) if may_win and self.is_fall else None
        if winner == power:
            return value + VICTORY
        if self.danger and power == self.pledges.power:
            value -= self.cost_of_ground * (self._ground & deployed[self.danger].here).bit_count()
        return value - _DEFEAT if winner else value

    def with_units(self, units: Iterable[Unit]) -> float:
        """What it is worth to have these units, with the others' where they stand."""
        power = self.pledges.power
        others = (unit for unit in self.position.units if unit.power != power)
        return self.of(self.as_it_stands([*others, *units]), power)

    def menace_to(self, power: str) -> str | None:
        """A leader that is near to winning, and well ahead of this power."""
        leader = self._near_to_winning(power)
        return leader if leader and self.sizes[leader] > self.sizes[power] + 2 else None

    def _near_to_winning(self, power: str) -> str | None:
        leader = max((other for other in self.sizes if other != power), key=self.sizes.__getitem__, default=None)
        return leader if leader and self.sizes[leader] >= _ALARMING * self.fewest_to_win else None

    def _rivalries(self, power: str) -> dict[str, float]:
        """What each other power's centres cost this one. As in a score by sum of squares, a large rival's cost most."""
        sizes, own = self.sizes, self.sizes[power]
        squares = sum(size**2 for size in sizes.values()) - own**2 or 1
        costs = {other: min(own * size / squares, _MOST_RIVALRY) for other, size in sizes.items()}
        if power == self.pledges.power:
            costs |= dict.fromkeys(self.pledges.friends, -_FRIEND) | {
                foe: costs[foe] + _FOE for foe in self.pledges.foes
            }
        if leader := self.menace_to(power):
            nearness = min((sizes[leader] / self.fewest_to_win - _ALARMING) / (1 - _ALARMING), 1)
            costs = dict.fromkeys(sizes, -0.3 - 0.7 * nearness) | {leader: 0.5 + 1.5 * nearness}
        # In Spring, a unit in a centre may yet be driven out.
        return {other: 0 if other == power else cost if self.is_fall else cost / 2 for other, cost in costs.items()}

    def _winner(self, deployed: dict[str, Deployment]) -> str | None:
        bits, centers = self.atlas.bits, self.rules.board.centers
        taken = {center: power for power in self.sizes for center in centers if deployed[power].takers & bits[center]}
        return self.rules.winner(replace(self.position, owners={**self.position.owners, **taken}))


@cache
def _weights() -> dict[str, list[float]]:
    named = msgspec.json.decode(files(__package__).joinpath(WEIGHTS_FILE).read_bytes())
    return {season: [weights[name] for name in Features._fields] for season, weights in named.items()}
