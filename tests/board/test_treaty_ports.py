"""The rebuilt map: what its designer requires of it, what makes it worth playing, and its names in orders."""

from collections import Counter

import pytest

from judge.board.board import Terrain
from judge.board.mapfile import load_board
from judge.board.units import Travel, province_of
from tests.support.table import Table, split
from tests.support.years.treaty_ports import SCRIPT

BOARD = load_board("treaty_ports")
NEAR = BOARD.neighbours
OWNERS = {center: key for key, power in BOARD.powers.items() for center in power.centers}
NEUTRALS = set(BOARD.centers) - set(OWNERS)
MOTHERS = {"BRITAIN": "BRI", "FRANCE": "FRA", "GERMANY": "GER", "RUSSIA": "RUS", "USA": "USA"}
EDGE_SEAS = {"ARA", "CEY", "EMP", "JAV", "SEA"}
ON_BOARD = sorted(set(BOARD.provinces) - set(MOTHERS.values()))


def of_terrain(terrain):
    return {code for code, province in BOARD.provinces.items() if province.terrain is terrain}


def reach(power, moves):
    """The provinces that a power's starting units can get to, unopposed and with no convoy."""
    found = set()
    for unit in BOARD.powers[power].units:
        borders, places = BOARD.borders[Travel.ARMY if unit[0] == "A" else Travel.FLEET], {unit[2:]}
        for _ in range(moves):
            places = places.union(*(borders[place] for place in places))
        found.update(map(province_of, places))
    return found


def table(phase="S1900M", **setup):
    return Table(phase, BOARD.rules, board=BOARD, **setup)


def test_the_designers_counts():
    assert (len(BOARD.provinces), len(of_terrain(Terrain.SEA))) == (134, 26)
    assert (len(BOARD.centers), len(NEUTRALS), BOARD.victory) == (43, 16, 22)
    assert sum(map(len, BOARD.homes.values())) == 22
    assert {unit[2:]: key for key, power in BOARD.powers.items() for unit in power.units} == OWNERS
    assert "".join(power.letter for power in BOARD.powers.values()) == "BFGJCRUW"


def test_the_credit_owns_up_to_the_rebuilt_borders():
    assert all(words in BOARD.credit for words in ("JW", "rebuilt from geography", "not the designer's own"))


def test_an_abbreviation_is_the_first_three_letters():
    assert all(p.name.replace(" ", "").upper().startswith(code) for code, p in BOARD.provinces.items())


def test_no_centre_touches_two_others():
    assert [center for center in BOARD.centers if len(NEAR[center] & set(BOARD.centers)) > 1] == []


@pytest.mark.parametrize("power", BOARD.powers)
def test_no_neutral_is_one_move_away(power):
    assert not reach(power, 1) & NEUTRALS


def test_the_designers_movement_notes():
    assert {"STR", "SUN"} <= NEAR["PAL"]
    assert {"SAK", "LAP"} <= NEAR["JAP"]
    assert {"TIB", "CAM"} <= NEAR["BUR"]
    assert "KRA" in NEAR["TAS"]
    assert "ARA" in NEAR["BOM"]
    assert "CAN" not in NEAR["HON"]


def test_the_strips_between_the_chinese_ports_reach_the_sea():
    seas = of_terrain(Terrain.SEA)
    assert all(NEAR[strip] & seas for strip in ("YUN", "KWE", "HUN", "FUK", "KIA", "HOP", "JEH", "KIR"))


@pytest.mark.parametrize(
    "bridge",
    "ACE-KUA/WC ACE-SIN BAT-PAL CEB-DAV CEB-MAN DAV-MAN HAI-KWA RAB-KAI SAK-VLA SAP-TOK SAS-OSA".split(),  # noqa: SIM905
)
def test_a_land_bridge_carries_armies_and_fleets(bridge):
    here, there = bridge.split("-")
    assert province_of(there) in BOARD.army_borders[here]
    assert there in BOARD.fleet_borders[here]


def test_only_cebu_parts_the_seas():
    for here, there in map(str.split, ("STR SUN", "CEY JAV", "TON SOU", "LAP SEA", "LAP JAP", "TSU IZU")):
        assert there in NEAR[here]
    assert {"SUL", "PHI"} <= NEAR["CEB"]
    assert "PHI" not in NEAR["SUL"]


def test_three_provinces_have_two_coasts():
    coasts = {code: province.coasts for code, province in BOARD.provinces.items() if province.coasts}
    assert coasts == dict.fromkeys(("KUA", "PYO", "SIA"), ("EC", "WC"))


def test_the_chinese_start_inland_and_share_nineteen_build_sites():
    homes = {*BOARD.homes["MANCHU"], *BOARD.homes["WARLORD"]}
    sites = set(BOARD.powers["MANCHU"].special_builds)
    assert homes <= of_terrain(Terrain.LAND)
    assert sites == set(BOARD.powers["WARLORD"].special_builds)
    assert len(sites) == 19
    assert homes | {"HON", "KWA", "POR", "TSI", "WEI"} <= sites <= set(BOARD.centers)


def test_a_mother_country_leads_to_the_edge_seas_and_nothing_leads_back():
    assert of_terrain(Terrain.OFFBOARD) == set(MOTHERS.values())
    for power, mother in MOTHERS.items():
        assert BOARD.powers[power].special_builds == (mother,)
        assert NEAR[mother] == EDGE_SEAS
        assert not any(mother in near for near in NEAR.values())


