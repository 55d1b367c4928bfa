"""Damages map files at random: each must be refused, or give a map that can be played.

`python -m tests.benchmarks.fuzz_maps SECONDS`
"""

import faulthandler
import re
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from judge.board import describe
from judge.board.importers import import_map
from judge.board.mapfile import checked_board
from judge.errors import Refusal
from judge.rules.variants import RULES, rulebook_for
from judge.text import decode
from tests.support.foreign_maps import ISLES, MAIN_FILES, play_at_random

FORMATS = (*MAIN_FILES, "toml")
HANG_SECONDS = 60
_WORDS = """USE MAP AMEND DROP ABUTS LAND COAST WATER PORT SHUT OWNS CENTERS HOMES UNITS UNOWNED UNPLAYED ALL BEGIN
VICTORY RULE BUILD_ANY WINGS WINTER ADJUSTMENTS Winter Chaos MASTER M O A F W H S SC to -> = -1 0 1 99999999 - : , ( )
/ + ? # #end ~ * .. /nc /EC (n) /mx -mv: -xc: -wc: x l w c Aw \\ " ' [ ] { } [] "" true 1.5 offboard sea one_way owns
lost_homes wings special_builds convoys letter coasts.EC 's & \u00df \u0130 \u00b2 \u0663 \u5317 \u0301 \ufb01 \u2026
\x1a \x85 \u2028"""
_LINES = """AVALON|CORNWALL (CORNISH:1) CED|AVALON -> ALBION|DROP CED/NC|DROP BIR|UNITS|UNPLAYED BRYTHON|OWNS ELM
F CED/SC|bir -> Beech = bee|ced -> Oak = oak|ced/nc -> Oak (n) = oak/nc|AMEND ELM ABUTS ald -NOW|LAND DAL
WATER CED/EC ABUTS SOW|BEGIN WINTER 1849 ADJUSTMENTS|Oak, C oak|elm-ec: now|cra-xc:|A: W Cedar/nc|Railway
rules = ["WINGS"]|wings = "BIR"|one_way = [["ALD", "BIR"]]|lost_homes = "ALD"|[provinces.OAK]|[powers.CORNWALL]
coasts.EC = "NOW"|convoys = true"""
WORDS, LINES = re.split("[ \n]", _WORDS), re.split("[|\n]", _LINES)
_places = st.integers(0, 999)
_edits = st.one_of(
    st.tuples(st.just("word"), _places, st.sampled_from(WORDS) | st.text(max_size=6) | _places),
    st.tuples(st.just("beside"), _places, st.sampled_from(WORDS) | st.text(max_size=3) | _places),
    st.tuples(st.just("everywhere"), _places, st.sampled_from(WORDS) | st.text(max_size=6) | _places),
    st.tuples(st.just("line"), _places, st.sampled_from(LINES) | _places),
    st.tuples(st.sampled_from(["drop", "cut", "case"]), _places, st.none()),
    st.tuples(st.just("bytes"), _places, st.binary(min_size=1, max_size=4)),
)


@cache
def originals(form):
    if form == "toml":
        return {"map.toml": import_map(ISLES / "dpjudge/isles.map", "isles", RULES).text.encode()}
    return {file.name: file.read_bytes() for file in sorted((ISLES / form).iterdir())}


def damaged(raw, kind, at, new):
    """A number for `new` stands for another piece of the same file."""
    pieces = (raw.splitlines(True) if kind in ("line", "drop") else re.findall(rb"[\w\x80-\xff]+|\W", raw)) or [b""]
    at %= len(pieces)
    if isinstance(new, int):
        new = pieces[new % len(pieces)]
    elif isinstance(new, str):
        new = new.encode(errors="replace")
    if kind == "everywhere":
        return b"".join(new if piece.lower() == pieces[at].lower() else piece for piece in pieces)
    if kind == "cut":
        return b"".join(pieces[:at])
    own, new = pieces[at], new or b""
    changed = {"word": new, "drop": b"", "case": own.swapcase(), "line": own + new.rstrip(b"\n") + b"\n"}
    return b"".join([*pieces[:at], changed.get(kind, own + new), *pieces[at + 1 :]])


def attempt(form, edits):
    """Whether the damaged map was taken."""
    files = dict(originals(form))
    for which, edit in edits:
        name = list(files)[which % len(files)]
        files[name] = damaged(files[name], *edit)
    try:
        if form == "toml":
            board = checked_board("fuzz", decode(files["map.toml"]), RULES)
        else:
            with tempfile.TemporaryDirectory() as parent:
                (folder := Path(parent, form)).mkdir()
                for name, raw in files.items():
                    (folder / name).write_bytes(raw)
                board = checked_board("fuzz", import_map(folder / MAIN_FILES[form], "fuzz", RULES).text, RULES)
        rulebook_for(board, board.rules)
    except Refusal as refusal:
        assert "not valid TOML" not in str(refusal) or form == "toml"
        return False
    describe.as_json(board), describe.as_text(board)
    play_at_random(board, Random(0), years=2)
    return True


def fuzz(number, examples, before_each=lambda: None):
    """Counts the maps of each format that were taken and refused."""
    tally = Counter()

    @seed(number)
    @settings(max_examples=examples, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(FORMATS), st.lists(st.tuples(st.integers(0, 3), _edits), min_size=1, max_size=5))
    def run(form, edits):
        before_each()
        tally[form, "taken" if attempt(form, edits) else "refused"] += 1

    run()
    return tally


def main(seconds=60):
    tally, end = Counter(), time.monotonic() + seconds
    for number in count(int(time.time())):
        tally += fuzz(number, 500, lambda: faulthandler.dump_traceback_later(HANG_SECONDS, exit=True))
        if time.monotonic() > end:
            break
    faulthandler.cancel_dump_traceback_later()
    print(f"{tally.total()} damaged maps in {seconds:.0f} s, with no crash or hang")
    for form in FORMATS:
        print(f"  {form}: {tally[form, 'taken']} taken and played, {tally[form, 'refused']} refused")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:2]))
