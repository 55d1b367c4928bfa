"""The 2023 rulebook's answer to every question on which a variant may differ.

A variant subclasses Rulebook, overrides the hooks that it needs and calls super(). A game's rulebook
inherits from all of its variants at once, so they combine without knowing of each other.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar

from judge.board.board import Board
from judge.board.phases import Phase, Season, Step
from judge.board.position import Position
from judge.board.units import ARMY, FLEET, Unit, UnitKind
from judge.errors import Refusal
from judge.orders.types import Move, Order, Support
from judge.orders.vocabulary import Vocabulary
from judge.rules.outcomes import Turn


class Rulebook:
    # Whether a power's units may share a space.
    stacks: ClassVar[bool] = False

    def __init__(self, board: Board, names: tuple[str, ...] = ()) -> None:
        self.board = board
        self.names = names

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.board, self.kinds(), self.riders())

    # The pieces

    def kinds(self) -> tuple[UnitKind, ...]:
        return ARMY, FLEET

    def riders(self) -> tuple[str, ...]:
        """Phrases that an order may end with."""
        return ()

    def equip(self, unit: Unit) -> Unit:
        """A unit as it enters play."""
        return unit

    def opening(self) -> Position:
        powers = self.board.powers
        units = tuple(self.unit(key, text) for key, power in powers.items() for text in power.units)
        owners = {center: key for key, power in powers.items() for center in power.centers}
        return Position(Phase(self.board.first_year, Season.SPRING, Step.MOVEMENT), units, owners)

    def unit(self, power: str, text: str) -> Unit:
        """The unit that a map or a saved game writes as `F STP/SC` or `3A PAR`."""
        sort, _, place = text.strip().upper().partition(" ")
        digits, kind = sort[:-1], self.vocabulary.kinds.get(sort[-1:].lower())
        if kind is None or (digits and not (digits.isdecimal() and len(digits) < 9)):
            raise Refusal(f"'{text[:40]}' is not a unit under these rules. Write it like 'A PAR'.")
        if place.strip() not in self.board.borders[kind.travel]:
            raise Refusal(f"'{text[:40]}': {kind.with_article} cannot stand there on the {self.board.name} map.")
        province, _, coast = place.strip().partition("/")
        unit = self.equip(Unit(power, kind, province, coast))
        if digits and unit.level is not None:
            return Unit(power, kind, province, coast, int(digits))
        return unit

    # Orders, as they arrive

    def vet(self, position: Position, order: Order) -> None:
        """Raises Refusal for an order that the standard game allows and this one does not."""

    def cautions(self, position: Position, order: Order) -> list[str]:
        """What the reply should warn of. It must not depend on anyone's unrevealed orders."""
        return []

    def convoy_seas(self, position: Position) -> set[str]:
        """Where something could carry an army this season."""
        provinces = self.board.provinces
        return {u.province for u in position.units if u.kind is FLEET and provinces[u.province].convoys}

    # Movement

    def strength(self, position: Position, unit: Unit) -> int:
        return 1

    def before_moves(self, turn: Turn) -> None:
        """May replace or forbid orders, and take units off the board."""

    def ways(self, move: Move, own_convoy: bool, opposed: bool) -> tuple[bool, bool]:
        """For an army that could walk: whether it may walk, and whether it tries its convoy.

        `own_convoy`: its own power has ordered a fleet to convoy it.
        `opposed`: a unit in its target is ordered the opposite way.
        """
        sails = move.via_convoy or own_convoy
        return not sails, sails

    def afloat(self, fleets: list[str], sunk: list[str]) -> list[str]:
        """The seas of the fleets that still carry an army, given those on its routes that do and do not stay."""
        return fleets

    def spares(self, support: Support, convoying: Collection[str]) -> bool:
        """Whether an army that is convoyed through these seas leaves this support uncut."""
        return False

    def after_moves(self, turn: Turn) -> None:
        """May change or remove the units as they end up. Retreats are worked out afterwards."""

    # Retreats

    def may_retreat(self, position: Position, unit: Unit, province: str) -> bool:
        return True

    def after_retreats(self, turn: Turn) -> None:
        """May change or remove the units that retreated."""

    def after_season(self, position: Position) -> Position:
        """Called when a season's moves and retreats are over."""
        return position

    # Winter

    def after_captures(self, position: Position) -> Position:
        """Called when centres have changed hands."""
        return position

    def counted_centers(self, position: Position, power: str) -> list[str]:
        """The centres that count towards units and victory."""
        return position.centers_of(power)

    def supply(self, position: Position, power: str) -> int:
        """How many units a power may keep."""
        return len(self.counted_centers(position, power))

    def build_sites(self, position: Position, power: str) -> list[str]:
        """Where a power may build if there is room."""
        return [home for home in self.board.homes[power] if position.owners.get(home) == power]

    def removal_anchors(self, position: Position, power: str) -> Collection[str]:
        """Civil disorder removes the units that are farthest from these."""
        return position.centers_of(power)

    def has_winter_business(self, position: Position) -> bool:
        """Whether Winter takes place even when nobody builds or removes."""
        return False

    def after_adjustments(self, turn: Turn) -> None:
        """May change the units as they end up, and what the position remembers."""

    def new_year(self, position: Position) -> Position:
        return position

    # Saved games

    def restore(self, position: Position, state: Mapping[str, Any]) -> Position:
        """Takes up a variant's keys from a saved state, with defaults for those that it lacks."""
        return position

    def publish(self, position: Position) -> dict[str, Any]:
        """A variant's keys in a saved state. Anyone may see these."""
        return {}
