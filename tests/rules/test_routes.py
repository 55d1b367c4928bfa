from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from judge.board.mapfile import load_board
from judge.rules.routes import capacity, is_needed, shortest_route

BOARD = load_board("standard")
WESTERN_SEAS = ["NTH", "NWG", "NAO", "IRI", "ENG", "MAO", "WES", "LYO"]
SHORES = ["LON", "LVP", "EDI", "BEL", "NWY", "BRE", "SPA", "MAR", "CLY"]


@given(st.sets(st.sampled_from(WESTERN_SEAS), min_size=3), st.permutations(SHORES))
def test_a_fleet_is_needed_when_some_set_of_fleets_fails_without_it(seas, shores):
    origin, target = shores[:2]
    subsets = [set(some) for size in range(len(seas) + 1) for some in combinations(seas, size)]
    working = [some for some in subsets if shortest_route(BOARD, origin, target, some)]
    for sea in seas:
        needed = any(sea in some and some - {sea} not in working for some in working)
        assert is_needed(BOARD, origin, target, seas, sea) == needed


def test_capacity_is_that_of_the_narrowest_crossing():
    assert capacity(BOARD, "LON", "BEL", ["NTH", "NTH", "ENG"]) == 3
    assert capacity(BOARD, "LON", "POR", ["ENG", "ENG", "MAO"]) == 1
    assert capacity(BOARD, "LVP", "POR", ["IRI", "NAO", "MAO", "MAO", "MAO"]) == 2
    assert capacity(BOARD, "ROM", "NAP", []) == 0
