from tests.support.table import Table, fight

OLD = ["1971"]


def test_1_any_dislodged_route_breaks_a_convoy():
    table = fight(
        OLD, england="A LON - BEL, F NTH C A LON - BEL, F ENG C A LON - BEL", germany="F HEL - NTH, F DEN S F HEL - NTH"
    )
    assert table.failures()["A LON - BEL VIA"] == "no convoy"


def test_2_an_army_that_could_walk_sails_only_to_swap():
    assert fight(OLD, italy="A ROM - NAP", turkey="A NAP - ROM, F TYS C A ROM - NAP").failures() == {}
    assert fight(OLD, italy="A ROM - NAP VIA").units("italy") == "A NAP"
    sunk = fight(
        OLD,
        italy="A ROM - NAP, F TYS C A ROM - NAP, A APU S A ROM - NAP",
        turkey="A NAP - ROM, F ION - TYS, F TUN S F ION - TYS",
    )
    assert sunk.outcome("A ROM").succeeded and sunk.outcome("A NAP").dislodged_by.overland


def test_3_an_army_does_not_cut_support_against_its_own_convoy():
    table = fight(
        OLD, france="A TUN - NAP, F TYS C A TUN - NAP, F ION C A TUN - NAP", italy="F NAP S F ROM - TYS, F ROM - TYS"
    )
    assert table.outcome("F ROM").succeeded


def test_4_civil_disorder_counts_from_home():
    assert Table("W1901A", OLD, {"france": "MUN"}, france="A PAR, A BOH").play().units("france") == "A PAR"
