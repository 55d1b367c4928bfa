"""Games, their maps and their histories."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Literal, TypeVar

import msgspec
from msgspec.structs import replace

from judge.board.phases import Phase
from judge.game.contest import Contest, MapCopy
from judge.game.game import Game, Status
from judge.game.seats import Seat
from judge.game.snapshot import Owners, PlayedPhase, Snapshot
from judge.rules.holdings import holdings
from judge.store.address_index import TIED, Addresses, Tie
from judge.store.connection import StoreConnection, moment
from judge.store.jobs import Jobs
from judge.store.seat_rows import Seats

Held = TypeVar("Held", Game, Seat)
# A deed is for the Master's LOG, and the start is public history.
EventKind = Literal["deed", "start"]
# One statement, so that a reader outside any transaction gets a game and its seats as of one moment.
_WHOLE_GAMES = (
    "SELECT id, document, (SELECT '[' || group_concat(document) || ']' FROM seats WHERE game = id) FROM games"
)


class LogEntry(msgspec.Struct, frozen=True):
    happened: datetime
    phase: str
    heading: str
    text: str


class _PhaseOpening(msgspec.Struct):
    """A PlayedPhase, with all that came of it left unread."""

    before: Snapshot


class Games:
    def __init__(self, db: StoreConnection, seats: Seats) -> None:
        self.db = db
        self.seats, self._addresses = seats, Addresses(db)
        self._in_hand: dict[int, Game] | None = None
        self._maps: dict[str, MapCopy] = {}
        self._encoder = msgspec.json.Encoder(enc_hook=lambda copy: copy.digest)
        self._decoder = msgspec.json.Decoder(Game, dec_hook=lambda _, digest: self.map_copy(digest))

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        """Within this, a game is loaded once however often it is asked for, and is saved at the end."""
        self._in_hand = {}
        try:
            yield
            self.save_in_hand()
        finally:
            self._in_hand = None

    def save_in_hand(self) -> None:
        for game in (self._in_hand or {}).values():
            self.save(game)

    def catch_up(self, game: Game) -> bool:
        """Takes in what others have stored since it was saved. False if that changed its position or its seats."""
        self._in_hand = {}
        stored = self.load_by_id(game.id)
        self._in_hand = {game.id: game}
        if stored is None or (stored.snapshot, stored.status, stored.departures) != (
            game.snapshot,
            game.status,
            game.departures,
        ):
            return False
        held = {seat.number: seat for seat in game.seats}
        stored.seats = [_filled(held.get(seat.number, seat), seat) for seat in stored.seats]
        _filled(game, stored)
        return True

    def keep(self, game: Game) -> Game:
        """Takes in hand one that is new, or that came in a list and is to be changed."""
        if not game.id:
            self.save(game)
        if self._in_hand is not None:
            self._in_hand[game.id] = game
        return game

    def load(self, name: str) -> Game | None:
        return next(map(self.keep, self._select("name = ?", name.lower())), None)

    def load_by_id(self, id_: int) -> Game | None:
        return next(map(self.keep, self._select("id = ?", id_)), None)

    def listed(self, status: Status, most: int) -> list[Game]:
        """The games that a bare LIST may show, the newest first."""
        return self._select("listed AND status = ? ORDER BY id DESC LIMIT ?", status.value, most)

    def of(self, address: str, tie: Tie, most: int = -1) -> list[Game]:
        """The newest first."""
        return self._select(f"{TIED} ORDER BY id DESC", address.lower(), tie, most)

    def save(self, game: Game) -> None:
        """Gives a new game its id and a new seat its number, and queues the computer's orders if it owes any."""
        if type(game) is not Game:
            raise TypeError("a view lacks the game's secrets, and must never be saved over it")
        self.keep_map(game.map)
        due = game.due
        game.number_seats()
        row = {
            "id": game.id or None,
            "name": game.name,
            "status": game.status.value,
            "listed": game.listed,
            "due": due.timestamp() if due else None,
            "document": self._encoder.encode(replace(game, id=0, seats=[])).decode(),
        }
        if game.id:
            columns = "name = :name, status = :status, listed = :listed, due = :due, document = :document"
            query = f"UPDATE games SET {columns} WHERE id = :id AND (document, due) IS NOT (:document, :due)"
            has_changed = bool(self.db.execute(query, row).rowcount)
        else:
            game.id, has_changed = self.db.table("games").insert(row).last_rowid or 0, True
        if self.seats.save(game) or has_changed:
            self._addresses.save(game)
        if game.status is Status.ACTIVE and game.awaits_computers:
            Jobs(self.db).add("computer", str(game.id), str(game.id), can_wait=game.practice)

    def due(self, now: datetime) -> list[str]:
        rows = self.db.execute("SELECT name FROM games WHERE due <= ? ORDER BY due", [now.timestamp()])
        return [name for (name,) in rows]

    def name_of(self, id_: int) -> str | None:
        return next((row["name"] for row in self.db.table("games").rows_where("id = ?", [id_], select="name")), None)

    def last_id(self) -> int:
        """The latest that was given to a game or a tournament."""
        return int(self.db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchone()[0])

    def statuses(self) -> dict[str, Status]:
        rows = self.db.table("games").rows_where(order_by="name", select="name, status")
        return {row["name"]: Status(row["status"]) for row in rows}

    def halt(self, name: str) -> None:
        """Takes a game that cannot even be loaded off the clock."""
        self.db.execute("UPDATE games SET due = NULL WHERE name = ?", [name])

    def add_phase(self, game: Game, played: PlayedPhase, now: datetime, report: str) -> None:
        """In place of any that were rolled back."""
        self.db.execute("DELETE FROM phases WHERE game = ? AND number >= ?", [game.id, game.phases_played])
        owners, document = (self._encoder.encode(part).decode() for part in (played.before.owners, played))
        row = [game.id, game.phases_played, played.before.phase, now.timestamp(), owners, document, report]
        self.db.execute("INSERT INTO phases VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def history(self, game: Game) -> list[PlayedPhase]:
        return [played.in_words(game.rules) for played in self.every_phase(game)[: game.phases_played]]

    def every_phase(self, game: Game) -> list[PlayedPhase]:
        """Those that were rolled back too, until another is played in their place."""
        rows = self.db.table("phases").rows_where("game = ?", [game.id], "number", "document")
        return [msgspec.json.decode(row["document"], type=PlayedPhase) for row in rows]

    def positions_since(self, game: Game, moment: datetime) -> Iterator[Snapshot]:
        """Those for which a phase has been played since then: the last three at most, the latest first."""
        query = (
            "SELECT document FROM phases WHERE game = ? AND number <= ? AND played >= ? ORDER BY number DESC LIMIT 3"
        )
        rows = self.db.execute(query, [game.id, game.phases_played, moment.timestamp()]).fetchall()
        return (msgspec.json.decode(document, type=_PhaseOpening).before for (document,) in rows)

    def phase(self, game: Game, name: str) -> tuple[PlayedPhase, str] | None:
        """A phase that has been played, and its report."""
        rows = self.db.table("phases").rows_where(
            "game = ? AND number <= ? AND name = ?", [game.id, game.phases_played, name]
        )
        return next(((msgspec.json.decode(row["document"], type=PlayedPhase), row["report"]) for row in rows), None)

    def phase_names(self, game: Game) -> list[str]:
        query = "SELECT name FROM phases WHERE game = ? AND number <= ? ORDER BY number"
        return [name for (name,) in self.db.execute(query, [game.id, game.phases_played])]

    def owners_by_year(self, game: Game) -> Owners:
        """Each year's `holdings`."""
        if not game.has_started:
            return {}
        rules, position, settled = game.rules, game.position, game.board.calendar.year_settled
        state = "json_extract(document, '$.before.state')" if position.state else "NULL"
        query = (
            f"SELECT name, owners, {state} FROM phases"
            " WHERE game = ? AND number <= ? AND (number = 1 OR name GLOB 'W*' OR name GLOB 'S*M') ORDER BY number"
        )
        years: Owners = {}
        for name, owners, then in self.db.execute(query, [game.id, game.phases_played]):
            if (year := settled(Phase.parse(name))) not in years:
                years[year] = holdings(rules, msgspec.json.decode(owners), msgspec.json.decode(then or "{}"))
        if settled(position.phase) not in years:
            years[settled(position.phase)] = holdings(rules, position.owners, position.state)
        return {year: owners for year, owners in years.items() if game.board.calendar.elapsed(year) >= 0}

    def reports(self, game: Game) -> list[LogEntry]:
        query = "SELECT played, name, '', report FROM phases WHERE game = ? AND number <= ? ORDER BY number"
        return _events(self.db.execute(query, [game.id, game.phases_played]))

    def add_event(self, game: Contest, kind: EventKind, now: datetime, heading: str, text: str) -> None:
        self.db.execute(
            "INSERT INTO events (game, happened, kind, phase, heading, text) VALUES (?, ?, ?, ?, ?, ?)",
            [game.id, now.timestamp(), kind, game.phase_name, heading, text],
        )
        self._addresses.note_logged(game.id, text)

    def events(self, game: Contest, kind: EventKind, most: int) -> list[LogEntry]:
        """The latest, oldest first."""
        query = "SELECT happened, phase, heading, text FROM events WHERE game = ? AND kind = ? ORDER BY id DESC LIMIT ?"
        return _events(self.db.execute(query, [game.id, kind, most]))[::-1]

    def copy(self, game: Game) -> Game:
        return self._decoder.decode(self._encoder.encode(game))

    def delete(self, game: Game) -> None:
        self.db.table("games").delete(game.id)
        if self._in_hand:
            self._in_hand.pop(game.id, None)

    def keep_map(self, copy: MapCopy) -> None:
        if not self.db.execute("SELECT 1 FROM maps WHERE digest = ?", [copy.digest]).fetchone():
            self.db.execute("INSERT INTO maps VALUES (?, ?, ?, ?)", [copy.digest, copy.name, copy.text, copy.geometry])

    def map_copy(self, digest: str) -> MapCopy:
        if digest not in self._maps:
            row = self.db.execute("SELECT name, text, geometry FROM maps WHERE digest = ?", [digest]).fetchone()
            self._maps[digest] = MapCopy(*row)
        return self._maps[digest]

    def _select(self, condition: str, *values: object) -> list[Game]:
        games = []
        for id_, document, seats in self.db.execute(f"{_WHOLE_GAMES} WHERE {condition}", values).fetchall():
            if (game := (self._in_hand or {}).get(id_)) is None:
                game = self._decoder.decode(document)
                game.id, game.seats = id_, sorted(msgspec.json.decode(seats, type=list[Seat]), key=lambda s: s.number)
            games.append(game)
        return games


def _events(rows: Iterable[tuple[float, str, str, str]]) -> list[LogEntry]:
    return [LogEntry(moment(happened), phase, heading, text) for happened, phase, heading, text in rows]


def _filled(held: Held, stored: Held) -> Held:
    """In place, since an actor refers to it."""
    for name in stored.__struct_fields__:
        setattr(held, name, getattr(stored, name))
    return held
