"""The 2023 rulebook's answer to every question on which a variant may differ.

A variant subclasses Rulebook, overrides the hooks that it needs and calls super(). A game's rulebook
inherits from all of its variants at once, so they combine without knowing of each other.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec.structs import replace

from judge.board.board import Board
from judge.board.names import find_power, find_side
from judge.board.position import Position
from judge.board.units import ARMY, FLEET, Unit, UnitKind, province_of
from judge.errors import Refusal
from judge.orders.types import Decree, Move, Order, Support, UnitOrder
from judge.orders.vocabulary import Vocabulary
from judge.rules import victory
from judge.rules.outcomes import Result, Turn
from judge.text import listed

Value = TypeVar("Value")
Default = TypeVar("Default")
ANY_WORDS = "..."
# In place of a power: the Master, and everyone once the game is over.
ALL_SEEING = "*"


class Rulebook:
    # Whether a power's units may share a space.
    stacks: ClassVar[bool] = False
    # Whether knowing who sent no orders would give a secret away.
    hides_silence: ClassVar[bool] = False
    # Whether each power sees a board of its own.
    hides_board: ClassVar[bool] = False
    # Whether the game's secrets are published when it ends, so that it can never go on.
    opens_at_end: ClassVar[bool] = False
    # The rules of conduct that a variant brings with it, and those that it forbids, with the reason.
    implies: ClassVar[tuple[str, ...]] = ()
    bars: ClassVar[tuple[tuple[str, str], ...]] = ()
    # Another sign than // that starts a comment in a line of orders.
    comment_sign: ClassVar[str] = ""

    def __init__(self, board: Board, names: tuple[str, ...] = ()) -> None:
        self.board = board
        self.names = names
        self.first_phase = board.calendar.first_phase

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.board, self.kinds(), self.riders(), self.decrees(), self.comment_sign)

    def check(self) -> None:
        """Raises Refusal if these rules cannot be played together, or on this map."""

    def refuse_all_but(self, known: tuple[type["Rulebook"], ...], reason: str) -> None:
        """For a variant that must be tried with each of the others. It names itself first."""
        names = dict(zip(type(self).__bases__, reversed(self.names), strict=False))
        if others := [name for rule, name in reversed(names.items()) if not issubclass(rule, known)]:
            raise Refusal(f"{names[known[0]]} cannot be played with {others[0]}: {reason}. Drop one with RULE !NAME.")

    def power_named(self, name: str) -> str:
        if (power := find_power(self.board, name)) is None:
            choices = listed(power.name for power in self.board.powers.values())
            raise Refusal(f"'{name[:40]}' is not a power on this map, which has {choices}.")
        return power

    def side_named(self, name: str) -> str:
        """Whose a unit is, which may be nobody's."""
        return find_side(self.board, name) or self.power_named(name)

    # The board

    def borders_for(self, position: Position, power: str) -> Board:
        """What borders what, for this power, now. Whatever moves, supports, convoys, retreats or sees asks here."""
        return self.board

    def winner(self, position: Position) -> str | None:
        """Who has won, once centres have changed hands."""
        counts = {power: len(self.counted_centers(position, power)) for power in self.board.powers}
        return victory.winner(self.board, position, counts)

    # The pieces

    def kinds(self) -> tuple[UnitKind, ...]:
        return ARMY, FLEET

    def riders(self) -> tuple[str, ...]:
        """Phrases that an order may end with."""
        return ()

    def has_room(self, position: Position, province: str, power: str) -> bool:
        """For one more of a power's units, by retreat or build."""
        return position.occupier(province) in (None, power if self.stacks else None)

    def equip(self, unit: Unit) -> Unit:
        """A unit as it enters play."""
        return unit

    def opening(self) -> Position:
        units = tuple(self.first_unit(key, text) for key, power in self.board.powers.items() for text in power.units)
        return Position(self.first_phase, units, dict(self.board.first_owners))

    def first_unit(self, power: str, text: str) -> Unit:
        """A map's wing starts as an army in a game without wings."""
        return self.unit(power, text if text[0].lower() in self.vocabulary.kinds else f"A{text[1:]}")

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
        stack = position.spaces.get(order.target, ()) if isinstance(order, Move) and not order.cutting else ()
        if len(stack) > 1 and stack[0].power != order.power:
            return ["Alone, this may cut no support from that stack. To cut one, add CUTTING and the space it is for."]
        return []

    def doubts(self, position: Position, orders: list[Order]) -> list[tuple[Order, str]]:
        """What the reply should warn of in one power's orders together, such as overspending."""
        return []

    def decrees(self) -> dict[str, str]:
        """The keywords of orders that go to no unit of one's own, by each of their spellings."""
        return {}

    def read_decree(self, position: Position, power: str, keyword: str, text: str) -> Decree:
        """`text` is what follows the keyword. Raises Refusal if it is illegal."""
        raise ValueError(f"no rule reads {keyword}")

    def decrees_to_try(self, position: Position, power: str, keyword: str) -> Iterable[str]:
        """Texts to follow the keyword, among which are all the legal ones. ANY_WORDS stands for free text."""
        return ()

    def refinements(self, position: Position, order: UnitOrder) -> list[UnitOrder]:
        """The same order with each of the endings that would make a difference to it."""
        stack = position.spaces.get(order.target, ()) if isinstance(order, Move) else ()
        if not isinstance(order, Move) or len(stack) < 2 or stack[0].power == order.power:
            return []
        borders = self.borders_for(position, stack[0].power).borders
        aims = {province_of(place) for unit in stack for place in borders[unit.kind.travel][unit.place]}
        return [replace(order, cutting=aim) for aim in sorted(aims - {order.unit.province})]

    def room_in(self, position: Position, slot: str) -> int | None:
        """How many decrees a slot holds, if they add up across mails."""
        return None

    def takes_whole_sheets(self, position: Position) -> bool:
        """Whether a mail's first order withdraws all earlier ones."""
        return False

    def wishes(self, orders: list[Order]) -> list[Order]:
        """What a power's sheet asks of its own units, with one order at most for each."""
        return orders

    def outstanding(self, position: Position, power: str, orders: list[Order]) -> list[str]:
        """What keeps these orders from being complete, besides unordered units."""
        return []

    def enforced(self, position: Position, orders: list[Order]) -> list[Order]:
        """All powers' orders as a game's phase runs on them, with any that the rules compel. A replay adds none."""
        return orders

    def options(self, position: Position, power: str) -> list[str]:
        """What a power may order in this phase, but need not."""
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

    def walks_anyway(self, position: Position, move: Move) -> bool:
        """Whether a move that asks for a convoy goes by land when it gets none."""
        borders = self.borders_for(position, move.power).army_borders
        return move.to in borders.get(move.unit.place, ()) and self.ways(move, False, False)[0]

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
        uncounted = self.uncounted(position.owners, position.state)
        return [center for center in position.centers_of(power) if center not in uncounted]

    def uncounted(self, owners: Mapping[str, str], state: Mapping[str, Any]) -> list[str]:
        """The centres that do not count for their owners just now."""
        return [center for center, powers in self.board.kit.not_for.items() if owners.get(center) in powers]

    def feeds(self) -> Mapping[str, int]:
        """The centres that supply several units, and how many."""
        return self.board.kit.feeds

    def extra_supply(self, position: Position, power: str) -> dict[str, int]:
        """The units that a power is fed beyond one a centre, by their source."""
        counted = self.counted_centers(position, power) if (feeds := self.feeds()) else ()
        extra = {self.board.name_of(center): units - 1 for center, units in feeds.items() if center in counted}
        return extra | ({"its emergency": 1} if self.emergency_site(position, power) else {})

    def emergency_site(self, position: Position, power: str) -> str | None:
        if (site := self.board.kit.emergency_sites.get(power)) is None:
            return None
        owned = [position.owners.get(home) == power for home in self.homes(position, power)]
        return site if any(owned) and not all(owned) else None

    def supply(self, position: Position, power: str) -> int:
        """How many units a power may keep."""
        return len(self.counted_centers(position, power)) + sum(self.extra_supply(position, power).values())

    def first_homes(self, power: str) -> tuple[str, ...]:
        """A map that was made for special builds, played without them, has every starting centre for a home."""
        if self.board.has_special_builds:
            return tuple(sorted(self.board.powers[power].centers))
        return self.board.homes[power]

    def homes(self, position: Position, power: str) -> tuple[str, ...]:
        return self.first_homes(power)

    def build_sites(self, position: Position, power: str) -> list[str]:
        """Where a power may build if there is room."""
        return [home for home in self.homes(position, power) if position.owners.get(home) == power]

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

    def as_opened(self, position: Position, seed: int) -> Position:
        """Called when a real game comes to a position, perhaps not for the first time. A replay never calls it."""
        return position

    # Reports and saved games

    def as_reported(self, position: Position, unit: Unit) -> Unit:
        """With its strength for its level."""
        return unit if unit.level is None else replace(unit, level=self.strength(position, unit))

    def label(self, position: Position, unit: Unit) -> str:
        """`A PAR`, or with its strength where that varies: `3A PAR`."""
        return str(self.as_reported(position, unit))

    def explain(self, result: Result) -> list[str]:
        """Sentences for what a phase brought about that is no order's outcome. Anyone may see them."""
        return []

    def describe(self, position: Position) -> list[str]:
        """What a player needs to know of a position, beyond the classic report. Anyone may see it."""
        lines, board = [], self.board
        for province, units in sorted(position.spaces.items()):
            if len(units) > 1:
                stack = ", ".join(self.label(position, unit) for unit in units)
                owner, place = board.powers[units[0].power].name, board.name_in_prose(province)
                lines.append(f"{owner} has a stack of {len(units)} in {place}: {stack}.")
        for key, power in board.powers.items():
            if self.shows_all_of(position.state, key) and (extra := self.extra_supply(position, key)):
                sources = listed(
                    [
                        f"{len(self.counted_centers(position, key))} for its centres",
                        *(f"{n} more for {source}" for source, n in extra.items()),
                    ]
                )
                lines.append(f"{power.name} is fed {self.supply(position, key)} units: {sources}.")
        return lines

    def restore(self, position: Position, state: Mapping[str, Any]) -> Position:
        """Takes up a variant's keys from a saved state, with defaults for those that it lacks."""
        return position

    def publish(self, position: Position) -> dict[str, Any]:
        """A variant's keys in a saved state. Anyone may see these."""
        return {}

    def amend(self, position: Position, changes: Mapping[str, Any]) -> Position:
        """With new values for some published keys. What no longer holds is dropped, even with none."""
        return self.restore(position, {**self.publish(position), **changes})

    def seen_by(self, position: Position, power: str | None) -> Position:
        """Without what a variant keeps secret from a power, or from anyone who has none."""
        return position

    def seen_result(self, result: Result, power: str | None) -> Result:
        """Likewise. Its `secrets` and `statements` are for the view to withhold."""
        return replace(result, before=self.seen_by(result.before, power), after=self.seen_by(result.after, power))

    def unseen(self, state: Mapping[str, Any]) -> Collection[str]:
        """The provinces of which a position from `seen_by` tells nothing."""
        return ()

    def shows_all_of(self, state: Mapping[str, Any], power: str) -> bool:
        """Whether such a position has all of a power's units and centres, so that they can be counted."""
        return True

    # Pictures. `state` is what `publish` gave.

    def markers(self, state: Mapping[str, Any]) -> list[tuple[str, str]]:
        """What to mark on the board: the name of each marker, and its province."""
        return []

    def standing(self, state: Mapping[str, Any], power: str) -> str:
        """A word to put beside a power's name in the legend."""
        return ""

    def seas_opened(self, order: Order) -> list[str]:
        """The seas that an order lets an army cross with no fleet."""
        return []


def saved_value(state: Mapping[str, Any], key: str, shape: type[Value], default: Default) -> Value | Default:
    try:
        return default if state.get(key) is None else msgspec.convert(state[key], shape)
    except msgspec.ValidationError as error:
        raise Refusal(f"The state's `{key}` is malformed: {error}.") from None
