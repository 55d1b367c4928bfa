"""Where the lines of a scene's orders run, so that they hide as little as they can."""

import math
from functools import cached_property
from itertools import pairwise

from judge.board.board import Board, Terrain
from judge.board.position import Position
from judge.board.units import province_of
from judge.drawing import signs
from judge.drawing.geometry import LABEL_SIZE, UNIT_RADIUS, Geometry, MarkKind, Point, text_extent
from judge.drawing.picture import Picture
from judge.views.scene import Deed, Scene, Stroke

_CLEAR = UNIT_RADIUS + 2
_LEAST_ARROW, _STUB = 24, 90
# An arrow of which a unit would leave less than the first to be seen is bent into two legs as long as the second.
_LEAST_SHOWN, _LEG = 22, 44
# On a map with signs, a convoy with no known route is taken to pass one if it spans this share of the width.
_FAR_SHARE = 0.4
# A stub is turned, in steps of ten degrees, until its outer half has this much room.
_ROOM = 24
_TURNS = sorted((math.radians(degrees) for degrees in range(-170, 190, 10)), key=abs)


class Routing:
    def __init__(self, scene: Scene, board: Board, geometry: Geometry, position: Position) -> None:
        self.geometry, self.position, self.pending = geometry, position, scene.pending
        self.strokes = scene.strokes
        # The tail of each stub so far, by the two ends of the leg that it stands for.
        self._tails: dict[tuple[Point, Point], Point] = {}
        self.moves = {(province_of(s.place), province_of(s.to)): s for s in scene.strokes if s.deed is Deed.MOVE}
        arrivals = {
            target: geometry.unit_at((move.place, *move.route)[-1])
            for (_, target), move in self.moves.items()
            if not move.failed
        }
        self.picture = Picture(board, geometry, self.position, arrivals)
        self.signed = {
            (mark.places[0], far) for mark in geometry.marks if mark.kind is MarkKind.SIGN for far in mark.places[1:]
        }
        self._lay_supported_stubs()

    def _lay_supported_stubs(self) -> None:
        """They give way to the other stubs, which then choose again, to keep clear of those supports."""
        helped = {one: move for one in self.strokes if (move := self.supported(one)) and self.is_from_afar(move)}
        for move in self.moves.values() if helped else ():
            if move not in helped.values():
                self.path(move)
        others = list(self._tails)
        for support, move in helped.items():
            end = self.meeting(move)
            self._obstacles.extend(pairwise(signs.bowed(self.tail(support, end), end)))
        for leg in others:
            del self._tails[leg]

    def supported(self, stroke: Stroke) -> Stroke | None:
        """The move that a support is for, if that is in the scene."""
        is_support = stroke.deed is Deed.SUPPORT
        return self.moves.get((province_of(stroke.helped), province_of(stroke.to))) if is_support else None

    def meeting(self, move: Stroke) -> Point:
        """Where a move's supports end."""
        *_, last, tip = self.path(move)
        return signs.toward(tip, last, min(36, math.dist(last, tip) / 2))

    def start(self, stroke: Stroke) -> Point:
        displaced = stroke.gone and province_of(stroke.place) in self.position.spaces
        return (self.picture.dislodged_at if stroke.ousted or displaced else self.geometry.unit_at)(stroke.place)

    def tail(self, stroke: Stroke, ahead: Point) -> Point:
        leap = self._last_leap(stroke)
        if leap is None:
            return self.start(stroke)
        behind = self.geometry.unit_at(stroke.route[leap - 1]) if leap else self.start(stroke)
        if (behind, ahead) not in self._tails:
            self._tails[behind, ahead] = self._free_tail(behind, ahead)
        return self._tails[behind, ahead]

    def _free_tail(self, behind: Point, ahead: Point) -> Point:
        """Far places often lie the same way, so a stub points as nearly to its source as the room allows."""
        stubs = ((tail, head) for (_, head), tail in self._tails.items())
        near = [leg for leg in (*self._obstacles, *stubs) if _distance(ahead, *leg) < _STUB + _ROOM]

        def room(tail: Point) -> tuple[bool, float]:
            (x, y), outer = tail, (signs.between(ahead, tail, share) for share in (0.5, 0.75, 1))
            is_on_map = min(x, y, self.geometry.width - x, self.geometry.height - y) > _CLEAR
            return is_on_map, min([_ROOM, *(_distance(at, *leg) for at in outer for leg in near)])

        bearing = math.atan2(behind[1] - ahead[1], behind[0] - ahead[0])
        ways = (bearing + turn for turn in _TURNS)
        return max(((ahead[0] + _STUB * math.cos(way), ahead[1] + _STUB * math.sin(way)) for way in ways), key=room)

    @cached_property
    def _obstacles(self) -> list[tuple[Point, Point]]:
        """Roughly where the whole lines run, and the units and labels as lines of no length."""
        legs = [(at, at) for at in self._things]
        for stroke in self.strokes:
            if stroke.deed in (Deed.MOVE, Deed.RETREAT, Deed.SUPPORT):
                leap, stops = self._last_leap(stroke), (stroke.place, *stroke.route, stroke.to or stroke.helped)
                legs += pairwise(map(self.geometry.unit_at, stops if leap is None else stops[leap + 1 :]))
        return legs

    @cached_property
    def _things(self) -> list[Point]:
        units = (self.geometry.unit_at(unit.place) for unit in self.position.units)
        return [*units, *(space.label for space in self.geometry.spaces.values())]

    def is_from_afar(self, stroke: Stroke) -> bool:
        """From off the board, or by a sign, a whole line would cross the map. A stub names its source instead."""
        return self._last_leap(stroke) is not None

    def _last_leap(self, stroke: Stroke) -> int | None:
        """The number, from 0, of the last leg that is too long to draw. The line begins at that leg's end."""
        stops = map(province_of, (stroke.place, *stroke.route, stroke.to or stroke.helped))
        return max((leg for leg, ends in enumerate(pairwise(stops)) if self._is_leap(*ends)), default=None)

    def _is_leap(self, start: str, end: str) -> bool:
        board, length = self.picture.board, math.dist(self.geometry.unit_at(start), self.geometry.unit_at(end))
        if board.provinces[start].terrain is Terrain.OFFBOARD or (start, end) in self.signed:
            return length > 3 * _STUB
        return bool(self.signed) and end not in board.neighbours[start] and length > _FAR_SHARE * self.geometry.width

    def path(self, stroke: Stroke) -> list[Point]:
        """A failed move stops short, and keeps to its right so that one coming the other way shows too."""
        there = self.position.spaces.get(province_of(stroke.to))
        goal = stroke.to if not stroke.failed else there[0].place if there else province_of(stroke.to)
        seas = [(x, y + 16) for x, y in map(self.geometry.unit_at, stroke.route[self._last_leap(stroke) :])]
        ahead = [*seas, self.geometry.unit_at(goal)]
        *path, end = self.tail(stroke, ahead[0]), *ahead
        length = math.dist(path[-1], end)
        gap = int(max(_CLEAR + 3, min(length * 0.15, 30))) if stroke.failed else _CLEAR
        # It stops short of the label too, if it is long enough, or the label would hide its head.
        tips = [signs.toward(end, path[-1], pixels) for pixels in (gap, *range(gap, int(length) - _LEAST_ARROW, 3))]
        tip = next((tip for tip in tips if not self._on_label(stroke.to, tip, path[-1])), tips[0])
        opposed = (province_of(stroke.to), province_of(stroke.place)) in self.moves
        if not seas and self._is_covered(stroke) and math.dist(path[0], tip) - _CLEAR < _LEAST_SHOWN:
            elbow = self._elbow(path[0], end, opposed)
            return [path[0], *signs.rounded(path[0], elbow, end), signs.toward(end, elbow, _CLEAR + 1)]
        if opposed and not seas:
            (x, y), (far_x, far_y) = path[0], signs.toward(path[0], end, 7)
            return [(a + y - far_y, b + far_x - x) for a, b in (path[0], tip)]
        return [*path, tip]

    def _is_covered(self, stroke: Stroke) -> bool:
        """Whether a unit is drawn on the arrow's tail."""
        return (
            self.pending or stroke.failed or (province_of(stroke.place) in self.position.spaces and not stroke.ousted)
        )

    def _elbow(self, start: Point, end: Point, opposed: bool) -> Point:
        """On the side with more room, or on the right if a move comes the other way."""
        (x, y), half = signs.between(start, end, 0.5), math.dist(start, end) / 2
        ahead = signs.toward((x, y), end, math.sqrt(max(_LEG**2 - half**2, _CLEAR**2)))
        right, left = ((x + side * (y - ahead[1]), y + side * (ahead[0] - x)) for side in (1, -1))
        return right if opposed else max(right, left, key=lambda at: min(math.dist(at, one) for one in self._things))

    def _on_label(self, place: str, tip: Point, tail: Point) -> bool:
        code = province_of(place)
        (x, y), (across, down) = self.geometry.spaces[code].label, text_extent(code, LABEL_SIZE)
        head = (signs.toward(tip, tail, pixels) for pixels in (2, 12))
        return any(abs(at[0] - x) < across + 1 and abs(at[1] - y) < down + 1 for at in head)


def _distance(at: Point, start: Point, end: Point) -> float:
    """To the nearest point of a line."""
    length = math.dist(start, end)
    along = ((at[0] - start[0]) * (end[0] - start[0]) + (at[1] - start[1]) * (end[1] - start[1])) / (length or 1)
    return math.dist(at, signs.toward(start, end, min(max(along, 0), length)))
