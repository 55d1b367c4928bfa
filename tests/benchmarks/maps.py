"""How long a map takes to load: from its file to a checked board, its order vocabulary and its opening."""

import statistics
import tempfile
import time
from pathlib import Path

from judge.board.checks import MOST_PROVINCES
from judge.board.importers import import_map
from judge.board.mapfile import _kept, load_board, map_files, read_board
from judge.rules.variants import RULES, rulebook_for

ROUNDS, WIDTH = 9, 32
SAMPLES = Path(__file__).parents[3] / "shared/maps/dpjudge-samples"


def largest_map():
    """A DPjudge file with as many provinces as a map may have, each with six neighbours by land and by sea."""
    lines = ["EAST P0", "WEST P99"]
    for n in range(MOST_PROVINCES):
        near = [f"P{(n + sign * step) % MOST_PROVINCES}" for step in (1, WIDTH, WIDTH + 1) for sign in (1, -1)]
        lines += [f"Province {n} = p{n} prov{n}", f"COAST P{n} ABUTS {' '.join(near)}"]
    return "\n".join(lines)


def milliseconds_to_load(name, home):
    rounds = []
    for _ in range(ROUNDS):
        read_board.cache_clear()
        _kept.cache_clear()
        began = time.process_time()
        board = load_board(name, home)
        rulebook_for(board, board.rules).opening()
        rounds.append((time.process_time() - began) * 1000)
    return statistics.median(rounds)


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "largest.map").write_text(largest_map())
        for file in (home / "largest.map", *SAMPLES.glob("*.map")):
            (target := home / "maps" / f"imported_{file.stem}").mkdir(parents=True)
            (target / "map.toml").write_text(import_map(file, file.stem, RULES).text, "utf-8")
        for name in map_files(home):
            size = len(load_board(name, home).provinces)
            print(f"loading {name}, {size} provinces: {milliseconds_to_load(name, home):.0f} ms")
