"""How a position looks to one power: what each province is worth, and who could contest it."""

from functools import cached_property
from random import Random

from judge.board.board import Terrain
from judge.board.kit import NEUTRAL
from judge.board.phases import Season
from judge.board.position import Position
from judge.board.units import ARMY, Travel, Unit
from judge.bots.atlas import atlas_of
from judge.bots.deals import Pledges
from judge.errors import Refusal
from judge.orders.types import Order, Support, UnitOrder
from judge.rules.rulebook import Rulebook

# Standing in a centre when the season ends. Being next to one that is wanted is worth about 1.
_CENTER = {Season.SPRING: 3.0, Season.FALL: 8.0, Season.WINTER: 3.0}
# How much the nearest wanted centre draws a unit, then the second nearest, and so on.
_RANKS = (1.0, 0.6, 0.4, 0.25)
# Guesses at what others do: leave a space, attack a centre of ours, or add one more unit to a fight.
_LEAVES, _ATTACKS, _JOINS = 0.15, 0.5, 0.45
# An army drawn less than this has nothing to walk to, and fleets come to fetch it.
_STRANDED, _FERRY = 0.75, 0.5


class Outlook:
    def __init__(
        self, rules: Rulebook, position: Position, power: str, chance: Random, pledges: Pledges | None = None
    ) -> None:
        self.rules = rules
        self.pledges = pledges or Pledges(rules, position, power)
        self.board = rules.borders_for(position, power)
        self.atlas = atlas_of(self.board)
        self.position = position
        self.power = power
        self.chance = chance
        self.units = sorted(position.units_of(power), key=Unit.precedence)
        self._opposition: dict[str, tuple[int, int]] = {}
        self._wants: dict[str, float] = {}
        self._pulls: dict[tuple[Travel, str], float] = {}

    @cached_property
    def usual_strength(self) -> int:
        return self.rules.equip(Unit(self.power, ARMY, "")).level or 1

    def allows(self, order: Order) -> bool:
        """Whether the variants and its own promises allow an order that the map does."""
        return (not isinstance(order, UnitOrder) or self.pledges.allows(order)) and self._is_vetted(order)

    def can_support(self, unit: Unit, province: str) -> bool:
        """As far as the map and the variants go."""
        board, travel = self.board, unit.kind.travel
        if province not in self.atlas.exits[travel][unit.place] or board.kit.crossing(travel, unit.province, province):
            return False
        return board.provinces[unit.province].terrain is not Terrain.OFFBOARD and self._is_vetted(
            Support(unit, unit, province)
        )

    def _is_vetted(self, order: Order) -> bool:
        try:
            self.rules.vet(self.position, order)
        except Refusal:
            return False
        return True

    def opposition(self, province: str) -> tuple[int, int]:
        """The foreign strength in a province, and the most that one power could add from next door."""
        if province not in self._opposition:
            position, exits = self.position, self.atlas.exits
            nearby: dict[str, int] = {}
            harmless = (self.power, NEUTRAL, *self.pledges.trusted)
            for start in self.atlas.approaches[province]:
                for unit in position.spaces.get(start, ()):
                    if unit.power not in harmless and province in exits[unit.kind.travel][unit.place]:
                        nearby[unit.power] = nearby.get(unit.power, 0) + self.rules.strength(position, unit)
            holders = [unit for unit in position.spaces.get(province, ()) if unit.power != self.power]
            if holders:
                held = sum(self.rules.strength(position, unit) for unit in holders)
                self._opposition[province] = held, nearby.get(holders[0].power, 0)
            else:
                self._opposition[province] = 0, max(nearby.values(), default=0)
        return self._opposition[province]

    def odds_of_entering(self, province: str, strength: int) -> float:
        held, nearby = self.opposition(province)
        if strength > held + nearby:
            return 1.0
        if strength <= held:
            return _LEAVES
        return 1 - float(_JOINS ** ((strength - held) / self.usual_strength))

    def risk_of_losing(self, province: str, strength: int) -> float:
        """That another power gets into a province which we defend with this strength."""
        if strength >= self.opposition(province)[1]:
            return 0.0
        return _ATTACKS * float(_JOINS ** (strength / self.usual_strength))

    def is_ours(self, province: str) -> bool:
        """Whether it is our centre, with no foreign unit in it."""
        power = self.power
        return self.position.owners.get(province) == power and self.position.occupier(province) in (None, power)

    def stake(self, unit: Unit, province: str) -> float:
        """What hangs on this unit's having the province when the season ends."""
        if not self.board.provinces[province].center:
            return 0.0
        worth, owner = _CENTER[self.position.phase.season], self.position.owners.get(province)
        if unit.kind.takes_centers or owner == self.power:
            return worth
        # A blockade only denies the centre, and a wing on a neutral one is in our own way.
        return worth / 4 if owner else -worth / 4

    def pull(self, travel: Travel, place: str) -> float:
        """How well a unit there is placed for the centres that we want."""
        if (pull := self._pulls.get((travel, place))) is None:
            pull, rank, wants = 0.0, 0, self._wants
            for center, weight in self.atlas.centers_from(travel, place):
                if center not in wants:
                    wants[center] = self._want(center)
                if wants[center]:
                    pull += wants[center] * weight * _RANKS[rank]
                    if (rank := rank + 1) == len(_RANKS):
                        break
            if travel is Travel.FLEET and place in self._ferry_berths:
                pull += _FERRY
            self._pulls[travel, place] = pull
        return pull

    def _want(self, center: str) -> float:
        """The whim in it keeps a front from repeating itself for ever."""
        owner, units = self.position.owners.get(center), self.position.spaces.get(center, ())
        if self.is_ours(center):
            return 0.6 if self.opposition(center)[1] else 0.0
        if center in self.pledges.barred or any(u.power == self.power and u.kind.takes_centers for u in units):
            return 0.0
        want = 1.5 if owner == self.power else 1.0 if units else 1.3
        return want * self.chance.uniform(0.75, 1.25)

    @cached_property
    def _ferry_berths(self) -> set[str]:
        return {
            sea
            for unit in self.units
            if unit.kind.plain is ARMY and self.pull(Travel.ARMY, unit.place) < _STRANDED
            for sea in self.atlas.shores[unit.province]
            if self.board.provinces[sea].convoys
        }
