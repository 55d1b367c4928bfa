from collections import Counter

import pytest

from judge.board.mapfile import load_board
from judge.board.units import Travel, province_of
from tests.support.table import Table
from tests.support.years import modern, postmodern

MODERN, POSTMODERN = load_board("modern"), load_board("postmodern")
BOTH = pytest.mark.parametrize("board", [MODERN, POSTMODERN], ids=lambda board: board.name)
OPENING = {
    "ALGERIA": "F Algiers, A Oran, A Tamanrasset",
    "BRITAIN": "F London, F Edinburgh, F Belfast, W Liverpool",
    "EGYPT": "F Alexandria, F Giza, A Cairo, A Aswan",
    "FRANCE": "A Paris, A Lyon, A Marseilles, W Bordeaux",
    "GERMANY": "F Berlin, F Hamburg, A Munich, A Frankfurt",
    "IRAN": "F Shiraz, F Bandar Abbas, A Mashad, A Teheran",
    "ITALY": "A Rome, A Milan, A Venice, F Naples",
    "NIGERIA": "A Abuja, F Lagos, A Maiduguri, F Port Harcourt",
    "POLAND": "A Warsaw, F Gdansk, A Krakow",
    "RUSSIA": "A Moscow, A St Petersburg, A Astrakhan, F Rostov, W Arkangelsk",
    "SPAIN": "A Madrid, F Seville, F Barcelona",
    "TURKEY": "F Ankara, A Istanbul, A Adana, F Izmir",
    "UKRAINE": "A Kiev, A Kharkov, A Odessa, F Sevastopol",
}


def walk(borders, starts, closed=()):
    """How many moves it takes from the nearest of `starts` to each province."""
    moves, queue = dict.fromkeys(starts, 0), list(starts)
    for here in queue:
        for near in borders[here].difference(moves, closed):
            moves[near] = moves[here] + 1
            queue.append(near)
    return {province_of(place): moves[place] for place in reversed(queue)}


def moves_to_neutrals(board, power):
    """Wings are left out, since they take no centre."""
    neutrals = [code for code in board.centers if not board.provinces[code].home]
    units = [unit.split() for unit in board.powers[power].units]
    walks = [
        walk(borders, [place for kind, place in units if kind == letter])
        for letter, borders in (("A", board.army_borders), ("F", board.fleet_borders))
    ]
    return {code: min(moves.get(code, len(board.provinces)) for moves in walks) for code in neutrals}


def play(board, script):
    table = Table(next(iter(script)), board.rules, board=board)
    for phase, orders in script.items():
        assert str(table.position.phase) == phase
        talk = ("Hello judge,", "Thanks!")
        for_judge = {power: [line for line in text.splitlines() if line not in talk] for power, text in orders.items()}
        table.play(**{power: "\n".join(lines).replace(", ", "; ") for power, lines in for_judge.items()})
    return table


@pytest.mark.parametrize(
    ("board", "shape"), [(MODERN, (10, 38, 64, 33, 1995)), (POSTMODERN, (13, 50, 92, 47, 2000))], ids=["modern", "post"]
)
def test_powers_units_centres_victory_and_year(board, shape):
    units = sum(len(power.units) for power in board.powers.values())
    assert (len(board.powers), units, len(board.centers), board.victory, board.first_year) == shape


def test_modern_has_wings_only_when_asked():
    def wings(rules):
        units = Table("S1995M", rules, board=MODERN).state["units"].values()
        return sorted(unit for side in units for unit in side if unit.startswith("W"))

    assert wings([]) == []
    assert wings(["WINGS"]) == ["W BOR", "W GOR", "W LON"]


@pytest.mark.parametrize("power", OPENING)
def test_postmodern_opens_as_its_designer_says(power):
    units = [unit.split() for unit in POSTMODERN.powers[power].units]
    assert {f"{kind} {POSTMODERN.name_of(place)}" for kind, place in units} == set(OPENING[power].split(", "))
    assert {place for _, place in units} == set(POSTMODERN.homes[power])


def test_postmodern_credits_its_designers_and_says_what_is_rebuilt():
    for words in ("Earle Ratcliffe", "Vincent Mous", "rebuilt", "not the designer's own"):
        assert words in POSTMODERN.credit


