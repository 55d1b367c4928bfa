"""All that it takes to draw a scene, so that another process can: a Job goes in, and a PNG comes out."""

import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from judge.games.game import MapCopy
from judge.reports.scene import Scene


class Job(Struct, frozen=True):
    home: str
    map_name: str
    map_text: str
    scene: Scene

    def draw(self) -> bytes:
        # Slow to import, and most processes draw nothing.
        from judge.reports.pictures.atlas import geometry_for
        from judge.reports.pictures.raster import as_png
        from judge.reports.pictures.staging import stage

        board = MapCopy(self.map_name, self.map_text).board
        return as_png(stage(self.scene, board, geometry_for(board, Path(self.home))))


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.decode(sys.stdin.buffer.read(), type=Job).draw())
