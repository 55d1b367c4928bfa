"""The mail that waits to be handled, and the mail that waits to be sent."""

import secrets
from datetime import UTC, datetime
from enum import StrEnum
from itertools import takewhile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.mail.headers import Headers
from judge.mail.letter import Letter
from judge.store.library import Database
from judge.store.pictures import Pictures


class Handled(StrEnum):
    DONE = "done"
    IGNORED = "ignored"
    # It made the judge fail, and is kept for the operator.
    SET_ASIDE = "set aside"


class Arrival(Struct, frozen=True):
    id: int
    raw: bytes
    envelope_sender: str | None
    too_large: bool
    # It came by a way on which our own server wrote its top headers.
    trusted: bool
    # How often handling it was begun.
    tries: int
    arrived: datetime


class Departure(Struct, frozen=True):
    id: int
    # Makes its Message-ID, which is the same at every attempt.
    token: str
    written: datetime
    letter: Letter
    attempts: int


class OwnLetter(Struct, frozen=True):
    """What is remembered of a letter after its text is erased."""

    recipient: str
    game: str | None
    context: str


class Stuck(Struct, frozen=True):
    """A mail that needs the operator's eye, in either direction."""

    id: int
    address: str
    since: datetime


class Inbox:
    def __init__(self, db: Database) -> None:
        self.db = db

    def add(
        self,
        raw: bytes,
        arrived: datetime,
        envelope_sender: str | None,
        rescannable: bool = False,
        too_large: bool = False,
        trusted: bool = False,
    ) -> int | None:
        """The mail's number, or None if it has been here before."""
        headers = Headers(raw, envelope_sender)
        fingerprint, sender = headers.fingerprint(else_by_content=rescannable), (headers.sender or "").lower()
        added = self.db.execute(
            "INSERT INTO inbox (fingerprint, arrived, envelope_sender, sender, raw, too_large, trusted)"
            " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [fingerprint, arrived.timestamp(), envelope_sender, sender, raw, too_large, trusted],
        )
        return added.lastrowid if added.rowcount else None

    def has_waiting(self) -> bool:
        return self.db.execute("SELECT 1 FROM inbox WHERE state = 'waiting' LIMIT 1").fetchone() is not None

    def count_waiting(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM inbox WHERE state = 'waiting'").fetchone()[0])

    def oldest(self) -> Arrival | None:
        row = self.db.execute("SELECT id FROM inbox WHERE state = 'waiting' ORDER BY id LIMIT 1").fetchone()
        return self.waiting(row[0]) if row else None

    def untried(self, most: int) -> list[int]:
        """The numbers of the oldest mails, as far as the first that has been begun before."""
        rows = self.db.execute("SELECT id, tries FROM inbox WHERE state = 'waiting' ORDER BY id LIMIT ?", [most])
        return [number for number, _ in takewhile(lambda row: not row[1], rows.fetchall())]

    def waiting(self, number: int) -> Arrival | None:
        row = self.db.execute(
            "SELECT raw, envelope_sender, too_large, trusted, tries, arrived FROM inbox"
            " WHERE id = ? AND state = 'waiting'",
            [number],
        ).fetchone()
        if row is None:
            return None
        raw, envelope_sender, too_large, trusted, tries, arrived = row
        return Arrival(number, raw, envelope_sender, bool(too_large), bool(trusted), tries, _moment(arrived))

    def count_tries(self, numbers: list[int], more: int) -> None:
        query = "UPDATE inbox SET tries = tries + ? WHERE id IN (SELECT value FROM json_each(?))"
        self.db.execute(query, [more, str(numbers)])

    def finish(self, arrival: Arrival, how: Handled, game: str | None = None) -> None:
        """Erases the mail itself, which may hold a password."""
        raw = arrival.raw if how is Handled.SET_ASIDE else None
        self.db.execute(
            "UPDATE inbox SET state = ?, raw = ?, game = ? WHERE id = ?", [how.value, raw, game, arrival.id]
        )

    def set_aside(self) -> list[Stuck]:
        rows = self.db.execute("SELECT id, sender, arrived FROM inbox WHERE state = 'set aside' ORDER BY id")
        return [Stuck(id, sender, _moment(arrived)) for id, sender, arrived in rows]

    def retry(self, number: int) -> None:
        self.db.execute("UPDATE inbox SET state = 'waiting' WHERE id = ? AND state = 'set aside'", [number])

    def prune(self, before: datetime) -> None:
        """Fingerprints stay for good, since a mailbox may be read again from its start."""
        self.db.execute(
            "UPDATE inbox SET state = 'pruned', raw = NULL, sender = NULL, envelope_sender = NULL"
            " WHERE arrived < ? AND state NOT IN ('waiting', 'pruned')",
            [before.timestamp()],
        )


class Outbox:
    """A letter is `waiting`, then `sent` or `bounced`. It is `failed` once its bounce has been reported."""

    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, letters: list[Letter], now: datetime, game: str | None) -> None:
        for letter in letters:
            picture = Pictures(self.db).add(letter.scene, letter.is_reply) if letter.scene else None
            document = msgspec.json.encode(replace(letter, scene="")).decode()
            self.db.execute(
                "INSERT INTO outbox (token, written, recipient, game, context, letter, picture)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                [secrets.token_hex(12), now.timestamp(), letter.to, game, letter.context, document, picture],
            )

    def answered(self, thread: tuple[str, ...]) -> OwnLetter | None:
        """Our letter that a mail replies to, given that mail's `Headers.thread`. Anyone with a copy can name it."""
        return self.named(thread[-2]) if len(thread) > 1 else None

    def named(self, message_id: str) -> OwnLetter | None:
        token = message_id.strip("<>").partition("@")[0]
        row = self.db.execute("SELECT recipient, game, context FROM outbox WHERE token = ?", [token]).fetchone()
        return OwnLetter(*row) if row else None

    def ready(self, now: datetime, most: int, most_pictured: int) -> list[Departure]:
        """Those never tried come first, so that one on which the relay hangs up holds up no other."""
        due = "state = 'waiting' AND (retry_at IS NULL OR retry_at <= ?1) ORDER BY attempts, id"
        plain = f"SELECT id FROM outbox INDEXED BY outbox_pictures WHERE picture IS NULL AND {due} LIMIT ?2"
        drawn = f"SELECT id FROM pictures CROSS JOIN outbox ON picture = digest WHERE png NOT NULL AND {due} LIMIT ?3"
        rows = self.db.execute(
            "SELECT id, token, written, letter, attempts FROM outbox"
            f" WHERE id IN (SELECT * FROM ({plain}) UNION ALL SELECT * FROM ({drawn})) ORDER BY attempts, id LIMIT ?2",
            [now.timestamp(), most, most_pictured],
        )
        return [
            Departure(id, token, _moment(written), msgspec.json.decode(letter, type=Letter), attempts)
            for id, token, written, letter, attempts in rows
        ]

    def count_attempt(self, departure: Departure) -> None:
        self.db.execute("UPDATE outbox SET attempts = attempts + 1 WHERE id = ?", [departure.id])

    def sent(self, departure: Departure) -> None:
        query = "UPDATE outbox SET state = 'sent', letter = NULL WHERE id = ? AND state = 'waiting'"
        self.db.execute(query, [departure.id])

    def defer(self, departure: Departure, until: datetime) -> None:
        self.db.execute("UPDATE outbox SET retry_at = ? WHERE id = ?", [until.timestamp(), departure.id])

    def give_up(self, number: int, bounced: bool = True) -> None:
        self.db.execute("UPDATE outbox SET state = ? WHERE id = ?", ["bounced" if bounced else "failed", number])

    def gone_out(self, token: str) -> tuple[int, str] | None:
        """The number and recipient of a letter that has left. Its bounce may come before it is marked as sent."""
        query = "SELECT id, recipient FROM outbox WHERE token = ? AND attempts > 0 AND state IN ('sent', 'waiting')"
        row = self.db.execute(query, [token]).fetchone()
        return (row[0], row[1]) if row else None

    def bounced(self) -> dict[int, OwnLetter]:
        rows = self.db.execute("SELECT id, recipient, game, context FROM outbox WHERE state = 'bounced'")
        return {id: OwnLetter(*rest) for id, *rest in rows}

    def waiting(self) -> list[Stuck]:
        return self._listed("state = 'waiting'")

    def undelivered(self) -> list[Stuck]:
        return self._listed("state IN ('bounced', 'failed')")

    def prune(self, undelivered_before: datetime, sent_before: datetime) -> None:
        self.db.execute(
            "DELETE FROM outbox WHERE state = 'failed' AND written < ? OR state = 'sent' AND written < ?",
            [undelivered_before.timestamp(), sent_before.timestamp()],
        )

    def _listed(self, condition: str) -> list[Stuck]:
        rows = self.db.execute(f"SELECT id, recipient, written FROM outbox WHERE {condition} ORDER BY id")
        return [Stuck(id, recipient, _moment(written)) for id, recipient, written in rows]


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
