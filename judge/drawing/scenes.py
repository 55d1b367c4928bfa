"""Draws a scene: the position, with its orders, their outcomes and the variants' state."""

import math
from collections.abc import Iterator

from judge.board.board import Board
from judge.board.units import province_of
from judge.drawing import pieces, signs, svg
from judge.drawing.geometry import Geometry, Point
from judge.drawing.ground import INK
from judge.drawing.legend import Entry
from judge.drawing.pieces import ALARM
from judge.drawing.routing import Routing
from judge.drawing.signs import MARKERS
from judge.rules.variants import rulebook_for
from judge.views.scene import Deed, Scene, Stroke

_MIDDLE, _TAIL, _TIP = (0, 0), (-16, 0), (16, 0)
# Each mark's class in the SVG, with its symbol and words in the legend.
KEY = {
    "move": (signs.arrow([_TAIL, _TIP]), "Move"),
    "hold": (signs.ring(_MIDDLE, INK, radius=12), "Hold"),
    "support": (signs.support([_TAIL, (11, 0)]), "Support"),
    "convoy": (signs.convoy((0, -16)), "Convoy"),
    "retreat": (signs.arrow([_TAIL, _TIP], signs.FLIGHT, "4 3"), "Retreat"),
    "failed": (signs.line([_TAIL, _TIP], ALARM, 3) + signs.cross(_MIDDLE), "Failed"),
    "dislodged": (pieces.alarm(_MIDDLE), "Dislodged"),
    "build": (svg.element("g", signs.build(_MIDDLE), transform="scale(0.7)"), "Build"),
    "transform": (svg.element("g", signs.change(_MIDDLE), transform="scale(0.7)"), "Transform"),
    "gone": (pieces.unit("A", _MIDDLE, "#dddddd", "") + signs.cross(_MIDDLE, 11), "Removed"),
    "stack": (pieces.badge("\u00d72", _MIDDLE), "Stack"),
    "strength": (pieces.badge("3", _MIDDLE), "Happiness, as strength"),
    "parted": (signs.parted(_MIDDLE), "Parted sea"),
    **{name: (marker.sign(_MIDDLE), marker.words) for name, marker in MARKERS.items()},
}


def stage(scene: Scene, board: Board, geometry: Geometry) -> str:
    """As SVG."""
    return SceneDrawing(scene, board, geometry).as_svg()


