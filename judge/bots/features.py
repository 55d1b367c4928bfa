"""What is counted in a position, for one power. Each count means the same on any map.

A set of provinces is an int with a bit for each, so `&` is "and", `|` is "or" and `& ~` is "but not".
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.board.position import Position
from judge.board.units import Travel, Unit
from judge.bots.atlas import atlas_of
from judge.rules.rulebook import Rulebook

# How much the nearest foreign centre draws a unit, then the second nearest, and so on.
_RANKS = (1.0, 0.6, 0.4, 0.25)


class Fate(Struct, eq=False):
    """Where a unit has ended up. Equal fates are one object."""

    here: int = 0
    # Where it could move. For a dislodged unit, that leaves out where its attacker came from.
    reach: int = 0
    is_dislodged: bool = False
    takes_centers: bool = False
    is_army: bool = False
    pull: float = 0
    nearness: float = 0
    is_stranded: bool = False
    vigour: int = 0


GONE = Fate()


class Deployment(Struct, eq=False):
    """All the fates of one power."""

    here: int = 0
    takers: int = 0
    # The provinces that at least one of its units could move to, then two, then three.
    one: int = 0
    two: int = 0
    three: int = 0
    units: int = 0
    pull: float = 0
    nearness: float = 0
    stranded: int = 0
    vigour: int = 0
    ferries: int = 0
    dislodged: list[Fate] = []


class Features(NamedTuple):
    """A centre is held if the power would own it were this the end of the Fall, and is wanted if not."""

    kept: int
    entered: int
    lost_in_reach: int
    lost_in_reach_of_two: int
    blockaded: int
    blockading: int
    homes: int
    # Held centres with none of our units in them, by what one rival could bring.
    open_to_one: int
    open_to_a_bounce: int
    open_to_two: int
    any_open: bool
    # And those with one.
    manned_against_one: int
    manned_against_two: int
    manned_alone_against_two: int
    manned_against_three: int
    # Wanted centres that are empty.
    free: int
    any_free: bool
    contested: int
    contested_by_more: int
    # And those that are not.
    guarded_in_reach: int
    guarded_in_reach_of_two: int
    guarded_alone_in_reach_of_two: int
    guarded_outnumbered_by_three: int
    units: int
    builds: int
    builds_with_no_room: int
    dislodged: int
    trapped: int
    retreats_to_a_center: int
    rivals_dislodged: int
    rivals_trapped: int
    rivals_retreats_to_a_center: int
    pull: float
    stranded: int
    ferries: int
    at_sea: int
    room: int
    supported: int
    at_the_front: int
    outnumbered: int
    outnumbering: int
    vigour: int


class FeatureCounter:
    """Counts the features of whatever may come of one position."""

    def __init__(self, rules: Rulebook, position: Position) -> None:
        self.rules, self.position, self.atlas = rules, position, atlas_of(rules.board)
        self.owned = {power: self.atlas.set_of(position.centers_of(power)) for power in rules.board.sides}
        # For a power, those that it neither fears nor means to attack in the next turn.
        self.at_peace: dict[str, set[str]] = {}
        self._sites: dict[str, int] = {}
        self._fates: dict[tuple[Unit, str | None], Fate] = {}
        self._deployments: dict[tuple[Fate, ...], Deployment] = {}

    def fate(self, unit: Unit | None, attacked_from: str | None = None) -> Fate:
        if unit is None:
            return GONE
        if (fate := self._fates.get((unit, attacked_from))) is None:
            fate = self._fates[unit, attacked_from] = self._new_fate(unit, attacked_from)
        return fate

    def deployment(self, fates: tuple[Fate, ...]) -> Deployment:
        if (found := self._deployments.get(fates)) is None:
            found = self._deployments[fates] = self._new_deployment(fates)
        return found

    def as_it_stands(self, units: Sequence[Unit]) -> dict[str, Deployment]:
        return {
            power: self.deployment(tuple(self.fate(unit) for unit in units if unit.power == power))
            for power in self.owned
        }

    def features(self, deployed: dict[str, Deployment], power: str) -> Features:
        we, owned, centers = deployed[power], self.owned[power], self.atlas.centers
        theirs = seized = one = two = three = backed = well_backed = 0
        beaten: list[Fate] = []
        friends, wanted = self.at_peace.get(power, ()), centers
        for other, side in deployed.items():
            if other != power:
                theirs, seized = theirs | side.here, seized | side.takers
            if other in friends:
                wanted &= ~(self.owned[other] | side.here)
            elif other != power:
                one, two, three = one | side.one, two | side.two, three | side.three
                backed, well_backed = backed | side.here & side.one, well_backed | side.here & side.two
                beaten += side.dislodged
        held, full = owned & ~seized | we.takers & centers, theirs | we.here
        lost, empty, manned = owned & seized, held & ~full, held & we.here
        free, guarded = wanted & ~held & ~full, wanted & ~held & theirs
        homes = held & self._sites_of(power)
        escapes = [fate.reach & ~full for fate in we.dislodged]
        their_escapes = [fate.reach & ~full for fate in beaten if fate.here & we.here]
        units = we.units + sum(map(bool, escapes))
        surplus, sites = max(held.bit_count() - units, 0), homes if self.rules.stacks else homes & ~full
        builds = min(surplus, sites.bit_count())
        return Features(
            (owned & ~seized).bit_count(),
            (held & ~owned).bit_count(),
            (lost & we.one).bit_count(),
            (lost & we.two).bit_count(),
            (held & theirs).bit_count(),
            (centers & ~held & we.here).bit_count(),
            homes.bit_count(),
            (empty & one & ~we.one).bit_count(),
            (empty & one & we.one).bit_count(),
            (empty & two & ~we.two).bit_count(),
            bool(empty & one),
            (manned & one).bit_count(),
            (manned & two).bit_count(),
            (manned & two & ~we.one).bit_count(),
            (manned & three & ~we.two).bit_count(),
            (free & we.one & ~one).bit_count(),
            bool(free & we.one & ~one),
            (free & we.one & one).bit_count(),
            (free & we.two & ~two).bit_count(),
            (guarded & we.one).bit_count(),
            (guarded & we.two).bit_count(),
            (guarded & we.two & ~backed).bit_count(),
            (guarded & we.three & ~well_backed).bit_count(),
            units,
            builds,
            surplus - builds,
            len(escapes),
            escapes.count(0),
            sum(bool(escape & free) for escape in escapes) if escapes else 0,
            len(their_escapes),
            their_escapes.count(0),
            sum(bool(fate.reach & empty) for fate in beaten) if beaten else 0,
            we.pull,
            we.stranded,
            we.ferries,
            (we.here & self.atlas.seas).bit_count(),
            (we.one | we.here).bit_count(),
            (we.here & we.one).bit_count(),
            (we.here & one).bit_count(),
            (we.here & ~centers & two & ~we.one).bit_count(),
            (theirs & ~centers & we.two & ~backed).bit_count(),
            we.vigour,
        )

    def _sites_of(self, power: str) -> int:
        """Where it could build if it owned every centre."""
        if power not in self._sites:
            whole = replace(self.position, owners=dict.fromkeys(self.rules.board.centers, power))
            self._sites[power] = self.atlas.set_of(self.rules.build_sites(whole, power))
        return self._sites[power]

    def _new_fate(self, unit: Unit, attacked_from: str | None) -> Fate:
        atlas, travel, owned = self.atlas, unit.kind.travel, self.owned[unit.power]
        here, reach = atlas.bits[unit.province], atlas.reach[travel][unit.place]
        foreign = (
            weight
            for center, weight in atlas.centers_from(travel, unit.place)
            if not atlas.bits[center] & (owned | here)
        )
        pulls = [weight * rank for rank, weight in zip(_RANKS, foreign, strict=False)]
        is_army, usual = travel is Travel.ARMY, self.rules.equip(replace(unit, level=None)).level or 0
        return Fate(
            here,
            reach & ~atlas.bits[attacked_from] if attacked_from else reach,
            attacked_from is not None,
            unit.kind.takes_centers,
            is_army,
            sum(pulls),
            # The root fades more slowly, and so still draws a unit that is far behind the front.
            pulls[0] ** 0.3 if pulls else 0.0,
            is_army and not atlas.lands[unit.province] & atlas.centers & ~owned,
            0 if unit.level is None else unit.level - usual,
        )

    def _new_deployment(self, fates: tuple[Fate, ...]) -> Deployment:
        here = takers = armies = one = two = three = units = stranded = vigour = 0
        pull = nearness = 0.0
        dislodged = []
        for fate in fates:
            pull, nearness, vigour = pull + fate.pull, nearness + fate.nearness, vigour + fate.vigour
            if fate.is_dislodged:
                dislodged.append(fate)
            elif fate.here:
                one, two, three = one | fate.reach, two | one & fate.reach, three | two & fate.reach
                here, units, stranded = here | fate.here, units + 1, stranded + fate.is_stranded
                takers |= fate.here * fate.takes_centers
                armies |= fate.here * fate.is_army
        afloat = here & self.atlas.seas
        ferries = sum(bool(fate.reach & armies) for fate in fates if fate.here & afloat)
        return Deployment(here, takers, one, two, three, units, pull, nearness, stranded, vigour, ferries, dislodged)
