"""In fog, fills what is out of sight with a guess. An empty board would look both safe and free for the taking."""

from random import Random

from msgspec.structs import replace

from judge.board.position import Position
from judge.board.units import ARMY, FLEET, Unit
from judge.rules.rulebook import Rulebook

# The odds that a rival's unit stands in a centre, on other land, and at sea.
_IN_A_CENTER, _ON_LAND, _AT_SEA = 0.5, 0.35, 0.25


def with_guesses(rules: Rulebook, position: Position, power: str, chance: Random) -> Position:
    board, unseen = rules.board, sorted(rules.unseen(position.state))
    # Whose a place probably is goes by the nearest of these.
    signs = {center: owner for center, owner in board.first_owners.items() if center in unseen and owner != power}
    signs |= {
        unit.province: unit.power for unit in position.units if unit.power in board.powers and unit.power != power
    }
    if not (unseen and signs):
        return position
    has_begun, owners, units = position.phase != rules.first_phase, dict(position.owners), list(position.units)
    for province in unseen:
        distances, is_center = board.distances(province), board.provinces[province].center
        rival = signs[min(sorted(signs), key=lambda sign: distances.get(sign, len(board.provinces)))]
        if is_center and (province in board.first_owners or board.calendar.round_of(position.phase)):
            owners.setdefault(province, rival)
        kind = ARMY if province in board.army_borders else FLEET
        odds = _IN_A_CENTER if is_center else _ON_LAND if kind is ARMY else _AT_SEA
        if has_begun and province in board.borders[kind.travel] and chance.random() < odds:
            units.append(rules.equip(Unit(rival, kind, province)))
    if not has_begun:
        units += (unit for unit in rules.opening().units if unit.province in unseen)
    return replace(position, units=tuple(units), owners=owners)
