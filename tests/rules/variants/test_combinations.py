"""Seeded random play under every combination of rules that can be played."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from judge.board.mapfile import load_board
from judge.errors import Refusal
from judge.rules.variants import rulebook_for
from tests.support.whole_games import play_at_random

BOARD = load_board("standard")
SWITCHES = [
    "1971",
    "STACKED",
    "WINGS",
    "MANIC_DEPRESSION",
    "TRIPLE_LIVERPOOL",
    "RELIGION",
    "SHARP_HAVEN",
    "SCHIZOPHRENIA",
]


def playable():
    for size in range(len(SWITCHES) + 1):
        for names in combinations(SWITCHES, size):
            try:
                yield rulebook_for(BOARD, names).names
            except Refusal:
                continue


def test_there_are_160_combinations():
    assert len(list(playable())) == 160


@pytest.mark.parametrize("names", list(playable()), ids="+".join)
def test_random_play_keeps_every_invariant(names):
    """`make bench` plays whole games under each, with every build rule."""
    chance = Random(" ".join(names))
    rules = rulebook_for(BOARD, [*names, *chance.choice([[], ["BUILD_ANY"], ["REMOTE_BUILDS"]])])
    assert play_at_random(rules, chance, years=1, crowded=chance.random() < 0.5)["phases"] >= 2


def test_random_play_reaches_every_special_order():
    rules = rulebook_for(BOARD, set(SWITCHES) - {"STACKED"})
    seen = sum((play_at_random(rules, Random(seed), years=2) for seed in range(10)), Counter())
    assert {*rules.decrees().values(), "strikes"} - set(+seen) == {"SCHIZO"}
