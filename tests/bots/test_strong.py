"""The strong level, in positions that any club player would get right."""

from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from judge.board.mapfile import load_board
from judge.bots import choose_orders
from judge.bots.deals import Deal, DealKind, Memory, Pledges, Word, turn_of
from judge.bots.diplomat import Diplomat
from judge.bots.guesswork import with_guesses
from judge.bots.helps import helps
from judge.bots.search import Effort, Search
from judge.bots.trials import Trials
from judge.bots.valuation import Valuation
from judge.orders.writing import notation
from judge.rules.adjudicate import adjudicate
from judge.rules.variants import rulebook_for
from tests.support.bot_play import checked_orders, easy_orders
from tests.support.combinations import playable, with_some_build_rule
from tests.support.kit import EVERYTHING, kit_board
from tests.support.random_play import crowded_position, random_orders
from tests.support.table import Table

SEEDS = "123"
EAST = "ANK,BUD,BUL,CON,GRE,MOS,NAP,ROM,RUM,SER,SEV,SMY,TRI,TUN,VEN,VIE"
WEST = "BEL,BRE,DEN,EDI,HOL,KIE,LON,LVP,NWY,PAR,POR,STP,SWE"


def chosen(table, power, seed, **more):
    return ", ".join(map(notation, choose_orders(table.rules, table.position, power, seed, **more)))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_takes_a_forced_win(seed):
    """Only cutting Burgundy as well makes Munich certain."""
    centers = {"turkey": f"{EAST},WAR", "germany": "MUN,KIE,BER,MAR"}
    table = Table(
        "F1910M", centers=centers, turkey="A BOH, A TYR, A PIC, A GAL", germany="A MUN, A BUR, A PAR, A BEL, F BRE"
    )
    table.play(turkey=chosen(table, "TURKEY", seed), germany="A MUN H, A BUR S A MUN")
    while table.position.dislodged:
        table.play()
    assert table.position.winner == "TURKEY"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "attack",
    [
        "F WES - MAO, F NAF S F WES - MAO, F SPA/SC S F WES - MAO, A MOS - STP, A LVN S A MOS - STP",
        "F WES - MAO, F NAF S F WES - MAO, F SPA/SC - POR, A LVN - STP, A MOS S A LVN - STP",
    ],
    ids=["all on the Atlantic", "cutting Portugal"],
)
def test_it_holds_the_line_at_gibraltar_and_saint_petersburg(seed, attack):
    table = Table(
        "F1912M",
        centers={"turkey": f"{EAST[8:]},SPA,MAR,WAR", "england": f"{WEST},MUN,BER,{EAST[:7]}"},
        turkey="F WES, F NAF, F SPA/SC, A MOS, A LVN",
        england="F MAO, F POR, F IRI, F NAO, A STP, F NWY",
    )
    table.play(turkey=attack, england=chosen(table, "ENGLAND", seed))
    assert not any(outcome.dislodged_by for outcome in table.result.outcomes if outcome.order.power == "ENGLAND")
    assert {table.position.occupier(place) for place in ("MAO", "POR", "STP")} == {"ENGLAND"}


@pytest.mark.parametrize("seed", SEEDS)
def test_it_convoys_where_that_wins_a_centre(seed):
    """If the fleet took Norway itself, the Russian would follow it into the North Sea, beside two empty homes."""
    centers = {"england": "LON,EDI,LVP,BEL,HOL,DEN", "russia": "STP"}
    table = Table("F1902M", centers=centers, england="A YOR, F NTH", russia="F HEL")
    assert chosen(table, "ENGLAND", seed) == "F NTH C A YOR - NWY, A YOR - NWY VIA"


@pytest.mark.parametrize("seed", SEEDS)
def test_it_props_up_a_neighbour_against_a_power_that_is_about_to_win(seed):
    table = Table(
        "F1910M",
        centers={"turkey": f"{EAST},WAR", "germany": "MUN,HOL", "france": "PAR,MAR,BRE"},
        turkey="A BOH, A TYR",
        germany="A MUN",
        france="A BUR",
    )
    assert chosen(table, "FRANCE", seed) == "A BUR S A MUN"


def test_it_retreats_into_a_centre_and_builds_where_it_is_threatened():
    table = Table("F1901M", france="A BUR", germany="A MUN, A RUH").play(germany="A MUN - BUR, A RUH S A MUN - BUR")
    assert chosen(table, "FRANCE", "1") == "A BUR R BEL"
    table = Table("W1901A", france="A SPA, F POR", italy="A PIE, A ROM, F NAP")
    assert chosen(table, "FRANCE", "1").endswith("MAR B")


