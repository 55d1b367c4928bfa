"""All that one request may cause, and all that its author may in an hour."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from enum import Enum
from typing import NamedTuple

from judge.errors import Refusal
from judge.store.tallies import Tallies

HOUR = timedelta(hours=1)
# Reads the processor time that this thread has used, in seconds.
Stopwatch = Callable[[], float]


class Limit(NamedTuple):
    # Completes "A mail may", with a place for the number.
    words: str
    a_request: int
    # By an address that anyone could have forged, and by a Master's or player's seat that has proved itself.
    an_hour: tuple[int, int] | None = None
    # Nobody passes it in good faith, so none of such a request is run.
    voids_request: bool = False

    @property
    def advice(self) -> str:
        return f"A mail may {self.words.format(self.a_request)} at most. Send the rest in another."


class Meter(Enum):
    LINES = Limit("have {} lines", 2000)
    WORDS = Limit("have {} words and signs outside its press", 30_000)
    # These are the slowest to read.
    UNKNOWN_WORDS = Limit("have {} words and signs in lines that are neither orders nor commands", 3000)
    COMMANDS = Limit("have {} commands", 100)
    REFUSALS = Limit("have {} lines that are not accepted", 100)
    PASSWORDS = Limit("give or set {} passwords", 8)
    STUDIES = Limit("have {} MAP, OPTIONS and WHATIF lines", 10)
    MAPS = Limit("ask for {} pictures", 4)
    COMPUTER_PHASES = Limit("wait for the computer's orders {} times", 10)
    STRONG_PHASES = Limit("wait for the orders of strong computer players {} times", 2)
    NEW_ADDRESSES = Limit("write to {} new addresses", 6, (9, 9), voids_request=True)
    # The cost of the rest is known only afterwards, so the command that passes the limit is the last.
    # Time counts only for the hour, so that what one request does never depends on the machine's speed.
    MILLISECONDS = Limit("take {} milliseconds of the judge's time", 0, (30_000, 120_000))
    LETTERS = Limit("cause {} letters", 2000, (200, 5000))
    KILOBYTES = Limit("cause {} kB of mail", 10_000, (20_000, 50_000))
    PICTURES = Limit("cause {} pictures", 30, (60, 300))


_END_A_REQUEST = (Meter.LINES, Meter.COMMANDS, Meter.REFUSALS)
_PAID_AFTERWARDS = (Meter.MILLISECONDS, Meter.LETTERS, Meter.KILOBYTES, Meter.PICTURES)


class Exhausted(Refusal):
    """Nothing more of this request can be run."""


class Void(Exception):
    """Undoes the request. `text` says why."""

    def __init__(self, text: str) -> None:
        self.text = text


class Budget:
    def __init__(self, tallies: Tallies, sender: str, now: datetime, stopwatch: Stopwatch) -> None:
        self._tallies, self._now = tallies, now
        self._stopwatch, self._began = stopwatch, stopwatch()
        self._account, self._is_seat = sender, False
        self._spent: Counter[Meter] = Counter()
        self._earlier: dict[str, int] | None = None

    def bill_seat(self, handle: str) -> None:
        """From now on, so that mail which is forged in a player's name cannot spend that player's hour."""
        self._account, self._is_seat, self._earlier = f"seat {handle}", True, None

    def spend(self, meter: Meter, amount: int = 1) -> None:
        """Before the work, which is refused if it does not fit."""
        self.require_room(meter, amount)
        self._spent[meter] += amount

    def charge(self, meter: Meter, amount: int) -> None:
        """After the work. Whatever comes next is refused if that passed the limit."""
        self._spent[meter] += amount

    def require_room(self, meter: Meter, amount: int) -> None:
        limit = meter.value
        if self._spent[meter] + amount > limit.a_request:
            if limit.voids_request:
                self._spent[meter] = 0
                raise Void(f"A mail may {limit.words.format(limit.a_request)} at most. Nothing in this one was run.\n")
            raise Refusal(limit.advice)
        if limit.an_hour:
            most = limit.an_hour[self._is_seat]
            if self._earlier is None:
                self._earlier = self._tallies.spent(self._account, HOUR, self._now)
            if self._earlier.get(meter.name, 0) + self._spent[meter] + amount > most:
                raise Refusal(f"Your mail of one hour may {limit.words.format(most)} at most. Orders are still taken.")

    def admit_line(self) -> None:
        """Before each line is read, whatever it turns out to be."""
        self._spent[Meter.LINES] += 1
        self.require_stamina()

    def admit_command(self, essential: bool) -> None:
        """Signing on and ordering are `essential`: no limit on what earlier mail caused may stop them."""
        if not essential:
            self._spent[Meter.COMMANDS] += 1
            self.require_stamina()
            for meter in _PAID_AFTERWARDS:
                self.require_room(meter, 0)

    def require_stamina(self) -> None:
        """These limits end a request, since even refusing the rest would be work."""
        for meter in _END_A_REQUEST:
            if self._spent[meter] > meter.value.a_request:
                raise Exhausted(meter.value.advice)

    def admit_words(self, count: int, are_known: bool) -> None:
        """After a line has been read. Raises Exhausted."""
        for meter in (Meter.WORDS,) if are_known else (Meter.WORDS, Meter.UNKNOWN_WORDS):
            self._spent[meter] += count
            if self._spent[meter] > meter.value.a_request:
                raise Exhausted(meter.value.advice)

    def begin_text(self) -> None:
        """A page reads its one box of orders more than once."""
        for meter in (Meter.LINES, Meter.WORDS, Meter.UNKNOWN_WORDS, Meter.REFUSALS):
            self._spent[meter] = 0

    def settle(self) -> None:
        """Adds this request to its author's hour."""
        self._spent[Meter.MILLISECONDS] = int(1000 * (self._stopwatch() - self._began))
        amounts = {meter.name: amount for meter, amount in self._spent.items() if meter.value.an_hour and amount}
        # Mail that only gives orders is limited by its number alone.
        if self._spent[Meter.COMMANDS] or self._spent[Meter.LETTERS]:
            self._tallies.add_spending(self._account, amounts, self._now)
