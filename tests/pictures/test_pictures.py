import shutil
from dataclasses import replace as replace_board
from io import BytesIO

import pytest
from lxml import etree
from msgspec.structs import replace
from PIL import Image

from judge.board.mapfile import load_board, map_files
from judge.board.position import Dislodged
from judge.board.units import ARMY, FLEET, Unit
from judge.drawing import svg
from judge.drawing.geometry_files import geometry_for
from judge.drawing.palette import PALETTE, tint
from judge.drawing.picture import Picture
from judge.drawing.raster import as_png
from judge.rules.variants import rulebook_for
from judge.rules.variants.wings import WING
from tests.support.command_line import judge, judge_in_process


def picture(board=None, **position):
    board = board or load_board("standard")
    return Picture(board, geometry_for(board), replace(rulebook_for(board, board.rules).opening(), **position))


def layer(drawn, name):
    return etree.fromstring(drawn.as_svg()).xpath(f'//*[@id="{name}"]')[0]


def words(element):
    return list(element.itertext())


@pytest.fixture
def folder(tmp_path):
    """A copy of Standard, as the map `mine` in a home folder."""
    return shutil.copytree(map_files()["standard"].parent, tmp_path / "maps" / "mine")


@pytest.mark.slow
@pytest.mark.parametrize("name", map_files())
def test_every_map_is_drawn_with_its_opening_and_is_small_enough_to_mail(name):
    drawn = picture(load_board(name))
    assert set(drawn.board.provinces) <= set(words(layer(drawn, "labels")))
    assert len(layer(drawn, "units").xpath('*/*[@class="unit"]')) == len(drawn.position.units)
    png = as_png(drawn.as_svg())
    assert len(png) < 200_000
    painted = Image.open(BytesIO(png)).convert("RGB").getcolors()
    assert set(drawn.colours.values()) <= {"#" + bytes(rgb).hex() for _, rgb in painted}


def test_the_png_has_its_text():
    png = as_png(
        svg.document(60, 30, [svg.element("rect", width=60, height=30, fill="#fff"), svg.text("A", (30, 15), 20)])
    )
    assert Image.open(BytesIO(png)).convert("L").getextrema()[0] < 50


def test_centres_bear_their_owners_letter():
    assert words(layer(picture(owners={"BEL": "TURKEY", "PAR": "ITALY"}), "centers")) == ["T", "I"]


def test_a_mother_country_has_its_powers_tint():
    drawn = picture(load_board("treaty_ports"))
    (box,) = layer(drawn, "terrain").xpath(f'.//*[@d="M{drawn.geometry.spaces["FRA"].rings[0]}Z"]')
    assert box.get("fill") == tint(drawn.colours["FRANCE"])


def test_a_fleet_stands_on_its_coast():
    drawn = picture(units=(Unit("FRANCE", FLEET, "SPA", "NC"),))
    x, y = drawn.geometry.spaces["SPA"].coasts["NC"].unit
    assert layer(drawn, "units")[0][0].get("transform") == f"translate({x:g} {y:g})"


def test_a_tall_stack_shows_each_kind_and_its_number():
    units = (*[Unit("FRANCE", ARMY, "BRE")] * 4, Unit("FRANCE", FLEET, "BRE"), Unit("FRANCE", WING, "BRE"))
    drawn = layer(picture(units=units), "units")
    assert len({path.get("d") for path in drawn.iter("{*}path")}) == 3
    assert words(drawn)[-1] == "\u00d76"


def test_levels_and_dislodged_units_are_shown():
    ousted = Dislodged(Unit("ITALY", ARMY, "MAR"), ("PIE",))
    drawn = picture(units=(Unit("FRANCE", ARMY, "MAR", level=3),), dislodged=(ousted,))
    assert words(layer(drawn, "units")) == ["F", "3", "I"]


def test_other_layers_go_under_and_over_the_units():
    drawn = etree.fromstring(picture().as_svg(['<g id="under"/>'], ['<g id="over"/>']))
    order = ["terrain", "marks", "centers", "under", "units", "over", "labels", "legend"]
    assert [child.get("id") for child in drawn] == order


def test_a_title_stays_text():
    board = replace_board(load_board("standard"), title='<b a="1">&\x01')
    assert words(layer(picture(board), "legend"))[0] == '<b a="1">&, S1901M'


def add_an_isle(folder):
    """So that the map no longer has Standard's geography."""
    with (folder / "map.toml").open("a") as file:
        file.write('\n[provinces.HUL]\nname = "Hull"\nterrain = "land"\n')


def test_geometry_that_lacks_a_province_gives_way_to_a_schematic(tmp_path, folder):
    assert not geometry_for(load_board("mine", tmp_path), tmp_path).spaces["PAR"].box
    add_an_isle(folder)
    assert geometry_for(load_board("mine", tmp_path), tmp_path).spaces["HUL"].box


def test_map_draw_writes_a_png(tmp_path):
    assert judge("map", "draw", "standard", tmp_path / "out.PNG") == (0, "", "")
    assert Image.open(tmp_path / "out.PNG").format == "PNG"


def test_a_schematic_is_the_same_in_every_process(tmp_path, folder):
    add_an_isle(folder)
    assert judge_in_process(tmp_path, "map", "draw", "mine", tmp_path / "out.svg") == (0, "", "")
    assert (tmp_path / "out.svg").read_text() == picture(load_board("mine", tmp_path)).as_svg()


@pytest.mark.parametrize(("out", "advice"), [("out.gif", "must end in .svg or .png"), ("out.svg", "Build it again")])
def test_map_draw_refuses_another_format_and_damaged_geometry(tmp_path, folder, out, advice):
    (folder / "geometry.json").write_text("{")
    status, _, errors = judge_in_process(tmp_path, "map", "draw", "mine", tmp_path / out)
    assert (status, advice in errors, (tmp_path / out).exists()) == (1, True, False)


@pytest.mark.parametrize("name", map_files())
def test_our_maps_take_their_colours_from_the_palette(name):
    assert set(picture(load_board(name)).colours.values()) <= set(PALETTE)


def test_a_long_heading_stays_inside_a_narrow_picture():
    drawn = picture(load_board("pure"))
    heading = "a-game-with-a-long-name: Results, Adjustments for Winter of 1901"
    image = Image.open(BytesIO(as_png(drawn.as_svg(heading=heading)))).convert("L")
    top = drawn.geometry.height
    assert image.crop((image.width - 10, top, image.width, top + 34)).getextrema() == (255, 255)
