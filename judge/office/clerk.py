"""Handles stored mail and runs deadlines. Each is within one transaction, so a crash leaves all or none of it."""

import logging
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from random import Random
from time import monotonic
from typing import TypeVar

from judge import commands
from judge.clock import Clock
from judge.config import Config
from judge.errors import Refusal
from judge.games.game import Game
from judge.games.passwords import Passwords
from judge.logs import where_it_failed
from judge.mail import body, bounces
from judge.mail.headers import Headers, same_address
from judge.mail.letter import Letter
from judge.mail.lines import classify
from judge.mail.robots import why_unanswerable
from judge.mail.vouching import is_vouched
from judge.office.allowances import Allowances, OverLimit
from judge.referee import PhaseFailed, Referee
from judge.reports import Reports
from judge.store import Store
from judge.store.queues import Arrival, Handled

log = logging.getLogger(__name__)
Item = TypeVar("Item")
MOST_TRIES = 3
MOST_AT_ONCE = 50
# Until a transaction ends, no mail can be stored and no answer can leave.
_LONGEST_TURN_SECONDS = 0.1
_SET_ASIDE = (
    "The judge failed while reading your mail, and has set it aside for its operator.\n"
    "Nothing in it was run. Your earlier orders stand. Please send it again as plain text.\n"
)


