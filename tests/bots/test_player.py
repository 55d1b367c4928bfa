import os
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from judge.board.mapfile import load_board, map_files
from judge.game.settings import PRESETS
from judge.orders.writing import notation
from judge.rules.adjudicate import adjudicate
from judge.rules.variants import rulebook_for
from tests.support.bot_play import checked_orders, easy_orders, leads, play
from tests.support.combinations import BOARD, playable, with_some_build_rule
from tests.support.foreign_maps import MAIN_FILES, Isles
from tests.support.random_play import crowded_position
from tests.support.table import Table

BAD_TASTE = PRESETS["bad_taste"][1]


def orders_of(table, power, seed="1"):
    return [notation(order) for order in checked_orders(table.rules, table.position, power.upper(), seed)]


def wanting_only_munich(power, table):
    table.position = replace(table.position, owners=dict.fromkeys(BOARD.centers, power) | {"MUN": "GERMANY"})
    return table


@pytest.mark.slow
@pytest.mark.parametrize("names", list(playable()), ids="+".join)
def test_orders_are_legal_and_complete_under_every_combination(names):
    chance = Random(" ".join(names))
    rules = with_some_build_rule(names, chance)
    start = rules.opening() if "SHARP_HAVEN" in names else crowded_position(rules, chance)
    assert play(rules, list(BOARD.powers), "1", 1, start).name == "S1902M"


@pytest.mark.parametrize("name", sorted({*map_files()} - {"standard"}))
def test_it_plays_our_other_maps(name):
    board = load_board(name)
    rules = rulebook_for(board, board.rules)
    before, after = rules.opening().owners, play(rules, list(board.powers), "1", 3).owners
    has_neutrals = len(before) < len(board.centers)
    assert len(after) > len(before) if has_neutrals else after != before


@pytest.mark.parametrize("names", [[], ["STACKED", "BUILD_ANY"]])
@pytest.mark.parametrize("program", MAIN_FILES)
def test_it_plays_imported_maps(tmp_path, program, names):
    board = Isles(tmp_path, program).load().board
    rules = rulebook_for(board, names)
    assert all(leads(play(rules, [power], "1", 10), power) for power in board.powers)


@pytest.mark.parametrize("names", [(), ("STACKED",), BAD_TASTE])
def test_it_outgrows_random_players(names):
    assert leads(play(rulebook_for(BOARD, names), ["ITALY"], "1", 5), "ITALY")


def test_the_seed_decides_the_orders():
    table = Table()
    assert orders_of(table, "russia") == orders_of(table, "russia")
    assert len({tuple(orders_of(table, "russia", str(seed))) for seed in range(10)}) > 1


@pytest.mark.slow
def test_neither_hashing_nor_the_order_of_units_changes_a_game():
    script = """if True:
        import sys
        from msgspec.structs import replace
        from judge.board.mapfile import load_board
        from judge.bots import Level, choose_orders
        from judge.rules.adjudicate import adjudicate
        from judge.rules.variants import rulebook_for
        for name, names in (("treaty_ports", ["SPECIAL_BUILDS", "STACKED", "WINGS"]), ("standard", sys.argv[1:])):
            rules = rulebook_for(load_board(name), names)
            position = rules.opening()
            for turn in range(12):
                position = replace(position, units=tuple(sorted(position.units, key=hash)))
                levels = {p: Level.STRONG if n == turn - 5 else Level.EASY for n, p in enumerate(rules.board.powers)}
                orders = [o for p, level in levels.items() for o in choose_orders(rules, position, p, "1", level)]
                print(orders)
                position = adjudicate(rules, position, orders).after
    """
    command = [sys.executable, "-c", script, *BAD_TASTE]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12")
    assert first == second != b""


def test_it_does_not_see_who_else_has_struck():
    table = wanting_only_munich("FRANCE", Table("F1901M", ["SCHIZOPHRENIA"], france="A TYR, A BOH", germany="A MUN"))
    before = orders_of(table, "france")
    table.position = table.position.remembering(schizo=["GERMANY", "ITALY"])
    assert orders_of(table, "france") == before


def test_two_units_combine_against_a_held_centre():
    table = wanting_only_munich("FRANCE", Table("F1901M", france="A TYR, A BOH", germany="A MUN"))
    result = adjudicate(table.rules, table.position, easy_orders(table.rules, table.position, "FRANCE", "1"))
    assert [dislodged.unit.province for dislodged in result.after.dislodged] == ["MUN"]


def test_it_convoys_an_army_off_an_island():
    convoy, move = orders_of(wanting_only_munich("ENGLAND", Table(england="A YOR, F NTH")), "england")
    assert move == f"{convoy.removeprefix('F NTH C ')} VIA"


def test_it_stays_to_take_a_centre_in_fall():
    assert orders_of(Table("F1901M", france="A TUN"), "france") == ["A TUN H"]


def test_it_removes_the_unit_that_is_farthest_from_anything():
    table = Table("W1901A", centers={"france": "PAR"}, france="A BUR, F NAO")
    assert orders_of(table, "france") == ["F NAO D"]


def test_it_smites_a_neighbour_and_otherwise_asks_for_manna():
    state = {"religion": {"AUSTRIA": "HEATHEN"}}
    assert "SMITE VEN" in orders_of(Table("F1901M", ["RELIGION"], state=state, italy="A ROM", austria="A VEN"), "italy")
    assert "MANNA" in orders_of(Table("F1901M", ["RELIGION"], state=state, italy="A ROM"), "italy")


def test_it_strikes_the_defender_of_a_centre_once_a_year():
    table = wanting_only_munich("FRANCE", Table("F1901M", ["SCHIZOPHRENIA"], france="A TYR, A BOH", germany="A MUN"))
    assert orders_of(table, "france")[-1].startswith("SCHIZO A MUN - ")
    table.position = table.position.remembering(schizo=["FRANCE"])
    assert not any(order.startswith("SCHIZO") for order in orders_of(table, "france"))
