"""A computer player for every map and rule. It has no press and no memory, and sees what any player sees."""

from random import Random

from judge.board.phases import Step
from judge.board.position import Position
from judge.bots import lone, payola, special_orders
from judge.bots.outlook import Outlook
from judge.bots.plan import Plan
from judge.bots.upkeep import adjustments, retreats
from judge.orders.types import Order
from judge.rules.rulebook import Rulebook


def choose_orders(rules: Rulebook, position: Position, power: str, seed: str) -> list[Order]:
    """Legal and complete orders. The same seed gives the same ones, and may serve for a whole game."""
    step = position.phase.step
    if not position.survives(power):
        return []
    if step is Step.RETREATS and all(dislodged.unit.power != power for dislodged in position.dislodged):
        return []
    outlook = Outlook(rules, position, power, Random(f"{seed} {power} {position.phase}"))
    if step is Step.RETREATS:
        return retreats(outlook)
    if step is Step.ADJUSTMENTS:
        return [*adjustments(outlook), *special_orders.conversion(outlook)]
    orders = lone.favour(outlook, Plan(outlook).orders())
    return [*payola.as_offers(outlook, orders), *special_orders.decrees(outlook, orders)]
