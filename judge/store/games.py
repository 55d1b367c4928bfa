"""Games, their maps and their histories."""

from datetime import datetime

import msgspec
from sqlite_utils import Database

from judge.games.game import Game, MapCopy, Status
from judge.games.snapshot import PlayedPhase


class Games:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._maps: dict[str, MapCopy] = {}
        self._encoder = msgspec.json.Encoder(enc_hook=lambda copy: copy.digest)
        self._decoder = msgspec.json.Decoder(Game, dec_hook=lambda _, digest: self._map(digest))

    def load(self, name: str) -> Game | None:
        row = self.db.execute("SELECT document FROM games WHERE name = ?", [name.lower()]).fetchone()
        return self._decoder.decode(row[0]) if row else None

    def save(self, game: Game) -> None:
        copy, due = game.map, game.due
        if copy.digest not in self._maps:
            self.db.execute("INSERT OR IGNORE INTO maps VALUES (?, ?, ?)", [copy.digest, copy.name, copy.text])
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

    def halt(self, name: str) -> None:
        """Takes a game that cannot even be loaded off the clock."""
        self.db.execute("UPDATE games SET due = NULL WHERE name = ?", [name])

    def with_status(self, status: Status, most: int) -> list[Game]:
        """The newest first."""
        query = "SELECT document FROM games WHERE status = ? ORDER BY rowid DESC LIMIT ?"
        return [self._decoder.decode(document) for (document,) in self.db.execute(query, [status.value, most])]

    def add_phase(self, game: Game, played: PlayedPhase, now: datetime, report: str) -> None:
        document = self._encoder.encode(played).decode()
        row = [game.name, game.phases_played, played.before.phase, now.timestamp(), document, report]
        self.db.execute("INSERT INTO phases VALUES (?, ?, ?, ?, ?, ?)", row)

    def history(self, game: Game) -> list[PlayedPhase]:
        query = "SELECT document FROM phases WHERE game = ? AND number <= ? ORDER BY number"
        rows = self.db.execute(query, [game.name, game.phases_played])
        return [msgspec.json.decode(document, type=PlayedPhase) for (document,) in rows]

    def _map(self, digest: str) -> MapCopy:
        if digest not in self._maps:
            name, text = self.db.execute("SELECT name, text FROM maps WHERE digest = ?", [digest]).fetchone()
            self._maps[digest] = MapCopy(name, text)
        return self._maps[digest]
