"""`judge map draw`."""

from argparse import Namespace

from judge.board.mapfile import load_board
from judge.errors import Refusal
from judge.reports.pictures.atlas import geometry_for
from judge.reports.pictures.picture import Picture
from judge.reports.pictures.raster import as_png
from judge.rules.variants import rulebook_for


def draw(arguments: Namespace) -> int:
    suffix = arguments.out.suffix.lower()
    if suffix not in (".svg", ".png"):
        raise Refusal(f"{arguments.out} must end in .svg or .png.")
    board = load_board(arguments.name, arguments.home)
    opening = rulebook_for(board, board.rules).opening()
    svg = Picture(board, geometry_for(board, arguments.home), opening).as_svg()
    arguments.out.write_bytes(as_png(svg) if suffix == ".png" else svg.encode())
    return 0
