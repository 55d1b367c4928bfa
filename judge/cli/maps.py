"""`judge map`, and the picture files that commands write."""

import json
import os
from argparse import Namespace
from pathlib import Path

from judge.board import describe
from judge.board.board import Board
from judge.board.doubts import MapRemark
from judge.board.importers import import_map
from judge.board.importers.realpolitik import picture_files
from judge.board.mapfile import MAP_FILE, checked_board, load_board, map_files, map_text
from judge.drawing.geometry import GEOMETRY_FILE, as_json
from judge.drawing.geometry_files import geometry_for
from judge.drawing.picture import Picture
from judge.drawing.raster import as_png
from judge.errors import Refusal
from judge.game.settings import RESERVED
from judge.rules.variants import RULES, rulebook_for
from judge.text import PLAIN_NAME
from judge.tracing.picture_files import MOST_BYTES

# The names of the maps that came later were free in the first release, and so must stay free.
_FIRST_MAPS = ("standard", "modern", "postmodern", "treaty_ports")


def list_maps(arguments: Namespace) -> int:
    for name in map_files(arguments.home):
        try:
            board = _checked(name, arguments.home)
            print(f"{name:<16}{board.title}: {len(board.powers)} powers, {len(board.centers)} centres")
        except Refusal:
            print(f"{name:<16}faulty: see `judge map check {name}`")
    return 0


def show(arguments: Namespace) -> int:
    board = load_board(arguments.name, arguments.home)
    print(json.dumps(describe.as_json(board)) if arguments.json else describe.as_text(board))
    return 0


def check(arguments: Namespace) -> int:
    print(f"{_checked(arguments.name, arguments.home).title} has no faults.")
    return 0


def import_file(arguments: Namespace) -> int:
    name, home = arguments.name.lower(), arguments.home
    if not PLAIN_NAME.fullmatch(name):
        raise Refusal("A map's name is up to 30 letters and digits, with - or _ after the first if you like.")
    if name in RESERVED:
        raise Refusal(f"There is already a variant named '{name}'. Choose another name.")
    existing = map_files(home).get(name)
    in_home = existing and existing.parent.parent == home / "maps"
    if (in_home or name in _FIRST_MAPS) and not arguments.replace:
        raise Refusal(f"There is already a map named '{name}'. Choose another name, or add --replace.")
    model = load_board(arguments.rules_from, home) if arguments.rules_from else None
    imported = import_map(arguments.file, name, RULES, arguments.power, model, arguments.rule, arguments.seed)
    board = _playable(name, imported.text)
    target = existing if existing and in_home else home / "maps" / name / MAP_FILE
    write_whole(target, imported.text.encode())
    print(
        f"Imported {board.title} as {target}: {len(board.powers)} powers, {len(board.provinces)} provinces "
        f"and {len(board.centers)} centres, of which {board.to_win} win."
    )
    if imported.notes:
        print("\n  ".join(["Changed or not carried over:", *imported.notes]))
    if picture_files(arguments.file):
        _trace_import(arguments.file, imported.text, target)
    if not model and (twin := _twin(board)):
        print(f"This looks like {twin.title}. For its rules, import again with --rules-from {twin.name} --replace.")
    print(f"To play it, a Master mails: CREATE game password {name}")
    return 0


def _trace_import(file: Path, text: str, target: Path) -> None:
    from judge.tracing.imported_bitmaps import traced_import

    try:
        traced = traced_import(file, text)
    except Refusal as refusal:
        print(f"Its picture could not be traced, so it is drawn as a diagram. {refusal}")
        return
    if traced:
        text, geometry, doubts = traced
        write_whole(target.with_name(GEOMETRY_FILE), as_json(geometry))
        write_whole(target, text.encode())
        print("Its picture was traced too.")
        print_doubts(doubts)


def read_picture(file: Path) -> bytes:
    """Just enough of one that is too large for it to be refused."""
    with file.open("rb") as picture:
        return picture.read(MOST_BYTES + 1)


def print_doubts(doubts: list[MapRemark]) -> None:
    lines = [f"At {one.at[0]}, {one.at[1]}: {one.text}" if one.at else one.text for one in doubts]
    if lines:
        print("\n  ".join(["Check these against the picture:", *lines]))


def _checked(name: str, home: Path) -> Board:
    return _playable(name.lower(), map_text(name, home))


def _playable(name: str, text: str) -> Board:
    board = checked_board(name, text, RULES)
    rulebook_for(board, board.rules)  # It refuses rules that do not go together, or with this map.
    return board


def write_whole(target: Path, data: bytes) -> None:
    """A running judge sees the old map or the new one, never half of either."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}.new")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _twin(board: Board) -> Board | None:
    """One of our maps with much the same provinces, and build sites that no foreign format can state."""
    for name in map_files():
        ours = load_board(name)
        shared = ours.provinces.keys() & board.provinces.keys()
        if len(shared) > 0.8 * len(ours.provinces) and ours.has_special_builds:
            return ours
    return None


def draw(arguments: Namespace) -> int:
    check_picture_name(arguments.out)
    board = load_board(arguments.name, arguments.home)
    opening = rulebook_for(board, board.rules).opening()
    svg = Picture(board, geometry_for(board, arguments.home), opening).as_svg()
    write_picture(arguments.out, svg)
    return 0


def check_picture_name(file: Path) -> None:
    if file.suffix.lower() not in (".svg", ".png"):
        raise Refusal(f"{file} must end in .svg or .png.")


def write_picture(file: Path, svg: str) -> None:
    file.write_bytes(as_png(svg) if file.suffix.lower() == ".png" else svg.encode())
