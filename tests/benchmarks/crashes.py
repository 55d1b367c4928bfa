"""Many more kills than the tests have time for."""

import tempfile
from pathlib import Path

from tests.support.crashes import crash_test


def main(kills=200):
    with tempfile.TemporaryDirectory() as home:
        outcome = crash_test(Path(home), kills)
    print(f"{kills} kills, {outcome.mails} mails and {outcome.phases} phases: nothing lost, nothing doubled")
