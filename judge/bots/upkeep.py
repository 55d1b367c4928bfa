"""Retreats, builds and removals. The strong level has a valuation, and the easy one a rule of thumb."""

from collections import Counter
from functools import partial

from judge.board.board import Terrain
from judge.board.units import ARMY, Unit, province_of
from judge.bots.outlook import Outlook
from judge.bots.valuation import Valuation
from judge.orders.types import Build, Disband, Order, Remove, Retreat, Waive
from judge.rules.adjustments import adjustments_due, open_sites, without

# A wing takes no centre, so it is built only to round off a large force.
_UNITS_TO_A_WING = 6
_BALANCE = 0.6


def retreats(outlook: Outlook, valuation: Valuation | None) -> list[Order]:
    orders: list[Order] = []
    force, taken = list(outlook.units), set[str]()
    own = (dislodged for dislodged in outlook.position.dislodged if dislodged.unit.power == outlook.power)
    for dislodged in sorted(own, key=lambda dislodged: dislodged.unit.precedence()):
        unit = dislodged.unit
        places = sorted(place for place in dislodged.retreats if province_of(place) not in taken)
        # A promise is not worth a unit.
        places = [place for place in places if outlook.pledges.allows(Retreat(unit, place))] or places
        if not places:
            orders.append(Disband(unit))
            continue
        force.append(moved := max(map(unit.moved_to, places), key=partial(_worth, outlook, valuation, force)))
        orders.append(Retreat(unit, moved.place))
        if not outlook.rules.stacks:
            taken.add(moved.province)
    return orders


def adjustments(outlook: Outlook, valuation: Valuation | None) -> list[Order]:
    due = adjustments_due(outlook.rules, outlook.position, outlook.power)
    if due >= 0:
        return _builds(outlook, valuation, due) if due else []
    force, orders = list(outlook.units), list[Order]()
    for _ in range(-due):
        unit = min(force, key=lambda unit: _worth(outlook, valuation, without(force, [unit]), unit))
        force.remove(unit)
        orders.append(Remove(unit))
    return orders


def _worth(outlook: Outlook, valuation: Valuation | None, force: list[Unit], unit: Unit) -> float:
    """What a unit adds to a force."""
    if valuation:
        return valuation.with_units([*force, unit]) - valuation.with_units(force)
    return _usefulness(outlook, unit)


def _builds(outlook: Outlook, valuation: Valuation | None, due: int) -> list[Order]:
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
        needs = [_need_for(outlook, unit, force) for unit in choices]
        if valuation:  # It looks only a turn ahead, so the need for a balanced force still counts.
            most = max(*needs, 0.01)
            needs = [
                _BALANCE * need / most + _worth(outlook, valuation, force, unit) * (need >= 0)
                for need, unit in zip(needs, choices, strict=True)
            ]
        unit = choices[needs.index(max(needs))]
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
