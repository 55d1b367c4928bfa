"""What a power has still to order."""

from collections.abc import Iterable

from judge.board.board import Board
from judge.board.phases import Step
from judge.board.units import Unit
from judge.orders.types import Build
from judge.orders.writing import unit_name
from judge.reports.layout import can_retreat
from judge.rules.adjustments import open_sites
from judge.rules.sheet import OrderSheet
from judge.text import counted, listed


def duties(sheet: OrderSheet, by_mail: bool = True) -> list[str]:
    rules, position = sheet.rules, sheet.position
    board = rules.board

    def named(unit: Unit) -> str:
        special = unit.level is not None or unit.kind.ordinary
        return f"{unit_name(unit, board)} ({rules.label(position, unit)})" if special else unit_name(unit, board)

    if position.phase.step is Step.RETREATS:
        retreats = {d.unit: d.retreats for d in position.dislodged}
        if not by_mail:
            return [f"{named(unit)}: {_ways_out(board, retreats[unit])}" for unit in sheet.unordered()]
        return [f"{named(u)} {can_retreat(board, retreats[u])}, or disband" for u in sheet.unordered()]
    owed = sheet.adjustments_owed()
    if owed > 0:
        used = [] if rules.stacks else [order.unit.province for order in sheet.orders if isinstance(order, Build)]
        sites = listed((board.name_of(s) for s in open_sites(rules, position, sheet.power) if s not in used), "or")
        waive = "WAIVE" if by_mail else f"waive the build{'s' * (owed > 1)}"
        return [f"Build {counted(owed, 'unit')} in {sites}, or {waive}"]
    if owed < 0:
        units = listed(map(named, sheet.removable()), "or")
        return [f"Remove {counted(-owed, 'unit')}: {units}"]
    return [*map(named, sheet.unordered()), *sheet.outstanding()]


def _ways_out(board: Board, places: Iterable[str]) -> str:
    names = listed(map(board.name_of, places), "or")
    return f"retreat{f' to {names}' * bool(names)}, or disband"
