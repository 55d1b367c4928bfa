import gc
import os
import shutil
import signal
import tempfile
from contextlib import closing
from functools import cache, partialmethod

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings
from jinja2 import BytecodeCache, Environment
from werkzeug.routing import Rule

pytest.register_assert_rewrite("tests.support")

from judge.bots import Level  # noqa: E402
from tests.support.office import Office  # noqa: E402
from tests.support.site import Site  # noqa: E402

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
# A shell's background job ignores Ctrl-C, and so would the commands on which the tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)
IN_MEMORY = "/dev/shm"


def pytest_configure():
    """The judge syncs every mail to disk, and a killed process loses no more in memory than it would there."""
    if "TMPDIR" not in os.environ and os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2**30:
        tempfile.tempdir = IN_MEMORY


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, to use the time in which a test waits for a server or a browser."""
    return (yield) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "site"} & set(item.fixturenames) or is_hypothesis_test(item.obj):
            item.add_marker("slow")


def pytest_collection_finish():
    """The modules and the tests themselves last to the end, so the collector need not look through them again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def default_home(tmp_path_factory):
    """A command that is given no `--home` must not reach the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_HOME", str(tmp_path_factory.mktemp("default")))
        yield


class CompiledTemplates(BytecodeCache, dict):
    def load_bytecode(self, bucket):
        bucket.code = self.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once():
    """A daemon compiles each template once, but the tests open thousands of judges. The cache checks the source."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Environment, "__init__", partialmethod(Environment.__init__, bytecode_cache=CompiledTemplates()))
        yield


@pytest.fixture(scope="session", autouse=True)
def links_compiled_when_used():
    """Most of a new site's cost is the two functions that Werkzeug compiles for each route, to make links to it."""
    compile_now = Rule._compile_builder

    def compile_later(rule, append_unknown=True):
        builder = cache(lambda: compile_now(rule, append_unknown))
        return lambda *arguments, **values: builder()(*arguments, **values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", compile_later)
        yield


@pytest.fixture(autouse=True)
def easy_computers(monkeypatch):
    """The strong level takes a hundred times as long, so a test that wants it sends SET LEVEL STRONG."""
    monkeypatch.setattr("judge.game.game.LEVEL_AMONG_PEOPLE", Level.EASY)


@pytest.fixture
def office(tmp_path):
    with closing(Office(tmp_path)) as office:
        yield office


@pytest.fixture(scope="session")
def started_home(tmp_path_factory):
    with closing(Office(tmp_path_factory.mktemp("started"))) as office:
        office.start()
    return office.home


@pytest.fixture
def game(started_home, tmp_path):
    """An office in which the standard game `demo` has just started."""
    with closing(Office(shutil.copytree(started_home, tmp_path / "started"))) as office:
        yield office


@pytest.fixture
def site(game):
    return Site(game)


@pytest.fixture
def france(site):
    return site.seated("france")


@pytest.fixture
def master(site):
    return site.seated("master")
