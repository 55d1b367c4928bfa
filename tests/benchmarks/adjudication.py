"""How long a full board takes to adjudicate."""

import statistics
import time
from random import Random

from msgspec.structs import replace

from judge.board.mapfile import load_board
from judge.board.units import Unit
from judge.rules.adjudicate import adjudicate
from judge.rules.variants import rulebook_for
from tests.support.random_play import random_orders

UNITS, POSITIONS, ROUNDS = 34, 200, 7


def full_board(rules, chance):
    board, units = rules.board, []
    kinds = [kind for kind in rules.kinds() if not kind.ordinary]
    for province in chance.sample(sorted(board.provinces), UNITS):
        kind, place = chance.choice([(k, p) for k in kinds for p in board.places_in(province, k.travel)])
        units.append(rules.equip(Unit(chance.choice(sorted(board.powers)), kind, province).moved_to(place)))
    return replace(rules.opening(), units=tuple(units))


def milliseconds_a_phase(rules):
    chance = Random(1)
    positions = [full_board(rules, chance) for _ in range(POSITIONS)]
    phases = [(position, random_orders(rules, position, chance)) for position in positions]
    rounds = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        for position, orders in phases:
            adjudicate(rules, position, orders)
        rounds.append((time.perf_counter() - began) * 1000 / POSITIONS)
    return statistics.median(rounds)


def main():
    print(f"a standard phase of {UNITS} units: {milliseconds_a_phase(rulebook_for(load_board('standard'))):.2f} ms")
