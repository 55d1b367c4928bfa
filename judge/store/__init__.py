"""One SQLite file holds everything."""

import fcntl
import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from judge.errors import Refusal
from judge.store.games import Games
from judge.store.inbox import Inbox
from judge.store.outbox import Outbox
from judge.store.pictures import Pictures
from judge.store.tallies import Tallies
from judge.store.turns import Turns

DATABASE_FILE = "judge.db"
# Kept in the file as PRAGMA user_version.
FORMAT = 1
_BUSY_SECONDS = 30
Value = TypeVar("Value")


def make_home(home: Path) -> None:
    """Makes it private too, unless it is someone else's, or shared on purpose as /tmp is."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    facts = home.stat()
    if facts.st_uid == os.geteuid() and not facts.st_mode & stat.S_ISVTX:
        home.chmod(0o700)


class Store:
    """One connection. Only one thread at a time may use it."""

    def __init__(self, home: Path, turns: Turns | None = None) -> None:
        """`turns` is shared by the connections of one process."""
        self.home = home
        self._turns = turns or Turns()
        file = home / DATABASE_FILE
        if not file.exists():
            make_home(home)
            file.touch(mode=0o600)
        self.db = sqlite3.connect(file, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        if self._format() != FORMAT:
            self._migrate()
        # Handled mail is erased because it holds passwords, so freed pages must be wiped too.
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            self.db.execute(f"PRAGMA {pragma}")
        self.games = Games(self.db)
        self.inbox = Inbox(self.db)
        self.outbox = Outbox(self.db)
        self.pictures = Pictures(self.db)
        self.tallies = Tallies(self.db)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        # Taking the write lock first means never being refused it halfway through.
        with self._turns.take():
            self.db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.db.commit()
            finally:
                self.db.rollback()

    @contextmanager
    def unsynced_transaction(self) -> Iterator[None]:
        """Quicker, for counters. It outlives a killed process, but perhaps not a power cut."""
        self.db.execute("PRAGMA synchronous = NORMAL")
        try:
            with self.transaction():
                yield
        finally:
            self.db.execute("PRAGMA synchronous = FULL")

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside a transaction: undoes this block alone if it raises."""
        self.db.execute("SAVEPOINT block")
        try:
            yield
        except BaseException:
            if self.db.in_transaction:  # A full disk may have ended it already.
                self.db.execute("ROLLBACK TO block")
                self.db.execute("RELEASE block")
            raise
        self.db.execute("RELEASE block")

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Keeps other processes out. The system frees it if this one is killed."""
        with (self.home / f"{name}.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def wipe_journal(self) -> None:
        """Erased mail lingers in the write-ahead log until this empties it."""
        with self._turns.take():
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def mark(self, name: str, shape: type[Value]) -> Value | None:
        row = self.db.execute("SELECT value FROM marks WHERE name = ?", [name]).fetchone()
        return msgspec.json.decode(row[0], type=shape) if row else None

    def set_mark(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO marks VALUES (?, ?)", [name, msgspec.json.encode(value).decode()])

    def _format(self) -> int:
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])

    def _migrate(self) -> None:
        from judge.store import migrations  # Importing sqlite-utils would be a fifth of each `judge deliver`.

        with self.lock("migrate"):
            if (found := self._format()) > FORMAT:
                raise Refusal(
                    f"The database has format {found}, and this judge knows only {FORMAT}. Upgrade the judge."
                )
            self.db.execute("PRAGMA journal_mode = WAL")
            with self.transaction():
                migrations.apply(self.db)
                self.db.execute(f"PRAGMA user_version = {FORMAT}")
