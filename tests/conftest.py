import shutil

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.office import Office  # noqa: E402

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path)
    yield office
    office.close()


@pytest.fixture(scope="session")
def started_home(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("started"))
    office.start()
    office.close()
    return office.home


@pytest.fixture
def game(started_home, tmp_path):
    """An office in which the standard game `demo` has just started."""
    office = Office(shutil.copytree(started_home, tmp_path / "started"))
    yield office
    office.close()
