"""A position on its map. The layers are separate, so that others can go between them."""

from collections import defaultdict
from collections.abc import Iterable

from judge.board.board import Board, Terrain
from judge.board.position import Position
from judge.board.units import Unit, province_of
from judge.reports.pictures import ground, pieces, svg
from judge.reports.pictures.geometry import Geometry, Mark, MarkKind, Point, text_extent
from judge.reports.pictures.palette import power_colours, tint

# A taller stack shows this many of its units, and its number.
MOST_FANNED = 3
FAN_STEP = (8, 5)
DISLODGED_STEP = (19, 17)
LEGEND_ROW = 36
LEGEND_SIZE = 16
_WAYS = (
    (MarkKind.BRIDGE, "Land bridge"),
    (MarkKind.CANAL, "Canal"),
    (MarkKind.ROAD, "Army route"),
    (MarkKind.LINK, "Sea route"),
)


class Picture:
    def __init__(self, board: Board, geometry: Geometry, position: Position) -> None:
        self.board, self.geometry, self.position = board, geometry, position
        self.colours = power_colours(board.powers, geometry.colours)

    def as_svg(self, under_units: Iterable[str] = (), over_units: Iterable[str] = ()) -> str:
        legend, height = self.legend()
        layers = [
            ground.terrain(self.geometry, self._fills()),
            ground.marks(self.geometry, self.board.one_way),
            self.centers(),
            *under_units,
            ground.labels(self.geometry),
            self.units(),
            *over_units,
            legend,
        ]
        return svg.document(self.geometry.width, self.geometry.height + height, layers)

    def centers(self) -> str:
        drawn = []
        for code in self.board.centers:
            if at := self.geometry.spaces[code].center:
                owner = self.position.owners.get(code)
                drawn.append(pieces.center(at, *self._livery(owner)) if owner else pieces.center(at))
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
        return min(max(x + across, 16), self.geometry.width - 16), min(max(y + down, 16), self.geometry.height - 16)

    def legend(self) -> tuple[str, int]:
        """A strip for below the map, and its height."""
        entries = [
            (pieces.center((0, 0), *self._livery(key)), f"{power.name} {len(self.position.centers_of(key))}")
            for key, power in self.board.powers.items()
        ]
        entries = [(svg.element("g", symbol, transform="scale(1.7)"), words) for symbol, words in entries]
        kinds = sorted({(unit.kind.plain.letter, unit.kind.plain.name) for unit in self.position.units})
        entries += [(pieces.unit(letter, (0, 0), "#dddddd", ""), name) for letter, name in kinds]
        entries.append((pieces.center((0, 0)), "Neutral centre"))
        ways = {mark.kind for mark in self.geometry.marks}
        entries += [(ground.way(Mark(kind, (), ((-14, 0), (14, 0)))), name) for kind, name in _WAYS if kind in ways]
        heading = f"{self.board.title}, {self.position.name}"
        drawn, x, row = [svg.text(heading, (12, LEGEND_ROW / 2), 19, text_anchor="start")], 0.0, 1
        for symbol, words in entries:
            width = 48 + 1.7 * text_extent(words, LEGEND_SIZE)[0]
            if x and x + width > self.geometry.width:
                x, row = 0, row + 1
            caption = svg.text(words, (19, 0), LEGEND_SIZE, text_anchor="start")
            drawn.append(
                svg.element("g", symbol, caption, transform=f"translate({x + 24:.0f} {LEGEND_ROW * row + 14})")
            )
            x += width
        height = LEGEND_ROW * (row + 1)
        paper = svg.element("rect", width=self.geometry.width, height=height, fill="#fff")
        place = f"translate(0 {self.geometry.height})"
        return svg.element("g", paper, *drawn, id="legend", fill=ground.INK, transform=place), height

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
            pieces.unit(unit.kind.plain.letter, (x + depth * across, y + depth * down), *self._livery(unit.power))
            for depth, unit in enumerate(shown)
        ][::-1]
        corner = (x - 1.4 * across, y + 2 * down)
        if any(unit.level is not None for unit in shown):
            levels = [str(unit.level or 0) for unit in shown] + ["\u2026"] * (len(units) > len(shown))
            drawn.append(pieces.badge("+".join(levels), corner))
        elif len(units) > 1:
            drawn.append(pieces.badge(f"\u00d7{len(units)}", corner))
        return "".join(drawn)

    def _away_from_label(self, place: str, step: Point) -> Point:
        (x, y), label = self.geometry.unit_at(place), self.geometry.spaces[province_of(place)].label
        return -step[0] if label[0] > x else step[0], -step[1] if label[1] >= y else step[1]

    def _livery(self, power: str) -> tuple[str, str]:
        return self.colours[power], self.board.powers[power].letter
