"""A game, as it is stored."""

from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Literal

from msgspec import Struct, field

from judge.board.phases import Step
from judge.board.position import Position
from judge.bots import Level
from judge.bots.talks import Talks
from judge.game.contest import Contest
from judge.game.papers import Papers
from judge.game.seats import Departure, Occupancy, Role, Seat
from judge.game.snapshot import Snapshot
from judge.game.terms import Invitation
from judge.rules.sheet import OrderSheet

LEVEL_AMONG_PEOPLE = Level.STRONG


class Status(StrEnum):
    PREPARING = "preparing"
    FORMING = "forming"
    ACTIVE = "active"
    PAUSED = "paused"
    FINISHED = "finished"


class Ending(Struct, frozen=True):
    how: Literal["victory", "concession", "draw", "termination"]
    powers: tuple[str, ...] = ()
    # If neither the board nor the players' votes ended it.
    why: Literal["", "last year", "declared"] = ""


class Frontier(Struct, frozen=True):
    """Where a game stood before it was rolled back."""

    phases_played: int
    snapshot: Snapshot
    orders: dict[str, list[str]]
    papers: Papers | None = None
    talks: Talks | None = None


class PhaseClock(Struct, omit_defaults=True):
    """A phase's times, apart from its deadline. Each phase begins with a new one."""

    opened: datetime | None = None
    # When the phase will run ahead of its deadline, if all orders are in and nobody waits.
    early: datetime | None = None
    # It does not run early before this, since mail that the judge kept out may still come.
    not_before: datetime | None = None
    # The next reminder, deadline, late notice or end of grace.
    alarm: datetime | None = None
    late_notices: int = 0
    # It would have run by now, but the game is run by hand.
    awaits_master: bool = False


