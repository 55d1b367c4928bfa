import re

import pytest

from judge.board.mapfile import map_text, read_board
from judge.orders.writing import wording
from tests.support.table import Table

STANDARD = map_text("standard")
NAMES = ["St John's Bay", "Bosnia & Herzegovina", "Congo (Belgian)", "Alsace/Lorraine", "East Coast", "Hold", "N°1"]


def read_back(text, code):
    table = Table(board=read_board("awkward", text), france=f"A BUR, A PIC, A {code}")
    for line in (f"A BUR - {code}", f"A PIC S A BUR - {code}", f"A PIC S A {code}", f"A {code} H", f"A {code} - HOL"):
        assert table.read("france", line) == [line]
        [order] = table.sheet("france").enter(line)[0].orders
        assert table.read("france", wording(order, table.rules.board)) == [line]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_with_signs_or_order_words_reads_back(name):
    read_back(STANDARD.replace('"Belgium"', f'"{name}"'), "BEL")


@pytest.mark.parametrize("code", ["H", "SC", "NC", "XXX", "A", "S", "TO", "12"])
def test_an_abbreviation_that_is_an_order_word_reads_back(code):
    read_back(re.sub(r"\bBEL\b", code, STANDARD), code)


def test_a_power_with_a_hyphen_is_read_with_or_without_it():
    text = STANDARD.replace('adjective = "Austrian"', 'name = "Austria-Hungary"\nadjective = "Austro-Hungarian"')
    table = Table(board=read_board("awkward", text))
    assert table.read("austria", "Austria-Hungary: Army Vienna -> Galicia.") == ["A VIE - GAL"]
    for adjective in ("Austro-Hungarian", "Austro Hungarian"):
        assert table.read("italy", f"A Ven S {adjective} F Tri") == ["A VEN S F TRI"]


@pytest.mark.parametrize("name", ["And", "Hold", "The", "Build"])
def test_a_power_named_like_an_order_word_heads_its_orders(name):
    table = Table(
        board=read_board(
            "awkward", STANDARD.replace('adjective = "Austrian"', f'name = "{name}"\nadjective = "Austrian"')
        )
    )
    assert table.read("austria", f"{name}: Army Vienna -> Galicia.") == ["A VIE - GAL"]
