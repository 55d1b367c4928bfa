"""The pictures that waiting letters carry. A trigger drops each with the last of its letters."""

import hashlib
from sqlite3 import Connection

from msgspec import Struct


class Undrawn(Struct, frozen=True):
    digest: str
    scene: str
    # How often drawing it was begun.
    tries: int


class Pictures:
    def __init__(self, db: Connection) -> None:
        self.db = db

    def add(self, scene: str, asked_for: bool) -> str:
        digest = hashlib.sha256(scene.encode()).hexdigest()
        self.db.execute(
            "INSERT INTO pictures (digest, scene, asked_for) VALUES (?1, ?2, ?3)"
            " ON CONFLICT DO UPDATE SET asked_for = min(asked_for, ?3)",
            [digest, scene, asked_for],
        )
        return digest

    def next_undrawn(self) -> Undrawn | None:
        """Results come first, so that nobody can hold them up by asking for pictures."""
        query = "SELECT digest, scene, tries FROM pictures WHERE png IS NULL ORDER BY asked_for, rowid LIMIT 1"
        row = self.db.execute(query).fetchone()
        return Undrawn(*row) if row else None

    def count_try(self, undrawn: Undrawn) -> None:
        self.db.execute("UPDATE pictures SET tries = tries + 1 WHERE digest = ?", [undrawn.digest])

    def finish(self, undrawn: Undrawn, png: bytes) -> None:
        """An empty `png` lets its letters go as text."""
        self.db.execute("UPDATE pictures SET png = ? WHERE digest = ?", [png, undrawn.digest])

    def png_for(self, letter: int) -> bytes:
        query = "SELECT png FROM pictures JOIN outbox ON picture = digest WHERE id = ?"
        row = self.db.execute(query, [letter]).fetchone()
        return bytes(row[0] or b"") if row else b""
