"""Games with computer players in them, in which each of their orders is read back as a mail's would be."""

from functools import partial
from random import Random

from judge.bots import Level, choose_orders
from judge.orders.writing import notation
from judge.rules.adjudicate import adjudicate
from judge.rules.sheet import OrderSheet
from tests.support.random_play import goes_on, random_sheets

easy_orders = partial(choose_orders, level=Level.EASY)


def checked_orders(rules, position, power, seed, choose=easy_orders):
    orders = choose(rules, position, power, seed)
    sheet = OrderSheet(rules, position, power, map(notation, orders))
    assert sheet.complete, (position.name, power, sheet.unordered(), sheet.outstanding())
    assert list(map(notation, sheet.orders)) == list(map(notation, orders))
    return sheet.orders


def play(rules, bots, seed, years, position=None, choose=easy_orders):
    """Returns the last position. The powers that are not among `bots` order at random."""
    position, chance = position or rules.opening(), Random(seed)
    others = [power for power in rules.board.powers if power not in bots]
    while goes_on(rules, position, years):
        orders = [order for power in bots for order in checked_orders(rules, position, power, seed, choose)]
        if others:
            sheets = random_sheets(rules, position, chance, special=True)
            orders += [order for power in others for order in sheets[power].orders]
        position = adjudicate(rules, position, orders).after
    return position


def leads(position, power):
    rivals = set(position.owners.values()) - {power}
    return all(len(position.centers_of(power)) > len(position.centers_of(rival)) for rival in rivals)