class SceneDrawing:
    def __init__(self, scene: Scene, board: Board, geometry: Geometry) -> None:
        self.scene, self.geometry = scene, geometry
        self.rules = rulebook_for(board, scene.rules)
        self.position = scene.position.position(self.rules)
        self.routing = Routing(scene, board, geometry, self.position)
        self.picture = self.routing.picture
        self.picture.standings = {power: self.rules.standing(self.position.state, power) for power in board.powers}
        self.picture.uncounted = self.rules.uncounted(self.position.owners, self.position.state)
        self.picture.unseen = self.rules.unseen(self.position.state)
        self.picture.countable = [key for key in board.powers if self.rules.shows_all_of(self.position.state, key)]
        self.picture.focus = scene.focus
        self.used: set[str] = set()
        self.under, self.over = self._layers()

    @property
    def key(self) -> list[Entry]:
        return [entry for name, entry in KEY.items() if name in self.used]

    def as_svg(self) -> str:
        scene = self.scene
        return self.picture.as_svg(self.under, self.over, scene.heading, self.key, scene.centers)

    def _layers(self) -> tuple[list[str], list[str]]:
        """What goes under the units, and what over them."""
        scene, position = self.scene, self.position
        # Equal orders from a stack are drawn once, and what worked lies on top of what failed.
        strokes = sorted(
            dict.fromkeys(scene.strokes), key=lambda stroke: (not stroke.failed, stroke.deed is not Deed.MOVE)
        )
        under = [self._mark("parted", signs.parted(self.geometry.unit_at(sea))) for sea in scene.parted]
        over, crosses = list(self._state()), []
        for stroke in strokes:
            if stroke.deed is not Deed.REMOVE and not (stroke.deed is Deed.HOLD and stroke.gone):
                drawn, flaw = self._order(stroke)
                under.append(self._mark(stroke.deed.value, drawn))
                crosses += [self._mark("failed", signs.cross(flaw))] if stroke.failed and not stroke.gone else []
            if stroke.gone or stroke.deed is Deed.REMOVE or (scene.pending and stroke.deed is Deed.BUILD):
                over.append(self._absent(stroke))
        if position.dislodged:
            self.used.add("dislodged")
        if any(unit.level is not None for unit in position.units):
            self.used.add("strength")
        elif len(position.spaces) < len(position.units):
            self.used.add("stack")
        return under + crosses, over

    def _mark(self, name: str, drawn: str) -> str:
        self.used.add(name)
        return svg.element("g", drawn, class_=name)

    def _order(self, stroke: Stroke) -> tuple[str, Point]:
        """Its drawing, and where a cross would go."""
        start = self.routing.start(stroke)
        if stroke.failed:
            self.used.add("failed")
        if stroke.deed in (Deed.MOVE, Deed.RETREAT):
            return self._journey(stroke)
        if stroke.deed is Deed.SUPPORT:
            return self._support(stroke)
        if stroke.deed is Deed.CONVOY:
            return signs.convoy(start, ALARM if stroke.failed else signs.WATER), (start[0] + 22, start[1] + 15)
        if stroke.deed is Deed.TRANSFORM:
            return signs.change(start), (start[0] + 17, start[1] - 17)
        return signs.build(start) if stroke.deed is Deed.BUILD else signs.ring(start, INK), start

    def _journey(self, stroke: Stroke) -> tuple[str, Point]:
        path = self.routing.path(stroke)
        colour = ALARM if stroke.failed else signs.FLIGHT if stroke.deed is Deed.RETREAT else INK
        drawn = signs.arrow(path, colour, "4 3" if stroke.deed is Deed.RETREAT else "none")
        if self.routing.is_from_afar(stroke):
            drawn += pieces.badge(province_of(stroke.place), path[0])
        elif not self.scene.pending and not stroke.failed:
            drawn += signs.dot(path[0], self.picture.colours[stroke.power], INK)
        bent = len(path) > 2 and not stroke.route
        return drawn, path[len(path) // 2] if bent else signs.between(path[-2], path[-1], 0.5)

    def _support(self, stroke: Stroke) -> tuple[str, Point]:
        start, helped = self.routing.start(stroke), self.geometry.unit_at(stroke.helped)
        colour, ring = ALARM if stroke.failed else signs.HELP, ""
        if move := self.routing.supported(stroke):
            end = self.routing.meeting(move)
        elif stroke.to:
            # The move is not known, or was not made: a thin line stands for it.
            supposed = Stroke(Deed.MOVE, stroke.power, stroke.kind, stroke.helped, stroke.to)
            target = self.geometry.unit_at(stroke.to)
            tail = self.routing.tail(supposed, target)
            end = signs.toward(target, tail, min(0.3 * math.dist(tail, target), 60))
            ring = signs.line([tail, end], colour, 1.5, "2 3")
            if self.routing.is_from_afar(supposed):
                ring += pieces.badge(province_of(stroke.helped), tail)
        else:
            end, ring = signs.toward(helped, start, 18), "" if stroke.failed else signs.ring(helped, colour, "7 4")
        path = signs.bowed(self.routing.tail(stroke, end), end)
        source = pieces.badge(province_of(stroke.place), path[0]) if self.routing.is_from_afar(stroke) else ""
        return ring + signs.support(path, colour) + source, path[len(path) // 2]

    def _absent(self, stroke: Stroke) -> str:
        """A unit that is not in the position, or is about to leave it."""
        at = self.routing.start(stroke)
        if stroke.deed is Deed.MOVE and not stroke.failed:
            at = self.geometry.unit_at(stroke.to)
        unit = pieces.unit(stroke.kind, at, *self.picture.livery(stroke.power))
        if stroke.deed is Deed.BUILD:
            return unit
        return self._mark("gone", ("" if self.scene.pending else unit) + signs.cross(at, 11))

    def _state(self) -> Iterator[str]:
        for name, province in self.rules.markers(self.position.state):
            marker, center = MARKERS[name], self.geometry.spaces[province].center
            at = center if center and marker.on_center else self._beside(province, marker.side)
            yield self._mark(name, marker.sign(at))

    def _beside(self, province: str, side: int) -> Point:
        units = self.position.spaces.get(province)
        x, y = self.geometry.unit_at(units[0].place if units else province)
        return (x + 22 * side, y) if units else (x, y)
