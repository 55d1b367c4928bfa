"""Retreats, builds and removals."""

from collections import Counter

from judge.board.board import Terrain
from judge.board.units import ARMY, Unit, province_of
from judge.bots.outlook import Outlook
from judge.orders.types import Build, Disband, Order, Remove, Retreat, Waive
from judge.rules.adjustments import adjustments_due, open_sites

# A wing takes no centre, so it is built only to round off a large force.
_UNITS_TO_A_WING = 6


def retreats(outlook: Outlook) -> list[Order]:
    orders: list[Order] = []
    taken: set[str] = set()
    own = (dislodged for dislodged in outlook.position.dislodged if dislodged.unit.power == outlook.power)
    for dislodged in sorted(own, key=lambda dislodged: dislodged.unit.precedence()):
        unit = dislodged.unit
        places = sorted(place for place in dislodged.retreats if province_of(place) not in taken)
        if not places:
            orders.append(Disband(unit))
            continue
        place = max(places, key=lambda place: _usefulness(outlook, unit.moved_to(place)))
        orders.append(Retreat(unit, place))
        if not outlook.rules.stacks:
            taken.add(province_of(place))
    return orders


def adjustments(outlook: Outlook) -> list[Order]:
    due = adjustments_due(outlook.rules, outlook.position, outlook.power)
    if due < 0:
        return [Remove(unit) for unit in sorted(outlook.units, key=lambda unit: _usefulness(outlook, unit))[:-due]]
    return _builds(outlook, due) if due else []


def _builds(outlook: Outlook, due: int) -> list[Order]:
    rules = outlook.rules
    choices = [
        rules.equip(Unit(outlook.power, kind, site).moved_to(place))
        for site in sorted(open_sites(rules, outlook.position, outlook.power))
        for kind in rules.kinds()
        if not kind.ordinary
        for place in outlook.board.places_in(site, kind.travel)
    ]
    choices = [unit for unit in choices if outlook.allows(Build(unit))]
    force = list(outlook.units)
    orders: list[Order] = []
    while choices and len(orders) < due:
        unit = max(choices, key=lambda unit: _need_for(outlook, unit, force))
        orders.append(Build(unit))
        force.append(unit)
        choices = [other for other in choices if rules.stacks or other.province != unit.province]
    return [*orders, *[Waive(outlook.power)] * (due - len(orders))]


def _need_for(outlook: Outlook, unit: Unit, force: list[Unit]) -> float:
    kinds = Counter(other.kind.plain for other in force)
    if not unit.kind.takes_centers and len(force) < _UNITS_TO_A_WING * (kinds[unit.kind] + 1):
        return -1.0
    if unit.kind is ARMY and outlook.board.provinces[unit.province].terrain is Terrain.OFFBOARD:
        # It leaves a mother country only by convoy, and until then nothing else is built there.
        if not any(other.province in outlook.board.shores[unit.province] for other in force):
            return -1.0
        return 2 * _usefulness(outlook, unit) * len(force) / (1 + 2 * kinds[ARMY])
    crowding = 1 + kinds[unit.kind] / (len(force) + 1) + sum(other.province == unit.province for other in force) / 2
    return _usefulness(outlook, unit) / crowding * outlook.chance.uniform(0.85, 1.15)


def _usefulness(outlook: Outlook, unit: Unit) -> float:
    stake = outlook.stake(unit, unit.province)
    if outlook.is_ours(unit.province):
        stake *= outlook.risk_of_losing(unit.province, 0)
    vigour = 1 if unit.level is None else (unit.level + 1) / (outlook.usual_strength + 1)
    return (stake + outlook.pull(unit.kind.travel, unit.place)) * vigour
