"""Offers, the choice among them, and where the silver goes."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.board.mapfile import load_board
from judge.board.phases import Phase
from judge.errors import Refusal
from judge.orders.types import Hold
from judge.orders.writing import notation, wording
from judge.rules.adjudicate import adjudicate
from judge.rules.choices import Choices
from judge.rules.sheet import OrderSheet
from judge.rules.variants import rulebook_for
from judge.rules.variants.payola.auction import hold_auction
from judge.rules.variants.payola.offers import Bid, Offer
from judge.rules.variants.payola.treasury import Treasury, income
from tests.support.bot_play import easy_orders

RULES = rulebook_for(load_board("standard"), ["PAYOLA"])
START = RULES.as_opened(RULES.opening(), seed=1)
TIES = {
    "france": "5 : A PAR - BUR; 2 : F BRE - MAO | - ENG",
    "germany": "4 ! A PAR - BUR; 3 @ A MAR H",
    "england": "1 : A PAR - PIC; 2 > F BRE - PIC",
    "italy": "2 & A MAR - SPA",
}


def play(position=START, dummies=(), **sheets):
    orders = [o for name, text in sheets.items() for o in OrderSheet(RULES, position, name.upper(), [text]).orders]
    return adjudicate(RULES, position, RULES.enforced(position, orders), dummies)


def orders_of(result, power):
    return [notation(outcome.order) for outcome in result.outcomes if outcome.order.power == power]


def balances(position, *powers):
    return [Treasury.of(position).balances[power.upper()] for power in powers]


def test_the_worked_example_of_ties():
    result = play(**TIES)
    assert orders_of(result, "FRANCE") == ["F BRE - MAO", "A MAR H", "A PAR - BUR"]
    assert balances(result.after, *TIES) == [41, 45, 46, 46]
    result = play(Treasury.of(START).with_list("FRANCE", ["ENGLAND"]).into(START), **TIES)
    assert "A PAR - PIC" in orders_of(result, "FRANCE") and balances(result.after, *TIES) == [46, 41, 45, 46]


@pytest.mark.parametrize(
    ("offer", "order"),
    [
        ("2 > A PAR - BUR", "A PAR - BUR"),
        ("2 & A PAR - BUR | - PIC", "A PAR - BUR"),
        ("2 > A PAR - GAS", "A PAR - PIC"),
    ],
)
def test_a_wildcard_prefers_the_orders_that_it_names(offer, order):
    position = Treasury.of(START).with_list("FRANCE", ["FRANCE", "ENGLAND"]).into(START)
    assert order in orders_of(
        play(position, france=offer, england="1 : A PAR - PIC", germany="1 : A PAR - BUR"), "FRANCE"
    )


@pytest.mark.parametrize(
    ("france", "russia", "order", "left"),
    [
        ("5 : A MUN - SIL", "5 : A MUN - BUR", "A MUN H", [48, 62]),
        ("5 : A MUN - SIL", "5 : A MUN H", "A MUN H", [48, 62]),
        ("6 : A MUN - SIL", "5 : A MUN - BUR", "A MUN - SIL", [42, 62]),
        ("5 : A MUN - SIL | - BUR", "A MOS H", "A MUN - SIL", [43, 62]),
        # The tie comes of a reduction, and ends the reductions, since it costs nothing.
        ("50 : A MUN - SIL; 9 : A PAR H", "48 : A MUN - BUR", "A MUN H", [41, 62]),
    ],
)
def test_a_dummys_unit_holds_for_nothing_when_different_powers_tie(france, russia, order, left):
    result = play(dummies=["GERMANY"], france=france, russia=russia)
    assert order in orders_of(result, "GERMANY") and balances(result.after, "france", "russia") == left


def test_a_game_tells_the_auction_of_its_dummies(office):
    office.start("payola")
    office.say("master", "DUMMY Germany")
    assert "Army Munich HOLD" in office.say("france", "WHATIF\n5 : A MUN - SIL\nRussia:\n5 : A MUN - BUR\nEND")
    results = office.play(france="5 : A MUN - SIL", russia="5 : A MUN - BUR")
    assert "Germany: Army Munich HOLD" in results and "A MUN H for 0 (the offers tied)" in results


def test_the_worked_example_of_overspending():
    result = play(
        austria="38 $; 6#5 : A BUD - SER; 2*3 : A VIE - GAL; 4 : F TRI - ALB",
        russia="3 : A VIE - TYR",
        italy="3 : F TRI H",
    )
    assert orders_of(result, "AUSTRIA") == ["A BUD - SER", "F TRI H", "A VIE - TYR"]
    assert balances(result.after, "austria", "russia", "italy") == [43, 59, 45]
    assert result.statements["AUSTRIA"] == [
        "You kept back 38.",
        "Won: your offer 6#5 : A BUD - SER.",
        "Lost, and cost nothing: your offer 2*3 : A VIE - GAL. The unit's order was A VIE - TYR.",
        "Lost, and cost nothing: your offer 4 : F TRI - ALB. The unit's order was F TRI H.",
        "You paid 5 for A BUD - SER.",
        "Your A BUD - SER took 5 in all.",
        "Your F TRI H took 3 in all. (*) You had not offered for that.",
        "Your A VIE - TYR took 3 in all. (*) You had not offered for that.",
        "You had 48 and spent 5, with the offers lowered by 2 steps to fit the balance. That leaves 43.",
    ]


@pytest.mark.parametrize(
    ("sheets", "order", "costs"),
    [
        ({"germany": "1 ! A PAR - BUR"}, "A PAR H", [0, 1, 0]),
        ({"france": "A PAR - BUR", "germany": "1 ! A PAR H"}, "A PAR - BUR", [0, 1, 0]),
        ({"france": "A PAR - BUR", "germany": "2 > A PAR - PIC"}, "A PAR - BUR", [0, 2, 0]),
        ({"france": "3 : A PAR - BUR", "germany": "2 @ A PAR - PIC", "italy": "2 : A PAR H"}, "A PAR H", [0, 2, 2]),
        ({"germany": "2 : A PAR - PIC; 2 : A PAR - PIC", "france": "3 : A PAR H"}, "A PAR - PIC", [0, 4, 0]),
        ({"france": "0 : A PAR - PIC; A PAR - BUR"}, "A PAR - PIC", [0, 0, 0]),
        ({"france": "A PAR - BUR; 0 : A PAR - PIC"}, "A PAR - BUR", [0, 0, 0]),
        # France's one offer covers both, so Germany's sheet decides.
        ({"france": "1 > A PAR H", "germany": "1 : A PAR - PIC | - BUR"}, "A PAR - PIC", [1, 1, 0]),
        # The plateau holds until nothing else can fall.
        ({"france": "40 $; 8# : A PAR - BUR; 5 : F BRE H"}, "A PAR - BUR", [8, 0, 0]),
        ({"france": "20 $; 22 $; 8# : A PAR - BUR"}, "A PAR - BUR", [6, 0, 0]),
        ({"france": "99 $; 99*9999 : A PAR - BUR"}, "A PAR - BUR", [0, 0, 0]),
        ({"france": "43 $; 3+2*2#1 : A PAR - BUR"}, "A PAR - BUR", [4, 0, 0]),
    ],
)
def test_what_paris_does_and_who_pays(sheets, order, costs):
    result = play(**sheets)
    assert order in orders_of(result, "FRANCE")
    assert [48 - left for left in balances(result.after, "france", "germany", "italy")] == costs


def test_chance_settles_a_tie_among_the_rest_by_the_seed():
    def winner(seed):
        result = play(RULES.as_opened(RULES.opening(), seed), germany="2 : A PAR - BUR", italy="2 : A PAR - PIC")
        return orders_of(result, "FRANCE")[-1]

    assert {winner(seed) for seed in range(12)} == {"A PAR - BUR", "A PAR - PIC"} and winner(3) == winner(3)


def test_moves_to_two_coasts_are_two_orders():
    position = replace(START, units=(RULES.unit("FRANCE", "F MAO"),))
    result = play(position, germany="2 : F MAO - SPA/NC", italy="2 : F MAO - SPA/SC", england="3 : F MAO - POR")
    assert orders_of(result, "FRANCE") == ["F MAO - POR"]


@pytest.mark.parametrize(
    ("line", "filed"),
    [
        ("5:a par-bur", "5 : A PAR - BUR"),
        ("France: 5 : Army Paris -> Burgundy | Army Paris HOLD.", "5 : A PAR - BUR | H"),
        ("3 + 2*2#1 > A Mun - Bur | S A Ber % in case, or not", "3+2*2#1 > A MUN - BUR | S A BER"),
        ("8# ! F Lon - Eng", "8#8 ! F LON - ENG"),
        ("A Par - Bur | - Pic", "0 : A PAR - BUR | - PIC"),
        ("Offer A Mun - Sil for 7", "7 : A MUN - SIL"),
        ("$25", "25 $"),
        ("A Par - Bur % free", "A PAR - BUR"),
    ],
)
def test_an_offer_as_people_write_it(line, filed):
    (order,) = OrderSheet(RULES, START, "FRANCE", [line]).orders
    assert notation(order) == filed
    assert OrderSheet(RULES, START, "FRANCE", [wording(order, RULES.board)]).orders == [order]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("0 : A MUN - BUR", "1 or more"),
        ("A MUN - BUR | H", "1 or more"),
        ("5 : A PAR - MOS", "does not touch"),
        ("5 : A BUR - PAR", "no unit in Burgundy"),
        ("5 : A PAR - BUR | - Burgundy", "one order twice"),
        ("5 : A PAR - BUR | A MAR H", "for one unit"),
        ("10000 : A PAR H", "up to 9999"),
        ("100*1 : A PAR H", "1 to 99 times"),
        ("5#6 : A PAR H", "above its amount"),
        ("5#2 $", "no plateau"),
        ("5 $ A PAR H", "no order"),
        ("2.5 : A PAR H", "not an amount"),
        ("5 A PAR - BUR", "A sign must follow"),
        ("5 :", "not one order"),
        ("5 : A PAR - BUR if England agrees", "may change the meaning"),
        ("+".join("1" * 11) + " : A PAR H", "10 amounts at most"),
    ],
)
def test_a_bad_offer_has_its_reason_and_leaves_the_old_sheet(line, reason):
    sheet = OrderSheet(RULES, START, "FRANCE", ["1 : A PAR H"])
    assert reason in sheet.enter(line)[0].problem and [*map(notation, sheet.orders)] == ["1 : A PAR H"]


def test_a_new_sheet_replaces_the_old_and_says_so():
    sheet = OrderSheet(RULES, START, "FRANCE", ["1 : A PAR H", "A MAR H", "9 $"])
    assert "new sheet" in sheet.enter("F BRE H")[0].notes[0]
    sheet.enter("2 @ A PAR H; 2 ! A MAR H")
    assert len(sheet.orders) == 3 and [*map(str, sheet.unordered())] == ["A MAR"]


def test_a_sheet_has_a_limit():
    sheet = OrderSheet(RULES, START, "FRANCE")
    assert [sheet.enter("1 : A PAR H")[0].problem for _ in range(101)][-2:] == [
        "",
        "A sheet may have 100 offers at most.",
    ]


def test_income_falls_with_each_centre_and_comes_once_each_spring():
    assert [income(n, 18) for n in (0, 1, 3, 4, 17, 20)] == [0, 17, 48, 62, 153, 153] and income(2, 10) == 17
    fall = RULES.as_opened(play(france="6 : A PAR H").after, 1)
    spring = RULES.as_opened(play(fall).after, 1)
    assert [balances(one, "france") for one in (fall, spring, RULES.as_opened(spring, 1))] == [[42], [90], [90]]


def test_retreats_and_builds_take_no_offers():
    winter = replace(START, phase=Phase.parse("W1901A"))
    assert "movement phases" in OrderSheet(RULES, winter, "FRANCE").enter("5 : A PAR D")[0].problem


@pytest.mark.parametrize("rule", ["STACKED", "SCHIZOPHRENIA", "BLIND"])
def test_rules_that_it_cannot_be_played_with(rule):
    with pytest.raises(Refusal, match="cannot be played with"):
        rulebook_for(RULES.board, ["PAYOLA", rule])


def test_the_computer_pays_its_own_units_within_its_means():
    offers = [*map(notation, easy_orders(RULES, RULES.seen_by(START, "FRANCE"), "FRANCE", "seed"))]
    sheet = OrderSheet(RULES, START, "FRANCE", offers)
    assert sheet.complete and [offer[:4] for offer in offers] == ["8 : "] * 3


def random_offers(chance, position, most=30):
    offers, choices = [], Choices(RULES, position)
    for _ in range(chance.randrange(40)):
        legal = choices.of(chance.choice(position.units[:6]))[:5]
        amounts = [chance.randint(1, most) for _ in range(chance.randint(1, 2))]
        bids = tuple(Bid(n, chance.randint(1, 3), chance.choice([0, chance.randint(0, n)])) for n in amounts)
        orders = tuple(chance.sample(legal, chance.randint(1, 2)))
        offers.append(Offer(chance.choice([*RULES.board.powers]), orders, chance.choice(":::!>@&"), bids))
    return offers


def by_the_book(units, offers, favourites, means, dummies):
    """The rules step by step, with no thought for speed. Returns the winning orders and the bills."""
    lines = []
    for offer in offers:
        if offer.sign == "!" and Hold(offer.unit) not in offer.orders:
            lines.append(Offer(offer.power, (Hold(offer.unit),)))
        lines.append(offer)
    for unit in units:
        if not any(line.unit == unit and line.power == unit.power and line.sign != "!" for line in lines):
            lines.append(Offer(unit.power, (Hold(unit),)))
    book = [(line, [[b.amount, b.plateau] for b in line.bids for _ in range(b.repeats)]) for line in lines]

    def backers(order):
        return [
            (line, sum(n for n, _ in bids)) for line, bids in book if line.unit == order.unit and line.pays_for(order)
        ]

    def choose(unit):
        named = dict.fromkeys(o for line in lines if line.unit == unit and line.sign != "!" for o in line.orders)
        totals = {order: sum(amount for _, amount in backers(order)) for order in named}
        tied = [order for order in named if totals[order] == max(totals.values())]
        if unit.power in dummies and len({frozenset(line.power for line, _ in backers(order)) for order in tied}) > 1:
            return None
        for power in favourites[unit.power]:
            for line in (line for line in lines if line.power == power and line.unit == unit):
                if covered := [order for order in tied if line.pays_for(order)]:
                    tied = [order for order in line.orders if order in covered][:1] or covered
                    break
        return tied[0]

    while True:
        won, bills = [*map(choose, units)], Counter()
        for line, amount in (backer for order in won if order for backer in backers(order)):
            bills[line.power] += amount
        if not (over := [power for power in means if bills[power] > means[power]]):
            return [order or Hold(unit) for order, unit in zip(won, units, strict=True)], bills
        for power in over:
            own = [bid for line, bids in book if line.power == power for bid in bids]
            if all(amount <= plateau for amount, plateau in own):
                for bid in own:
                    bid[1] = 0
            for bid in own:
                bid[0] -= bid[0] > bid[1]


@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_the_auction_agrees_with_the_rules_followed_step_by_step(seed):
    chance, powers, units = Random(seed), [*RULES.board.powers], START.units[:6]
    offers, means = random_offers(chance, START), {power: chance.randrange(40) for power in powers}
    favourites = {power: chance.sample(powers, 7) for power in powers}
    dummies = chance.sample(powers, 3)
    auction, (won, bills) = (
        hold_auction(units, offers, favourites, means, dummies),
        by_the_book(units, offers, favourites, means, dummies),
    )
    assert [winner.order for winner, *_ in auction.candidates] == won
    assert [auction.cost_to(power) for power in powers] == [bills[power] for power in powers]


@settings(max_examples=15)
@given(st.integers(0, 10**9))
def test_no_silver_is_made_or_lost_but_by_income_and_bribes(seed):
    chance, position, powers = Random(seed), START, [*RULES.board.powers]
    expected = 6 * 48 + 62
    for _ in range(8):
        giver, taker = chance.sample(powers, 2)
        if held := balances(position, giver)[0]:
            position = Treasury.of(position).with_payment(giver, taker, chance.randint(1, held)).into(position)
        sheets = {power.lower(): [] for power in powers}
        for offer in random_offers(chance, position) if position.name.endswith("M") else ():
            sheets[offer.power.lower()].append(offer.written([*map(notation, offer.orders)]))
        result = play(position, **{name: ";".join(lines) for name, lines in sheets.items() if lines})
        prices = (line.split(" took ")[1] for own in result.statements.values() for line in own if " took " in line)
        expected -= sum(int(price.split()[0]) for price in prices)
        position = RULES.as_opened(result.after, 1)
        if position.name.startswith("S") and position.name.endswith("M"):
            expected += sum(n * (35 - n) // 2 for n in Counter(position.owners.values()).values())
        assert sum(balances(position, *powers)) == expected and min(balances(position, *powers)) >= 0
