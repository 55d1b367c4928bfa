"""Units and their kinds."""

from enum import StrEnum

from msgspec import Struct


class Travel(StrEnum):
    """Which of a map's borders a unit crosses."""

    ARMY = "army"
    FLEET = "fleet"
    ANY = "any"


class UnitKind(Struct, frozen=True, cache_hash=True):
    letter: str
    name: str
    travel: Travel
    takes_centers: bool = True
    # A named piece, such as one particular army, also answers to its ordinary kind.
    ordinary: "UnitKind | None" = None

    @property
    def plain(self) -> "UnitKind":
        return self.ordinary or self

    @property
    def with_article(self) -> str:
        name = self.plain.name.lower()
        return f"an {name}" if name[0] in "aeiou" else f"a {name}"

    def answers_to(self, kind: "UnitKind") -> bool:
        return kind is self or kind is self.ordinary


ARMY = UnitKind("A", "Army", Travel.ARMY)
FLEET = UnitKind("F", "Fleet", Travel.FLEET)


def place_of(province: str, coast: str) -> str:
    """A place is a province, or one coast of it: `SPA`, `SPA/NC`."""
    return f"{province}/{coast}" if coast else province


def province_of(place: str) -> str:
    return place.partition("/")[0]


class Unit(Struct, frozen=True, cache_hash=True, gc=False):
    """A value: two equal units in one space are interchangeable."""

    power: str
    kind: UnitKind
    province: str
    coast: str = ""
    # The digit in `3A PAR`, under rules that give each unit a strength of its own.
    level: int | None = None
    marks: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return f"{self.province}/{self.coast}" if self.coast else self.province

    def moved_to(self, place: str) -> "Unit":
        province, _, coast = place.partition("/")
        return Unit(self.power, self.kind, province, coast, self.level, self.marks)

    def precedence(self) -> tuple[str, str, int, str, str, tuple[str, ...]]:
        """The sort key. Within a space: the highest level, then army, fleet, wing."""
        kind = self.kind.ordinary or self.kind
        return self.power, self.province, -(self.level or 0), kind.letter, self.coast, self.marks

    def __str__(self) -> str:
        text = f"{self.kind.letter} {self.place if self.coast else self.province}"
        return text if self.level is None else f"{self.level}{text}"
