"""Sends what waits in the outbox. Only this talks to the outside."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import timedelta

from judge.clock import Clock
from judge.config import Config
from judge.mail.letter import compose
from judge.mail.sending import Deferred, Rejected, Send, to_maildir, to_relay
from judge.store import Store
from judge.store.queues import Departure

log = logging.getLogger(__name__)
MAILDIR = "outbox"
FIRST_RETRY, LONGEST_RETRY, GIVE_UP_AFTER = timedelta(seconds=5), timedelta(hours=1), timedelta(days=5)
_BATCH = 100


class Courier:
    def __init__(self, store: Store, config: Config, clock: Clock) -> None:
        self.store = store
        self.config = config
        self.clock = clock

    def send_waiting(self, go_on: Callable[[], bool] = lambda: True) -> None:
        """Raises Outage when the way out is closed; the mail then stays queued."""
        if not self.store.outbox.ready(self.clock(), 1):
            return
        with self.store.lock("send"), self._way_out() as send:
            while batch := self.store.outbox.ready(self.clock(), _BATCH):
                for departure in batch:
                    if not go_on():
                        return
                    self._send(send, departure)

    def _way_out(self) -> AbstractContextManager[Send]:
        relay = self.config.relay
        return to_relay(relay, self.config.address) if relay else to_maildir(self.store.home / MAILDIR)

    def _send(self, send: Send, departure: Departure) -> None:
        letter, address, outbox = departure.letter, self.config.address, self.store.outbox
        raw = compose(letter, address, f"<{departure.token}@{address.partition('@')[2]}>", departure.written)
        try:
            send(f"{departure.id:012}.{departure.token}.judge", letter.to, raw)
        except (Deferred, Rejected) as refusal:
            now = self.clock()
            if isinstance(refusal, Rejected) or (departure.attempts and now - departure.written > GIVE_UP_AFTER):
                outbox.give_up(departure)
                log.error("letter %d: given up, as %s was refused with %s", departure.id, letter.to, refusal)
            else:
                outbox.defer(departure, now + min(FIRST_RETRY * 2 ** min(departure.attempts, 20), LONGEST_RETRY))
                log.warning(
                    "letter %d: to be tried again, as %s was refused with %s",
                    departure.id,
                    letter.to,
                    refusal,
                )
        else:
            outbox.sent(departure)
            log.info("letter %d: sent to %s", departure.id, letter.to)
