"""What a power has still to order."""

from judge.board.phases import Step
from judge.orders.writing import unit_name
from judge.reports.layout import can_retreat
from judge.rules.adjustments import open_sites
from judge.rules.sheet import OrderSheet
from judge.text import counted, listed


def duties(sheet: OrderSheet) -> list[str]:
    rules, position = sheet.rules, sheet.position
    board = rules.board
    if position.phase.step is Step.RETREATS:
        retreats = {d.unit: d.retreats for d in position.dislodged}
        return [f"{unit_name(u, board)} {can_retreat(board, retreats[u])}, or disband" for u in sheet.unordered()]
    owed = sheet.adjustments_owed()
    if owed > 0:
        sites = listed(map(board.name_of, open_sites(rules, position, sheet.power)), "or")
        return [f"Build {counted(owed, 'unit')} in {sites}, or WAIVE"]
    if owed < 0:
        units = listed((unit_name(unit, board) for unit in sheet.removable()), "or")
        return [f"Remove {counted(-owed, 'unit')}: {units}"]
    return [unit_name(unit, board) for unit in sheet.unordered()]
