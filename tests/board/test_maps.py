import pytest

from judge.board import describe
from judge.board.mapfile import load_board, map_text, read_board
from judge.board.phases import Phase
from judge.errors import Refusal
from tests.support.homes import add_map
from tests.support.table import Table

STANDARD = map_text("standard")


def test_the_standard_map_has_its_well_known_shape():
    board = load_board("standard")
    assert (len(board.provinces), len(board.centers), board.victory) == (75, 34, 18)
    assert sum(map(len, board.neighbours.values())) == 2 * 206
    assert sum(len(units) for units in describe.as_json(board)["start"].values()) == 22


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"BRE BUR GAS PIC"', '"BRE BUR GAS"', "PIC lists PAR among its army borders, but PAR does not list PIC"),
        ('"BRE BUR GAS PIC"', '"BRE BUR GAS PIC XYZ"', "PAR has a border with XYZ, which is not a province"),
        ('"BRE BUR GAS PIC"', '"BRE BUR GAS PIC"\nfleet = "BRE"', "PAR is inland, but has fleet borders"),
        ('"NWG NWY STP/NC"', '"NWG NWY STP"', "Name one of its coasts"),
        ('["Romania"]', '["Rome"]', "'Rome' names both ROM and RUM"),
        ('"F TRI"', '"F VIE"', "'F VIE' cannot stand there"),
        ('adjective = "French"', 'adjective = "French"\nletter = "M"', "stands for the Master"),
        ('name = "Paris"', 'nmae = "Paris"', r"\[provinces.PAR\]: there is no key `nmae`"),
        ("victory = 18", "victory = 40", "Victory takes 40"),
        ("format = 1", "format = 2", "this judge reads format 1"),
        (
            "[provinces.ADR]",
            '[provinces.ISL]\nname="Isle"\nterrain="land"\ncenter=true\n[provinces.ADR]',
            "reach the centre ISL",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, fault):
    assert old in STANDARD
    with pytest.raises(Refusal, match=fault):
        read_board("broken", STANDARD.replace(old, new, 1))


def test_a_one_way_border_carries_moves_and_supports_one_way():
    text = STANDARD.replace("victory = 18", 'victory = 18\none_way = [["PIC", "PAR"]]')
    board = read_board("oneway", text.replace('"BRE BUR GAS PIC"', '"BRE BUR GAS"'))
    table = Table(board=board, france="A PAR, A PIC")
    assert table.read("france", "A Pic S A Par") == ["A PIC S A PAR"]
    assert "from Picardy to Paris is one-way" in table.refusal("france", "A Par - Pic")
    assert describe.as_json(board)["one_way"] == [("PIC", "PAR")]


def test_a_map_in_the_home_folder_hides_ours(tmp_path):
    add_map(tmp_path, "standard", STANDARD.replace("victory = 18", "victory = 12"), "utf-16")
    assert load_board("standard", tmp_path).victory == 12


@pytest.mark.parametrize(
    ("text", "code"),
    [("s1901m", "S1901M"), ("F1901B", "W1901A"), ("Fall 1905 Retreats", "F1905R"), ("Winter of 1902", "W1902A")],
)
def test_phases_are_read_in_both_judges_spellings(text, code):
    assert str(Phase.parse(text)) == code
