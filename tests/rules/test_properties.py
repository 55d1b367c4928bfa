from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.board.mapfile import load_board
from judge.rules.adjudicate import adjudicate
from judge.rules.variants import rulebook_for
from tests.support.random_play import crowded_position, random_orders
from tests.support.whole_games import checked_phases

RULES = rulebook_for(load_board("standard"))
seeds = st.integers(0, 2**32)


@settings(max_examples=200)
@given(seeds)
def test_a_crowded_year_keeps_every_invariant(seed):
    chance = Random(seed)
    *_, last = checked_phases(RULES, crowded_position(RULES, chance), chance, years=1)
    assert last.after.name == "S1902M"


def test_random_play_reaches_every_kind_of_outcome():
    """Otherwise the invariants would hold for want of anything happening."""
    seen = Counter()
    for chance in map(Random, range(300)):
        position = crowded_position(RULES, chance)
        for outcome in adjudicate(RULES, position, random_orders(RULES, position, chance)).outcomes:
            seen.update([*outcome.annotations, "convoyed" if outcome.route and outcome.succeeded else ""])
    assert all(seen[kind] >= 3 for kind in ("bounce", "cut", "void", "no convoy", "dislodged", "convoyed"))


@given(seeds)
def test_renaming_the_powers_changes_nothing(seed):
    """Orders are sorted by power inside, so this is what really shuffles them for the resolver."""
    chance = Random(seed)
    position = crowded_position(RULES, chance)
    orders = random_orders(RULES, position, chance)
    names = dict(zip(RULES.board.powers, chance.sample(sorted(RULES.board.powers), 7), strict=True))

    def renamed(unit):
        return replace(unit, power=names[unit.power])

    other = adjudicate(
        RULES,
        replace(position, units=tuple(map(renamed, position.units))),
        [replace(order, unit=renamed(order.unit)) for order in orders],
    )
    assert set(other.after.units) == set(map(renamed, adjudicate(RULES, position, orders).after.units))
