"""A computer player for every map and rule. It sees what any player sees."""

from enum import StrEnum
from random import Random

from judge.board.phases import Step
from judge.board.position import Position
from judge.bots import lone, payola, special_orders, upkeep
from judge.bots.deals import NO_MEMORY, Memory, Pledges
from judge.bots.outlook import Outlook
from judge.bots.plan import Plan
from judge.bots.search import Search
from judge.bots.valuation import Valuation
from judge.orders.types import Order
from judge.rules.rulebook import Rulebook


class Level(StrEnum):
    # One greedy plan.
    EASY = "easy"
    # A search.
    STRONG = "strong"


def choose_orders(
    rules: Rulebook, position: Position, power: str, seed: str, level: Level = Level.STRONG, memory: Memory = NO_MEMORY
) -> list[Order]:
    """Legal and complete orders. The same seed gives the same ones, and may serve for a whole game."""
    step, seed = position.phase.step, f"{seed} {power} {position.phase}"
    if not position.survives(power):
        return []
    if step is Step.RETREATS and all(dislodged.unit.power != power for dislodged in position.dislodged):
        return []
    outlook = Outlook(rules, position, power, Random(seed), Pledges(rules, position, power, memory.deals, memory))
    valuation = Valuation(rules, position, outlook.pledges) if level is Level.STRONG else None
    if step is Step.RETREATS:
        return upkeep.retreats(outlook, valuation)
    if step is Step.ADJUSTMENTS:
        return [*upkeep.adjustments(outlook, valuation), *special_orders.conversion(outlook)]
    if level is Level.STRONG and outlook.units:
        orders = Search(rules, position, power, seed, memory).best()
    else:
        orders = lone.favour(outlook, Plan(outlook).orders())
    return [*payola.as_offers(outlook, orders), *special_orders.decrees(outlook, orders)]