@pytest.mark.parametrize(("word", "stabs"), [(Word(8, 0), False), (Word(9, 0), True), (Word(17, 1), False)])
def test_it_stabs_for_a_clear_gain_only_while_nine_promises_in_ten_stay_kept(word, stabs):
    table = Table("F1903M", france="F ENG, F IRI, F NTH", england="A STP")
    memory = Memory((Deal(DealKind.PEACE, ("ENGLAND", "FRANCE"), 5),), word)
    owners = dict.fromkeys(("BEL", "HOL", "DEN", "NWY"), "ENGLAND")
    table.position = replace(table.position, owners={**table.position.owners, **owners})
    assert any(home in chosen(table, "FRANCE", "1", memory=memory) for home in ("LVP", "LON", "EDI", *owners)) == stabs
    easy = map(notation, easy_orders(table.rules, table.position, "FRANCE", "1", memory=memory))
    assert not any(home in order for order in easy for home in ("LVP", "LON", "EDI", *owners))


def test_it_does_not_stab_for_a_small_gain():
    table = Table("F1903M", france="F ENG", england="A STP")
    memory = Memory((Deal(DealKind.PEACE, ("ENGLAND", "FRANCE"), 5),), Word(50, 0))
    assert chosen(table, "FRANCE", "1", memory=memory) == "F ENG - BEL"


@pytest.mark.slow
def test_its_orders_are_legal_and_complete_under_every_combination():
    def briefly(rules, position, power, seed):
        effort = Effort(plans=1, assaults=1, rounds=1, futures=2, trials=60)
        orders = Search(rules, position, power, seed, effort=effort).best()
        return [*orders, *easy_orders(rules, position, power, seed)[len(orders) :]]

    chance = Random(28)
    books = [with_some_build_rule(names, chance) for names in playable() if "PAYOLA" not in names]
    for rules in (*books, *[rulebook_for(kit_board(EVERYTHING))] * 10):
        position = rules.opening() if "SHARP_HAVEN" in rules.names else crowded_position(rules, chance)
        power = chance.choice([unit.power for unit in position.units if unit.power in rules.board.powers])
        assert checked_orders(rules, rules.seen_by(position, power), power, "1", briefly)


@pytest.mark.parametrize("names", [[], ["STACKED", "WINGS"]])
def test_judging_only_what_changed_agrees_with_judging_the_whole_board(names):
    rules, chance = rulebook_for(load_board("standard"), names), Random(28)
    for _ in range(12):
        position = crowded_position(rules, chance)
        first, second = (adjudicate(rules, position, random_orders(rules, position, chance)).outcomes for _ in "12")
        trials = Trials(Valuation(rules, position, Pledges(rules, position, "")), [one.order.unit for one in first])
        old, new = (
            {p: trials.sheet(o.order for o in one[s]) for p, s in trials.spans.items()} for one in (first, second)
        )
        power = first[0].order.power
        whole = adjudicate(rules, position, [o.order for sheet in (old | {power: new[power]}).values() for o in sheet])
        ends = [trials.valuation.atlas.bits[unit.province] for unit in whole.after.units]
        fates = trials.with_orders(trials.play(old), power, new[power]).fates
        assert sorted(fate.here for fate in fates if not fate.is_dislodged) == sorted(ends)


def test_in_fog_it_guesses_only_at_what_it_cannot_see():
    table = Table(rules=["BLIND"]).play().play()
    seen = table.rules.seen_by(table.position, "FRANCE")
    guessed, unseen = with_guesses(table.rules, seen, "FRANCE", Random(1)), table.rules.unseen(seen.state)
    added = set(guessed.units) - set(seen.units)
    assert added and all(unit.province in unseen and unit.power != "FRANCE" for unit in added)
    assert guessed.owners.items() > seen.owners.items() and guessed.owners["ANK"] == "TURKEY"


@pytest.mark.parametrize("names", [[], ["STACKED", "WINGS"]])
def test_the_easy_level_keeps_whatever_it_would_agree_to(names):
    rules, chance, agreed = rulebook_for(load_board("standard"), names), Random(28), 0
    for _ in range(25):
        position, memory = crowded_position(rules, chance), Memory()
        power, other = chance.sample(sorted({unit.power for unit in position.units}), 2)
        turn, posts = turn_of(rules, position), sorted({unit.province for unit in position.units_of(power)})
        favours = [*helps(rules, position, power, other), *helps(rules, position, other, power)]
        lasting = [
            Deal(DealKind.PEACE, (power, other), turn),
            Deal(DealKind.KEEP_OUT, (power, other), turn, (posts[0],)),
        ]
        for deal in (*chance.sample(favours, min(len(favours), 3)), *lasting):
            if not Diplomat(rules, position, power, "1", memory).objection(other, (deal,)):
                memory = Memory((*memory.deals, deal))
        orders = checked_orders(rules, position, power, "1", partial(easy_orders, memory=memory))
        assert all(map(Pledges(rules, position, power, memory.deals).allows, orders)), memory
        agreed += len(memory.deals)
    assert agreed > 50
