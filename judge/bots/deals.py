"""What two powers can agree on, and which orders keep to it."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from judge.board.phases import Season, Step
from judge.board.position import Position
from judge.board.units import Unit, province_of
from judge.orders.types import Convoy, Move, Retreat, Support, UnitOrder
from judge.rules.rulebook import Rulebook


class DealKind(StrEnum):
    PEACE = "peace"
    KEEP_OUT = "keep out"
    SUPPORT = "support"
    CONVOY = "convoy"
    ALLIANCE = "alliance"
    DRAW = "draw"


# How many movement phases each lasts.
TURNS = {DealKind.PEACE: 2, DealKind.KEEP_OUT: 2, DealKind.ALLIANCE: 4}
_TRUSTWORTHY = 0.7


class Deal(Struct, frozen=True, omit_defaults=True):
    kind: DealKind
    # For a support or a convoy, the power that gives it comes first.
    parties: tuple[str, str]
    last_turn: int
    # Those to keep out of, or those of the units that support or convoy.
    places: tuple[str, ...] = ()
    # Where the unit that is helped stands, and where it goes if it moves.
    start: str = ""
    to: str = ""
    against: str = ""

    def partner_of(self, power: str) -> str:
        return self.parties[self.parties[0] == power]

    @property
    def is_help(self) -> bool:
        return self.kind in (DealKind.SUPPORT, DealKind.CONVOY)


class Word(Struct, frozen=True, omit_defaults=True):
    """How many promises a power has kept and broken, with one for each deal in each turn."""

    kept: int = 0
    broken: int = 0

    @property
    def trust(self) -> float:
        """The odds that it keeps the next. It takes many kept promises to make up for a broken one."""
        return (4 + self.kept) / (5 + self.kept + 6 * self.broken)


class Memory(Struct, frozen=True):
    """What a computer player knows of its own dealings."""

    deals: tuple[Deal, ...] = ()
    own_word: Word = Word()
    words: dict[str, Word] = {}

    def trust(self, power: str) -> float:
        return self.words.get(power, Word()).trust


NO_MEMORY = Memory()


def turn_of(rules: Rulebook, position: Position) -> int:
    """The number of this movement phase, or of the next."""
    phase = position.phase
    turn = 2 * rules.board.calendar.round_of(phase) + (phase.season is not Season.SPRING)
    return turn + (phase.step is not Step.MOVEMENT)


class Pledges:
    """What some deals ask of one power in one phase."""

    def __init__(
        self, rules: Rulebook, position: Position, power: str, deals: Iterable[Deal] = (), memory: Memory = NO_MEMORY
    ) -> None:
        self.position, self.power = position, power
        self.friends: set[str] = set()
        self.foes: set[str] = set()
        # The friends that it need not guard against now, and those that it need not in the next turn either.
        self.trusted: set[str] = set()
        self.lasting: set[str] = set()
        # The provinces that it must not enter, and those that it must not stay in.
        self.barred: set[str] = set()
        self.vacated: set[str] = set()
        # Where it must not help anybody but their own power to go.
        self.turf: dict[str, str] = {}
        self.owed: dict[Unit, UnitOrder] = {}
        for deal in deals:
            if deal.is_help:
                self.owed |= {o.unit: o for o in help_in(position, deal) if o.power == power}
            elif deal.kind is DealKind.KEEP_OUT:
                self.barred.update(deal.places)
                self.vacated.update(deal.places)
            elif deal.kind is not DealKind.DRAW:
                self._make_peace(friend := deal.partner_of(power))
                self.foes |= {deal.against} - {""}
                if memory.trust(friend) >= _TRUSTWORTHY:
                    self.trusted.add(friend)
                    self.lasting |= {friend} if deal.last_turn > turn_of(rules, position) else set()

    def allows(self, order: UnitOrder) -> bool:
        if owed := self.owed.get(order.unit):
            return _gist(order) == _gist(owed)
        if isinstance(order, Move | Retreat):
            return order.target not in self.barred
        if isinstance(order, Support | Convoy):
            helped = self.position.occupier(order.helped.province)
            if helped in self.foes or (order.to and self.turf.get(province_of(order.to), helped) != helped):
                return False
        return order.unit.province not in self.vacated

    def _make_peace(self, friend: str) -> None:
        position = self.position
        centers = set(position.centers_of(friend))
        # It may still drive the other out of a centre of its own.
        posts = {unit.province for unit in position.units_of(friend)} - set(position.centers_of(self.power))
        self.friends.add(friend)
        self.barred |= centers | posts
        self.turf |= dict.fromkeys(centers | posts, friend)
        if position.phase.season is Season.FALL:
            self.vacated |= centers


def help_in(position: Position, deal: Deal) -> list[UnitOrder]:
    """The orders of both powers. There are none once the Master has moved one of the units."""
    giver, taker = deal.parties
    powers = [position.occupier(province) for province in (deal.start, *deal.places)]
    if position.phase.step is not Step.MOVEMENT or powers != [taker, *[giver] * len(deal.places)]:
        return []
    helped, *units = (position.spaces[province][0] for province in (deal.start, *deal.places))
    if deal.kind is DealKind.CONVOY:
        return [Move(helped, deal.to, True), *(Convoy(unit, helped, deal.to) for unit in units)]
    supports = [Support(unit, helped, province_of(deal.to)) for unit in units]
    return [Move(helped, deal.to), *supports] if deal.to else list(supports)


def _gist(order: UnitOrder) -> object:
    """A coast or a route makes no difference to a promise."""
    if isinstance(order, Support | Convoy):
        return type(order), order.helped.province, province_of(order.to)
    return order.target if isinstance(order, Move) else None
