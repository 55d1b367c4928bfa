"""The supports and convoys that one power could give another this turn."""

from collections.abc import Iterator
from random import Random

from judge.board.phases import Step
from judge.board.position import Position
from judge.board.units import ARMY, FLEET
from judge.bots.deals import Deal, DealKind, help_in, turn_of
from judge.bots.outlook import Outlook
from judge.rules.routes import shores_beyond, shortest_route
from judge.rules.rulebook import Rulebook


def helps(rules: Rulebook, position: Position, giver: str, taker: str) -> list[Deal]:
    """Each support is by one unit. A stack is spoken for by its first."""
    if position.phase.step is not Step.MOVEMENT:
        return []
    giving, taking = (Outlook(rules, position, power, Random(0)) for power in (giver, taker))
    found = (*_supports(giving, taking), *_convoys(giving, taking))
    return [deal for deal in found if all(map(giving.allows, help_in(position, deal)))]


def _supports(giving: Outlook, taking: Outlook) -> Iterator[Deal]:
    position, parties = giving.position, (giving.power, taking.power)
    turn = turn_of(giving.rules, position)
    for start in _posts(taking):
        helped = position.spaces[start][0]
        exits = taking.atlas.exits[helped.kind.travel][helped.place]
        for aim, to in ((start, ""), *((province, places[0]) for province, places in exits.items())):
            for post in _posts(giving):
                if post != aim and giving.can_support(position.spaces[post][0], aim):
                    yield Deal(DealKind.SUPPORT, parties, turn, (post,), start, to)


def _convoys(giving: Outlook, taking: Outlook) -> Iterator[Deal]:
    position, board, parties = giving.position, taking.board, (giving.power, taking.power)
    seas = [post for post in _posts(giving) if position.spaces[post][0].kind is FLEET and board.provinces[post].convoys]
    for start in (post for post in _posts(taking) if position.spaces[post][0].kind.plain is ARMY):
        for shore in sorted(shores_beyond(board, start, seas) & board.army_borders.keys()):
            if route := shortest_route(board, start, shore, seas):
                yield Deal(DealKind.CONVOY, parties, turn_of(giving.rules, position), route, start, shore)


def _posts(outlook: Outlook) -> list[str]:
    return sorted({unit.province for unit in outlook.units})
