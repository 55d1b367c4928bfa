"""Each kind of outcome has its sentence and its mark."""

import math
from io import BytesIO
from itertools import combinations

import msgspec
import pytest
from lxml import etree
from PIL import Image, ImageColor

from judge.board.mapfile import load_board, map_files
from judge.drawing import ground, signs
from judge.drawing.geometry import UNIT_RADIUS, points_of
from judge.drawing.geometry_files import geometry_for
from judge.drawing.raster import as_png
from judge.drawing.routing import Routing
from judge.drawing.scenes import KEY, SceneDrawing, stage
from judge.reports.explain import explanations
from judge.rules.adjudicate import adjudicate
from judge.rules.outcomes import Cause
from judge.rules.sheet import OrderSheet
from judge.rules.variants import rulebook_for
from judge.views.scene import Deed, Scene, Stroke, scene_of_position, scene_of_result
from tests.support.scenes import VARIANTS, busy_scene
from tests.support.table import Table, fight

OUSTING = {"france": "A PAR - BUR, A MAR S A PAR - BUR", "germany": "A BUR H"}
CAUSES = {
    Cause.SUCCEEDED: (
        lambda: fight(**OUSTING),
        "Burgundy (strength 1) was dislodged by Paris (strength 2, with Marseilles).",
        "move",
    ),
    Cause.STOOD_OFF: (lambda: fight(france="A PAR - BUR", germany="A MUN - BUR"), "stood off by Munich", "move"),
    Cause.REPELLED: (lambda: fight(france="A PAR - BUR", germany="A BUR H"), "held off by Burgundy", "move"),
    Cause.OWN_UNIT: (lambda: fight(france="A PAR - BUR, A MAR S A PAR - BUR, A BUR H"), "the same power", "move"),
    Cause.NO_CONVOY: (lambda: fight(england="A YOR - NWY, F NTH H"), "no fleet was ordered to convoy it", "move"),
    Cause.PARADOX: (
        lambda: fight(england="F LON S F WAL - ENG, F WAL - ENG", france="A BRE - LON, F ENG C A BRE - LON"),
        "in such a paradox the convoy fails",
        "convoy",
    ),
    Cause.CUT: (lambda: fight(france="A MAR S A BUR, A BUR H", italy="A PIE - MAR"), "was cut by Piedmont", "support"),
    Cause.UNMATCHED: (lambda: fight(france="A MAR S A PAR - BUR, A PAR H"), "made no such move", "support"),
    Cause.FORBIDDEN: (lambda: fight(["RELIGION"], italy="A VEN - TRI"), "A Christian unit may not enter", "move"),
    Cause.CLASH: (
        lambda: fight(**OUSTING, england="A BRE H", italy="F ENG S F MAO - BRE, F MAO - BRE").play(
            germany="A BUR R PIC", england="A BRE R PIC"
        ),
        "retreated there too",
        "retreat",
    ),
}


def drawn(table, scene=None):
    scene = scene or scene_of_result("", table.rules, "Heading", table.result)
    stored = msgspec.json.decode(msgspec.json.encode(scene), type=Scene)
    return etree.fromstring(stage(stored, table.rules.board, geometry_for(table.rules.board)))


def marks(picture):
    return sorted(name for name in picture.xpath("//@class") if name != "unit")


def words(picture, layer):
    return list(picture.xpath(f'//*[@id="{layer}"]')[0].itertext())


@pytest.mark.parametrize("cause", Cause)
def test_each_cause_has_its_sentence_and_its_mark(cause):
    play, sentence, mark = CAUSES[cause]
    table = play()
    assert cause in {outcome.cause for outcome in table.result.outcomes}
    assert sentence in " ".join(explanations(table.rules, table.result))
    picture = drawn(table)
    crosses = marks(picture).count("failed") + marks(picture).count("gone")
    assert mark in marks(picture) and crosses == sum(not outcome.succeeded for outcome in table.result.outcomes)
    assert {KEY[name][1] for name in marks(picture)} <= set(words(picture, "legend"))


