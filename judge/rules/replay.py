"""Adjudicates a saved game from its first state, trusting a later one only where it is marked as edited."""

import dataclasses
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.board.board import Board
from judge.board.phases import Phase, Step
from judge.board.position import COMPLETED, Position
from judge.errors import Refusal
from judge.orders.types import Order, UnitOrder
from judge.rules.adjudicate import adjudicate
from judge.rules.outcomes import Result
from judge.rules.rulebook import Rulebook
from judge.rules.saved import DISLODGED, phase_entry, read_state, saved_power, write_results, write_state
from judge.rules.sheet import Entry, OrderSheet
from judge.rules.variants import rulebook_for
from judge.text import listed

LONGEST_GAP_YEARS = 100
_BOARD = frozenset({"units", "centers"})
# The `diplomacy` package's rule names that have no bearing on adjudication.
IGNORED_RULES = frozenset(
    """ALWAYS_WAIT CD_DUMMIES CIVIL_DISORDER DIFFERENT_ADJUDICATION DONT_SKIP_PHASES IGNORE_ERRORS
    MULTIPLE_POWERS_PER_PLAYER NO_CHECK NO_DEADLINE NO_DIAS NO_OBSERVATIONS NO_PRESS POWER_CHOICE PROPOSE_DIAS
    PUBLIC_PRESS REAL_TIME SOLITAIRE START_MASTER""".split()  # noqa: SIM905
)
# Its names for maps of ours that have the same borders, homes and opening.
_PACKAGE_MAPS = {
    "ancmed": "ancient_med",
    "standard_fleet_rome": "fleet_rome",
    "standard_france_austria": "france_austria",
    "standard_germany_italy": "germany_italy",
}
# How its last state's `note` begins, for a draw too.
_OUTCOME = "Victory by:"


class _SavedPhase(Struct):
    name: str
    state: dict[str, Any] | None = None
    orders: dict[str, list[str] | None] | None = None
    results: Any = None
    # The Master changed the position, so its state is taken as given.
    edited: bool = False


class SavedGame(Struct):
    phases: list[_SavedPhase]
    id: Any = None
    map: str = "standard"
    rules: list[str | int] | None = None
    # In place of the map's own count.
    victory: Annotated[int, Meta(ge=1)] | None = None
    # How it ended, if its centres do not tell.
    draw: list[str] = []
    winner: str | None = None
    # A variant's secrets, as of the last phase.
    private: dict[str, Any] = {}


class Played(Struct, frozen=True):
    result: Result
    lines: dict[str, list[str]]
    refused: list[tuple[str, Entry]]


class Replayed(Struct, frozen=True):
    phases: list[Played]
    last: Position
    # The numbers of the phases whose states were taken as given.
    edited: set[int]
    # What the input has that played no part.
    ignored: list[str]


def read_saved_game(document: object, board_named: Callable[[str], Board]) -> tuple[SavedGame, Rulebook]:
    try:
        game = msgspec.convert(document, SavedGame)
    except msgspec.ValidationError as error:
        raise Refusal(f"This is not a saved game: {error}.") from None
    if not game.phases:
        raise Refusal("The game has no phases.")
    board = with_victory(_board(game.map, board_named), game.victory or 0)
    game.rules = [str(name).strip().upper() for name in (board.rules if game.rules is None else game.rules)]
    rules = rulebook_for(board, (str(name) for name in game.rules if name not in IGNORED_RULES))
    if not (game.draw or game.winner) and (victors := [saved_power(rules, name) for name in _victors(game)]):
        game.winner, game.draw = (victors[0], []) if len(victors) == 1 else (None, victors)
    return game, rules


def _board(name: str, board_named: Callable[[str], Board]) -> Board:
    """An operator's own map of that name comes first."""
    try:
        return board_named(name)
    except Refusal:
        if name.lower() not in _PACKAGE_MAPS:
            raise
        return board_named(_PACKAGE_MAPS[name.lower()])


def _victors(game: SavedGame) -> list[str]:
    note = str((game.phases[-1].state or {}).get("note"))
    return note.removeprefix(_OUTCOME).replace(",", " ").split() if note.startswith(_OUTCOME) else []


@lru_cache(maxsize=64)
def with_victory(board: Board, centers: int) -> Board:
    """In place of all the map's counts."""
    if not centers:
        return board
    kit = replace(board.kit, winning=replace(board.kit.winning, by_year=(), counts={}))
    return dataclasses.replace(board, victory=centers, kit=kit)


def replay(document: object, board_named: Callable[[str], Board]) -> dict[str, Any]:
    game, rules = read_saved_game(document, board_named)
    replayed = play_through(game, rules, explained=False)
    written = [*(_entry(rules, played) for played in replayed.phases), phase_entry(rules, replayed.last, {}, {})]
    for number in replayed.edited:
        written[number]["edited"] = True
    kept = {key: value for key in ("victory", "draw", "winner", "private") if (value := getattr(game, key))}
    ignored = {"ignored": replayed.ignored} if replayed.ignored else {}
    return {"id": game.id, "map": game.map.lower(), "rules": game.rules, "phases": written, **kept, **ignored}