class Game(Contest, eq=False, dict=True):
    status: Status = Status.PREPARING
    # One player against the computer, with no Master.
    practice: bool = False
    # Secret, or the computer's orders could be worked out in advance.
    seed: int = 0
    # If nobody has chosen one, it is easy in practice and strong among people.
    chosen_level: Level | None = None
    talks: Talks = field(default_factory=Talks)
    departures: list[Departure] = field(default_factory=list)

    snapshot: Snapshot | None = None
    phases_played: int = 0
    frontier: Frontier | None = None
    started: datetime | None = None
    ending: Ending | None = None
    revealed_by_master: bool = False

    deadline: datetime | None = None
    clock: PhaseClock = field(default_factory=PhaseClock)
    papers: Papers = field(default_factory=Papers)
    # Movement phases running in which nobody ordered.
    idle_phases: int = 0
    # Set while it is held after a restore: the phase may have run at any time after this.
    known_until: datetime | None = None
    # It was running until a restore paused it, so the operator may resume it.
    held_by_restore: bool = False

    invitations: list[Invitation] = field(default_factory=list)
    # The year in which each power lost its last centre, in a game that is scored.
    eliminated: dict[str, int] = field(default_factory=dict)
    # The id of the tournament that it is a board of, if any.
    board_of: int = 0

    @cached_property
    def position(self) -> Position:
        if self.snapshot is None:
            raise ValueError("the game has not started")
        return self.snapshot.position(self.rules)

    def set_position(self, position: Position, stored: Snapshot | None = None) -> None:
        """`stored` is its snapshot, if that is at hand."""
        self.snapshot = stored or Snapshot.of(position)
        self.__dict__["position"] = position

    @property
    def phase_name(self) -> str:
        return self.snapshot.phase if self.snapshot else ""

    @property
    def has_started(self) -> bool:
        return self.snapshot is not None

    @property
    def in_play(self) -> bool:
        return self.status in (Status.ACTIVE, Status.PAUSED)

    @property
    def is_draft(self) -> bool:
        return self.status is Status.PREPARING

    @property
    def is_hidden(self) -> bool:
        return self.is_draft or self.practice

    @property
    def has_players(self) -> bool:
        return bool(self.players) or any(one.power or not self.master.is_at(one.address) for one in self.invitations)

    def has_moved_on_since(self, moment: datetime) -> bool:
        return self.clock.opened is not None and self.clock.opened > moment

    @property
    def revealed(self) -> bool:
        return self.revealed_by_master or (self.ending is not None and not self.conduct.no_reveal)

    @property
    def hides_board(self) -> bool:
        return self.in_play and self.rules.hides_board

    @property
    def has_opened(self) -> bool:
        """Whether its end has published secrets."""
        return self.ending is not None and self.has_started and self.rules.opens_at_end

    @property
    def due(self) -> datetime | None:
        """When the clock next has work to do here."""
        receipts = [seat.this_phase.receipt_due for seat in self.seats]
        return min(filter(None, [self.phase_due, *receipts]), default=None)

    @property
    def phase_due(self) -> datetime | None:
        times = [time for time in (self.clock.alarm, self.clock.early) if time]
        return min(times) if times and self.status is Status.ACTIVE else None

    @property
    def players(self) -> list[Seat]:
        """Vacant and dummy powers too."""
        return sorted((seat for seat in self.seats if seat.role is Role.PLAYER), key=lambda seat: seat.power or "~")

    @property
    def observers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role is Role.OBSERVER]

    @property
    def audience(self) -> list[Seat]:
        """Everyone who gets mail."""
        return [seat for seat in (*self.players, self.master, *self.observers) if seat.is_taken]

    @property
    def survivors(self) -> list[Seat]:
        return [seat for seat in self.players if self.position.survives(seat.power or "")]

    @property
    def presumed_survivors(self) -> list[Seat]:
        """As far as anyone may be told."""
        return self.players if self.hides_board else self.survivors

    @property
    def owing(self) -> list[Seat]:
        """The powers that the game is waiting for."""
        spared = self.conduct.cd_dummies
        return [s for s in self.players if s.this_phase.owes_orders and not (spared and s.occupancy is Occupancy.DUMMY)]

    @property
    def in_doubt(self) -> list[Seat]:
        return [seat for seat in self.players if seat.this_phase.doubt]

    @property
    def thinking(self) -> list[Seat]:
        """The computer players that have yet to order."""
        return [seat for seat in self.seats if seat.this_phase.thinking] if self.in_play else []

    @property
    def awaits_computers(self) -> bool:
        """For their orders, or for their answers to press, which may change those."""
        return bool(self.thinking or (self.in_play and self.talks.unanswered))

    @property
    def computers(self) -> list[Seat]:
        return [seat for seat in self.players if seat.is_computer]

    @property
    def level(self) -> Level:
        return self.chosen_level or (Level.EASY if self.practice else LEVEL_AMONG_PEOPLE)

    @property
    def has_papers(self) -> bool:
        return bool(self.papers.rulings or self.papers.notes) or any(s.this_phase.special for s in self.players)

    @property
    def draw_proposer(self) -> Seat | None:
        return next((seat for seat in self.players if seat.is_taken and seat.this_phase.proposes_draw), None)

    @property
    def asking_for_time(self) -> list[Seat]:
        wishes = {seat: seat.this_phase.wanted_deadline for seat in self.players}
        return [seat for seat, wish in wishes.items() if wish and self.deadline and wish > self.deadline]

    def reopen(self) -> None:
        """Takes its ending back. The power of a player who has been forgotten since needs a new one."""
        self.ending = None
        for seat in self.players:
            if seat.is_taken and not (seat.address or self.practice):
                seat.occupancy, seat.times_left = Occupancy.VACANT, seat.times_left + 1

    def seat_of(self, power: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.power == power), None)

    def team_of(self, seat: Seat) -> list[Seat]:
        """All the seats of one person, with this one first."""
        return (
            [seat, *(mate for mate in self.players if mate.team == seat.team and mate is not seat)]
            if seat.team
            else [seat]
        )

    def extensions_left(self, seat: Seat) -> int:
        return max(self.terms.extensions - seat.extensions_spent, 0)

    def sheet(self, seat: Seat) -> OrderSheet:
        return OrderSheet(
            self.rules, self.position_for(seat), seat.power or "", seat.this_phase.orders, self.conduct.no_check
        )

    def position_for(self, seat: Seat) -> Position:
        """A power's orders and conditions are read here, so that no answer depends on what it cannot see."""
        return self.rules.seen_by(self.position, seat.power) if self.rules.hides_board else self.position

    def file(self, seat: Seat, sheet: OrderSheet) -> None:
        moving = self.position.phase.step is Step.MOVEMENT
        seat.file(sheet, unordered_hold=moving and self.conduct.default_unordered)

    def options(self, seat: Seat) -> list[str]:
        power = seat.power or ""
        return self.rules.options(self.position, power) if self.position.survives(power) else []

    def title_of(self, seat: Seat) -> str:
        """`France`, `the Master`, `player 3`."""
        if seat.power:
            return self.name_of(seat.power)
        if seat.role is Role.OBSERVER:
            return f"observer {seat.name}" if seat.name else "an observer"
        return "the Master" if seat.role is Role.MASTER else f"player {seat.name}"

    def statement_of(self, seat: Seat) -> str:
        """Quoted, so that no line of it can pass for the judge's own."""
        quoted = "".join(f"\n> {line}".rstrip() for line in seat.statement.splitlines())
        return f"The closing statement of {self.title_of(seat)}:\n{quoted}"

    def handle_of(self, seat: Seat) -> str:
        """The word after SIGNON."""
        if seat.power:
            return f"{self.board.powers[seat.power].letter}{self.name}"
        if seat.role is Role.MASTER:
            return f"M{self.name}"
        return f"{seat.name}@{self.name}" if seat.name else f"O{self.name}"
