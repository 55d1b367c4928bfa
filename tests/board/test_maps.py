from judge.board import describe
from judge.board.mapfile import load_board, map_text, read_board
from tests.support.homes import add_map
from tests.support.table import Table

STANDARD = map_text("standard")


def test_the_standard_map_has_its_well_known_shape():
    board = load_board("standard")
    assert (len(board.provinces), len(board.centers), board.victory) == (75, 34, 18)
    assert sum(map(len, board.neighbours.values())) == 2 * 206
    assert sum(len(units) for units in describe.as_json(board)["start"].values()) == 22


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
