import pytest

from tests.support.table import Table


@pytest.mark.parametrize(
    ("rule", "centers", "sites"),
    [
        ("BUILD_ANY", "BEL, SPA", ["BEL", "SPA"]),
        ("REMOTE_BUILDS", "BEL, SPA", []),
        ("REMOTE_BUILDS", "BEL, PAR", ["BEL", "PAR"]),
    ],
)
def test_where_to_build(rule, centers, sites):
    table = Table("W1901A", [rule], {"france": centers}, france="")
    assert table.rules.build_sites(table.position, "FRANCE") == sites
