"""Strangers' files are opened only in a process with caps, and hold nothing up."""

import subprocess
import sys
from io import BytesIO

import msgspec
import pytest
import tomli_w
from msgspec.structs import replace
from PIL import Image

from judge.board.mapfile import map_text
from judge.game.design import Playtest
from judge.runtime.capped import Capped
from tests.support.designing import DUEL, design, in_this_process, mail_with, run_jobs, said
from tests.support.drawn_map import drawn_map
from tests.support.office import MASTER, address

pytestmark = pytest.mark.slow
PICTURE, DRAFT = drawn_map()
WOODS = {"map.toml": tomli_w.dumps(DRAFT), "map.png": PICTURE}


def send(office, files=WOODS):
    office.deliver(mail_with("ann", "DESIGN duel ann-secret", files))


def test_a_round_traces_in_the_capped_process_after_its_deadlines(office):
    office.start()
    send(office)
    subjects = [mail.subject for mail in office.whole_round(days=30)]
    assert subjects[-1] == "Diplomacy variant duel can be played" and "Diplomacy results demo S1901M" in subjects


def test_a_job_past_its_memory_or_its_time_is_ended_with_one_sentence(office):
    Image.new("RGBA", (7000, 7000), "white").save(huge := BytesIO(), "PNG", compress_level=1)
    send(office, WOODS | {"map.png": huge.getvalue()})
    office.ask(address("ann"), "PLAYTEST postmodern 100")
    # The libraries fit in 200 MB, and that picture takes over 400.
    office.queue.designs.runner = Capped(memory=300 << 20)
    assert office.queue.designs.run_next()
    mails = run_jobs(office, Capped(seconds=2))
    assert ["more time or memory" in said(mail) for mail in mails] == [True, True]


def test_mail_is_answered_and_progress_is_seen_while_a_job_runs(office):
    def slowly(task, home):
        for told in in_this_process(task, home):
            seen.append(office.store.db.execute("SELECT progress FROM design_tasks").fetchone()[0])
            assert "LIST" in office.ask(MASTER, "HELP LIST")
            yield told

    design(office, WOODS)
    office.ask(address("ann"), "PLAYTEST duel 2")
    seen = []
    assert "2 games" in run_jobs(office, slowly)[0].text and seen == [0, 1, 2]


def test_a_job_that_the_judge_stops_is_done_after_the_restart(office):
    send(office)
    (stopping := Capped()).stop()
    assert run_jobs(office, stopping) == []
    assert "can be played" in run_jobs(office)[0].text


def test_a_job_ends_with_a_judge_that_is_killed_and_leaves_no_folder(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    task = msgspec.json.encode(Playtest("standard", "standard", map_text("standard"), [], 100))
    command = [sys.executable, "-m", "judge.runtime.capped_process", "30", str(1 << 30), tmp_path, scratch]
    ended = subprocess.run(command, input=task + b"\n", capture_output=True, timeout=60)
    assert b"Tested" not in ended.stdout and not scratch.exists()


def test_a_change_made_during_a_tracing_is_not_lost(office):
    def meanwhile(task, home):
        if "Forest" not in task.draft.text:
            designs.add_draft(
                designs.load("duel"), replace(task.draft, text=task.draft.text.replace("Woods", "Forest"))
            )
        return in_this_process(task, home)

    designs = office.store.designs
    design(office, WOODS)
    send(office, {"map.png": drawn_map(coloured=False)[0]})
    assert len(run_jobs(office, meanwhile)) == 1 and designs.playable("duel").board.title == "Forest"


def test_a_variant_that_is_deleted_during_its_job_stays_deleted(office):
    def meanwhile(task, home):
        office.ask(address("ann"), "DELETE DESIGN duel ann-secret")
        return in_this_process(task, home)

    send(office, {"map.toml": DUEL})
    assert run_jobs(office, meanwhile) == [] and office.store.designs.bytes_held() == 0
