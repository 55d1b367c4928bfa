"""Games, their maps and their histories."""

from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection
from typing import Literal

import msgspec

from judge.board.phases import Phase
from judge.games.game import Game, MapCopy, Status
from judge.games.snapshot import Owners, PlayedPhase
from judge.store.rows import moment

# A deed is for the Master's LOG; the other two are public history.
EventKind = Literal["deed", "start", "broadcast"]


class Event(msgspec.Struct, frozen=True):
    happened: datetime
    phase: str
    heading: str
    text: str


class _Holdings(msgspec.Struct):
    phase: str
    owners: dict[str, str]


class _PhaseHead(msgspec.Struct):
    before: _Holdings


_HEAD = msgspec.json.Decoder(_PhaseHead)


class Games:
    def __init__(self, db: Connection) -> None:
        self.db = db
        self._maps: dict[str, MapCopy] = {}
        self._encoder = msgspec.json.Encoder(enc_hook=lambda copy: copy.digest)
        self._decoder = msgspec.json.Decoder(Game, dec_hook=lambda _, digest: self.map_copy(digest))

    def load(self, name: str) -> Game | None:
        row = self.db.execute("SELECT document FROM games WHERE name = ?", [name.lower()]).fetchone()
        return self._decoder.decode(row[0]) if row else None

    def save(self, game: Game) -> None:
        copy, due = game.map, game.due
        if not self.db.execute("SELECT 1 FROM maps WHERE digest = ?", [copy.digest]).fetchone():
            self.db.execute("INSERT INTO maps VALUES (?, ?, ?)", [copy.digest, copy.name, copy.text])
        self.db.execute(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET status = ?2, due = ?3, document = ?4",
            [
                game.name,
                game.status.value,
                due.timestamp() if due else None,
                self._encoder.encode(game).decode(),
            ],
        )

    def due(self, now: datetime) -> list[str]:
        rows = self.db.execute("SELECT name FROM games WHERE due <= ? ORDER BY due", [now.timestamp()])
        return [name for (name,) in rows]

    def statuses(self) -> dict[str, Status]:
        return {
            name: Status(status) for name, status in self.db.execute("SELECT name, status FROM games ORDER BY name")
        }

    def halt(self, name: str) -> None:
        """Takes a game that cannot even be loaded off the clock."""
        self.db.execute("UPDATE games SET due = NULL WHERE name = ?", [name])

    def listed(self, status: Status, most: int) -> list[Game]:
        """The games that a bare LIST may show, the newest first."""
        query = (
            "SELECT document FROM games WHERE status = ? AND json_extract(document, '$.listed')"
            " ORDER BY rowid DESC LIMIT ?"
        )
        return [self._decoder.decode(document) for (document,) in self.db.execute(query, [status.value, most])]

    def add_phase(self, game: Game, played: PlayedPhase, now: datetime, report: str) -> None:
        document = self._encoder.encode(played).decode()
        row = [game.name, game.phases_played, played.before.phase, now.timestamp(), document, report]
        self.db.execute("DELETE FROM phases WHERE game = ? AND number >= ?", row[:2])  # Those rolled back.
        self.db.execute("INSERT INTO phases VALUES (?, ?, ?, ?, ?, ?)", row)

    def history(self, game: Game) -> list[PlayedPhase]:
        return self.every_phase(game)[: game.phases_played]

    def every_phase(self, game: Game) -> list[PlayedPhase]:
        """Those that were rolled back too, until another is played in their place."""
        rows = self.db.execute("SELECT document FROM phases WHERE game = ? ORDER BY number", [game.name])
        return [msgspec.json.decode(document, type=PlayedPhase) for (document,) in rows]

    def owners_by_year(self, game: Game) -> Owners:
        """Every picture has a chart of this, so it decodes no more than it must."""
        query = (
            "SELECT CAST(document AS BLOB) FROM phases"
            " WHERE game = ? AND number <= ? AND (name GLOB 'W*' OR name GLOB 'S*M') ORDER BY number"
        )
        seen = [_HEAD.decode(row[0]).before for row in self.db.execute(query, [game.name, game.phases_played])]
        years: Owners = {}
        for held in seen + ([_Holdings(game.snapshot.phase, game.snapshot.owners)] if game.snapshot else []):
            years.setdefault(Phase.parse(held.phase).year_settled, held.owners)
        return {year: owners for year, owners in years.items() if year >= game.board.first_year}

    def reports(self, game: Game) -> list[Event]:
        query = "SELECT played, name, '', report FROM phases WHERE game = ? AND number <= ? ORDER BY number"
        return _events(self.db.execute(query, [game.name, game.phases_played]))

    def add_event(self, game: Game, kind: EventKind, now: datetime, heading: str, text: str) -> None:
        if not self.db.execute("SELECT 1 FROM games WHERE name = ?", [game.name]).fetchone():
            self.save(game)
        self.db.execute(
            "INSERT INTO events (game, happened, kind, phase, heading, text) VALUES (?, ?, ?, ?, ?, ?)",
            [game.name, now.timestamp(), kind, game.phase_name, heading, text],
        )

    def events(self, game: Game, kind: EventKind, most: int) -> list[Event]:
        """The latest, oldest first."""
        query = "SELECT happened, phase, heading, text FROM events WHERE game = ? AND kind = ? ORDER BY id DESC LIMIT ?"
        return _events(self.db.execute(query, [game.name, kind, most]))[::-1]

    def copy(self, game: Game) -> Game:
        return self._decoder.decode(self._encoder.encode(game))

    def rename(self, game: Game, name: str) -> None:
        self.db.execute("UPDATE games SET name = ? WHERE name = ?", [name, game.name])
        game.name = name

    def delete(self, game: Game) -> None:
        self.db.execute("DELETE FROM games WHERE name = ?", [game.name])

    def map_copy(self, digest: str) -> MapCopy:
        if digest not in self._maps:
            name, text = self.db.execute("SELECT name, text FROM maps WHERE digest = ?", [digest]).fetchone()
            self._maps[digest] = MapCopy(name, text)
        return self._maps[digest]


def _events(rows: Iterable[tuple[float, str, str, str]]) -> list[Event]:
    return [Event(moment(happened), phase, heading, text) for happened, phase, heading, text in rows]
