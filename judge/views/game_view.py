"""The one gate for secrets. A view is built from what is listed here, so a new field is hidden until it is added."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from judge.board.position import Position
from judge.game.conduct import public
from judge.game.contest import Contest, Settings
from judge.game.game import Game, PhaseClock
from judge.game.seats import Code, Codes, Departure, Doubt, Occupancy, Role, Seat
from judge.game.snapshot import Owners, PlayedPhase, Snapshot
from judge.game.terms import Invitation
from judge.rules.holdings import center_counts, holdings
from judge.rules.outcomes import Result
from judge.rules.rulebook import ALL_SEEING
from judge.rules.sheet import OrderSheet
from judge.rules.variants.payola.statements import accounts

ANONYMOUS = "someone@somewhere"


class GameView(Game, eq=False, dict=True):
    """It has a game's shape, because operators' templates were written for that, and blanks for all that is secret."""

    viewer: Seat | None = None
    # Anyone may know that orders are missing, though not whose.
    orders_missing: bool = False
    # Whose eyes it has for the rulebook's `seen_by`: a power's, nobody's, or ALL_SEEING.
    eyes: str | None = None

    @property
    def hides_board(self) -> bool:
        return super().hides_board and self.eyes != ALL_SEEING

    def sees_all_of(self, power: str) -> bool:
        return not self.hides_board or power == self.eyes

    @property
    def survivors(self) -> list[Seat]:
        return [s for s in self.players if not self.sees_all_of(s.power or "") or self.position.survives(s.power or "")]

    @property
    def for_master(self) -> bool:
        return self.viewer is not None and self.viewer.role is Role.MASTER

    @property
    def knows_of_misses(self) -> bool:
        """Whether the viewer may be told who sent no orders."""
        return self.for_master or not (self.conduct.hide_late_powers or self.rules.hides_silence)

    def for_each_power(self) -> "list[GameView]":
        """The same view from each of the viewer's seats."""
        others = [replace(self, viewer=mate) for mate in self.team_of(self.viewer)[1:]] if self.viewer else []
        return [self, *others]

    @property
    def known_to_owe(self) -> list[Seat]:
        return super().owing

    @property
    def owing(self) -> list[Seat]:
        """If the viewer may not know who, a seat with no name stands for them."""
        return self.known_to_owe or [Seat(Role.PLAYER, ANONYMOUS, "")] * self.orders_missing

    @cached_property
    def own_sheet(self) -> OrderSheet:
        return super().sheet(self.viewer or Seat(Role.OBSERVER, "", ""))

    def sheet(self, seat: Seat) -> OrderSheet:
        return self.own_sheet if seat is self.viewer else super().sheet(seat)

    def seen(self, result: Result) -> Result:
        seen = self.rules.seen_result(result, self.eyes)
        own = {power: lines for power, lines in seen.statements.items() if self.viewer and power == self.viewer.power}
        # A learner is told what the computer did in secret, unless that would lay its accounts open.
        knows_secrets = self.for_master or self.has_opened or (self.practice and not self.rules.opens_at_end)
        return replace(seen, secrets=seen.secrets if knows_secrets else [], statements=own)

    def seen_owners(self, years: Mapping[int, Mapping[str, str]]) -> Owners:
        if not self.hides_board:
            return {year: dict(held) for year, held in years.items()}
        return {year: {c: p for c, p in sorted(held.items()) if p == self.eyes} for year, held in years.items()}

    def centers_by_year(self, years: Owners) -> dict[int, Counter[str]]:
        """For a chart, which begins with the game's own first position."""
        first = self.first_position
        start = {self.board.calendar.year_settled(first.phase): holdings(self.rules, first.owners, first.state)}
        return {year: center_counts(held) for year, held in self.seen_owners(start | years).items()}

    @property
    def accounts(self) -> list[str]:
        return accounts(self.board, self.position) if self.has_started else []

    def as_of(self, position: Position) -> "GameView":
        """For telling a past phase again. `position` is one that the viewer has seen, and its deadline is forgotten."""
        past = replace(self, deadline=None, clock=PhaseClock())
        past.set_position(position)
        return past

    def seen_phase(self, played: PlayedPhase) -> PlayedPhase:
        """For a picture that serves all, and so not where the board is hidden."""
        before, after = (self._seen_by_anyone(snapshot) for snapshot in (played.before, played.after))
        return PlayedPhase(before, {}, outcomes=replace(played.outcomes, secrets=[], statements={}), after=after)

    def _seen_by_anyone(self, snapshot: Snapshot) -> Snapshot:
        """Only a variant's state can be secret."""
        if not snapshot.state:
            return snapshot
        return Snapshot.of(self.rules.seen_by(snapshot.position(self.rules), self.eyes))


def view_for(game: Game, viewer: Seat | None) -> GameView:
    """`viewer` is one of the game's seats, or None for anyone at all."""
    return Views(game).of(viewer)