def test_a_dislodged_unit_is_ringed_and_then_retreats_or_is_crossed_out():
    assert "Dislodged" in words(drawn(fight(**OUSTING)), "legend")
    assert marks(drawn(fight(**OUSTING).play(germany="A BUR R MUN"))) == ["retreat"]
    assert marks(drawn(fight(**OUSTING).play())) == ["gone"]


def test_builds_and_removals():
    table = Table("W1901A", centers={"france": "PAR", "italy": "ROM"}, italy="A ROM, A VEN")
    assert marks(drawn(table.play(france="A PAR B", italy="A VEN D"))) == ["build", "gone"]


def test_pending_orders_have_no_outcome():
    table = Table(england="A YOR, F NTH, F EDI, A LVP", france="F NWY")
    sheet = table.sheet("england")
    sheet.enter("A YOR - NWY; F NTH C A YOR - NWY; F EDI S F NTH; A LVP H")
    scene = scene_of_position("", table.rules, "", table.position, sheet.orders)
    assert (marks(drawn(table, scene)), scene.strokes[0].route) == (["convoy", "hold", "move", "support"], ("NTH",))


def test_an_illegal_order_that_was_accepted_is_drawn_as_failed():
    table = Table(france="A PAR")
    sheet = OrderSheet(table.rules, table.position, "FRANCE", ["A PAR - MOS"], unchecked=True)
    table.result = adjudicate(table.rules, table.position, sheet.orders)
    assert marks(drawn(table)) == ["failed", "move"]


def test_the_pope_his_miracles_and_his_censures():
    table = Table("F1901M", ["RELIGION"], italy="A ROM", france="A PAR")
    picture = drawn(table.play(italy="PART TYS FOR A ROM - TUN, A ROM - TUN, EXCOMMUNICATE PAR, INTERDICT AUSTRIA"))
    assert marks(picture) == ["excommunicated", "move", "parted", "pope"]
    assert {"Austria 3 Interdicted", "France 3 Christian"} <= set(words(picture, "legend"))


def test_a_blockade():
    assert "blockade" in marks(drawn(Table("F1901M", ["WINGS"], france="W BUR").play(france="W BUR - MUN")))


