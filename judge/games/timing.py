"""How long phases last: the TIMING line."""

import re
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from judge.board.phases import Step
from judge.errors import Refusal

_UNITS = {"W": 7 * 24 * 60, "D": 24 * 60, "H": 60, "M": 1}
_DEFAULT_MOVE, _DEFAULT_NEXT = 3 * _UNITS["D"], _UNITS["D"]
_LONGEST = 52 * _UNITS["W"]
# A game with shorter phases is played in one sitting, whatever the day.
_SHORTEST_BY_CALENDAR = 12 * _UNITS["H"]
_STEP_KEYS = {"MOVEMENT": "move", "MOVES": "move", "RETREATS": "retreat", "ADJUSTMENTS": "adjust"}


class Timing(Struct, frozen=True):
    """Lengths are in minutes."""

    next: int | None = None
    move: int | None = None
    retreat: int | None = None
    adjust: int | None = None
    # From the last orders to an early run.
    delay: int = 20
    # Sunday first. A dash bars the day, and lower case bars it for movement.
    days: str = "-MTWTF-"

    def length(self, step: Step) -> int:
        own = {Step.MOVEMENT: self.move, Step.RETREATS: self.retreat, Step.ADJUSTMENTS: self.adjust}[step]
        return own or self.next or (_DEFAULT_MOVE if step is Step.MOVEMENT else _DEFAULT_NEXT)

    def deadline(self, step: Step, now: datetime, first: bool = False) -> datetime:
        """The first phase gets twice the time, for the opening talks."""
        length = self.length(step)
        deadline = now + timedelta(minutes=length * (2 if first else 1), seconds=59)
        deadline = deadline.replace(second=0, microsecond=0)
        while length >= _SHORTEST_BY_CALENDAR and not self._allows(deadline, step):
            deadline += timedelta(days=1)
        return deadline

    def changed(self, words: list[str]) -> "Timing":
        """After a line such as `NEXT 1D MOVE 3D`."""
        if len(words) % 2:
            raise Refusal("TIMING takes pairs of a key and a value, such as TIMING NEXT 1D MOVE 3D.")
        timing = self
        for key, value in zip(map(str.upper, words[::2]), words[1::2], strict=True):
            field = next((field for name, field in _STEP_KEYS.items() if name.startswith(key)), None)
            if field or key == "NEXT":
                timing = replace(timing, **{field or "next": read_length(value, shortest=1)})
            elif key == "DELAY":
                timing = replace(timing, delay=read_length(value, shortest=0))
            elif key == "DAYS":
                timing = replace(timing, days=_read_days(value))
            else:
                raise Refusal(f"TIMING has no key {key}. It takes NEXT, MOVE, RETREAT, ADJUST, DELAY and DAYS.")
        return timing

    def __str__(self) -> str:
        lengths = (
            f"{key} {write_length(self.length(step))}"
            for key, step in zip(("Move", "Retreat", "Adjust"), Step, strict=True)
        )
        return f"{' '.join(lengths)} Delay {write_length(self.delay)} Days {self.days}"

    def _allows(self, moment: datetime, step: Step) -> bool:
        letter = self.days[moment.isoweekday() % 7]
        return letter.isupper() or (letter.islower() and step is not Step.MOVEMENT)


def read_length(text: str, shortest: int) -> int:
    match = re.fullmatch("([0-9]{1,6})([WDHM])|0", text.upper())
    if not match:
        raise Refusal(f"'{text}' is not a length. Write a number and M, H, D or W, such as 36H.")
    minutes = int(match[1]) * _UNITS[match[2]] if match[1] else 0
    if not shortest <= minutes <= _LONGEST:
        raise Refusal(f"{text} is out of range: the length must be from {shortest}M to {write_length(_LONGEST)}.")
    return minutes


def write_length(minutes: int) -> str:
    return next((f"{minutes // size}{unit}" for unit, size in _UNITS.items() if minutes and not minutes % size), "0M")


def _read_days(text: str) -> str:
    if not re.fullmatch("[-Ss][-Mm][-Tt][-Ww][-Tt][-Ff][-Ss]", text) or not re.search("[A-Z]", text):
        raise Refusal("DAYS takes SMTWTFS with a dash for each barred day, and at least one capital: -MTWTF-.")
    return text