@pytest.mark.parametrize(
    ("board", "route"),
    [
        *((board, route) for board in (MODERN, POSTMODERN) for route in ("HEL HAM BHM", "AEG IST WBS", "EME CAI RED")),
        (MODERN, "EBS ROS VOL CAS"),
        (POSTMODERN, "EBS ROS AST CAS"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_canal_is_the_only_short_way_between_its_seas(board, route):
    places = route.split()
    assert [walk(board.fleet_borders, places[:1])[place] for place in places] == list(range(len(places)))


def test_no_fleet_enters_volga_in_postmodern():
    assert POSTMODERN.places_in("VOL", Travel.FLEET) == []


def test_the_way_round_africa():
    assert POSTMODERN.fleet_borders["IND"] >= {"GOG", "SAO", "ANT"}
    assert POSTMODERN.fleet_borders["ANT"] == {"SAO", "IND"}


def test_armies_reach_iran_through_four_provinces():
    gates = {"TAB", "IRK", "TKM", "AFG"}
    inside = walk(POSTMODERN.army_borders, POSTMODERN.homes["IRAN"], closed=gates)
    assert set(inside) == {*POSTMODERN.homes["IRAN"], "ISF"}
    assert {near for code in inside for near in POSTMODERN.army_borders[code]} - set(inside) == gates


def test_armies_leave_nigerias_corner_through_three_provinces():
    gates = {"SEN", "MLI", "DAR"}
    inside = walk(POSTMODERN.army_borders, POSTMODERN.homes["NIGERIA"], closed=gates)
    assert {POSTMODERN.provinces[code].home for code in inside} <= {"NIGERIA", None}


def test_postmodern_keeps_moderns_provinces_and_europes_borders():
    assert set(MODERN.provinces) - set(POSTMODERN.provinces) == {"IRN"}
    redrawn = {"IRN", "SAO", "KAZ", "WSA", "ALG", "SAU", "VOL", "MUR", "ASW"}
    kept = set(MODERN.provinces) - redrawn
    for code in kept:
        assert POSTMODERN.name_of(code) == MODERN.name_of(code)
        assert POSTMODERN.neighbours[code] & kept == MODERN.neighbours[code] & kept


def test_no_province_of_postmodern_is_a_dead_end_or_the_only_way_to_another():
    for code in POSTMODERN.provinces:
        start = min(POSTMODERN.neighbours[code])
        assert len(walk(POSTMODERN.neighbours, [start], closed=[code])) == len(POSTMODERN.provinces) - 1, code


def test_a_fleet_can_sail_to_every_shore_of_postmodern():
    shores = {province_of(place) for place in POSTMODERN.fleet_borders}
    assert set(walk(POSTMODERN.fleet_borders, ["MID"])) == shores


@pytest.mark.parametrize("power", OPENING)
def test_a_power_has_neutrals_to_reach_and_neighbours_to_fear(power):
    assert sum(moves <= 2 for moves in moves_to_neutrals(POSTMODERN, power).values()) >= 4
    borders = walk(POSTMODERN.neighbours, POSTMODERN.homes[power])
    near = {POSTMODERN.provinces[code].home for code, count in borders.items() if count <= 3}
    assert len(near - {power, None}) >= 2


def fair_shares(board):
    """Each neutral is split among the powers that can reach it soonest."""
    moves = {power: moves_to_neutrals(board, power) for power in board.powers}
    shares = Counter(dict.fromkeys(board.powers, 0))
    for code in moves["FRANCE"]:
        soonest = min(reach[code] for reach in moves.values())
        first = [power for power in moves if moves[power][code] == soonest]
        shares.update(dict.fromkeys(first, 1 / len(first)))
    return shares.values()


def test_postmodern_shares_its_neutrals_no_less_evenly_than_modern():
    ours, moderns = fair_shares(POSTMODERN), fair_shares(MODERN)
    assert min(ours) >= min(moderns)
    assert max(ours) / min(ours) <= max(moderns) / min(moderns)


@BOTH
def test_every_name_of_a_province_reads_back_in_an_order(board):
    for code, province in board.provinces.items():
        start = min(board.neighbours[code])
        table = Table(f"S{board.first_year}M", ["WINGS"], board=board, france=f"W {code}, W {start}")
        for name in (code, code.lower(), province.name, *province.aliases):
            assert table.read("france", f"W {start} - {name}") == [f"W {start} - {code}"]
            assert table.read("france", f"{name} - {start}") == [f"W {code} - {start}"]
            assert table.read("france", f"W {start} S {name}") == [f"W {start} S W {code}"]


@pytest.mark.parametrize(("board", "year"), [(MODERN, modern), (POSTMODERN, postmodern)], ids=["modern", "post"])
def test_a_written_year_is_legal_for_every_power(board, year):
    assert {power.upper() for power in year.SCRIPT[f"S{board.first_year}M"]} == set(board.powers)
    assert str(play(board, year.SCRIPT).position.phase) == f"S{board.first_year + 1}M"


def test_the_postmodern_year_shows_a_blockade_and_a_canal():
    table = play(POSTMODERN, postmodern.SCRIPT)
    assert "W MAD" in table.units("france") and "MAD" in table.centers("spain")
    assert len(table.state["units"]["SPAIN"]) == len(table.state["centers"]["SPAIN"]) - 1
    assert "F CAS" in table.units("russia")
