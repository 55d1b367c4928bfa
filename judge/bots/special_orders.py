"""What the rules of Bad Taste add to a computer player. In a game without them, none of this does anything."""

from collections.abc import Sequence

from judge.board.phases import Season
from judge.board.units import Unit
from judge.bots.outlook import Outlook
from judge.errors import Refusal
from judge.orders.types import Decree, Move, UnitOrder
from judge.orders.writing import notation
from judge.rules.variants.religion.censures import EXCOMMUNICATE
from judge.rules.variants.religion.faith import CHRISTIAN, HEATHEN, RELIGION
from judge.rules.variants.religion.miracles import MANNA, SMITE
from judge.rules.variants.schizophrenia import SCHIZO


def cost_of_failing(unit: Unit) -> float:
    """A failed move costs a point of happiness, which the saddest can least spare."""
    return 0.0 if unit.level is None else 2 / (unit.level + 1)


def is_fatal(outlook: Outlook, move: Move) -> bool:
    """Whether it would bring Sharp and Haven together, if the other stays."""
    if not move.unit.kind.ordinary:
        return False
    distances = outlook.board.distances(move.target)
    others = (unit for unit in outlook.position.units if unit.kind.ordinary and unit != move.unit)
    return any(distances.get(other.province, 2) < 2 for other in others)


def conversion(outlook: Outlook) -> list[Decree]:
    """A Heathen may attack anyone. A power that has lost ground seeks the peace among Christians instead."""
    if RELIGION not in outlook.rules.decrees():
        return []
    power, public = outlook.power, outlook.rules.publish(outlook.position)
    losing = len(outlook.position.centers_of(power)) < len(outlook.board.powers[power].centers)
    wanted = CHRISTIAN if losing and power not in public["interdicted"] else HEATHEN
    return [] if public["religion"].get(power) == wanted else _if_legal(outlook, RELIGION, wanted)


def decrees(outlook: Outlook, orders: Sequence[UnitOrder]) -> list[Decree]:
    """Those of a movement phase, to go with the units' orders."""
    if not outlook.rules.decrees():
        return []
    return [*conversion(outlook), *_papal_orders(outlook), *_strike(outlook, orders)]


def _papal_orders(outlook: Outlook) -> list[Decree]:
    position = outlook.position
    pope = outlook.rules.publish(position).get("pope")
    if not pope or position.occupier(pope["at"]) != outlook.power:
        return []
    spared = (outlook.power, *outlook.pledges.friends)
    foreign = sorted(province for province in position.spaces if position.occupier(province) not in spared)
    near = [province for province in foreign if province in outlook.board.neighbours[pope["at"]]]
    miracles = [decree for province in near for decree in _if_legal(outlook, SMITE, province)]
    if position.phase.season is Season.FALL:
        miracles += _if_legal(outlook, MANNA, "") * pope["miracles"]
    front = {province for unit in outlook.units for province in outlook.board.neighbours[unit.province]}
    saddened = [province for province in foreign if province in front and position.spaces[province][0].level]
    censures = [decree for province in saddened for decree in _if_legal(outlook, EXCOMMUNICATE, province)]
    return [*miracles[: pope["miracles"]], *censures]


def _strike(outlook: Outlook, orders: Sequence[UnitOrder]) -> list[Decree]:
    """In Fall, marches a defender out of a centre that we attack."""
    position, board = outlook.position, outlook.board
    if position.phase.season is not Season.FALL:
        return []
    if not any(option.startswith(SCHIZO) for option in outlook.rules.options(position, outlook.power)):
        return []
    targets = [order.target for order in orders if isinstance(order, Move)]
    for target in targets:
        if board.provinces[target].center and position.occupier(target) not in (None, outlook.power):
            defender = position.spaces[target][0]
            exits = outlook.atlas.exits[defender.kind.travel][defender.place]
            for province in sorted(exits, key=lambda province: board.provinces[province].center):
                if province not in position.spaces and province not in targets:
                    away = notation(Move(defender, exits[province][0]))
                    if strike := _if_legal(outlook, SCHIZO, away):
                        return strike
    return []


def _if_legal(outlook: Outlook, keyword: str, text: str) -> list[Decree]:
    try:
        return [outlook.rules.read_decree(outlook.position, outlook.power, keyword, text)]
    except Refusal:
        return []
