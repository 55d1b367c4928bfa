"""One request, or one thing that the clock does, within one transaction."""

import logging
import operator
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.config import Config
from judge.core.actor import Actor
from judge.core.budget import Budget, Meter, Stopwatch, Void
from judge.core.notices import Notices
from judge.core.rate_limits import RateLimits
from judge.game.contest import Contest, Settings
from judge.game.events import Event, GameStarted, News, PhaseRan, PositionChanged
from judge.game.game import Game
from judge.game.passwords import SHORTEST, Passwords
from judge.game.tournament import Tournament
from judge.mail.letter import Letter
from judge.reports import Reports
from judge.store import Store
from judge.store.outbox import OwnLetter
from judge.store.people import TRACELESS

log = logging.getLogger(__name__)
Value = TypeVar("Value")


class Services(Struct, frozen=True):
    """What outlasts a request."""

    config: Config
    store: Store
    reports: Reports
    passwords: Passwords
    stopwatch: Stopwatch = time.thread_time
    # Runs a slow job. The daemon has another process for that.
    worker: Callable[[Callable[[], Any]], Any] = operator.call


class PhaseFailed(Exception):
    """The judge itself failed. Whoever catches this rolls back, and pauses the game."""

    def __init__(self, game: str) -> None:
        self.game = game


class Request(Struct, frozen=True):
    """Who asks, and when. The clock's own work has none of this."""

    sender: str = ""
    # The sender's address is proven.
    vouched: bool = False
    # When it reached us, which deadlines go by, and when its author wrote it.
    arrived: datetime | None = None
    written: datetime | None = None
    replied_to: OwnLetter | None = None
    # A fault has kept it back, while later ones were run.
    out_of_turn: bool = False
    # It is run as of this time, and not as of now.
    as_of: datetime | None = None
    # Somebody waits to see its answer, so it must be on disk before that is given.
    is_awaited: bool = False


_UNASKED = Request()


class LooseEnds(Struct):
    """What an actor's actions leave to be done once, when that actor has finished."""

    # The settings to go back to, if the changes to the map, rules and terms cannot be played together.
    playable: Settings | None = None
    # The commands that made those changes.
    unsettled: list[str] = []
    position_changes: list[str] = []
    may_start: bool = False
    has_voted: bool = False


class Work:
    def __init__(
        self,
        services: Services,
        now: datetime,
        chance: Random,
        request: Request = _UNASKED,
    ) -> None:
        self.config, self.store, self.reports = services.config, services.store, services.reports
        self._passwords = services.passwords
        self.now, self.chance, self.sender, self.vouched = now, chance, request.sender, request.vouched
        self.arrived = min(request.arrived or now, now)
        self.written = min(request.written or now, self.arrived)
        self.replied_to, self.out_of_turn = request.replied_to, request.out_of_turn
        self.has_opened_phase = self.forgets_sender = False
        # Where an actor has finished.
        self.concluded: Contest | None = None
        self.limits = RateLimits(self.store.tallies, self.sender, self.vouched, now)
        self.budget = Budget(self.store.tallies, self.limits.name, now, services.stopwatch)
        self.loose_ends = LooseEnds()
        self._worker, self._is_on_web = services.worker, request.is_awaited
        # Is called before what has been done so far is committed, and raises Void if that must not be.
        self.before_waiting: Callable[[], None] = lambda: None
        # The held letter that its answer is to replace.
        self.answer_replaces = 0
        self.notices = Notices(services.store, services.reports)
        self.letters: list[Letter] = []
        self._news: list[str] = []
        self._answer_opens = False
        self._deeds: list[tuple[str, str]] = []

    def emit(self, game: Game | Tournament, event: Event, actor: Actor | None = None) -> str:
        """Has it told at once, of the game as it is now. Returns its public report, if it has one."""
        told = self.notices.tell(game, event, actor.seat if actor else None)
        self.letters += told.letters
        reworded = event.on_web if self._is_on_web and isinstance(event, News) else ""
        self._news += [reworded or text for text in told.to_actor]
        self._answer_opens |= told.opens and bool(told.to_actor)
        self.has_opened_phase |= isinstance(event, GameStarted | PhaseRan | PositionChanged)
        self.charge_for([*told.letters, *told.withheld])
        return told.report

    @contextmanager
    def letters_for(self, game: Game) -> Iterator[None]:
        """For a request that acts on a game beside its own. A reply to a letter must find the right one."""
        own, self.letters = self.letters, []
        yield
        self.store.outbox.add(self.letters, self.now, game.id)
        self.letters = own

    def settle(self) -> None:
        """Call last, outside whatever a refusal undoes."""
        self.limits.settle()
        self.budget.settle()
        if self.forgets_sender:
            self.store.people.erase(self.sender)

    def mail_link(self, address: str, link: str) -> None:
        self.letters.append(self.notices.sign_in_link(address, link))

    def take_news(self) -> list[str]:
        """What the actor is to be told in the answer, as the others are by letter."""
        news, self._news = self._news, []
        return news

    def charge_for(self, letters: list[Letter]) -> None:
        self.budget.charge(Meter.LETTERS, len(letters))
        self.budget.charge(
            Meter.KILOBYTES, sum(len(one.text) + len(one.postscript) + len(one.page) for one in letters) // 1000
        )
        self.budget.charge(Meter.PICTURES, len({letter.scene for letter in letters if letter.scene}))

    def record(self, actor: Actor, deed: str) -> None:
        """For the Master's LOG."""
        who = f"the Master as {actor.title}" if actor.by_master else actor.title
        self.store.games.add_event(actor.contest, "deed", self.now, who, deed)

    def record_own(self, game: Game, deed: str) -> None:
        """What the judge itself did, which the operator's log has too."""
        self.store.games.add_event(game, "deed", self.now, "the judge", deed)
        self._deeds.append((game.name, deed))

    def hash_password(self, password: str, shortest: int = SHORTEST) -> str:
        self.budget.spend(Meter.PASSWORDS)
        return self._passwords.hash(password, shortest)

    def first_match(self, hashes: Iterable[str], password: str) -> str | None:
        """Only for `passwords.py`, which holds the limits on guessing."""
        self.budget.spend(Meter.PASSWORDS)
        return next((stored for stored in hashes if self._passwords.matches(stored, password)), None)

    def wait_for(self, game: Game, jobs: list[Callable[[], Value]]) -> list[Value]:
        """Commits what has been done so far, so that nobody else has to wait while the computer thinks."""
        self.before_waiting()
        self.queue_letters(game)
        with self.store.interlude():
            try:
                answers = [self._worker(job) for job in jobs]
            except Exception as error:
                raise PhaseFailed(game.name) from error
        if not self.store.games.catch_up(game):
            raise Void("The game changed while the computer was choosing its orders. Look at it, and try again.")
        return answers

    def answer_with(self, answer: list[Letter]) -> None:
        """It goes before the letters for others."""
        answer = [replace(letter, opens=True) for letter in answer] if self._answer_opens else answer
        answer = [replace(letter, context=TRACELESS) for letter in answer] if self.forgets_sender else answer
        if self.answer_replaces:
            first, *answer = answer
            self.store.outbox.put_in_place_of(
                self.answer_replaces, first, self.now, self.concluded.id if self.concluded else None
            )
        self.letters[:0] = answer

    def queue_letters(self, contest: Contest | None) -> None:
        self.store.outbox.add(self.letters, self.now, contest.id if contest else None)
        for name, deed in self._deeds:
            log.info("game %s: %s", name, deed)
        self.letters, self._deeds = [], []

    def abandon(self) -> None:
        """Call when what it did has been undone."""
        self.forgets_sender = False
