"""A game and its seats, as they are stored."""

import hashlib
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from judge.board.board import Board
from judge.board.mapfile import read_board
from judge.board.position import Position
from judge.games.snapshot import Snapshot
from judge.games.timing import Timing
from judge.orders.writing import notation
from judge.rules.rulebook import Rulebook
from judge.rules.sheet import OrderSheet
from judge.rules.variants import RULES, rulebook_for


class Role(StrEnum):
    MASTER = "master"
    PLAYER = "player"
    OBSERVER = "observer"


class Status(StrEnum):
    PREPARING = "preparing"
    FORMING = "forming"
    ACTIVE = "active"
    PAUSED = "paused"
    FINISHED = "finished"


class MapCopy:
    """A game keeps the text of the map that it began with, so that editing the file cannot change it."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.name}\n{self.text}".encode()).hexdigest()

    @property
    def board(self) -> Board:
        return read_board(self.name, self.text)


class Seat(Struct, eq=False, omit_defaults=True):
    role: Role
    address: str
    password: str
    power: str | None = None
    # An observer's name, or a player's number until the powers are dealt.
    name: str = ""
    orders: list[str] = []
    # Whether it still has something to order in this phase.
    owes_orders: bool = False
    waiting: bool = False

    def file(self, sheet: OrderSheet) -> None:
        self.orders = [notation(order) for order in sheet.orders]
        self.owes_orders = not sheet.complete


class Game(Struct, eq=False, dict=True):
    name: str
    map: MapCopy
    seats: list[Seat]
    created: datetime
    status: Status = Status.PREPARING
    variant: str = "standard"
    # Rules of play and rules of conduct alike.
    rule_names: list[str] = []
    timing: Timing = Timing()
    snapshot: Snapshot | None = None
    phases_played: int = 0
    started: datetime | None = None
    deadline: datetime | None = None
    # When the phase will run ahead of its deadline, if all orders are in and nobody waits.
    early: datetime | None = None

    @property
    def board(self) -> Board:
        return self.map.board

    @property
    def rules(self) -> Rulebook:
        return rulebook_for(self.board, (name for name in self.rule_names if name in RULES))

    @cached_property
    def position(self) -> Position:
        if self.snapshot is None:
            raise ValueError("the game has not started")
        return self.snapshot.position(self.rules)

    def set_position(self, position: Position) -> None:
        self.snapshot = Snapshot.of(position)
        self.__dict__["position"] = position

    @property
    def zone(self) -> tzinfo:
        return UTC

    @property
    def has_started(self) -> bool:
        return self.snapshot is not None

    @property
    def in_play(self) -> bool:
        return self.status in (Status.ACTIVE, Status.PAUSED)

    @property
    def due(self) -> datetime | None:
        """When the clock next has work to do here."""
        times = [time for time in (self.deadline, self.early) if time]
        return min(times) if times and self.status is Status.ACTIVE else None

    @property
    def master(self) -> Seat:
        return next(seat for seat in self.seats if seat.role is Role.MASTER)

    @property
    def players(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if seat.role is Role.PLAYER), key=lambda seat: seat.power or "~")

    @property
    def observers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role is Role.OBSERVER]

    def seat_of(self, power: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.power == power), None)

    def has_rule(self, name: str) -> bool:
        return name in self.rule_names

    def sheet(self, seat: Seat) -> OrderSheet:
        return OrderSheet(self.rules, self.position, seat.power or "", seat.orders)

    def options(self, seat: Seat) -> list[str]:
        power = seat.power or ""
        return self.rules.options(self.position, power) if self.position.survives(power) else []

    def title_of(self, seat: Seat) -> str:
        """`France`, `the Master`, `player 3`."""
        if seat.power:
            return self.board.powers[seat.power].name
        return {Role.MASTER: "the Master", Role.PLAYER: f"player {seat.name}"}.get(seat.role, "an observer")

    def handle_of(self, seat: Seat) -> str:
        """The word after SIGNON."""
        if seat.power:
            return f"{self.board.powers[seat.power].letter}{self.name}"
        if seat.role is Role.MASTER:
            return f"M{self.name}"
        return f"{seat.name}@{self.name}" if seat.name else f"O{self.name}"
