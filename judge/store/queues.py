"""The mail that waits to be handled, and the mail that waits to be sent."""

import secrets
from datetime import UTC, datetime
from enum import StrEnum

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from judge.mail.headers import Headers
from judge.mail.letter import Letter


class Handled(StrEnum):
    DONE = "done"
    # Answered, though it signed on to no game.
    STRANGER = "stranger"
    IGNORED = "ignored"
    # It made the judge fail, and is kept for the operator.
    SET_ASIDE = "set aside"


class Arrival(Struct, frozen=True):
    id: int
    raw: bytes
    envelope_sender: str | None
    too_large: bool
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
    ) -> int | None:
        """The mail's number, or None if it has been here before."""
        headers = Headers(raw, envelope_sender)
        sender = (headers.sender or "").lower()
        row = [
            headers.fingerprint(else_by_content=rescannable),
            arrived.timestamp(),
            envelope_sender,
            sender,
            raw,
            too_large,
        ]
        added = self.db.execute(
            "INSERT INTO inbox (fingerprint, arrived, envelope_sender, sender, raw, too_large)"
            " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            row,
        )
        return added.lastrowid if added.rowcount else None

    def has_waiting(self) -> bool:
        return self.db.execute("SELECT 1 FROM inbox WHERE state = 'waiting' LIMIT 1").fetchone() is not None

    def oldest(self) -> Arrival | None:
        row = self.db.execute(
            "SELECT id, raw, envelope_sender, too_large, arrived FROM inbox WHERE state = 'waiting' ORDER BY id LIMIT 1"
        ).fetchone()
        return Arrival(row[0], row[1], row[2], row[3], datetime.fromtimestamp(row[4], UTC)) if row else None

    def finish(self, arrival: Arrival, how: Handled, game: str | None = None) -> None:
        """Erases the mail itself, which may hold a password."""
        raw = arrival.raw if how is Handled.SET_ASIDE else None
        self.db.execute(
            "UPDATE inbox SET state = ?, raw = ?, game = ? WHERE id = ?", [how.value, raw, game, arrival.id]
        )

    def from_stranger(self, sender: str, since: datetime) -> int:
        query = "SELECT count(*) FROM inbox WHERE state = 'stranger' AND sender = ? AND arrived > ?"
        return int(self.db.execute(query, [sender.lower(), since.timestamp()]).fetchone()[0])


class Outbox:
    def __init__(self, db: Database) -> None:
        self.db = db

    def add(self, letters: list[Letter], now: datetime, game: str | None) -> None:
        for letter in letters:
            row = [
                secrets.token_hex(12),
                now.timestamp(),
                letter.to,
                game,
                letter.context,
                msgspec.json.encode(letter).decode(),
            ]
            self.db.execute(
                "INSERT INTO outbox (token, written, recipient, game, context, letter) VALUES (?, ?, ?, ?, ?, ?)", row
            )

    def answered(self, thread: tuple[str, ...]) -> OwnLetter | None:
        """Our letter that a mail replies to, given that mail's `Headers.thread`. Anyone with a copy can name it."""
        if len(thread) < 2:
            return None
        token = thread[-2].strip("<>").partition("@")[0]
        row = self.db.execute("SELECT recipient, game, context FROM outbox WHERE token = ?", [token]).fetchone()
        return OwnLetter(*row) if row else None

    def ready(self, now: datetime, most: int) -> list[Departure]:
        rows = self.db.execute(
            "SELECT id, token, written, letter, attempts FROM outbox"
            " WHERE state = 'waiting' AND (retry_at IS NULL OR retry_at <= ?) ORDER BY id LIMIT ?",
            [now.timestamp(), most],
        )
        return [
            Departure(
                id,
                token,
                datetime.fromtimestamp(written, UTC),
                msgspec.json.decode(letter, type=Letter),
                attempts,
            )
            for id, token, written, letter, attempts in rows
        ]

    def sent(self, departure: Departure) -> None:
        self.db.execute("UPDATE outbox SET state = 'sent', letter = NULL WHERE id = ?", [departure.id])

    def defer(self, departure: Departure, until: datetime) -> None:
        query = "UPDATE outbox SET attempts = attempts + 1, retry_at = ? WHERE id = ?"
        self.db.execute(query, [until.timestamp(), departure.id])

    def give_up(self, departure: Departure) -> None:
        self.db.execute("UPDATE outbox SET state = 'failed' WHERE id = ?", [departure.id])
