"""The phases of a game, their names, and the years that they fall in."""

import re
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from judge.errors import Refusal


class Season(IntEnum):
    SPRING = 0
    FALL = 1
    WINTER = 2


class Step(IntEnum):
    MOVEMENT = 0
    RETREATS = 1
    ADJUSTMENTS = 2


_SEASONS = {"S": Season.SPRING, "F": Season.FALL, "A": Season.FALL, "W": Season.WINTER}
_STEPS = {"M": Step.MOVEMENT, "R": Step.RETREATS, "A": Step.ADJUSTMENTS, "B": Step.ADJUSTMENTS}
PHASE_PATTERN = (
    r"(s|spring|f|fall|autumn|w|winter)\s*(?:of\s+)?([0-9]{1,4})\s*"
    r"(m|moves?|movement|r|retreats?|a|adjustments?|b|builds?)?"
)
_PHASE = re.compile(PHASE_PATTERN, re.IGNORECASE | re.ASCII)


class Phase(Struct, frozen=True):
    """Only a map's Calendar can put phases in order."""

    year: int
    season: Season
    step: Step

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> "Phase":
        if phase := cls.read(text):
            return phase
        raise Refusal(f"'{text[:40]}' is not a phase. Write it like S1901M, F1901R or W1901A.")

    @classmethod
    def read(cls, text: str) -> "Phase | None":
        """Reads `S1901M`, `Fall 1905 Retreats`, and njudge's `F1901B` for `W1901A`."""
        if match := _PHASE.fullmatch(text.strip()):
            season = _SEASONS[match[1][0].upper()]
            usual = Step.ADJUSTMENTS if season is Season.WINTER else Step.MOVEMENT
            step = _STEPS[match[3][0].upper()] if match[3] else usual
            if step is Step.ADJUSTMENTS and season is not Season.SPRING:
                return cls(int(match[2]), Season.WINTER, step)
            if step is not Step.ADJUSTMENTS and season is not Season.WINTER:
                return cls(int(match[2]), season, step)
        return None

    @property
    def when(self) -> str:
        return f"{self.season.name.title()} of {self.year}"

    @property
    def title(self) -> str:
        return f"{self.step.name.title()} for {self.when}"

    def __str__(self) -> str:
        return f"{'SFW'[self.season]}{self.year}{'MRA'[self.step]}"


class Calendar(Struct, frozen=True):
    """Years may count down, so only this says which of two years or phases comes first."""

    first_year: int
    # From Spring to Fall, and again from Fall to Spring. With none, a round is one year.
    years_per_turn: int = 0
    opens_with_builds: bool = False
    starts_in_fall: bool = False
    counts_down: bool = False

    @property
    def round_length(self) -> int:
        """In years, and less than nought if they count down."""
        return (2 * self.years_per_turn or 1) * (-1 if self.counts_down else 1)

    @property
    def turn_length(self) -> int:
        return -self.years_per_turn if self.counts_down else self.years_per_turn

    @property
    def first_phase(self) -> Phase:
        if self.opens_with_builds:
            return Phase(self.year_before, Season.WINTER, Step.ADJUSTMENTS)
        spring = Phase(self.first_year, Season.SPRING, Step.MOVEMENT)
        return self.fall_after(spring) if self.starts_in_fall else spring

    @property
    def year_before(self) -> int:
        """The year of the Winter before the first Spring, and so of the opening's ownership of centres."""
        return self.first_year + self.turn_length - self.round_length

    def elapsed(self, year: int) -> int:
        """The years since the first."""
        return self.first_year - year if self.counts_down else year - self.first_year

    def rank(self, phase: Phase) -> tuple[int, Season, Step]:
        """The sort key."""
        return self.elapsed(phase.year), phase.season, phase.step

    def round_of(self, phase: Phase) -> int:
        """The first Spring is in round 0."""
        return (phase.year - self.first_year) // self.round_length

    def fall_after(self, spring: Phase) -> Phase:
        return Phase(spring.year + self.turn_length, Season.FALL, Step.MOVEMENT)

    def spring_after(self, winter: Phase) -> Phase:
        return Phase(winter.year - self.turn_length + self.round_length, Season.SPRING, Step.MOVEMENT)

    def year_settled(self, phase: Phase) -> int:
        """The latest year whose Fall is over, and so the year of the present ownership of centres."""
        return self.year_before + (self.round_of(phase) + (phase.season is Season.WINTER)) * self.round_length

    def has_settled(self, year: int, phase: Phase) -> bool:
        """Whether that year's Fall is over."""
        return self.elapsed(self.year_settled(phase)) >= self.elapsed(year)

    def require(self, phase: Phase) -> Phase:
        """Refuses a season that does not fall in its year."""
        spring = Phase(self.first_year + self.round_of(phase) * self.round_length, Season.SPRING, Step.MOVEMENT)
        fall = self.fall_after(spring)
        if phase.year != (spring if phase.season is Season.SPRING else fall).year:
            turns = f"{spring}, {fall}, {self.spring_after(fall)}"
            raise Refusal(f"This map has no {phase.when}. Its turns run {turns}, and so on.")
        return phase