def test_there_is_no_dead_end():
    assert sorted(BOARD.distances("PEK")) == ON_BOARD
    assert [code for code in ON_BOARD if len(NEAR[code]) < 2] == []
    assert [place for place, ends in BOARD.fleet_borders.items() if len(ends) < 2] == []
    assert [center for center in BOARD.centers if len(NEAR[center]) < 3] == []


@pytest.mark.parametrize("power", BOARD.powers)
def test_every_power_has_neutrals_and_rivals_within_the_first_year(power):
    first_year = reach(power, 2)
    assert len(first_year & NEUTRALS) >= 3
    assert len({OWNERS[center] for center in first_year & OWNERS.keys()} - {power}) >= 2


def test_every_neutral_can_fall_in_the_first_year_and_most_are_contested():
    claims = Counter(center for power in BOARD.powers for center in reach(power, 2) & NEUTRALS)
    assert set(claims) == NEUTRALS
    assert sum(count > 1 for count in claims.values()) >= 12


def test_powers_that_start_with_three_centres_are_about_as_far_from_victory():
    def moves_to_win(centers):
        distances = [BOARD.distances(center) for center in centers]
        return sum(sorted(min(far[goal] for far in distances) for goal in BOARD.centers)[: BOARD.victory])

    totals = [moves_to_win(power.centers) for power in BOARD.powers.values() if len(power.centers) == 3]
    assert max(totals) <= 1.25 * min(totals)


def test_the_designers_example_of_a_fleet():
    game = table("W1900A", centers={"russia": "IRK"}, russia="").play(russia="Build Fleet Russia")
    assert game.units("russia") == "F RUS"
    assert game.play(russia="Fleet Russia to Arabian Sea").units("russia") == "F ARA"


def test_the_designers_example_of_an_army():
    game = table("W1900A", centers={"usa": "MAN, WAK"}, usa="F ARA").play(usa="Build Army USA")
    game.play(usa="Army USA to Bombay (convoyed by F Ara), F Ara C A USA - Bom")
    assert game.units("usa") == "A BOM, F ARA"


AWKWARD = table(russia="F AND, F BAY, F FOR, F SEA, F HOL, F RUS, A ANG, A BUR, F EAS, F SOU, F KAI, A CAN, F STR")


@pytest.mark.parametrize(
    ("line", "orders"),
    [
        ("F and - bay", "F AND - BAY"),
        ("F bay - and", "F BAY - AND"),
        ("bay s and", "F BAY S F AND"),
        ("F bay - and and F and - str", "F BAY - AND, F AND - STR"),
        ("F str C A bur - and", "F STR C A BUR - AND"),
        ("F for - tai", "F FOR - TAI"),
        ("F eas S F sou - for", "F EAS S F SOU - FOR"),
        ("F East China Sea - Formosa Strait", "F EAS - FOR"),
        ("F for - South China Sea", "F FOR - SOU"),
        ("F sea - sak", "F SEA - SAK"),
        ("F sea S F Russia - Emp", "F SEA S F RUS - EMP"),
        ("F hol hold", "F HOL H"),
        ("hol - jav", "F HOL - JAV"),
        ("F kai - hol", "F KAI - HOL"),
        ("F Kaiser-Wilhelmsland - Hollandia", "F KAI - HOL"),
        ("Russia - sea", "F RUS - SEA"),
        ("Russia holds", "F RUS H"),
        ("Russia: Fleet Russia -> Sea of Okhotsk.", "F RUS - SEA"),
        ("F hol S Russian F Russia - Java Sea", "F HOL S F RUS - JAV"),
        ("A Angkor and Laos - Siam", "A ANG - SIA"),
        ("A Burma - Angkor and Laos and A Angkor and Laos - Cam Ranh", "A BUR - ANG, A ANG - CAM"),
        ("A Bur S A Laos", "A BUR S A ANG"),
        ("A can - mac", "A CAN - MAC"),
        ("F str - Kuala Lumpur", "F STR - KUA/WC"),
    ],
)
def test_places_named_like_other_words(line, orders):
    assert ", ".join(AWKWARD.read("russia", line)) == orders


@pytest.mark.parametrize("code", BOARD.provinces)
def test_every_name_is_read_as_its_province(code):
    province = BOARD.provinces[code]
    kind = "F" if province.terrain is Terrain.SEA else "A"
    game = table(russia=f"{kind} {code}")
    for name in (code, code.lower(), province.name, *province.aliases):
        assert game.read("russia", f"{kind} {name} H") == [f"{kind} {code} H"]


@pytest.mark.parametrize("code", ON_BOARD)
def test_every_name_is_read_as_a_destination(code):
    province = BOARD.provinces[code]
    travel, kind = (Travel.ARMY, "A") if BOARD.army_borders.get(code) else (Travel.FLEET, "F")
    start = min(BOARD.borders[travel][code])
    game = table(russia=f"{kind} {start}")
    for name in (code.lower(), province.name, *province.aliases):
        assert game.read("russia", f"{kind} {start} - {name}") == [f"{kind} {start} - {code}"]


def test_a_written_year_brings_units_from_the_mother_countries():
    game = table()
    for phase, orders in SCRIPT.items():
        assert game.position.name == phase
        units = len(game.position.units)
        game.play(**orders)
        if phase.endswith("M"):
            assert sum(len(split(text.replace(";", ","))) for text in orders.values()) == units
    assert "F ARA" in game.units("france")
    assert "A KUR" in game.units("usa")
    assert "F GER" in game.units("germany")
