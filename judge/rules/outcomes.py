"""What became of each order, and why."""

from enum import Enum, auto

from msgspec import Struct

from judge.board.position import Position
from judge.board.units import Unit
from judge.orders.types import Convoy, Decree, Order, UnitOrder, listing_order
from judge.orders.writing import notation


class Cause(Enum):
    SUCCEEDED = auto()
    STOOD_OFF = auto()  # Another move to the same space was as strong.
    REPELLED = auto()  # The units there, with their supports, were as strong.
    OWN_UNIT = auto()  # A power never dislodges itself.
    NO_CONVOY = auto()
    PARADOX = auto()  # The convoy hung on its own outcome, so it failed.
    CUT = auto()
    UNMATCHED = auto()  # Help for something that was not ordered.
    FORBIDDEN = auto()  # Void under a variant's rule; the outcome's notes say which.
    CLASH = auto()  # Retreats to the same space.


SUCCEEDED = Cause.SUCCEEDED
BOUNCES = (Cause.STOOD_OFF, Cause.REPELLED, Cause.OWN_UNIT)
# jDip rejects any other words.
_ANNOTATIONS = {
    **dict.fromkeys((*BOUNCES, Cause.CLASH), "bounce"),
    **dict.fromkeys((Cause.NO_CONVOY, Cause.PARADOX), "no convoy"),
    **dict.fromkeys((Cause.UNMATCHED, Cause.FORBIDDEN), "void"),
    Cause.CUT: "cut",
}


class Side(Struct, frozen=True):
    """One party to a fight, with the strength that was compared."""

    province: str
    # A crossing can make it a half.
    strength: int | float
    supporters: tuple[str, ...] = ()
    overland: bool = True


class Outcome(Struct, eq=False):
    order: Order
    # The unit when the phase is over, or None if it has left the board.
    after: Unit | None = None
    cause: Cause = Cause.SUCCEEDED
    # False where the judge supplied the order.
    ordered: bool = True
    # Its place among the orders as they were given.
    written: int = 0
    # Taken off the board by a variant's rule, without being dislodged.
    destroyed: bool = False
    own: Side | None = None
    against: Side | None = None
    dislodged_by: Side | None = None
    # For a move: the seas it crossed, or was to cross.
    route: tuple[str, ...] = ()
    # For a support or convoy: the outcomes of the orders that it was for.
    helped: "tuple[Outcome, ...]" = ()
    retreats: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def succeeded(self) -> bool:
        return self.cause is SUCCEEDED

    @property
    def annotations(self) -> list[str]:
        sunk = self.dislodged_by and isinstance(self.order, Convoy)
        words = [] if self.succeeded or sunk else [_ANNOTATIONS[self.cause]]
        if self.cause is Cause.CLASH or self.destroyed:
            words.append("destroyed")
        if self.dislodged_by:
            words.append("dislodged")
        return words

    def forbid(self, reason: str) -> None:
        self.cause = Cause.FORBIDDEN
        self.notes += (reason,)

    def destroy(self, reason: str) -> None:
        self.after, self.destroyed = None, True
        self.notes += (reason,)


class Turn(Struct):
    """A phase while it is being judged. The rulebook's hooks may change any of it."""

    position: Position
    outcomes: list[Outcome]
    decrees: list[Outcome]
    # Seas that carry an army from one province to another with no fleet in them.
    fords: dict[tuple[str, str], list[str]] = {}
    # Provinces that nothing may retreat to.
    closed: set[str] = set()
    # What only the Master may be told.
    secrets: list[str] = []
    # What each power alone is told.
    statements: dict[str, list[str]] = {}
    # The powers that are left unplayed on purpose.
    dummies: frozenset[str] = frozenset()
    # Whether anybody will read why a move bounced. If not, each that does counts as stood off.
    is_explained: bool = True

    def by_unit(self) -> list[tuple[UnitOrder, Outcome]]:
        return [(outcome.order, outcome) for outcome in self.outcomes if isinstance(outcome.order, UnitOrder)]

    def sort(self) -> None:
        """Puts the outcomes in an order that owes nothing to how equal units' orders were listed."""
        self.outcomes.sort(key=lambda outcome: (listing_order(outcome.order), notation(outcome.order)))

    def decreed(self, *keywords: str) -> list[tuple[Decree, Outcome]]:
        return [(o.order, o) for o in self.decrees if isinstance(o.order, Decree) and o.order.keyword in keywords]


class MastersWord(Struct, frozen=True, omit_defaults=True):
    """A ruling or a note, in a phase that was run by hand."""

    # The judge's sentence for a ruling, and the Master's own words.
    ruling: str
    text: str
    # Whose unit was ruled on. A note has none.
    power: str = ""


class Result(Struct, frozen=True):
    before: Position
    outcomes: list[Outcome]
    after: Position
    # Whether this phase ended the Fall, so that centres changed hands.
    closed_year: bool
    secrets: list[str]
    statements: dict[str, list[str]] = {}
    # False if it has only what one power saw, from which no fight can be explained.
    is_whole: bool = True
    from_master: tuple[MastersWord, ...] = ()
