"""Handles stored mail and runs deadlines. Each is one transaction, so a crash leaves all of it or none."""

import logging
import sqlite3
from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random

from judge import commands
from judge.clock import Clock
from judge.config import Config
from judge.errors import Refusal
from judge.games.passwords import Passwords
from judge.logs import where_it_failed
from judge.mail import body
from judge.mail.headers import Headers
from judge.mail.letter import Letter
from judge.mail.lines import classify
from judge.mail.robots import why_unanswerable
from judge.referee import PhaseFailed, Referee
from judge.reports import Reports
from judge.store import Store
from judge.store.queues import Arrival, Handled

log = logging.getLogger(__name__)
# The last guard against a mail loop with a robot that we failed to recognise.
MOST_ANSWERS_TO_A_STRANGER, IN_ANY = 50, timedelta(hours=1)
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
        self.desk = commands.Desk(store.home, store, reports, self.referee, passwords)

    def handle_mail(self) -> int:
        """Handles all that waits, in order of arrival, and says how many there were."""
        handled = 0
        while self.handle_one():
            handled += 1
        return handled

    def handle_one(self) -> bool:
        if not self.store.inbox.has_waiting():
            return False
        with self.store.transaction():
            if arrival := self.store.inbox.oldest():
                self._handle_or_set_aside(arrival)
        return True

    def run_deadlines(self, until: datetime, between: Callable[[], bool] = lambda: True) -> None:
        """Runs at most one phase of each game due by `until`, for as long as `between` says to go on."""
        for name in self.store.games.due(until):
            while not self._run_if_due(name, until):
                self.handle_mail()
            if not between():
                return

    def _run_if_due(self, name: str, until: datetime) -> bool:
        """False if mail is waiting, since it may hold orders that came in time."""
        with self.store.transaction():
            if self.store.inbox.has_waiting():
                return False
            try:
                with self.store.savepoint():
                    game = self.store.games.load(name)
                    if game and game.due and game.due <= until:
                        now = self.clock()
                        self.store.outbox.add(self.referee.run_phase(game, now), now, name)
                        self.store.games.save(game)
            except sqlite3.OperationalError:
                raise
            except Exception as error:
                log.error("game %s: failed with %s", name, where_it_failed(error))
                self._pause(name)
        return True

    def _handle_or_set_aside(self, arrival: Arrival) -> None:
        headers = Headers(arrival.raw, arrival.envelope_sender)
        if (reason := why_unanswerable(headers, self.config.address)) or not headers.sender:
            self.store.inbox.finish(arrival, Handled.IGNORED)
            log.info("mail %d: ignored, because %s", arrival.id, reason)
            return
        try:
            with self.store.savepoint():
                self._handle(arrival, headers, headers.sender)
        except sqlite3.OperationalError:  # A full disk is no fault of the mail, which stays in the queue.
            raise
        except Exception as error:
            log.error("mail %d: set aside after %s", arrival.id, where_it_failed(error))
            self.store.inbox.finish(arrival, Handled.SET_ASIDE)
            if isinstance(error, PhaseFailed):
                self._pause(error.game)
            else:
                apology = Letter(headers.sender, "Diplomacy e-mail reply", _SET_ASIDE, headers.thread, is_reply=True)
                self.store.outbox.add([apology], self.clock(), None)

    def _handle(self, arrival: Arrival, headers: Headers, sender: str) -> None:
        now = self.clock()
        request = commands.Request(
            self.desk,
            sender,
            now,
            subject=headers.subject,
            arrived=min(arrival.arrived, now),
            in_reply_to=self.store.outbox.answered(headers.thread),
        )
        try:
            texts = body.texts(arrival.raw, arrival.too_large)
        except Refusal as refusal:
            request.say(str(refusal))
        else:
            commands.run(request, [line for text in texts for line in classify(text)])
        game = request.game.name if request.signed_on else None
        if not game and self.store.inbox.from_stranger(sender, now - IN_ANY) >= MOST_ANSWERS_TO_A_STRANGER:
            self.store.inbox.finish(arrival, Handled.IGNORED)
            log.warning("mail %d: not answered, because %s has sent too many", arrival.id, sender)
            return
        self.store.outbox.add(commands.answer(request, headers.thread), now, game)
        self.store.inbox.finish(arrival, Handled.DONE if game else Handled.STRANGER, game)
        log.info("mail %d: from %s for %s, answered", arrival.id, sender, f"game {game}" if game else "no game")

    def _pause(self, name: str) -> None:
        try:
            game = self.store.games.load(name)
        except ValueError:
            game = None
        if game is None:
            self.store.games.halt(name)
        else:
            self.store.outbox.add(self.referee.pause(game), self.clock(), name)
            self.store.games.save(game)
