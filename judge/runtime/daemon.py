"""`judge serve`: takes mail, runs deadlines and jobs, and sends, each on its own thread with its own connection."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from random import SystemRandom
from threading import Event, Lock, Thread
from time import monotonic

from judge.clock import Clock
from judge.config import Config
from judge.game.passwords import Passwords
from judge.logs import where_it_failed
from judge.mail.listener import listen
from judge.mail.mailbox import Mailbox, Unreadable
from judge.mail.sending import Outage
from judge.runtime.arrivals import Arrivals
from judge.runtime.capped import Capped
from judge.runtime.computer_jobs import ComputerJobs
from judge.runtime.design_jobs import DesignJobs
from judge.runtime.intake import Intake
from judge.runtime.outages import SHORTEST_OUTAGE, OutageWatch
from judge.runtime.picture_jobs import PictureJobs
from judge.runtime.polling import read_mailbox
from judge.runtime.queue_runner import QueueRunner
from judge.runtime.sender import MAILDIR, Sender
from judge.runtime.timekeeping import watch_clock
from judge.runtime.turns import TURN_SECONDS, Turns
from judge.runtime.web_requests import WebRequests
from judge.runtime.worker import Worker
from judge.store import Store
from judge.store.maintenance import prune
from judge.store.restores import look_for_restore

log = logging.getLogger(__name__)
IDLE_SECONDS = 0.5
LONGEST_BACK_OFF_SECONDS = 60.0
_LULL_SECONDS = 0.01


class Daemon:
    def __init__(self, home: Path, config: Config, clock: Clock) -> None:
        self.home = home
        self.config = config
        self.clock = clock
        self._stopping = Event()
        self._mail_in, self._mail_out, self._to_draw, self._to_order = Event(), Event(), Event(), Event()
        self._running = ExitStack()
        self._turns, self._arrivals = Turns(), Arrivals(clock)
        self._storing, self._worker, self._capped = Lock(), Worker(), Capped()
        self._failing: set[Callable[[], None]] = set()
        self._deadlines_run_until: datetime | None = None

    def __enter__(self) -> "Daemon":
        with ExitStack() as stack:
            config, clock, writing = self.config, self.clock, Lock()

            def store() -> Store:
                return stack.enter_context(closing(Store(self.home, writing)))

            def new_runner() -> QueueRunner:
                return QueueRunner(store(), config, clock, SystemRandom(), Passwords(), worker=self._worker)

            stack.callback(self._worker.close)
            queue, watcher, sender = new_runner(), new_runner(), Sender(store(), config, clock)
            look_for_restore(queue.store, clock())
            with suppress(sqlite3.OperationalError):
                watch_clock(queue)
            stack.callback(self._wipe_at_the_end, queue.store)
            poll_seconds = config.imap.poll_seconds if config.imap else IDLE_SECONDS
            watch = OutageWatch(watcher.store, watcher.make_up_for_outage, timedelta(seconds=poll_seconds))
            jobs: list[tuple[Callable[[], None], Event, float]] = [
                (lambda: self._work(queue, watch), self._mail_in, IDLE_SECONDS),
                (lambda: sender.send_ready(self._goes_on, self._turns), self._mail_out, IDLE_SECONDS),
                (partial(self._draw, store()), self._to_draw, IDLE_SECONDS),
                (partial(self._order, new_runner().computers), self._to_order, IDLE_SECONDS),
            ]
            designs = new_runner().designs
            designs.runner = self._capped
            jobs.append((partial(self._design, designs), Event(), IDLE_SECONDS))
            if config.imap:
                mailbox, poller = stack.enter_context(closing(Mailbox(config.imap))), store()
                jobs.append((lambda: self._poll(poller, mailbox, watch), Event(), poll_seconds))
                log.info("reading the mailbox %s", mailbox.name)
            for protocol, listener in config.listeners.items():
                keep = partial(self._keep, Intake(store(), clock))
                stack.callback(listen(protocol, listener, config.address, keep).stop)
                log.info("listening for %s on %s", protocol.upper(), listener.listen)
            if not config.imap:
                jobs.append((lambda: watch.advance(self._all_stored()), Event(), poll_seconds))
                # Deadlines are extended before any mail is handled. On a full disk, the job tries again.
                with suppress(sqlite3.OperationalError):
                    watch.advance(self._all_stored())
            self._deadlines_run_until = watch.until
            if config.web:
                from judge.runtime.web_server import serving_web  # A judge without it need not hold its libraries.

                requests = WebRequests(
                    new_runner(), new_runner(), self._wake, partial(self._keeps_up, poll_seconds), self._turns
                )
                stack.enter_context(serving_web(config.web, requests, self._arrivals))
            for job, alarm, pause in jobs:
                thread = Thread(target=self._repeat, args=(job, alarm, pause))
                thread.start()
                stack.callback(thread.join)
            stack.callback(self._stop, [alarm for _, alarm, _ in jobs])
            log.info(
                "serving as %s, and sending to %s",
                config.address,
                config.relay.host if config.relay else self.home / MAILDIR,
            )
            self._running = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._running.close()
        log.info("stopped")

    def _stop(self, alarms: list[Event]) -> None:
        for event in (self._stopping, *alarms):
            event.set()
        self._capped.stop()

    def _wipe_at_the_end(self, store: Store) -> None:
        with suppress(sqlite3.OperationalError):
            store.wipe_journal()

    def _wake(self) -> None:
        for event in (self._mail_in, self._mail_out, self._to_draw, self._to_order):
            event.set()

    def _keeps_up(self, poll_seconds: float) -> bool:
        """Deadlines run only up to when all mail is known to be stored, so this tells of both."""
        until, patience = self._deadlines_run_until, timedelta(seconds=poll_seconds) + SHORTEST_OUTAGE
        return not self._failing and until is not None and self.clock() - until < patience

    def _goes_on(self) -> bool:
        return not self._stopping.is_set()

    def _repeat(self, job: Callable[[], None], alarm: Event, pause: float) -> None:
        """Does a job whenever its alarm rings or its pause ends, and backs off while it fails."""
        back_off = 0.0
        while True:
            alarm.clear()
            if self._stopping.is_set():
                return
            try:
                job()
            except Exception as error:
                self._failing.add(job)
                expected = isinstance(error, Outage | Unreadable | sqlite3.OperationalError)
                back_off = min(back_off * 2 or 1, LONGEST_BACK_OFF_SECONDS)
                log.error("%s; trying again in %d s", error if expected else where_it_failed(error), back_off)
                self._stopping.wait(back_off)
            else:
                self._failing.discard(job)
                back_off = 0
                alarm.wait(pause)
                self._wait_for_a_lull(alarm)

    def _wait_for_a_lull(self, alarm: Event) -> None:
        """In a burst, whoever keeps ringing the alarm may finish a turn first."""
        enough = monotonic() + TURN_SECONDS
        while alarm.is_set() and monotonic() < enough:
            alarm.clear()
            self._stopping.wait(_LULL_SECONDS)

    def _keep(self, intake: Intake, raw: bytes, envelope_sender: str, trusted: bool) -> None:
        with self._storing, self._turns.take():
            intake.keep(raw, envelope_sender, trusted)
        self._mail_in.set()

    def _all_stored(self) -> datetime:
        """A time before which every mail that came has been stored or refused, however long that took."""
        with self._storing:
            return self.clock()

    def _poll(self, store: Store, mailbox: Mailbox, watch: OutageWatch) -> None:
        began = self._all_stored()
        read_mailbox(store, mailbox, self.clock)
        watch.advance(began)
        self._mail_in.set()

    def _draw(self, store: Store) -> None:
        pictures = PictureJobs(store, lambda job: self._worker(job.draw))
        while self._goes_on() and pictures.draw_next():
            self._mail_out.set()
        self._worker.close_if_idle()

    def _order(self, computers: ComputerJobs) -> None:
        while self._goes_on() and computers.run_next():
            for event in (self._mail_in, self._mail_out, self._to_draw):
                event.set()

    def _design(self, designs: DesignJobs) -> None:
        while self._goes_on() and designs.run_next():
            self._mail_out.set()

    def _work(self, queue: QueueRunner, watch: OutageWatch) -> None:
        def between() -> bool:
            self._mail_out.set()
            if queue.store.jobs.next("picture"):
                self._to_draw.set()
            if queue.store.jobs.next("computer"):
                self._to_order.set()
            return self._goes_on()

        watch_clock(queue)
        while queue.store.inbox.has_waiting():
            with self._turns.take():
                enough = monotonic() + TURN_SECONDS
                while queue.handle_next() and monotonic() < enough:
                    pass
            if not between():
                return
        # Just after the clock has gone back, the watch still tells of a time that has not come.
        if (until := watch.until and self._arrivals.all_done_until(watch.until)) and until <= self.clock():
            queue.run_deadlines(until, between)
            self._deadlines_run_until = until
        queue.report_troubles()
        prune(queue.store, self.clock())
        queue.wipe_journal_if_due()
