"""The combinations of rules that can be played on the standard map."""

from itertools import combinations

from judge.board.mapfile import load_board
from judge.errors import Refusal
from judge.rules.variants import rulebook_for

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


def with_some_build_rule(names, chance):
    return rulebook_for(BOARD, [*names, *chance.choice([[], ["BUILD_ANY"], ["REMOTE_BUILDS"]])])