class Clerk:
    def __init__(self, store: Store, config: Config, clock: Clock, chance: Random, passwords: Passwords) -> None:
        self.store = store
        self.config = config
        self.clock = clock
        reports = Reports(config, store.home)
        self.referee = Referee(store, reports, chance)
        self._passwords = passwords
        self.desk = commands.Desk(store.home, config, store, reports, self.referee, self._passwords)

    def handle_mail(self) -> None:
        """Handles all that waits, in order of arrival."""
        while self.handle_some():
            pass

    def handle_some(self) -> bool:
        """False if no mail waits. Several share a transaction, and so one wait for the disk."""
        inbox = self.store.inbox
        if not inbox.has_waiting():
            return False
        # One process at a time, so that a try which was counted and never ended means a death.
        with self.store.lock("clerk"):
            if (oldest := inbox.oldest()) is None:
                return False
            if oldest.tries >= MOST_TRIES - 1:
                self._try_for_the_last_time(oldest)
                return True
            # A death is blamed on all the mails that were in hand, so after one each is tried alone.
            numbers = [oldest.id] if oldest.tries else inbox.untried(MOST_AT_ONCE)
            with self.store.unsynced_transaction():
                inbox.count_tries(numbers, 1)
            self.handle(numbers)
        return True

    def handle(self, numbers: list[int]) -> None:
        """The first of these mails, and as many more as there is time for."""
        left = deque(numbers)
        with self.store.transaction():
            for number in _for_one_turn(left):
                if arrival := self.store.inbox.waiting(number):
                    self._handle_or_set_aside(arrival)
            self.store.inbox.count_tries(list(left), -1)

    def make_up_for_outage(self, began: datetime, now: datetime) -> None:
        """Inside a transaction: gives more time to each game that fell due while no mail could be taken."""
        for name in self.store.games.due(now):
            if not self._tell_of(name, lambda game: self.referee.extend_after_outage(game, now, began)):
                self._pause(name)

    def report_bounces(self) -> None:
        """Tells each Master who cannot be reached, but of one address only once a week."""
        if not self.store.outbox.bounced():
            return
        with self.store.transaction():
            for number, letter in self.store.outbox.bounced().items():
                self.store.outbox.give_up(number, bounced=False)
                tally = f"unreachable {letter.game} {letter.recipient.lower()}"
                if letter.game and self.store.tallies.take(tally, 1, timedelta(weeks=1), self.clock()):
                    self._tell_of(letter.game, partial(self._unreachable, letter.recipient))

    def _unreachable(self, address: str, game: Game) -> list[Letter]:
        return self.referee.report_unreachable(game, address)

    def _try_for_the_last_time(self, arrival: Arrival) -> None:
        from judge.office.apart import try_apart

        try_apart(self.store.home, self.config, self.clock(), arrival.id)
        with self.store.transaction():
            if self.store.inbox.waiting(arrival.id):
                log.error("mail %d: set aside, because it killed the judge at each of %d tries", arrival.id, MOST_TRIES)
                self._set_aside(arrival, [])
            else:
                log.warning("mail %d: dealt with at its last try, in a process of its own", arrival.id)

    def run_deadlines(self, until: datetime, between: Callable[[], bool] = lambda: True) -> None:
        """Runs at most one phase of each game due by `until`, for as long as `between` says to go on."""
        due = deque(self.store.games.due(until))
        while due:
            with self.store.transaction():
                # Mail that waits may hold orders that came in time.
                for name in () if self.store.inbox.has_waiting() else _for_one_turn(due):
                    if not self._tell_of(name, partial(self._on_clock, until)):
                        self._pause(name)
            self.handle_mail()
            if not between():
                return

    def _on_clock(self, until: datetime, game: Game) -> list[Letter]:
        """Mail handled since the game was listed may have moved its deadline."""
        return self.referee.on_clock(game, until, self.clock()) if game.due and game.due <= until else []

    def _handle_or_set_aside(self, arrival: Arrival) -> None:
        try:
            with self.store.savepoint():
                self._handle(arrival)
        except sqlite3.OperationalError:  # A full disk is no fault of the mail, which stays in the queue.
            raise
        except Exception as error:
            log.error("mail %d: set aside after %s", arrival.id, where_it_failed(error))
            self._set_aside(arrival, self._pause(error.game) if isinstance(error, PhaseFailed) else [])

    def _set_aside(self, arrival: Arrival, told: list[Letter]) -> None:
        self.store.inbox.finish(arrival, Handled.SET_ASIDE)
        headers, now = Headers(arrival.raw, arrival.envelope_sender), self.clock()
        sender = headers.sender
        if not sender or any(same_address(letter.to, sender) for letter in told):
            return
        allowances = Allowances(self.store.tallies, sender, vouched=False, now=now)
        if not why_unanswerable(headers, self.config.address) and allowances.answer_stranger():
            self._reply(headers, sender, _SET_ASIDE)

    def _handle(self, arrival: Arrival) -> None:
        headers, now = Headers(arrival.raw, arrival.envelope_sender), self.clock()
        reason = why_unanswerable(headers, self.config.address)
        if headers.thread and self.store.outbox.named(headers.thread[-1]):
            reason = "it is our own letter, sent back under another name"
        if reason or not headers.sender:
            self._note_bounce(arrival)
            self.store.inbox.finish(arrival, Handled.IGNORED)
            log.info("mail %d: ignored, because %s", arrival.id, reason)
            return
        server = self.config.receiving_server
        request = commands.Request(
            self.desk,
            headers.sender,
            now,
            subject=headers.subject,
            arrived=min(arrival.arrived, now),
            in_reply_to=self.store.outbox.answered(headers.thread),
            vouched=bool(server and arrival.trusted and is_vouched(headers, server, self.config.address)),
        )
        allowances = Allowances(self.store.tallies, request.sender, request.vouched, now)
        self._passwords.tried.clear()
        try:
            with self.store.savepoint():
                self._obey(arrival, request, headers, allowances)
        except OverLimit as limit:
            self.store.inbox.finish(arrival, Handled.IGNORED)
            log.warning("mail %d: not run, because %s is over a limit", arrival.id, request.sender)
            if allowances.should_tell(limit):
                self._reply(headers, request.sender, limit.text)
        allowances.note_guesses(self._passwords.tried)

    def _obey(self, arrival: Arrival, request: commands.Request, headers: Headers, allowances: Allowances) -> None:
        try:
            texts = body.texts(arrival.raw, arrival.too_large)
        except Refusal as refusal:
            request.say(str(refusal))
        else:
            commands.run(request, [line for text in texts for line in classify(text)])
        allowances.charge(request, self._passwords.tried)
        game = request.game.name if request.signed_on else None
        self.store.outbox.add(commands.answer(request, headers.thread), request.now, game)
        self.store.inbox.finish(arrival, Handled.DONE, game)
        log.info("mail %d: from %s for %s, answered", arrival.id, request.sender, f"game {game}" if game else "no game")

    def _reply(self, headers: Headers, sender: str, text: str) -> None:
        letter = Letter(sender, "Diplomacy e-mail reply", text, headers.thread, is_reply=True)
        self.store.outbox.add([letter], self.clock(), None)

    def _note_bounce(self, arrival: Arrival) -> None:
        """Only a bounce that names both a letter of ours and its recipient is believed."""
        letters = filter(None, map(self.store.outbox.gone_out, bounces.tokens_in(arrival.raw, self.config.address)))
        if letter := next(letters, None):
            number, recipient = letter
            if recipient.lower() in bounces.failed_for_good(arrival.raw):
                self.store.outbox.give_up(number)
                log.warning("letter %d: came back, as %s cannot be reached", number, recipient)

    def _tell_of(self, name: str, news: Callable[[Game], list[Letter]]) -> bool:
        """Inside a transaction: has the referee act on a game. False if that failed, and so changed nothing."""
        try:
            with self.store.savepoint():
                if game := self.store.games.load(name):
                    self.store.outbox.add(news(game), self.clock(), name)
                    self.store.games.save(game)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            log.error("game %s: failed with %s", name, where_it_failed(error))
            return False
        return True

    def _pause(self, name: str) -> list[Letter]:
        try:
            game = self.store.games.load(name)
        except ValueError:
            game = None
        if game is None:
            self.store.games.halt(name)
            return []
        letters = self.referee.pause(game)
        self.store.outbox.add(letters, self.clock(), name)
        self.store.games.save(game)
        return letters


def _for_one_turn(queue: deque[Item]) -> Iterator[Item]:
    """Takes at least one from the queue, and more until the transaction has gone on long enough."""
    enough = monotonic() + _LONGEST_TURN_SECONDS
    while queue:
        yield queue.popleft()
        if monotonic() > enough:
            return
