"""The land as it is drawn: real coasts, made simpler and then touched up by `+land`, `+sea` and `+grow`."""

import math

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from judge.cartography.projection import Projection
from judge.cartography.source import Source

# In square pixels. A smaller isle stays only if it holds a point.
LEAST_ISLE = 45
LEAST_LAKE = 150
# Inlets under twice this wide are filled.
INLET = 1.2


def polygons(shape: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and part.area]


def draw_land(earth: list[Polygon], source: Source, projection: Projection) -> BaseGeometry:
    frame = shapely.box(0, 0, projection.width, projection.height)
    margin = frame.buffer(30, join_style="mitre")
    projected = [shapely.transform(mass.segmentize(1), projection.pixels) for mass in earth]
    masses = [part for mass in projected if mass.intersects(margin) for part in polygons(mass.buffer(0) & margin)]
    masses = [mass.simplify(0.3).buffer(INLET, 2).buffer(-INLET, 2) for mass in masses]
    land: BaseGeometry = shapely.union_all(masses)
    for entry in source.all("+land", "+sea", "+grow"):
        radius, points = entry.numbers[0], projection.points(entry.spots)
        if entry.keyword == "+grow":
            isles = [min(polygons(land), key=Point(point).distance) for point in points]
            land |= shapely.union_all(isles).buffer(radius, 3)
            continue
        stroke = LineString(points).buffer(radius, 4) if len(points) > 1 else _blob(*points[0], radius)
        land = land | stroke if entry.keyword == "+land" else land - stroke
    seeds = shapely.MultiPoint([point for spots in source.seeds.values() for point in projection.points(spots)])
    kept = [
        Polygon(mass.exterior, [lake for lake in mass.interiors if Polygon(lake).area > LEAST_LAKE])
        for mass in polygons(land)
        if mass.area > LEAST_ISLE or mass.intersects(seeds)
    ]
    return shapely.union_all(kept).simplify(0.45) & frame


def _blob(x: float, y: float, radius: float) -> Polygon:
    """A disc with an uneven edge, to pass for an isle."""
    angles = [step * math.tau / 28 for step in range(28)]
    reaches = [radius * (1.1 + 0.08 * math.sin(3 * angle + x) + 0.05 * math.sin(5 * angle + y)) for angle in angles]
    return Polygon([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in zip(angles, reaches, strict=True)])
