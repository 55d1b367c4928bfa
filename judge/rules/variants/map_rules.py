"""The parts of a map's kit that need hooks of their own. A game has them if its map does, and they have no names."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import product

from msgspec.structs import replace

from judge.board.board import Board
from judge.board.kit import NEUTRAL
from judge.board.phases import Step
from judge.board.position import Position
from judge.board.units import Travel, Unit
from judge.errors import Refusal
from judge.orders.drafts import Verb
from judge.orders.reading import read_line, read_mention
from judge.orders.types import PERMISSION, Decree, Move, Order
from judge.orders.vocabulary import KEYWORDS, THROUGH
from judge.orders.writing import unit_in_prose, unit_name
from judge.rules.outcomes import Result, Turn
from judge.rules.rulebook import Rulebook
from judge.rules.variants.bad_taste import BadTasteRule
from judge.rules.variants.fog import Fog
from judge.rules.variants.happiness import ManicDepression
from judge.rules.variants.liverpool import TripleLiverpool
from judge.rules.variants.payola import Payola
from judge.rules.variants.stacked import Stacked
from judge.rules.variants.wings import Wings
from judge.rules.ways import way_moves

_VERB = "(?:permits?|allows?)"
_PERMITS = re.compile(rf"(?P<keeper>.*?)[\s-]*\b{_VERB}\b\s*(?P<move>.*)", re.IGNORECASE)


class Neutrals(Rulebook):
    def opening(self) -> Position:
        position = super().opening()
        return replace(position, units=(*position.units, *self._first_neutrals()))

    def may_retreat(self, position: Position, unit: Unit, province: str) -> bool:
        return unit.power != NEUTRAL and super().may_retreat(position, unit, province)

    def new_year(self, position: Position) -> Position:
        taken = {*position.spaces, *position.owners}
        rebuilt = [unit for unit in self._first_neutrals() if unit.province not in taken]
        if rebuilt and self.board.kit.rebuilds_neutrals:
            position = replace(position, units=(*position.units, *rebuilt))
        return super().new_year(position)

    def explain(self, result: Result) -> list[str]:
        """In fog, one that is new to the viewer may have stood there all along."""
        stood = result.before.units
        new = (unit for unit in result.after.units if unit.power == NEUTRAL and unit not in stood and result.is_whole)
        return super().explain(result) + [f"The neutral {unit_in_prose(unit, self.board)} is rebuilt." for unit in new]

    def _first_neutrals(self) -> list[Unit]:
        return [self.first_unit(NEUTRAL, text) for text in self.board.kit.neutral_units]


class ClosedBorders(Rulebook):
    """Straits and ice."""

    def borders_for(self, position: Position, power: str) -> Board:
        kit = self.board.kit
        # For all that the viewer knows, another power may own what is out of sight.
        doubtful = () if self.shows_all_of(position.state, power) else self.unseen(position.state)
        shut = (
            s for s in kit.straits if any(position.owners.get(c) != power and c not in doubtful for c in s.owner_of)
        )
        closed = {(strait.by, ends) for strait in shut for ends in (strait.between, strait.between[::-1])}
        return self.board.without(
            self._frozen | closed if position.phase.season is kit.ice_season else frozenset(closed)
        )

    @cached_property
    def _frozen(self) -> frozenset[tuple[Travel, tuple[str, str]]]:
        ice = self.board.kit.ice
        borders = [
            (start, end) for start, ends in self.board.neighbours.items() for end in ends if {start, end} & {*ice}
        ]
        return frozenset(product((Travel.ARMY, Travel.FLEET), borders))


class Canals(Rulebook):
    def decrees(self) -> dict[str, str]:
        start = rf"(?:\S+ ){{0,7}}{_VERB}"
        return super().decrees() | dict.fromkeys((rf"{start}(?= none\W*$)", rf"(?={start}\b)"), PERMISSION)

    def read_decree(self, position: Position, power: str, keyword: str, text: str) -> Decree:
        if keyword != PERMISSION:
            return super().read_decree(position, power, keyword, text)
        if position.phase.step is not Step.MOVEMENT:
            raise Refusal("Permission is given in a movement phase.")
        found = _PERMITS.fullmatch(text)
        assert found
        named = read_mention(self.vocabulary, found["keeper"])
        # Any other words might be a denial, or the unit's own order.
        move = self._permitted(position, found["move"] if named or not found["keeper"] else "")
        canal = next(canal for canal in self.board.kit.canals if canal.name == move.way)
        if position.occupier(canal.keeper) != power or (named and canal.keeper not in named[1].provinces):
            place = self.board.name_in_prose(canal.keeper)
            raise Refusal(f"Only a unit of yours in {place} can permit a move through the {canal.title}.")
        keeper, name = position.spaces[canal.keeper][0], self.board.name_of
        subject = f"{keeper} PERMITS {move.unit} - {move.to}"
        words = f"{unit_name(keeper, self.board)} PERMITS {unit_name(move.unit, self.board)} -> {name(move.to)}"
        return Decree(power, PERMISSION, subject, words, f"{move.way} {move.to}", order=move)

    def decrees_to_try(self, position: Position, power: str, keyword: str) -> Iterable[str]:
        if keyword != PERMISSION:
            return super().decrees_to_try(position, power, keyword)
        return [f"PERMITS {move.unit} - {move.to}" for move in self._passages(position)]

    def options(self, position: Position, power: str) -> list[str]:
        keepers = {canal.name: canal.keeper for canal in self.board.kit.canals}
        return super().options(position, power) + [
            f"{position.spaces[keeper][0]} PERMITS {move.unit} - {move.to}, beside that unit's own order"
            for move in (self._passages(position) if position.phase.step is Step.MOVEMENT else ())
            if position.occupier(keeper := keepers[move.way]) == power
        ]

    def doubts(self, position: Position, orders: list[Order]) -> list[tuple[Order, str]]:
        doubts, permitted = super().doubts(position, orders), [o.order for o in orders if isinstance(o, Decree)]
        for canal in self.board.kit.canals:
            keeper = self.board.name_in_prose(canal.keeper)
            for move in (o for o in orders if isinstance(o, Move) and o.way == canal.name and o not in permitted):
                if position.occupier(canal.keeper) == move.power:
                    line = f"{position.spaces[canal.keeper][0]} PERMITS {move.unit} - {move.to}"
                    doubts.append((move, f"Your own fleet needs permission too. Add the order {line}."))
                else:
                    doubts.append((move, f"It is void unless a unit in {keeper} permits it."))
        return doubts

    def _passages(self, position: Position) -> list[Move]:
        moves = (move for unit in position.units for move in way_moves(self.borders_for(position, unit.power), unit))
        return [move for move in moves if any(move.way == canal.name for canal in self.board.kit.canals)]

    def _permitted(self, position: Position, text: str) -> Move:
        clauses = read_line(self.vocabulary, text)
        drafts = [draft for draft in clauses[0].readings if draft.verb is Verb.MOVE] if len(clauses) == 1 else []
        for move in self._passages(position):
            for start, end in ((draft.names[0], draft.to) for draft in drafts):
                if start and end and move.unit.province in start.provinces and move.to in end.provinces:
                    return move
        canal = self.board.kit.canals[0]
        why = "No fleet can make that move through a canal." if drafts else "A permission is an order by itself."
        example = f"A {canal.keeper} PERMITS F {' - '.join(canal.between)}"
        raise Refusal(f"{why} Name one fleet and its move, as in {example}. PERMITS NONE takes them all back.")


class OneRider(Rulebook):
    def outstanding(self, position: Position, power: str, orders: list[Order]) -> list[str]:
        railway = self.board.kit.railway
        too_many = railway and len(self._riders(orders)) > 1
        own = [f"Another order for all but one of the armies on the {railway.title}"] if railway and too_many else []
        return super().outstanding(position, power, orders) + own

    def doubts(self, position: Position, orders: list[Order]) -> list[tuple[Order, str]]:
        warning = "Only one army a turn may ride. If more are ordered to, none goes."
        return super().doubts(position, orders) + [(order, warning) for order in self._riders(orders)[1:]]

    def before_moves(self, turn: Turn) -> None:
        super().before_moves(turn)
        if len(riders := self._riders(outcome.order for outcome in turn.outcomes if outcome.succeeded)) > 1:
            for outcome in (outcome for outcome in turn.outcomes if outcome.order in riders):
                outcome.forbid("More than one army was ordered to ride.")

    def _riders(self, orders: Iterable[Order]) -> list[Order]:
        railway = self.board.kit.railway
        return [order for order in orders if isinstance(order, Move) and railway and order.way == railway.name]


def rules_of(board: Board) -> list[type[Rulebook]]:
    kit = board.kit
    if word := next((way.name for way in kit.ways if way.name.lower() in KEYWORDS | THROUGH), None):
        raise Refusal(f"{word} is a word of orders, so it cannot be the name of a railway or a canal. Choose another.")
    needed = {
        Neutrals: kit.neutral_units,
        ClosedBorders: kit.straits or kit.ice,
        Canals: kit.canals,
        OneRider: kit.railway,
    }
    return [rule for rule, is_needed in needed.items() if is_needed]


def require_fit(board: Board, name: str, rule: type[Rulebook]) -> None:
    """Refuses a rule that has no ruling for something on the map."""
    kit = board.kit
    ways = "a railway" if kit.railway else "a canal" if kit.canals else ""
    moves = ways or "a crossing" * bool(kit.crossings)
    anything = (
        moves or "neutral units" * bool(kit.neutral_units) or "a strait" * bool(kit.straits) or "ice" * bool(kit.ice)
    )
    clashes: list[tuple[tuple[type[Rulebook], ...], str, str]] = [
        ((Fog,), ways, "its moves would show what is out of sight"),
        ((Stacked, Wings), moves, "its rules are for one army or fleet to a space"),
        ((Payola, BadTasteRule, ManicDepression), anything, "nobody has ruled on how the two go together"),
    ]
    for rules, feature, reason in clashes:
        if feature and issubclass(rule, rules) and rule is not TripleLiverpool:
            raise Refusal(f"{name} cannot be played on {board.title}, which has {feature}: {reason}.")
