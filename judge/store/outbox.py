"""The mail that waits to be sent."""

import secrets
from datetime import datetime
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.mail.letter import Letter
from judge.store.pictures import Pictures
from judge.store.rows import Stuck, moment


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


class Outbox:
    """A letter is `waiting`, then `sent` or `bounced`. It is `failed` once its bounce has been reported."""

    def __init__(self, db: Connection) -> None:
        self.db = db

    def add(self, letters: list[Letter], now: datetime, game: str | None) -> None:
        scenes = dict.fromkeys((letter.scene, letter.is_reply) for letter in letters if letter.scene)
        pictures = {scene: Pictures(self.db).add(scene, asked_for) for scene, asked_for in scenes}
        for letter in letters:
            document, picture = msgspec.json.encode(replace(letter, scene="")).decode(), pictures.get(letter.scene)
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
            Departure(id, token, moment(written), msgspec.json.decode(letter, type=Letter), attempts)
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
        return [Stuck(id, recipient, moment(written)) for id, recipient, written in rows]
