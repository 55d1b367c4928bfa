"""Turns another program's map into the text of a `map.toml`."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec import Struct

from judge.board.board import Board
from judge.board.importers import dpjudge, njudge, realpolitik
from judge.board.importers.borders import settle_borders
from judge.board.importers.borrowing import borrow_rules
from judge.board.importers.files import Shelf, printable
from judge.board.importers.naming import name_powers, name_provinces
from judge.board.importers.opening import settle_opening
from judge.board.importers.sketch import Sketch
from judge.board.importers.writing import as_toml
from judge.board.mapfile import read_board
from judge.errors import Refusal


class Imported(Struct, frozen=True):
    text: str
    board: Board
    # What was changed or could not be carried over.
    notes: list[str]


def import_map(
    file: Path, name: str, known_rules: Collection[str], powers: Sequence[str] = (), model: Board | None = None
) -> Imported:
    """`powers` reads `F=France:French`, for njudge. `model` lends its rules, in place of the file's."""
    sketch = _read(file.resolve(), known_rules)
    sketch.title = sketch.title or name.replace("_", " ").title()
    njudge.name_powers(sketch, powers)
    if model:
        borrow_rules(sketch, model)
    settle_borders(sketch)
    settle_opening(sketch)
    name_provinces(sketch)
    name_powers(sketch)
    sketch.stop_if_faulty()
    text = as_toml(sketch)
    try:
        return Imported(text, read_board(name, text), sketch.notes)
    except Refusal as refusal:
        raise Refusal(f"{sketch.source} was not imported, because the map that it makes is faulty. {refusal}") from None


def _read(file: Path, known_rules: Collection[str]) -> Sketch:
    if file.is_dir():
        file = realpolitik.variant_in(file)
    lines = Shelf(file.parent).read(file)
    if realpolitik.is_variant(lines):
        return realpolitik.read(file)
    if variant := realpolitik.variant_that_uses(file):
        return realpolitik.read(variant)
    if not any(line.text for line in lines):
        raise Refusal(f"{printable(file.name)} holds no map: it is all comments.")
    if any(line.ends_section for line in lines):
        return njudge.read(file)
    return dpjudge.read(file, known_rules)
