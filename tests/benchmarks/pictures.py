"""Draws a busy turn of each variant. `python -m tests.benchmarks.pictures FOLDER` also keeps the pictures."""

import statistics
import sys
import time
from pathlib import Path

from judge.reports.pictures.atlas import geometry_for
from judge.reports.pictures.raster import as_png
from judge.reports.pictures.staging import stage
from tests.support.scenes import VARIANTS, busy_scene

RUNS = 5


def main(folder=None):
    for variant in VARIANTS:
        board, scene = busy_scene(variant)
        times = []
        for _ in range(RUNS):
            began = time.process_time()
            png = as_png(stage(scene, board, geometry_for(board)))
            times.append(time.process_time() - began)
        print(
            f"picture of {variant}, {len(scene.strokes)} orders: {statistics.median(times):.2f} s of CPU,"
            f" {times[0]:.2f} s the first time, {len(png) / 1000:.0f} kB"
        )
        if folder:
            Path(folder, f"{variant}.png").write_bytes(png)


if __name__ == "__main__":
    main(*sys.argv[1:])
