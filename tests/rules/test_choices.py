from random import Random

import pytest

from judge.board.mapfile import load_board
from judge.orders.types import Convoy, Hold, Move, Support
from judge.orders.writing import notation
from judge.rules.choices import Choices
from judge.rules.sheet import OrderSheet
from judge.rules.variants import rulebook_for
from tests.support.random_play import crowded_position, random_orders
from tests.support.table import Table


def gist(order):
    helped = order.helped.province if isinstance(order, Support | Convoy) else ""
    to = "" if isinstance(order, Hold) else order.to if isinstance(order, Move) else order.to.partition("/")[0]
    return type(order), order.unit, helped, to


@pytest.mark.parametrize("names", [(), ("STACKED",), ("WINGS", "1971"), ("MANIC_DEPRESSION", "RELIGION")])
def test_every_choice_is_accepted_and_every_accepted_order_is_a_choice(names):
    rules, chance = rulebook_for(load_board("standard"), names), Random(7)
    for _ in range(3):
        position = crowded_position(rules, chance)
        choices = [order for unit in position.units for order in Choices(rules, position).of(unit)]
        for order in chance.sample(choices, min(60, len(choices))):
            [entry] = OrderSheet(rules, position, order.power).enter(notation(order))
            assert not entry.problem
        assert set(map(gist, random_orders(rules, position, chance))) <= set(map(gist, choices))


def test_the_search_for_convoys_is_bounded(monkeypatch):
    monkeypatch.setattr("judge.rules.choices.MOST_CONVOYS_TRIED", 3)
    table = Table(england="F NTH, A YOR")
    choices = Choices(table.rules, table.position)
    orders = choices.of(table.position.spaces["NTH"][0])
    assert (sum(isinstance(order, Convoy) for order in orders), choices.cut_short) == (3, True)


def test_a_dislodged_unit_may_retreat_or_disband():
    table = Table(france="A PAR, A MAR", germany="A BUR", italy="A BEL, A RUH, A MUN")
    table.play(france="A PAR - BUR, A MAR S A PAR - BUR")
    orders = Choices(table.rules, table.position).of(table.position.dislodged[0].unit)
    assert list(map(notation, orders)) == ["A BUR R GAS", "A BUR R PIC", "A BUR D"]
