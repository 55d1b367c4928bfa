"""A position on its map. The layers are separate, so that others can go between them."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import product

from judge.board.board import Board, Terrain
from judge.board.kit import NEUTRAL
from judge.board.position import Position
from judge.board.units import Unit, province_of
from judge.drawing import chart, ground, pieces, svg
from judge.drawing.geometry import Geometry, Mark, MarkKind, Point
from judge.drawing.kit_marks import kit_marks
from judge.drawing.legend import Entry, legend
from judge.drawing.palette import power_colours, tint

# A taller stack shows this many of its units, and its number.
MOST_FANNED = 3
FAN_STEP = (8, 5)
DISLODGED_STEP = (21, 19)
FOOTER_WIDTH = 1150
CLOSE_UP_MARGIN = 130
NEUTRAL_GREY = "#e4e2dc"
_WAYS = (
    (MarkKind.BRIDGE, "Land bridge"),
    (MarkKind.CANAL, "Canal"),
    (MarkKind.ROAD, "Army route"),
    (MarkKind.LINK, "Sea route"),
    (MarkKind.WALL, "No crossing"),
)


class Picture:
    def __init__(
        self, board: Board, geometry: Geometry, position: Position, arrivals: Mapping[str, Point] | None = None
    ) -> None:
        """`arrivals` has the point from which a unit has just come into a province."""
        self.arrivals = arrivals or {}
        self.board, self.geometry, self.position = board, geometry, position
        self.colours = power_colours(board.powers, geometry.colours)
        if board.kit.neutral_units:
            self.colours = self.colours | {NEUTRAL: NEUTRAL_GREY}
        self.kit_marks = kit_marks(board, geometry)
        # A word for the legend, beside each power's name.
        self.standings: Mapping[str, str] = {}
        # The centres that the legend leaves out of their owners' numbers.
        self.uncounted: Collection[str] = ()
        # The provinces under fog, and the powers whose centres can be counted all the same.
        self.unseen: Collection[str] = ()
        self.countable: Collection[str] = board.powers
        # The provinces of a close-up.
        self.focus: Collection[str] = ()

    def as_svg(
        self,
        under_units: Iterable[str] = (),
        over_units: Iterable[str] = (),
        heading: str = "",
        key: Iterable[Entry] = (),
        centers: Mapping[int, Mapping[str, int]] | None = None,
    ) -> str:
        legend, height = self._footer(heading or f"{self.board.title}, {self.position.name}", key, centers or {})
        layers = [*self.background(), *under_units, self.units(), *over_units, ground.labels(self.geometry)]
        if self.focus:
            (x, y), scale = self.close_up()
            layers = [svg.element("g", *layers, transform=f"scale({scale:g}) translate({-x:g} {-y:g})")]
        return svg.document(self.geometry.width, self.geometry.height + height, [*layers, legend])

    def close_up(self) -> tuple[Point, float]:
        """The corner of the part of the map that holds the focus, and how many times larger that is shown."""
        size = self.geometry.width, self.geometry.height
        across, down = zip(*map(self.geometry.unit_at, self.focus), strict=True)
        spans = [(min(axis) - CLOSE_UP_MARGIN, max(axis) + CLOSE_UP_MARGIN) for axis in (across, down)]
        scale = max(1, min(whole / (end - start) for whole, (start, end) in zip(size, spans, strict=True)))
        x, y = (
            min(max((start + end - whole / scale) / 2, 0), whole - whole / scale)
            for whole, (start, end) in zip(size, spans, strict=True)
        )
        return (x, y), scale

    def background(self) -> list[str]:
        """What no order changes."""
        geometry = self.geometry
        fog = [ground.fog(geometry, self.unseen)] if self.unseen else []
        return [
            ground.terrain(geometry, self._fills()),
            ground.marks(geometry, self.board.one_way),
            *(mark for mark, _ in self.kit_marks),
            *fog,
            self.centers(),
        ]

    def centers(self) -> str:
        drawn = []
        for code in self.board.centers:
            if at := self.geometry.spaces[code].center:
                owner = self.position.owners.get(code)
                blank = (ground.FOG, "?") if code in self.unseen else ()
                drawn.append(pieces.center(at, *(self.livery(owner) if owner else blank)))
        return svg.element("g", *drawn, id="centers")

    def units(self) -> str:
        stacks = defaultdict(list)
        for unit in sorted(self.position.units, key=Unit.precedence):
            stacks[unit.place].append(unit)
        drawn = [self._stack(units, self.geometry.unit_at(place)) for place, units in stacks.items()]
        dislodged = defaultdict(list)
        for waiting in self.position.dislodged:
            dislodged[waiting.unit.place].append(waiting.unit)
        for place, units in dislodged.items():
            at = self.dislodged_at(place)
            drawn.append(pieces.alarm(at) + self._stack(units, at))
        return svg.element("g", *drawn, id="units")

    def dislodged_at(self, place: str) -> Point:
        x, y = self.geometry.unit_at(place)
        across, down = self._away_from_label(place, DISLODGED_STEP)
        if origin := self.arrivals.get(province_of(place)):
            # It must hide neither its attacker's arrow nor the label.
            share = 28 / (math.dist((x, y), origin) or 1)
            arrow = x + (origin[0] - x) * share, y + (origin[1] - y) * share
            hidden = arrow, self.geometry.spaces[province_of(place)].label
            corners = product((across, -across), (down, -down))
            across, down = max(corners, key=lambda to: min(math.dist((x + to[0], y + to[1]), at) for at in hidden))
        return min(max(x + across, 16), self.geometry.width - 16), min(max(y + down, 16), self.geometry.height - 16)

    @property
    def kit_key(self) -> list[Entry]:
        neutral = (
            [(pieces.unit("A", (0, 0), *self.livery(NEUTRAL)), "Neutral unit")] if self.board.kit.neutral_units else []
        )
        return [*dict.fromkeys(entry for _, entry in self.kit_marks), *neutral]

    def livery(self, power: str) -> tuple[str, str]:
        return self.colours[power], self.board.powers[power].letter

    def _footer(self, heading: str, key: Iterable[Entry], centers: Mapping[int, Mapping[str, int]]) -> tuple[str, int]:
        """What goes below the map, and its height. It grows with the map, which is shrunk to fit a screen."""
        scale = max(1, self.geometry.width / FOOTER_WIDTH)
        width = self.geometry.width / scale
        powers = [
            (svg.element("g", pieces.center((0, 0), *self.livery(power)), transform="scale(1.7)"), self._tally(power))
            for power in self.board.powers
        ]
        kinds = sorted({(unit.kind.plain.letter, unit.kind.plain.name) for unit in self.position.units})
        symbols = [(pieces.unit(letter, (0, 0), "#dddddd", ""), name) for letter, name in kinds]
        symbols.append((pieces.center((0, 0)), "Neutral centre"))
        symbols += [(ground.FOG_SAMPLE, "Out of sight")] * bool(self.unseen)
        ways = {mark.kind for mark in self.geometry.marks}
        symbols += [(ground.way(Mark(kind, (), ((-14, 0), (14, 0)))), name) for kind, name in _WAYS if kind in ways]
        drawn, height = legend(heading, [powers, [*symbols, *self.kit_key, *key]], width)
        if len(centers) > 1 and self.countable:
            lines = chart.chart(centers, {power: self.livery(power) for power in self.countable}, width)
            drawn += svg.element("g", lines, fill=ground.INK, transform=f"translate(0 {height})")
            height += chart.HEIGHT
        paper = svg.element("rect", width=width, height=height + 1, fill="#fff", shape_rendering="crispEdges")
        place = f"translate(0 {self.geometry.height}) scale({scale:g})"
        return svg.element("g", paper, drawn, id="legend", transform=place), round(height * scale)

    def _tally(self, power: str) -> str:
        centers = sum(center not in self.uncounted for center in self.position.centers_of(power))
        count = centers if power in self.countable else ""
        return f"{self.board.powers[power].name} {count} {self.standings.get(power, '')}".rstrip()

    def _fills(self) -> dict[str, str]:
        """A centre has its owner's tint, and an off-board space that of the power that builds there."""
        bases = {
            code: key
            for key, power in self.board.powers.items()
            for code in power.special_builds
            if self.board.provinces[code].terrain is Terrain.OFFBOARD
        }
        return {code: tint(self.colours[key]) for code, key in {**bases, **self.position.owners}.items()}

    def _stack(self, units: list[Unit], at: Point) -> str:
        # One of each sort comes first, so that a tall stack hides none of its kinds.
        sorts = list(dict.fromkeys(units))
        shown = (sorts + [unit for index, unit in enumerate(units) if unit in units[:index]])[:MOST_FANNED]
        (x, y), (across, down) = at, self._away_from_label(units[0].place, FAN_STEP)
        drawn = [
            pieces.unit(unit.kind.plain.letter, (x + depth * across, y + depth * down), *self.livery(unit.power))
            for depth, unit in enumerate(shown)
        ][::-1]
        corner = (x - 1.4 * across, y + 2 * down)
        if any(unit.level is not None for unit in shown):
            levels = [str(unit.level or 0) for unit in shown] + ["\u2026"] * (len(units) > len(shown))
            drawn.append(pieces.badge("+".join(levels), corner))
        elif len(units) > 1:
            drawn.append(pieces.badge(f"\u00d7{len(units)}", corner))
        drawn += [pieces.badge(u.kind.name, (x, y - 2.3 * abs(down) - 8)) for u in sorts if u.kind.ordinary]
        return svg.element("g", *drawn, data_place=units[0].province)

    def _away_from_label(self, place: str, step: Point) -> Point:
        (x, y), label = self.geometry.unit_at(place), self.geometry.spaces[province_of(place)].label
        return -step[0] if label[0] > x else step[0], -step[1] if label[1] >= y else step[1]
