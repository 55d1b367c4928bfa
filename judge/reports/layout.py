"""The lines of DPjudge's reports, which jDip, Realpolitik and mapping tools read by column and phrase."""

import textwrap
from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from judge.board.board import Board
from judge.board.phases import Phase, Step
from judge.board.position import Position
from judge.orders.types import Build, Decree, Move, Order, UnitOrder
from judge.orders.writing import unit_in_prose, unit_name, wording
from judge.rules.adjustments import surplus
from judge.rules.outcomes import Outcome, Result
from judge.rules.rulebook import Rulebook
from judge.text import counted

_LABEL_WIDTH, _PAGE_WIDTH = 11, 75
_HEADINGS = {
    Step.MOVEMENT: "Movement results",
    Step.RETREATS: "Retreat orders",
    Step.ADJUSTMENTS: "Adjustment orders",
}


def heading(phase: Phase) -> str:
    return f"{_HEADINGS[phase.step]} for {phase.when}."


def header_code(phase: Phase) -> str:
    """The `::` line calls Winter by njudge's name."""
    return f"F{phase.year}B" if phase.step is Step.ADJUSTMENTS else str(phase)


def order_line(board: Board, order: Order, padded: bool = False) -> str:
    name = board.powers[order.power].name
    return f"{_label(name) if padded else f'{name}: '}{wording(order, board)}."


def echo_line(rules: Rulebook, position: Position, order: Order) -> str:
    """An order on file. Where its words fit more than one unit, a comment says which has it."""
    line = order_line(rules.board, order)
    if not isinstance(order, UnitOrder) or isinstance(order, Build):
        return line
    unit = order.unit
    company = {other for other in position.all_units if other.province == unit.province and other != unit}
    if any(
        (other.power, other.place, other.kind.plain) == (unit.power, unit.place, unit.kind.plain) for other in company
    ):
        line += f"  // {' '.join([rules.label(position, unit), *unit.marks[:1]])}"
    return line


def result_blocks(rules: Rulebook, result: Result) -> list[list[str]]:
    """The order lines: a block for each power after a movement, and one block otherwise."""
    board, step = rules.board, result.before.phase.step
    blocks = []
    by_power: dict[str, list[Outcome]] = {power: [] for power in board.powers}
    for outcome in result.outcomes:
        if not isinstance(outcome.order, Decree):
            by_power[outcome.order.power].append(outcome)
    for power, own in by_power.items():
        lines = [outcome_line(board, outcome, step is not Step.MOVEMENT) for outcome in own]
        if step is Step.ADJUSTMENTS:
            unused = surplus(rules, result.before, power) - sum(isinstance(o.order, Build) for o in own)
            if unused > 0:
                lines.append(f"{_label(board.powers[power].name)}{counted(unused, 'unused build')} pending.")
        blocks.append(lines)
    if step is not Step.MOVEMENT:
        blocks = [[line for block in blocks for line in block]]
    return [block for block in blocks if block]


def dislodgements(board: Board, result: Result) -> list[str]:
    sentences = []
    for outcome in result.outcomes:
        if outcome.dislodged_by and isinstance(outcome.order, UnitOrder):
            unit = outcome.order.unit
            fate = can_retreat(board, outcome.retreats) if outcome.retreats else "with no valid retreats was destroyed"
            sentences.append(f"The {board.powers[unit.power].adjective} {unit_in_prose(unit, board)} {fate}.")
    return sentences


def can_retreat(board: Board, places: Iterable[str]) -> str:
    return f"can retreat to {' or '.join(map(board.name_of, places))}"


def unit_blocks(board: Board, position: Position) -> list[list[str]]:
    units = [(unit, "") for unit in position.units]
    units += [(d.unit, f" {can_retreat(board, d.retreats)}") for d in position.dislodged]
    units.sort(key=lambda pair: pair[0].precedence())
    return [
        [f"{board.powers[power].name}: {unit_name(unit, board)}{rest}." for unit, rest in own]
        for power, own in groupby(units, key=lambda pair: pair[0].power)
    ]


def ownership(rules: Rulebook, position: Position) -> list[str]:
    """A centre that its owner cannot count is in parentheses."""
    board, lines = rules.board, []
    for key, power in board.powers.items():
        counting = rules.counted_centers(position, key)
        names = [
            board.name_of(c) if c in counting else f"({board.name_of(c)})" for c in sorted(position.centers_of(key))
        ]
        lines += _wrapped(power.name, names)
    return lines + _wrapped("Unowned", [board.name_of(c) for c in board.centers if c not in position.owners])


def counts(rules: Rulebook, position: Position) -> list[str]:
    lines = []
    for key, power in rules.board.powers.items():
        centers, units = len(rules.counted_centers(position, key)), len(position.units_of(key))
        change = surplus(rules, position, key)
        lines.append(
            f"{_label(power.name)}{centers:2} Supply {'center, ' if centers == 1 else 'centers,'} "
            f"{units:2} {'Unit: ' if units == 1 else 'Units:'}  {'Removes' if change < 0 else 'Builds '} "
            f"{abs(change):2} {'unit' if abs(change) == 1 else 'units'}."
            f"{'  (* VICTORY!! *)' if key == position.winner else ''}"
        )
    return lines


def outcome_line(board: Board, outcome: Outcome, padded: bool = False) -> str:
    order = outcome.order
    if isinstance(order, Move) and (order.via_convoy or outcome.route):
        order = replace(order, route=outcome.route, via_convoy=False)
    notes = ", ".join(outcome.annotations)
    return order_line(board, order, padded) + (f"  (*{notes}*)" if notes else "")


def _label(name: str) -> str:
    return f"{name + ':':<{_LABEL_WIDTH}} "


def _wrapped(label: str, names: list[str]) -> list[str]:
    if not names:
        return []
    unbroken = ", ".join(name.replace(" ", "\0") for name in names) + "."
    indent = " " * (_LABEL_WIDTH + 1)
    lines = textwrap.wrap(
        unbroken, _PAGE_WIDTH, initial_indent=_label(label), subsequent_indent=indent, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]
