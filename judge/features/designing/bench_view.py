"""What the workshop draws over a draft's picture, or in its place."""

import re

import msgspec
from msgspec import Struct

from judge.board.doubts import MapRemark
from judge.board.kit import NEUTRAL
from judge.drawing.geometry import Geometry
from judge.drawing.palette import power_colours, tint
from judge.drawing.picture import NEUTRAL_GREY
from judge.features.designing.bench import Bench

# The folds of the page, and how the lines of a map.toml begin that each can mend.
_FOLDS = {
    "powers": r"\[powers|powers",
    "rules": r"victory|first_year|rules|starts_in|opens_with|years_count|\[(winning|railway)|needs|how_many|line|power",
    "about": "title|credit|about",
}


class Lead(Struct, frozen=True):
    """Where a fault or a doubt is mended: at a province, or in a fold of the page."""

    province: str = ""
    fold: str = ""
    line: int = 0


def lead_of(bench: Bench | None, text: str, doubt: MapRemark) -> Lead:
    number = int(found[1]) if (found := re.search(r"\bline (\d{1,6})", doubt.text)) else 0
    # No form can mend a key that is misspelt, or has the wrong type.
    if not bench or "`" in doubt.text:
        return Lead(fold="files", line=number)
    line = "".join(text.split("\n")[number - 1 : number]).strip() if number else ""
    fold = next((fold for fold, start in _FOLDS.items() if re.match(start, line)), "")
    named = doubt.places if fold == "rules" else (*doubt.places, *re.findall(r"\b[A-Z][A-Z0-9]+\b", doubt.text))
    province = next((code for code in named if code in bench.provinces), "")
    if province or doubt.at:
        return Lead(province)
    if fold or "two powers" in doubt.text:
        return Lead(fold=fold or "powers")
    return Lead(fold="files", line=number)


class Spot(Struct, frozen=True):
    code: str
    name: str
    # Its outline, in the geometry's pixels, and its points, in the picture's.
    path: str
    points: list[tuple[float, float]]
    is_sea: bool
    is_center: bool
    fill: str
    # The letter and the colour of the unit in it.
    unit: tuple[str, str] | None


class BenchView:
    def __init__(self, bench: Bench, geometry: bytes, picture_size: tuple[int, int] | None) -> None:
        drawn = msgspec.json.decode(geometry, type=Geometry) if geometry else None
        self.width, self.height = picture_size or ((drawn.width, drawn.height) if drawn else (0, 0))
        self.scale = self.width / drawn.width if drawn else 1
        # The size of a mark.
        self.dot = round(max(self.width, self.height) / 190, 1)
        self.colours = power_colours(sorted(bench.powers), drawn.colours if drawn else {}) | {NEUTRAL: NEUTRAL_GREY}
        self.spots: dict[str, Spot] = {}
        units = bench.units()
        for code, province in bench.provinces.items():
            space, home = drawn.spaces.get(code) if drawn else None, bench.home_of(code)
            points: list[tuple[float, float]] = [space.unit] if space else []
            self.spots[code] = Spot(
                code,
                province["name"],
                "".join(f"M{ring}Z" for ring in space.rings) if space else "",
                [*bench.points(code)] if picture_size else points,
                province.get("terrain") == "sea",
                bool(province.get("center")),
                tint(self.colours[home]) if home else "",
                (units[code][1][:1], self.colours[units[code][0]]) if code in units else None,
            )