def play_through(game: SavedGame, rules: Rulebook, trusting: bool = False, explained: bool = True) -> Replayed:
    """If `trusting`, a state whose units or centres are not those reached counts as edited."""
    first = game.phases[0]
    position = read_state(rules, Phase.parse(first.name), first.state) if first.state else rules.opening()
    phases: list[Played] = []
    edited: set[int] = set()
    # The package also lists the phase in which a draw was agreed, with no results, since it was never played.
    is_agreed = len(game.phases) > 1 and _victors(game) and game.phases[-2].results == {}
    last = game.phases[-2 if is_agreed else -1]
    ignored: list[str] = []

    def play(lines: dict[str, list[str]]) -> Position:
        phases.append(_play(rules, position, lines, explained))
        return phases[-1].result.after

    def as_given(saved: _SavedPhase, phase: Phase) -> Position:
        if not saved.state:
            return position
        try:
            keys = [] if saved is first else _differences(rules, position, phase, saved.state)
        except Refusal as refusal:
            if trusting or saved.edited:
                raise
            ignored.append(f"The state of {saved.name} cannot be read. {refusal}")
            return position
        if saved.edited or (trusting and saved.state.keys() >= _BOARD and _BOARD & {*keys}):
            edited.add(len(phases))
            return _as_edited(rules, position, phase, saved.state)
        if keys:
            ignored.append(f"The state of {saved.name} differs from the judge's own in its {listed(keys)}.")
        return position

    def pass_over(saved: _SavedPhase) -> None:
        if powers := [power for power, lines in (saved.orders or {}).items() if lines]:
            ignored.append(f"{saved.name} does not arise, so the orders of {listed(powers)} for it are not played.")

    for number, saved in enumerate(game.phases):
        if saved.name.strip().upper() == COMPLETED:
            if position.phase.step is Step.RETREATS and not (is_agreed or (saved.state or {}).get("retreats")):
                position = play({})
            position = as_given(saved, position.phase)
            for later in game.phases[number:]:
                pass_over(later)
            break
        phase = rules.board.calendar.require(Phase.parse(saved.name))
        calendar = rules.board.calendar
        if (
            calendar.elapsed(phase.year) > calendar.elapsed(position.phase.year) + LONGEST_GAP_YEARS
            and not position.winner
        ):
            raise Refusal(f"{phase} is more than {LONGEST_GAP_YEARS} years after {position.phase}.")
        while calendar.rank(position.phase) < calendar.rank(phase) and not position.winner:
            position = play({})
        position = as_given(saved, phase)
        orders = {saved_power(rules, power): lines for power, lines in (saved.orders or {}).items() if lines}
        if position.phase != phase or position.winner:
            pass_over(saved)
        elif orders or saved is not last:
            position = play(orders)
    return Replayed(phases, position, edited, ignored)


def _differences(rules: Rulebook, reached: Position, phase: Phase, state: dict[str, Any]) -> list[str]:
    """The keys that differ. Other judges list phases that do not arise here, and units with nowhere to retreat."""
    if reached.phase != phase:
        return []
    own = write_state(rules, reached)
    if all(_in_order(state[key]) == _in_order(own[key]) for key in own.keys() & state.keys()):
        return []
    given = write_state(rules, read_state(rules, phase, state))
    for one in (given, own):
        one["units"] = {power: [u for u in units if u[0] != DISLODGED] for power, units in one["units"].items()}
    return [key for key in own if key in state and key not in ("name", "retreats") and given.get(key) != own[key]]


def _in_order(value: object) -> object:
    """Most states differ from ours only in the order of their lists, and need not be read."""
    if not isinstance(value, dict):
        return value
    return {key: sorted(one, key=str) if isinstance(one, list) else one for key, one in value.items() if one}


def _as_edited(rules: Rulebook, reached: Position, phase: Phase, state: dict[str, Any]) -> Position:
    return replace(read_state(rules, phase, state), winner=reached.winner if reached.phase == phase else None)


def _play(rules: Rulebook, position: Position, lines: dict[str, list[str]], explained: bool) -> Played:
    orders: list[Order] = []
    refused: list[tuple[str, Entry]] = []
    for power, own in lines.items():
        sheet = OrderSheet(rules, position, power)
        refused += [(power, entry) for line in own for entry in sheet.enter(line) if entry.problem]
        # The DATC's choice (4.D.3): orders that contradict each other are all void.
        void = sheet.overruled
        orders += [o for o in sheet.orders if not (void and isinstance(o, UnitOrder) and o.unit in void)]
    return Played(adjudicate(rules, position, orders, explained=explained), lines, refused)


def _entry(rules: Rulebook, played: Played) -> dict[str, Any]:
    results = write_results(played.result.outcomes)
    for outcome in played.result.outcomes if played.refused else ():
        order = outcome.order
        if not outcome.ordered and isinstance(order, UnitOrder) and _was_refused(order, played.refused):
            results[str(order.unit)].insert(0, "void")
    written = phase_entry(rules, played.result.before, played.lines, results)
    for power, entry in played.refused:
        written.setdefault("refused", {}).setdefault(power, []).append(f"{entry.clause.text}: {entry.problem}")
    return written


def _was_refused(default: UnitOrder, refused: list[tuple[str, Entry]]) -> bool:
    """Whether a unit was left to its default order because its own was illegal."""
    return any(
        draft.unit and draft.unit.name and default.unit.province in draft.unit.name.provinces
        for power, entry in refused
        if power == default.power
        for draft in entry.clause.readings
    )
