from judge.board.mapfile import load_board
from judge.reports import layout
from tests.support.table import Table, fight

RULES = ["WINGS"]


def test_1_a_wing_crosses_any_border_and_ignores_coasts():
    table = fight(RULES, france="W MAO - SPA/NC, W MAR S F WES - LYO, F WES - LYO", italy="W LYO H")
    assert table.units("france") == "F LYO, W MAR, W SPA"
    assert table.state["retreats"]["ITALY"] == {"W LYO": ["PIE", "TUS", "TYS"]}


def test_1_others_support_it_only_where_they_could_go():
    table = Table(rules=RULES, france="W BRE, A PIC")
    assert "is a sea" in table.refusal("france", "A Pic S W Bre - Eng")
    assert table.read("france", "A Pic S Wing Brest - Paris") == ["A PIC S W BRE - PAR"]


def test_2_it_has_no_part_in_convoys_and_is_built_like_an_army():
    table = Table(rules=RULES, england="W LON, F NTH, W ENG, A WAL")
    assert "does not touch" in table.refusal("england", "W Lon - Nwy")
    assert "Only a fleet" in table.refusal("england", "W Eng C A Wal - Bre")
    winter = Table("W1901A", RULES, {"france": "PAR"}, france="")
    assert "Build A PAR or Build W PAR" in winter.refusal("france", "Build Par")
    assert winter.play(france="Build a wing in Paris").units("france") == "W PAR"


def blockade():
    centers = {"england": "LON, EDI", "france": "BRE"}
    return Table("F1901M", RULES, centers, england="W ENG, W NTH", france="A GAS").play(
        england="W ENG - BRE, W NTH - BEL"
    )


def test_3_it_blockades_and_takes_nothing():
    table = blockade()
    assert (table.state["blockaded"], table.centers("france"), table.centers("england")) == (["BRE"], "BRE", "EDI LON")
    assert "France:     (Brest)." in layout.ownership(table.rules, table.position)
    assert table.play().units("france") == "" and table.position.survives("FRANCE")


def test_3_a_blockaded_centre_does_not_count_for_victory():
    eighteen = {"russia": ",".join(load_board("standard").centers[:18])}
    assert Table("F1901M", RULES, eighteen, england="W BEL").play().position.winner is None
    assert Table("F1901M", RULES, eighteen, england="W NTH").play().position.winner == "RUSSIA"


def test_4_it_ends_the_moment_the_wing_is_gone():
    table = blockade().play()
    assert table.play(england="W BRE - ENG").state["blockaded"] == []
    assert table.play().position.name == "W1902A"
    assert table.read("france", "Build F Bre") == ["F BRE B"]


def test_a_maps_wings_follow_the_rule():
    assert "W LON" in Table("S1995M", RULES, board="modern").units("britain")
    assert "W " not in Table("S1995M", board="modern").units("britain")
