"""Handles stored mail and runs deadlines. Each is within one transaction, so a crash leaves all or none of it."""

import logging
import operator
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Any

from judge.clock import Clock
from judge.config import Config
from judge.core.budget import Stopwatch
from judge.core.door import Door
from judge.core.work import PhaseFailed, Services
from judge.features.clock import deadlines, extensions, restoring
from judge.game.game import Status
from judge.game.passwords import Passwords
from judge.logs import where_it_failed
from judge.mail.bounces import OVER_QUOTA
from judge.reports import Reports
from judge.runtime import quota
from judge.runtime.alerts import note_broken_template, tell_operator
from judge.runtime.answering import IncomingMail, set_aside
from judge.runtime.computer_jobs import ComputerJobs
from judge.runtime.design_jobs import DesignJobs
from judge.runtime.isolation import handle_in_isolation
from judge.runtime.turns import TURN_SECONDS
from judge.store import Store
from judge.store.inbox import Arrival
from judge.store.people import UNWIPED
from judge.store.restores import last_restore, note_restore
from judge.store.troubles import TroubleKind

log = logging.getLogger(__name__)
MOST_TRIES = 3
# Wiping the journal is too slow to do after every mail.
_WIPE_SECONDS = 1


class QueueRunner:
    def __init__(
        self,
        store: Store,
        config: Config,
        clock: Clock,
        chance: Random,
        passwords: Passwords,
        stopwatch: Stopwatch = time.thread_time,
        worker: Callable[[Callable[[], Any]], Any] = operator.call,
    ) -> None:
        self.store, self.config, self.clock, self.chance = store, config, clock, chance
        reports = Reports(config, store.home, partial(note_broken_template, store, clock))
        self.services = Services(config, store, reports, passwords, stopwatch, worker)
        self.door = Door(self.services, clock, chance)
        self.computers = ComputerJobs(self.door)
        self.designs = DesignJobs(self.services, clock)
        self._unwiped_since = 0.0

    def handle_mail(self) -> None:
        """All that waits, in order of arrival, and the computer's orders too. The daemon has a thread for those."""
        self.computers.run_all()
        while self.handle_next():
            self.computers.run_all()

    def handle_next(self) -> bool:
        """False if no mail waits."""
        inbox = self.store.inbox
        if not inbox.has_waiting():
            return False
        self._unwiped_since = self._unwiped_since or time.monotonic()
        # One process at a time, so that a try which was counted and never ended means a death.
        with self.store.lock("queue"):
            if (oldest := inbox.oldest()) is None:
                return False
            if oldest.tries >= MOST_TRIES - 1:
                self._try_for_the_last_time(oldest)
            else:
                with self.store.unsynced_transaction():
                    inbox.count_try(oldest)
                self.handle(oldest)
        return True

    def handle(self, arrival: Arrival) -> None:
        mail, restored = None, self.hold_if_restored()
        try:
            (mail := IncomingMail(self.services, arrival, restored)).answer(self.door)
        except sqlite3.OperationalError:  # A full disk is no fault of the mail, which stays in the queue.
            raise
        except Exception as error:
            log.error("mail %d: set aside after %s", arrival.id, where_it_failed(error))
            with self.store.transaction():
                told = self.door.pause(error.game) if isinstance(error, PhaseFailed) else []
                if not (mail and mail.tell_if_cut_short(self.clock())):
                    set_aside(self.services, arrival, self.clock(), told, mail.actor if mail else None)

    def run_deadlines(self, until: datetime, between: Callable[[], bool] | None = None) -> None:
        """Runs at most one phase of each game due by `until`.

        The daemon passes `between`, which says whether to go on, and leaves the computer's orders to another thread.
        """
        self.hold_if_restored()
        due = deque(self.store.games.due(until))
        while due:
            self._catch_up(between)
            # Games that are due together share a transaction, which is short so that mail can be stored meanwhile.
            with self.store.unsynced_transaction():
                enough = time.monotonic() + TURN_SECONDS
                # Mail that waits may hold orders that came in time.
                while due and time.monotonic() < enough and not self.store.inbox.has_waiting():
                    self.door.act_or_pause(due.popleft(), partial(deadlines.do_what_is_due, until=until))
            if between and not between():
                return
        self._catch_up(between)

    def wipe_journal_if_due(self) -> None:
        if self.store.mark(UNWIPED, bool):  # Perhaps by the web, which has its own connection.
            self._unwiped_since = self._unwiped_since or time.monotonic()
            with self.store.unsynced_transaction():
                self.store.set_mark(UNWIPED, False)
        if self._unwiped_since and time.monotonic() - self._unwiped_since > _WIPE_SECONDS:
            self._unwiped_since = 0 if self.store.wipe_journal() else time.monotonic()

    def make_up_for_outage(self, began: datetime, settled: datetime) -> None:
        """Inside a transaction: gives more time to each game that is due before the mail kept out can have come."""
        if (restore := last_restore(self.store)) and not restore.games_held:
            return  # They are about to be paused.
        for name in self.store.games.due(settled):
            self.door.act_or_pause(name, partial(extensions.make_up_for_outage, began=began, settled=settled))

    def hold_if_restored(self) -> datetime | None:
        """Returns when the last restore was noticed."""
        if (restore := last_restore(self.store)) and not restore.games_held:
            with self.store.transaction():
                if last_restore(self.store) == restore:  # Unless another process has seen to it.
                    log.error("the database has been restored from an older copy, so its games are held")
                    for name, status in self.store.games.statuses().items():
                        if status is not Status.FINISHED:
                            self.door.act_or_pause(name, restoring.hold)
                    self.store.troubles.note(TroubleKind.RESTORE, "the games are held after a restore", self.clock())
                    note_restore(self.store, restore.noticed, games_held=True)
        return restore.noticed if restore else None

    def report_troubles(self) -> None:
        self.report_bounces()
        tell_operator(self.store, self.config, self.clock())

    def report_bounces(self) -> None:
        """Tells each Master who cannot be reached, but of one address only once a week."""
        if not self.store.outbox.bounced():
            return
        with self.store.transaction():
            for number, letter in self.store.outbox.bounced().items():
                if letter.reason in OVER_QUOTA:
                    quota.count_returned(self.store, self.clock())
                    if self.store.outbox.resend(number):
                        continue
                self.store.outbox.give_up(number, bounced=False)
                name = self.store.games.name_of(letter.game) if letter.game else None
                tally = f"unreachable {name} {letter.recipient.lower()} {letter.blame}"
                if name and self.store.tallies.take(tally, 1, timedelta(weeks=1), self.clock()):
                    self.door.act(name, partial(deadlines.report_undelivered, letter=letter))

    def _catch_up(self, between: Callable[[], bool] | None) -> None:
        if between is None:
            self.handle_mail()
        while between and self.handle_next() and between():
            pass

    def _try_for_the_last_time(self, arrival: Arrival) -> None:
        handle_in_isolation(self.store.home, self.config, self.clock(), arrival.id)
        with self.store.transaction():
            if self.store.inbox.waiting(arrival.id):
                log.error("mail %d: set aside, because it killed the judge at each of %d tries", arrival.id, MOST_TRIES)
                set_aside(self.services, arrival, self.clock(), [])
            else:
                log.warning("mail %d: dealt with at its last try, in a process of its own", arrival.id)
