"""A scene as the inline SVG of a page."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from judge.board.board import Terrain
from judge.board.kit_words import kit_in_words
from judge.core.work import Work
from judge.drawing import chart, ground
from judge.drawing.scenes import SceneDrawing
from judge.features.study import queries
from judge.orders.types import Order
from judge.rules.outcomes import Result
from judge.views import GameView
from judge.views.scene import Scene, scene_of_position, scene_of_result

_CHART_WIDTH = 380
_TERRAINS = {Terrain.LAND: "inland", Terrain.COAST: "coast", Terrain.SEA: "sea", Terrain.OFFBOARD: "off the board"}


class WebBoard:
    """The drawing escapes all text itself."""

    def __init__(self, work: Work, view: GameView, scene: Scene) -> None:
        self.board, self.geometry = view.board, queries.geometry_of(work, view)
        self._drawing = SceneDrawing(scene, self.board, self.geometry)
        self.colours, self.position = self._drawing.picture.colours, self._drawing.position
        self.standings = self._drawing.picture.standings

    @classmethod
    def now(cls, work: Work, view: GameView, orders: Iterable[Order] = ()) -> "WebBoard":
        """Before the start, it shows the opening."""
        position = view.position if view.has_started else view.first_position
        return cls(work, view, scene_of_position(view.map.digest, view.rules, "", position, orders))

    @classmethod
    def after(cls, work: Work, view: GameView, result: Result) -> "WebBoard":
        return cls(work, view, scene_of_result(view.map.digest, view.rules, "", result))

    @property
    def background(self) -> Markup:
        return Markup("".join(self._drawing.picture.background()))

    @property
    def units(self) -> Markup:
        return Markup(self._drawing.picture.units())

    @property
    def labels(self) -> Markup:
        return Markup(ground.labels(self.geometry))

    @property
    def orders(self) -> dict[str, Markup]:
        """The layers under and over the units, by their ids. A tap changes no other."""
        return {"foreground": Markup("".join(self._drawing.under)), "over": Markup("".join(self._drawing.over))}

    @property
    def key(self) -> list[tuple[Markup, str]]:
        return [(Markup(symbol), words) for symbol, words in (*self._drawing.key, *self._drawing.picture.kit_key)]

    @property
    def places(self) -> dict[str, dict[str, object]]:
        """For the script: where each province is, and what to say when it is tapped."""
        coasts = {unit.province: unit.place for unit in self.position.units}
        places: dict[str, dict[str, object]] = {
            code: {
                "at": self.geometry.unit_at(coasts.get(code, code)),
                "name": self.board.name_of(code),
                "facts": self._facts(code),
                "near": sorted(near),
            }
            for code, near in self.board.neighbours.items()
        }
        for unit in (waiting.unit for waiting in self.position.dislodged):
            places[unit.province]["dislodged"] = self._drawing.picture.dislodged_at(unit.place)
        return places

    def home_of(self, power: str | None) -> list[str]:
        """Where the map opens for a power's player."""
        ousted = [waiting.unit for waiting in self.position.dislodged if waiting.unit.power == power]
        units = ousted or self.position.units_of(power or "")
        return [unit.province for unit in units] or self.position.centers_of(power or "")

    def chart(self, centers: Mapping[int, Mapping[str, int]]) -> Markup:
        liveries = {power: self._drawing.picture.livery(power) for power in self._drawing.picture.countable}
        frame = Markup('<svg class="chart" viewBox="0 0 {} {}" aria-hidden="true">{}</svg>')
        return frame.format(_CHART_WIDTH, chart.HEIGHT, Markup(chart.chart(centers, liveries, _CHART_WIDTH)))

    def _facts(self, code: str) -> str:
        province, owner = self.board.provinces[code], self.position.owners.get(code)
        is_unseen = code in self._drawing.picture.unseen
        center = f"{self.board.powers[owner].adjective if owner else 'a' if is_unseen else 'neutral'} centre"
        facts = [_TERRAINS[province.terrain], center * province.center, "out of sight" * is_unseen]
        # The map's own rules follow, and the script adds the last full stop.
        return " ".join(
            [f"{', '.join(filter(None, facts))}.", *map(_first_sentence, kit_in_words(self.board, code))]
        ).removesuffix(".")


def _first_sentence(text: str) -> str:
    """Without an example in the notation, which a tap does not need."""
    return re.split(r"\.(?: |$)|,? (?:as in|with) [AF] ", text)[0] + "."
