"""Counts how often something has happened lately, for every limit that is a rate."""

from datetime import datetime, timedelta
from sqlite3 import Connection


class Tallies:
    def __init__(self, db: Connection) -> None:
        self.db = db

    def add(self, name: str, now: datetime) -> None:
        self.db.execute("INSERT INTO tallies VALUES (?, ?)", [name, now.timestamp()])

    def room(self, name: str, most: int, within: timedelta, now: datetime) -> int:
        """How many more would fit under the limit."""
        query = "SELECT count(*) FROM (SELECT 1 FROM tallies WHERE name = ? AND at > ? AND at <= ? LIMIT ?)"
        # Another process may have read its clock a moment later than this one.
        window = [(now - within).timestamp(), (now + timedelta(minutes=1)).timestamp()]
        return most - int(self.db.execute(query, [name, *window, most]).fetchone()[0])

    def take(self, name: str, most: int, within: timedelta, now: datetime) -> bool:
        """Counts one more, if it fits."""
        fits = self.room(name, most, within, now) > 0
        if fits:
            self.add(name, now)
        return fits

    def prune(self, before: datetime) -> None:
        self.db.execute("DELETE FROM tallies WHERE at < ?", [before.timestamp()])
