"""Sends what waits in the outbox. Only this talks to the outside."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import timedelta

from judge.clock import Clock
from judge.config import Config
from judge.errors import Refusal
from judge.logs import where_it_failed
from judge.mail.letter import compose
from judge.mail.sending import Deferred, Outage, Rejected, Send, to_maildir, to_relay
from judge.office.painter import Painter, paint
from judge.office.studio import Studio
from judge.store import Store
from judge.store.queues import Departure

log = logging.getLogger(__name__)
MAILDIR = "outbox"
FIRST_RETRY, LONGEST_RETRY, GIVE_UP_AFTER = timedelta(seconds=5), timedelta(hours=1), timedelta(days=5)
_BATCH = 100
_RELAYED = "relayed"


class Courier:
    def __init__(self, store: Store, config: Config, clock: Clock, painter: Painter = paint) -> None:
        self.store = store
        self.config = config
        self.clock = clock
        self.studio = Studio(store, painter)
        self._domain = config.address.partition("@")[2]
        relay = config.relay
        rates = {timedelta(minutes=1): relay.mails_per_minute, timedelta(days=1): relay.mails_per_day} if relay else {}
        self._rates = {within: most for within, most in rates.items() if most}

    def send_waiting(self) -> None:
        """Raises Outage when the way out is closed; the mail then stays queued."""
        self.send_ready()
        while self.studio.draw_next():
            self.send_ready()

    def send_ready(self, go_on: Callable[[], bool] = lambda: True) -> None:
        """Leaves the letters whose pictures are still to be drawn."""
        if not self._next(1):
            return
        with self.store.lock("send"):
            if not (batch := self._next(_BATCH)):  # Another process has sent it.
                return
            with self._way_out() as send:
                while batch:
                    for departure in batch:
                        if not go_on():
                            return
                        self._send(send, departure)
                    batch = self._next(_BATCH)

    def _next(self, most: int) -> list[Departure]:
        now = self.clock()
        room = [self.store.tallies.room(_RELAYED, rate, within, now) for within, rate in self._rates.items()]
        return self.store.outbox.ready(now, min([most, *room]))

    def _way_out(self) -> AbstractContextManager[Send]:
        relay = self.config.relay
        return to_relay(relay, self.config.address) if relay else to_maildir(self.store.home / MAILDIR)

    def _send(self, send: Send, departure: Departure) -> None:
        letter, outbox = departure.letter, self.store.outbox
        page = self.studio.page_for(departure)
        try:
            raw = compose(letter, self.config.address, f"<{departure.token}@{self._domain}>", departure.written, page)
        except Exception as error:
            outbox.give_up(departure.id, bounced=False)
            log.error("letter %d: given up after %s", departure.id, where_it_failed(error))
            return
        raw = self._signed(raw)
        # Written first: on a full disk, a letter that could not be marked as sent would go out again and again.
        with self.store.unsynced_transaction():
            outbox.count_attempt(departure)
            if self._rates:
                self.store.tallies.add(_RELAYED, self.clock())
        try:
            send(f"{departure.id:012}.{departure.token}.judge", letter.to, raw)
        except (Deferred, Rejected) as refusal:
            too_old = departure.attempts and self.clock() - departure.written > GIVE_UP_AFTER
            if isinstance(refusal, Rejected) or too_old:
                outbox.give_up(departure.id)
                log.error("letter %d: given up, as %s was refused with %s", departure.id, letter.to, refusal)
            else:
                self._put_off(departure)
                log.warning("letter %d: put off, as %s was refused with %s", departure.id, letter.to, refusal)
        except (Outage, OSError):
            if departure.attempts:  # Twice on the same letter: it may be the cause.
                self._put_off(departure)
            raise
        else:
            outbox.sent(departure)
            log.info("letter %d: sent to %s", departure.id, letter.to)

    def _put_off(self, departure: Departure) -> None:
        wait = min(FIRST_RETRY * 2 ** min(departure.attempts, 20), LONGEST_RETRY)
        self.store.outbox.defer(departure, self.clock() + wait)

    def _signed(self, raw: bytes) -> bytes:
        if not self.config.dkim:
            return raw
        from judge.mail.signing import signed  # Slow to import, and optional.

        try:
            return signed(raw, self.config.dkim, self._domain)
        except Refusal as refusal:
            raise Outage(str(refusal)) from None
