"""The lessons, as the TOML files beside this one have them."""

import tomllib
from datetime import datetime
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.board.mapfile import map_text
from judge.board.phases import Phase
from judge.board.units import province_of
from judge.errors import Refusal
from judge.game.conduct import PRACTICE_RULES
from judge.game.contest import MapCopy, Settings
from judge.game.game import Game, Status
from judge.game.seats import Occupancy, Role, Seat
from judge.rules.saved import read_state

# Units and orders are written as in a saved game.
ByPower = dict[str, list[str]]


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    number: int
    name: str
    title: str
    # The basics, or a variant.
    course: str
    text: list[str]
    task: str

    map: str = "standard"
    rules: list[str] = []
    phase: str = "S1901M"
    power: str
    units: ByPower
    # The learner's centres beside its homes.
    gained: list[str] = []
    retreats: dict[str, dict[str, list[str]]] = {}
    # What the picture shows beside the learner's units.
    places: list[str] = []
    others: ByPower = {}
    # A power that the computer plays, which gives no orders but those that the learner gets it to promise.
    partner: str = ""
    partner_gained: list[str] = []

    # The units that must and must not stand on the board afterwards, and the centres that the learner must own.
    wanted: ByPower = {}
    unwanted: ByPower = {}
    wanted_centers: list[str] = []

    # For a right answer, and for a wrong one.
    moral: str
    hint: str
    solution: list[str]
    # A likely slip, for the tests.
    mistake: list[str]
    # The variant to practise, after the last lesson of a course.
    practice: str = ""

    @property
    def heading(self) -> str:
        return f"Lesson {self.number}: {self.title}"

    @property
    def next(self) -> "Lesson | None":
        return next(iter(lessons()[self.number :]), None)

    @property
    def focus(self) -> tuple[str, ...]:
        return (*(province_of(unit.split()[1]) for unit in self.units[self.power]), *self.places)

    def set_up(self, now: datetime) -> tuple[Game, Seat]:
        """A game that is never stored, and the learner's seat. It has our own map, whatever the operator's is."""
        copy = MapCopy(self.map, map_text(self.map))
        seats = {key: Seat(Role.PLAYER, "", "", key, occupancy=Occupancy.DUMMY) for key in copy.board.powers}
        seats[self.power] = Seat(Role.PLAYER, "", "", self.power)
        nobody = Seat(Role.MASTER, "", "", occupancy=Occupancy.VACANT)
        rules = sorted([*copy.board.rules, *self.rules, *PRACTICE_RULES])
        game = Game("tutorial", Settings(copy, self.map, rules), [nobody, *seats.values()], now, status=Status.ACTIVE)
        position = read_state(game.rules, Phase.parse(self.phase), {"units": self.units, "retreats": self.retreats})
        gained = dict.fromkeys(self.gained, self.power) | dict.fromkeys(self.partner_gained, self.partner)
        position = replace(position, owners={**position.owners, **gained})
        game.set_position(game.rules.as_opened(position, game.seed))
        return game, seats[self.power]


@cache
def lessons() -> tuple[Lesson, ...]:
    folder, first = files(__package__), ("basics.toml", "variants.toml")
    others = sorted(file.name for file in folder.iterdir() if file.name.endswith(".toml") and file.name not in first)
    texts = ((folder / name).read_text("utf-8") for name in (*first, *others))
    tables = (table for text in texts for table in tomllib.loads(text)["lesson"])
    return tuple(msgspec.convert({**table, "number": number}, Lesson) for number, table in enumerate(tables, 1))


def courses() -> dict[str, list[Lesson]]:
    return {one.course: [lesson for lesson in lessons() if lesson.course == one.course] for one in lessons()}


def find_lesson(words: str) -> Lesson:
    """By its number, its name, or its course."""
    wanted = words.lower().replace("_", " ").replace("-", " ").removeprefix("lesson ").rstrip(".")
    for lesson in lessons():
        if wanted in (str(lesson.number), lesson.name.replace("-", " "), lesson.course.lower()):
            return lesson
    raise Refusal(f"There is no such lesson. They run from 1 to {len(lessons())}, and TUTORIAL LIST names them.")
