import pytest

from judge.rules.slips import slips
from tests.support.table import Table, split


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ("A YOR S A LON - WAL", "Your army in London has no order to move to Wales."),
        ("A YOR S A LON - WAL, A LON - WAL", None),
        ("A YOR S A LON, A LON - WAL", "Your army in London is ordered to move, so a support to hold does nothing."),
        ("A YOR S A LON", None),
        ("F NTH C A YOR - NWY, A YOR - EDI", "Your army in Yorkshire is ordered to Edinburgh, not to Norway."),
        ("A YOR - NWY", "Your fleet in the North Sea must be ordered to convoy it there."),
        ("A YOR - BRE", "Your fleet in the North Sea must be ordered to convoy it there."),
        ("A YOR - NWY, F NTH C A YOR - NWY", None),
        ("A YOR - BRE, F NTH C A YOR - BRE", None),
        ("A LON - BRE", None),
        ("F NTH S F ENG - BEL", None),
    ],
)
def test_slips(orders, warning):
    table = Table(england="A LON, A YOR, F NTH", france="F ENG")
    sheet = table.sheet("england")
    assert not any(entry.problem for line in split(orders) for entry in sheet.enter(line))
    assert [doubt for _, doubt in slips(table.rules, table.position, sheet.orders)] == ([warning] if warning else [])
