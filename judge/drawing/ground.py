"""The layers that a map has whatever is played on it: land and sea, marks, and labels."""

import math
from collections.abc import Collection, Mapping

from judge.board.units import province_of
from judge.drawing import svg
from judge.drawing.geometry import LABEL_SIZE, NOTE_SIZE, Geometry, Mark, MarkKind, Point, line_of, text_extent

INK = "#22252a"
LAND = "#f3ecd8"
SEA = "#d3e7f3"
SEA_INK = "#2b5d86"
IMPASSABLE = "#dedbd2"
HATCHING = "#a5a197"
BORDER = "#5d574b"
SHOAL = "#6f9cbd"
BRIDGE = "#8a3b12"
ROAD = "#cfb388"
FOG = "#c5c9d1"
FOG_SAMPLE = svg.element("rect", x=-14, y=-10, width=28, height=20, fill="url(#mist)")


def terrain(geometry: Geometry, fills: Mapping[str, str]) -> str:
    """`fills` colours some provinces, such as those with an owner."""
    seas: list[str] = []
    lands: list[str] = []
    boxes: list[str] = []
    plates: list[str] = []
    for code, space in geometry.spaces.items():
        edge, width = (INK, 2) if space.box else (SHOAL if space.sea else BORDER, 1.1)
        fill = fills.get(code, SEA if space.sea else LAND)
        shape = svg.area(space.rings, fill=fill, stroke=edge, stroke_width=width, data_place=code)
        if not space.sea and not space.box:
            plates.append(_plate(code, space.label, fills.get(code, LAND)))
        (boxes if space.box else seas if space.sea else lands).append(shape)
    hatching = svg.element("rect", width=6, height=6, fill=IMPASSABLE)
    hatching += svg.stroke(["-1,1 1,-1", "0,6 6,0", "5,7 7,5"], HATCHING, 1)
    lakes = svg.area(geometry.lakes, fill="#c2d3de", stroke=SHOAL, stroke_width=1.1)
    impassable = svg.area(geometry.impassable, fill="url(#impassable)", stroke="#8d8a83", stroke_width=0.7)
    paper = svg.element("rect", width=geometry.width, height=geometry.height, fill="#fff")
    return svg.element(
        "g",
        svg.element("pattern", hatching, id="impassable", width=6, height=6, patternUnits="userSpaceOnUse"),
        svg.element("g", paper, *seas, lakes, impassable, *lands, *boxes),
        svg.element("g", *plates, fill_opacity=0.8),
        id="terrain",
    )


def fog(geometry: Geometry, unseen: Collection[str]) -> str:
    """Land that is in sight is masked out, since a sea's shape runs on under its islands."""
    spaces = sorted(geometry.spaces.items(), key=lambda pair: (bool(pair[1].box), not pair[1].sea))
    cover = {"width": geometry.width, "height": geometry.height}
    shapes = [svg.area(space.rings, fill="#fff" if code in unseen else "#000") for code, space in spaces]
    mask = svg.element("mask", svg.element("rect", fill="#fff", **cover), *shapes, id="sight")
    # Dotted, since any plain colour would be some power's.
    haze = svg.element("rect", width=8, height=8, fill=FOG, fill_opacity=0.55)
    dots = [svg.element("circle", cx=at, cy=at, r=1.2, fill="#7b8290") for at in (2, 6)]
    mist = svg.element("pattern", haze, *dots, id="mist", width=8, height=8, patternUnits="userSpaceOnUse")
    return mask + mist + svg.element("rect", fill="url(#mist)", mask="url(#sight)", id="fog", **cover)


def _plate(code: str, at: Point, colour: str) -> str:
    """Fades any coast or border that runs through a label."""
    across, down = text_extent(code, LABEL_SIZE)
    return svg.element("rect", x=at[0] - across, y=at[1] - down, width=2 * across, height=2 * down, rx=3, fill=colour)


def marks(geometry: Geometry, one_way: Collection[tuple[str, str]] = ()) -> str:
    shores = [shore for space in geometry.spaces.values() for coast in space.coasts.values() for shore in coast.shores]
    drawn = [way(mark, one_way) for mark in geometry.marks]
    return svg.element("g", svg.stroke(shores, SEA_INK, 1.8), *drawn, id="marks")


def labels(geometry: Geometry) -> str:
    """They are drawn last and edged in white, so that no mark can hide one."""
    written = []
    for code, space in geometry.spaces.items():
        written.append(svg.text(code, space.label, LABEL_SIZE, fill=SEA_INK if space.sea else INK))
        written += [svg.text(name.lower(), at.label, NOTE_SIZE, fill=SEA_INK) for name, at in space.coasts.items()]
    return svg.element("g", *written, id="labels", stroke="#fff", stroke_width=2.6, paint_order="stroke")


def arrowhead(start: Point, tip: Point, size: float, colour: str) -> str:
    angle = math.atan2(start[1] - tip[1], start[0] - tip[0])
    barbs = [(tip[0] + size * math.cos(angle + turn), tip[1] + size * math.sin(angle + turn)) for turn in (-0.45, 0.45)]
    return svg.area([line_of([tip, *barbs])], fill=colour)


def way(mark: Mark, one_way: Collection[tuple[str, str]] = ()) -> str:
    line = [line_of(mark.path)]
    if mark.kind is MarkKind.SIGN:
        return svg.text(mark.text, mark.path[0], NOTE_SIZE, fill=SEA_INK)
    if mark.kind is MarkKind.WALL:
        return (
            svg.stroke(line, "#8d8a83", 5.5)
            + svg.stroke(line, IMPASSABLE, 4)
            + svg.stroke(line, INK, 4, stroke_dasharray="1.2 2.4")
        )
    if mark.kind is MarkKind.CANAL:
        return svg.stroke(line, SEA_INK, 4.5) + svg.stroke(line, SEA, 2.2)
    if mark.kind is MarkKind.BRIDGE:
        return svg.stroke(line, BRIDGE, 5, stroke_linecap="round") + svg.stroke(line, LAND, 2, stroke_dasharray="2 2")
    if mark.kind is MarkKind.ROAD:
        drawn = svg.stroke(line, ROAD, 3)
    else:
        drawn = svg.stroke(line, SEA_INK, 1.6, stroke_dasharray="6 4")
    ends = tuple(map(province_of, mark.places))
    if ends in one_way:
        return drawn + arrowhead(mark.path[-2], mark.path[-1], 11, SEA_INK)
    if ends[::-1] in one_way:
        return drawn + arrowhead(mark.path[1], mark.path[0], 11, SEA_INK)
    return drawn
