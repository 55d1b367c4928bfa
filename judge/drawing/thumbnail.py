"""A map's opening, small and coarse enough that a page can hold twenty."""

from itertools import groupby, pairwise

from judge.board.board import Board
from judge.drawing import ground, pieces, signs, svg
from judge.drawing.geometry import Geometry, Line, points_of
from judge.drawing.palette import power_colours

WIDTH, HEIGHT = 96, 80
# Several corners of an outline fall on each pixel, so one in so many is enough.
_STRIDE = 4
_COIN = svg.element("circle", r=9, fill=signs.GOLD, stroke=ground.INK)
_EMBLEMS = {
    "stack": [pieces.unit("A", (step * 7, step * -4), "#ffffff", "") for step in (1, 0, -1)],
    "wing": [pieces.unit("W", (0, 0), "#ffffff", "")],
    "pope": [signs.pope((0, 0))],
    "coins": [svg.element("g", _COIN, transform=f"translate({x} {y})") for x, y in ((-7, 4), (7, 4), (0, -5))],
    "fog": [
        svg.element(
            "path", d="M-80-70H40V40H-80ZM-52-9a17 17 0 1 0 34 0a17 17 0 1 0-34 0Z", fill="#7b8290", fill_opacity=0.75
        )
    ],
}


def thumbnail(board: Board, geometry: Geometry, emblem: str = "") -> str:
    scale = max(WIDTH / geometry.width, HEIGHT / geometry.height)
    colours = power_colours(board.powers, geometry.colours)
    rings: dict[str, list[Line]] = {ground.LAND: [*geometry.impassable]}
    for code, space in geometry.spaces.items():
        if not space.sea and (not space.box or space.center):
            rings.setdefault(colours.get(board.first_owners.get(code, ""), ground.LAND), []).extend(space.rings)
    paths = {fill: "".join(_coarse(ring, scale) for ring in some) for fill, some in rings.items()}
    land = [svg.element("path", d=d, fill=fill, stroke=fill, stroke_width=0.7) for fill, d in paths.items()]
    middle = f"translate({(WIDTH - geometry.width * scale) / 2:.0f} {(HEIGHT - geometry.height * scale) / 2:.0f})"
    sign = svg.element("g", *_EMBLEMS.get(emblem, ()), transform=f"translate({WIDTH - 24} {HEIGHT - 22}) scale(1.2)")
    sea = svg.element("rect", width=WIDTH, height=HEIGHT, fill=ground.SHOAL)
    layers = sea, svg.element("g", *land, transform=middle), sign
    return svg.element("svg", *layers, viewBox=f"0 0 {WIDTH} {HEIGHT}", class_="thumbnail", aria_hidden="true")


def _coarse(ring: Line, scale: float) -> str:
    """Each point is moved to a whole pixel, and given as a step from the last."""
    corners = ring.split()
    some = points_of(" ".join(corners[:: min(len(corners) // 12 + 1, _STRIDE)]))
    points = [point for point, _ in groupby((round(x * scale), round(y * scale)) for x, y in some)]
    if len(set(points)) < 3:
        return ""
    steps = (f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{' '.join(steps)}z".replace(" -", "-")
