"""Finds the geometry to draw a board with."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from judge.board.board import Board, Province
from judge.board.mapfile import load_board, map_files
from judge.board.names import name_key
from judge.drawing.geometry import GEOMETRY_FILE, Geometry
from judge.drawing.refit import refitted
from judge.drawing.schematic import schematic
from judge.errors import Refusal


def geometry_for(board: Board, home: Path | None = None, stored: bytes = b"") -> Geometry:
    """Its map's own if that still fits, else that of a map of ours with the same geography, else a schematic."""
    try:
        return fitted(board, stored or own_geometry(board, home))  # A designer's variant brings its own.
    except msgspec.DecodeError as error:
        file = f"maps/{board.name}/{GEOMETRY_FILE}"
        raise Refusal(f"{file} is damaged: {error}. Build it again, or delete it to get a schematic.") from None


def own_geometry(board: Board, home: Path | None) -> bytes:
    """The file beside its map, if there is one."""
    rules = map_files(home).get(board.name)
    return file.read_bytes() if rules and (file := rules.with_name(GEOMETRY_FILE)).exists() else b""


@lru_cache(maxsize=32)
def fitted(board: Board, stored: bytes) -> Geometry:
    geometry = msgspec.json.decode(stored, type=Geometry) if stored else None
    # The board is a game's copy, which may be older or newer than the geometry.
    if geometry and geometry.spaces.keys() == board.provinces.keys():
        return refitted(geometry, board)
    return _borrowed(board) or schematic(board)


def _borrowed(board: Board) -> Geometry | None:
    for name, rules in map_files().items():
        file = rules.with_name(GEOMETRY_FILE)
        if file.exists() and (codes := counterparts(load_board(name), board)):
            geometry = msgspec.json.decode(file.read_bytes(), type=Geometry)
            return replace(
                geometry,
                spaces={codes[code]: space for code, space in geometry.spaces.items()},
                marks=tuple(replace(m, places=tuple(renamed(p, codes) for p in m.places)) for m in geometry.marks),
            )
    return None


def counterparts(model: Board, board: Board) -> dict[str, str] | None:
    """The board's abbreviation for each of the model's, if terrain, centres, coasts and borders all agree."""
    if len(model.provinces) != len(board.provinces):
        return None
    codes = _by_name(model, board)
    codes |= _by_neighbours(model, board, codes)
    if len(set(codes.values())) < len(board.provinces):
        return None
    same = {code: code for code in board.provinces}
    return codes if _geography(model, codes) == _geography(board, same) else None


def renamed(place: str, codes: Mapping[str, str]) -> str:
    code, slash, coast = place.partition("/")
    return codes[code] + slash + coast


def _by_name(model: Board, board: Board) -> dict[str, str]:
    """A full name is surer than an abbreviation, so it is tried first."""
    codes: dict[str, str] = {}
    for most in (1, None):
        taken = set(codes.values())
        known = {key: code for code, p in board.provinces.items() if code not in taken for key in _keys(p)[:most]}
        for code, province in model.provinces.items():
            if found := next((known[key] for key in _keys(province)[:most] if key in known), None):
                codes.setdefault(code, found)
    return codes


def _keys(province: Province) -> list[str]:
    return [name_key(name) for name in (province.name, province.code, *province.aliases)]


def _by_neighbours(model: Board, board: Board, codes: Mapping[str, str]) -> dict[str, str]:
    """A province with another name altogether is known by those around it."""
    taken = set(codes.values())
    rest = {ends & taken: code for code, ends in board.neighbours.items() if code not in taken}
    around = {code: frozenset(codes[end] for end in ends if end in codes) for code, ends in model.neighbours.items()}
    return {code: rest[ends] for code, ends in around.items() if code not in codes and ends in rest}


def _geography(board: Board, codes: Mapping[str, str]) -> list[object]:
    kinds = {codes[code]: (p.terrain, p.center, p.coasts) for code, p in board.provinces.items()}
    borders = (
        {(renamed(start, codes), renamed(end, codes)) for start, ends in borders.items() for end in ends}
        for borders in (board.army_borders, board.fleet_borders)
    )
    return [kinds, *borders]
