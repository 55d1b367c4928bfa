"""Tries the operator's templates, by playing a short game with them in a scratch home."""

import logging
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from judge.config import Config
from judge.game.passwords import Passwords
from judge.reports.pages import Pages
from judge.reports.templates import FOLDER
from judge.runtime.intake import Intake
from judge.runtime.queue_runner import QueueRunner
from judge.store import Store

_MASTER, _FRANCE = "SIGNON Mtry secret1\n", "SIGNON Ftry secret1\n"
# Between them, these use every template. A number is hours to wait.
_SCRIPT: list[tuple[str, str] | int] = [
    ("master", "TOURNAMENT cup secret1\nSTATUS\nSTANDINGS"),
    ("master", "CREATE old secret1\nPOSITION S1901M\nFrance: A Par\nEND\nINVITE fan@rehearsal.invalid"),
    ("master", "CREATE try secret1 bad_taste\nRULE POWER_CHOICE\nTIMING NEXT 1D DAYS SMTWTFS GRACE 9H\nFORM"),
    ("france", "JOIN france@try secret1"),
    ("italy", "JOIN italy@try secret1"),
    ("fan", "HELP\nLIST\nLIST try\nHELP bad_taste\nOBSERVE try"),
    ("new", "Hello."),
    ("new", "HELP ORDERS\nHELP DESIGN\nTUTORIAL"),
    ("new", "DESIGN mine secret1\nformat = 1\n[powers.RED]\n[provinces.AAA]"),
    ("new", "DESIGN mine secret1"),
    ("master", f"{_MASTER}SET LEVEL EASY\nBOT"),
    ("france", f"{_FRANCE}A Par - Bur\nA Mar - Spa\nA Mar - Lon\nSCHIZO A Ven - Tyr\nWHATIF A Mun - Bur"),
    ("france", f"{_FRANCE}MAP\nPRESS TO I\nHello.\nENDPRESS\nMESSAGES\nMY GAMES\nRECORD"),
    ("italy", "RESET PASSWORD Itry"),
    45,
    3,
    ("master", f"{_MASTER}PROCESS!\nEDIT OWNER Bel France"),
    ("fan", "HISTORY try\nSUMMARY try"),
    ("master", f"{_MASTER}RULE !CIVIL_DISORDER"),
    *(24, 24, 24, 24),
    ("master", f"{_MASTER}REVEAL\nTERMINATE"),
]


def template_faults(home: Path, config: Config) -> list[str]:
    """A fault in a branch that this game does not reach is missed."""
    if not (home / FOLDER).is_dir():
        return []
    faults: list[str] = []
    with tempfile.TemporaryDirectory(prefix="judge-rehearsal-") as folder:
        (Path(folder) / FOLDER).symlink_to((home / FOLDER).resolve())
        logging.disable()
        try:
            _play(Path(folder), Config(config.address, config.name), faults)
        finally:
            logging.disable(logging.NOTSET)
    return list(dict.fromkeys(faults))


def _play(home: Path, config: Config, faults: list[str]) -> None:
    now = datetime(2030, 1, 1, tzinfo=UTC)
    with closing(Store(home)) as store:
        queue = QueueRunner(store, config, lambda: now, Random(1), Passwords(memory_kib=8))
        queue.services.reports.templates.complain = faults.append
        store.people.set_standby("standby@rehearsal.invalid", now)
        queue.services.reports.render("link", link="https://rehearsal.invalid")
        intake, pages = Intake(store, queue.clock), Pages(home, faults.append)
        for step in _SCRIPT:
            if isinstance(step, int):
                now += timedelta(hours=step)
            else:
                intake.keep(f"From: {step[0]}@rehearsal.invalid\n\n{step[1]}\n".encode())
            queue.run_deadlines(now)
            _take_letters(store, pages, now)


def _take_letters(store: Store, pages: Pages, now: datetime) -> None:
    store.db.execute("UPDATE outbox SET picture = NULL")
    for departure in store.outbox.ready(now, 1000, 0):
        for pictured in (True, False):
            pages.render(departure.letter, pictured)
        store.outbox.sent(departure)
