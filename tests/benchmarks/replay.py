"""`judge replay` beside the PyPI `diplomacy` package, on real games. It needs ../shared for the games."""

import json
import lzma
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.command_line import JUDGE_COMMAND

SHARED = Path(__file__).parents[3] / "shared"
GAMES, ROUNDS = 100, 5


def processor_seconds(command, games):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=games, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    if not SHARED.is_dir():
        print("replay: skipped, for want of ../shared")
        return
    lines = lzma.decompress((SHARED / "cases/real-games.jsonl.xz").read_bytes()).splitlines(keepends=True)[:GAMES]
    phases = sum(len(json.loads(line)["phases"]) - 1 for line in lines)
    # The peer is AGPL, so it gets an environment of its own, which does not outlive the run.
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([f"{folder}/bin/pip", "install", "--quiet", "diplomacy==1.1.2"], check=True, capture_output=True)
        commands = [*JUDGE_COMMAND, "replay"], [f"{folder}/bin/python", str(SHARED / "checks/peer_replay.py")]
        rounds = [[processor_seconds(command, b"".join(lines)) for command in commands] for _ in range(ROUNDS)]
    ours, peer = (phases / statistics.median(times) for times in zip(*rounds, strict=True))
    ratios = sorted(theirs / own for own, theirs in rounds)
    print(
        f"replay: {ours:.0f} phases a second, against {peer:.0f} for `diplomacy`:"
        f" {statistics.median(ratios):.1f} times in the median round, {ratios[0]:.1f} to {ratios[-1]:.1f}"
    )