def test_sharp_and_haven_are_named_and_show_their_strength():
    table = Table(rules=["MANIC_DEPRESSION", "TRIPLE_LIVERPOOL", "SHARP_HAVEN"], england="S LON, H LVP")
    assert sorted(words(drawn(table.play()), "units")) == ["1", "1", "E", "E", "Haven", "Sharp"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_turn_of_each_variant_is_drawn_with_its_chart(variant):
    board, scene = busy_scene(variant, years=2)
    # A larger crowd on one level goes without letters.
    level = list(board.powers)[:13]
    scene = msgspec.structs.replace(scene, centers={1900: {}, 1901: dict.fromkeys(level, 3)})
    picture = etree.fromstring(stage(scene, board, geometry_for(board)))
    assert "move" in marks(picture)
    assert {board.powers[power].letter for power in level} | {"1901"} <= set(words(picture, "chart"))


def test_land_and_sea_are_painted_where_they_are():
    table = Table(france="A PAR").play()
    geometry = geometry_for(table.rules.board)
    svg = stage(scene_of_result("", table.rules, "<&\u6f22", table.result), table.rules.board, geometry)
    image = Image.open(BytesIO(as_png(svg))).convert("RGB")
    scale = image.width / geometry.width
    for code, space in geometry.spaces.items():
        if code not in table.position.owners:
            found = image.getpixel((round(space.unit[0] * scale), round(space.unit[1] * scale)))
            assert found == ImageColor.getrgb(ground.SEA if space.sea else ground.LAND), code


def test_the_labels_are_edged_and_lie_over_every_mark():
    winter = Table("W1901A", centers={"france": "PAR", "italy": "ROM"}, italy="A ROM, A VEN")
    for table in (fight(**OUSTING), winter.play(france="A PAR B", italy="A VEN D")):
        *_, labels, _legend = drawn(table)
        assert (labels.get("id"), labels.get("stroke"), labels.get("paint-order")) == ("labels", "#fff", "stroke")


@pytest.mark.parametrize(("sea", "named"), [("ARA", ["USA"]), ("EMP", [])])
def test_a_move_from_a_distant_mother_country_is_a_stub_that_names_it(sea, named):
    board = load_board("treaty_ports")
    rules = rulebook_for(board, board.rules)
    position = msgspec.structs.replace(rules.opening(), units=(rules.unit("USA", "F USA"),))
    result = adjudicate(rules, position, OrderSheet(rules, position, "USA", [f"F USA - {sea}"]).orders)
    picture = etree.fromstring(stage(scene_of_result("", rules, "", result), board, geometry_for(board)))
    [move] = picture.xpath("//*[@class='move']")
    assert list(move.itertext()) == named
    assert math.dist(*points_of(move[0].get("d")[1:])) < 100


@pytest.mark.parametrize(
    ("start", "seas", "end", "shown"),
    [
        ("LVP", "NAO OBA OBL NPO", "HOK", "OBL NPO"),
        ("HOK", "NPO OBL OBA NAO", "LVP", "OBA NAO"),
        ("HOK", "NPO OBL OBB OBK SPO", "PHI", "OBK SPO"),
        ("OBG", "OBH OBC", "OBD", "OBC"),
        ("LVP", "", "HOK", ""),
    ],
)
def test_a_convoy_between_distant_boxes_is_drawn_from_a_tag_on_the_far_side(start, seas, end, shown):
    board = load_board("youngstown")
    geometry, rules = geometry_for(board), rulebook_for(board)
    stroke = Stroke(Deed.MOVE, "ENGLAND", "A", start, end, route=tuple(seas.split()), failed=not seas)
    scene = msgspec.structs.replace(scene_of_position("", rules, "", rules.opening()), strokes=(stroke,))
    [move] = etree.fromstring(stage(scene, board, geometry)).xpath("//*[@class='move']")
    tail, *bends, tip = points_of(move[0].get("d")[1:])
    assert list(move.itertext()) == [start]
    assert all(math.dist(at, geometry.unit_at(sea)) < 17 for at, sea in zip(bends, shown.split(), strict=True))
    assert math.dist(tail, (*bends, tip)[0]) < 100 and math.dist(tip, geometry.unit_at(end)) < 100


@pytest.mark.parametrize(("unit", "target"), [("F BRI", "SEA"), ("A BRI", "VLA")])
def test_a_void_support_for_a_move_from_a_mother_country_is_drawn_at_the_moves_target(unit, target):
    table = Table("S1900M", ["SPECIAL_BUILDS"], board="treaty_ports", russia="F SAK, F SEA", britain=unit)
    [support] = drawn(table.play(russia=f"F SAK S {unit} - {target}")).xpath("//*[@class='support']")
    goal = geometry_for(table.rules.board).unit_at(target)
    assert list(support.itertext()) == ["BRI"]
    assert all(math.dist(at, goal) < 150 for line in support.xpath("*/@d") for at in points_of(line[1:]))


@pytest.mark.parametrize("name", map_files())
def test_no_arrow_between_neighbours_is_hidden_by_their_units(name):
    rules = rulebook_for(board := load_board(name))
    geometry, position = geometry_for(board), rules.opening()
    routing = Routing(scene_of_position("", rules, "", position), board, geometry, position)
    for place, neighbours in (*board.army_borders.items(), *board.fleet_borders.items()):
        for near in neighbours:
            path = routing.path(Stroke(Deed.MOVE, "", "A", place, near))
            assert sum(map(math.dist, path, path[1:])) - UNIT_RADIUS > 20, (place, near)


def test_a_move_that_lost_to_a_rival_is_not_said_to_be_stood_off():
    table = fight(["MANIC_DEPRESSION"], france="3A PAR - BUR", germany="4A MUN - BUR")
    told = " ".join(explanations(table.rules, table.result))
    assert "Paris -> Burgundy (strength 3) lost to Munich (strength 4), which got in." in told and "stood" not in told


MOTHERS = {"britain": "BRI", "france": "FRA", "germany": "GER", "russia": "RUS", "usa": "USA"}


def tails(picture, mark):
    """Of the lines that have a tag, by its text."""
    lines = picture.xpath(f"//*[@class='{mark}'][*[local-name()='text']]")
    return {"".join(line.itertext()): points_of(line[0].get("d")[1:])[0] for line in lines}


def least_gap(points):
    return min(math.dist(*pair) for pair in combinations(points, 2))


@pytest.mark.parametrize("sea", ["ARA", "CEY", "JAV", "EMP", "SEA"])
@pytest.mark.parametrize("count", [2, 3, 5])
def test_arrows_from_mother_countries_into_one_sea_keep_apart(sea, count):
    board = load_board("treaty_ports")
    geometry, helper = geometry_for(board), min(board.fleet_borders[sea])
    for powers in combinations(MOTHERS, count):
        units, winner = {power: f"F {MOTHERS[power]}" for power in powers}, MOTHERS[powers[-1]]
        table = Table("S1900M", ["SPECIAL_BUILDS"], board=board, japan=f"F {helper}", **units)
        table.play(japan=f"F {helper} S F {winner} - {sea}", **{p: f"{unit} - {sea}" for p, unit in units.items()})
        scene = scene_of_result("", table.rules, "", table.result)
        drawing = SceneDrawing(scene, board, geometry)
        paths = {stroke.place: drawing.routing.path(stroke) for stroke in scene.strokes if stroke.deed is Deed.MOVE}
        assert all(12 < x < geometry.width - 12 and 8 < y < geometry.height - 8 for (x, y), *_ in paths.values())
        assert least_gap(path[0] for path in paths.values()) > 30, powers
        # The middle is where a cross goes, or a support's dot.
        assert least_gap(signs.between(*path[-2:], 0.5) for path in paths.values()) > 20, powers
        [dot] = etree.fromstring(f"<g>{''.join(drawing.under)}</g>").xpath('*[@class="support"]/circle')
        end = float(dot.get("cx")), float(dot.get("cy"))
        lines = {place: [signs.between(*path[-2:], step / 50) for step in range(51)] for place, path in paths.items()}
        touched = [place for place, line in lines.items() if any(math.dist(at, end) < 15 for at in line)]
        assert touched == [winner], powers


def test_a_support_for_a_move_that_was_not_made_keeps_off_one_that_was():
    table = Table("S1900M", ["SPECIAL_BUILDS"], board="treaty_ports", france="F FRA", germany="F GER, F HOL")
    picture = drawn(table.play(france="F FRA - JAV", germany="F HOL S F GER - JAV"))
    assert math.dist(tails(picture, "move")["FRA"], tails(picture, "support")["GER"]) > 30


@pytest.mark.parametrize("deed", [Deed.MOVE, Deed.RETREAT, Deed.SUPPORT])
def test_lines_from_distant_boxes_keep_apart(deed):
    table, boxes = Table(board="youngstown", england="F OBC"), ["OBB", "OBH", "OBI", "OBJ", "OBK"]
    ends = {"helped" if deed is Deed.SUPPORT else "to": "OBC"}
    strokes = tuple(Stroke(deed, "FRANCE", "F", box, failed=True, **ends) for box in boxes)
    scene = msgspec.structs.replace(scene_of_position("", table.rules, "", table.position), strokes=strokes)
    found = tails(drawn(table, scene), deed.value)
    assert sorted(found) == boxes and least_gap(found.values()) > 30