class Views:
    """Many views of a game as it is now. A player's or observer's is a stranger's, with the viewer's own seat."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # In an order that does not tell who joined first.
        self._at_table, self._observers = [game.master, *game.players], game.observers

    @cached_property
    def _public(self) -> GameView:
        return self._build(for_master=False)

    def of(self, viewer: Seat | None, whole_board: bool = False) -> GameView:
        """The `whole_board` is for the Master's copy of a report, and for the record that opens at the end."""
        game = self.game
        own = {seat: own_seat(seat) for seat in game.team_of(viewer)} if viewer else {}
        base = self._build(for_master=True) if viewer and viewer.role is Role.MASTER else self._public
        seats = [own.get(real, seen) for real, seen in zip(self._at_table + self._observers, base.seats, strict=True)]
        sees_all = whole_board or game.ending or (viewer and viewer.role is Role.MASTER)
        eyes = ALL_SEEING if sees_all else viewer.power if viewer else None
        view = replace(base, seats=seats, viewer=own[viewer] if viewer else None, eyes=eyes)
        if viewer and viewer.power and (game.talks.deals or game.talks.exchanges):
            view.talks = game.talks.known_to(viewer.power)
        if game.has_started:
            position = game.rules.seen_by(game.position, eyes)
            view.set_position(position, game.snapshot if position is game.position else None)
        return view

    def _build(self, for_master: bool) -> GameView:
        """All but the position."""
        game, owing = self.game, self.game.owing
        knows_people = (for_master and not game.conduct.no_master) or game.revealed
        named_as_late = owing if game.clock.late_notices and not game.conduct.hide_late_powers else []
        hides_dummies = game.conduct.hide_dummies and not (for_master or game.ending)
        dummies = [s.power for s in game.players if s.occupancy is Occupancy.DUMMY] if hides_dummies else []
        # Nothing about them is shown but their number.
        observers = [Seat(Role.OBSERVER, ANONYMOUS, "")] * len(self._observers)

        def seen(seat: Seat) -> Seat:
            occupancy = Occupancy.TAKEN if seat.power in dummies else seat.occupancy
            shown = Seat(seat.role, ANONYMOUS, "", seat.power, occupancy=occupancy, team=seat.team)
            shown.statement = seat.statement if game.ending else ""
            if seat.role is Role.PLAYER and not seat.power:
                shown.name = seat.name
            if seat.role is Role.MASTER or (knows_people and seat.role is Role.PLAYER):
                shown.address = seat.address if seat.is_taken else ""
            shown.this_phase.owes_orders = seat.this_phase.owes_orders if for_master else seat in named_as_late
            shown.extensions_spent = seat.extensions_spent if for_master else 0
            shown.this_phase.waiting = seat.this_phase.waiting and for_master
            shown.this_phase.doubt = (
                Doubt() if seat.this_phase.doubt and for_master and not seat.this_phase.owes_orders else None
            )
            # Everyone has been told of these.
            shown.this_phase.proposes_draw = seat.this_phase.proposes_draw
            shown.this_phase.wanted_deadline = seat.this_phase.wanted_deadline
            shown.this_phase.wants_pause = seat.this_phase.wants_pause
            return shown

        return GameView(
            id=game.id,
            name=game.name,
            settings=seen_settings(game, for_master),
            seats=[*map(seen, self._at_table), *observers],
            created=game.created,
            status=game.status,
            practice=game.practice,
            chosen_level=game.chosen_level,
            departures=[
                Departure(past.power, past.address if knows_people else ANONYMOUS, past.phase, past.ejected)
                for past in game.departures
                if past.power not in dummies
            ],
            phases_played=game.phases_played,
            started=game.started,
            ending=game.ending,
            revealed_by_master=game.revealed_by_master,
            deadline=game.deadline,
            clock=PhaseClock(late_notices=game.clock.late_notices, awaits_master=game.clock.awaits_master),
            invitations=[
                Invitation(one.address if for_master else ANONYMOUS, one.power, "") for one in game.invitations
            ],
            eliminated={} if game.hides_board else game.eliminated,
            board_of=game.board_of,
            orders_missing=bool(owing),
        )


def own_seat(seat: Seat) -> Seat:
    """A seat knows all about itself but its hashes and codes, and its place in the order of joining."""
    codes = Codes(moving_to={to: Code("", code.expires) for to, code in seat.codes.moving_to.items() if code})
    return replace(seat, password="", codes=codes, number=0, predecessors=[], this_phase=replace(seat.this_phase))


def seen_settings(contest: Contest, for_master: bool) -> Settings:
    return Settings(
        map=contest.map,
        variant=contest.variant,
        rule_names=list(contest.rule_names) if for_master else public(contest.rule_names),
        terms=contest.terms,
        timing=contest.timing,
        zone_name=contest.zone_name,
        description=contest.description,
        listed=contest.listed,
        private_word="private" if contest.private_word else None,
    )
