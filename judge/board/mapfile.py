"""Reads a map's `map.toml`. docs/maps.md describes the format."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from judge import tomlfile
from judge.board.board import Board, Power, Province, Terrain
from judge.board.checks import faults
from judge.board.units import place_of
from judge.errors import Refusal
from judge.resources import search_path
from judge.text import decode

FORMAT = 1
MAP_FILE = "map.toml"


class _PowerEntry(Struct, forbid_unknown_fields=True):
    adjective: str
    homes: str
    units: list[str]
    name: str = ""
    letter: str = ""
    owns: str = ""
    wings: str = ""
    special_builds: str = ""


class _ProvinceEntry(Struct, forbid_unknown_fields=True):
    name: str
    terrain: Terrain
    center: bool = False
    aliases: list[str] = []
    army: str = ""
    fleet: str = ""
    coasts: dict[str, str] = {}
    convoys: bool = False


class _MapEntry(Struct, forbid_unknown_fields=True):
    format: int
    title: str
    first_year: Annotated[int, Meta(ge=1, le=9000)]
    victory: int
    powers: dict[str, Any]
    provinces: dict[str, Any]
    credit: str = ""
    rules: list[str] = []
    one_way: list[tuple[str, str]] = []


def map_files(home: Path | None = None) -> dict[str, Path]:
    """Every map by name. One in the home folder hides ours of the same name."""
    folders = reversed(search_path("maps", home))
    found = {file.parent.name.lower(): file for folder in folders for file in folder.glob(f"*/{MAP_FILE}")}
    return dict(sorted(found.items()))


def map_text(name: str, home: Path | None = None) -> str:
    files = map_files(home)
    if name.lower() not in files:
        raise Refusal(f"There is no map named '{name[:40]}'. The maps are: {', '.join(files)}.")
    return decode(files[name.lower()].read_bytes())


def load_board(name: str, home: Path | None = None) -> Board:
    return read_board(name.lower(), map_text(name, home))


@lru_cache(maxsize=32)
def read_board(name: str, text: str) -> Board:
    """A playable board, or a refusal that lists the file's faults."""
    source = f"maps/{name}/{MAP_FILE}"
    table = tomlfile.parse(text, source)
    if isinstance(table.get("format"), int) and table["format"] != FORMAT:
        raise Refusal(f"{source} has format {table['format']!r}, and this judge reads format {FORMAT}.")
    entry = tomlfile.convert(table, _MapEntry, source)
    powers = {
        key.upper(): tomlfile.convert(value, _PowerEntry, f"{source} [powers.{key}]")
        for key, value in entry.powers.items()
    }
    provinces = {
        code.upper(): tomlfile.convert(value, _ProvinceEntry, f"{source} [provinces.{code}]")
        for code, value in entry.provinces.items()
    }
    board = _assemble(name, entry, powers, provinces)
    if found := faults(board):
        raise Refusal("\n  ".join([f"{source} cannot be played:", *found]))
    return board


def _assemble(
    name: str, entry: _MapEntry, powers: dict[str, _PowerEntry], provinces: dict[str, _ProvinceEntry]
) -> Board:
    homes = {center: key for key, power in powers.items() for center in _codes(power.homes)}
    army: dict[str, frozenset[str]] = {}
    fleet: dict[str, frozenset[str]] = {}
    for code, space in provinces.items():
        if space.army or space.terrain is not Terrain.SEA:
            army[code] = frozenset(_codes(space.army))
        if space.fleet or (space.terrain is not Terrain.LAND and not space.coasts):
            fleet[code] = frozenset(_codes(space.fleet))
        for coast, ends in space.coasts.items():
            fleet[place_of(code, coast.upper())] = frozenset(_codes(ends))
    return Board(
        name=name,
        title=entry.title,
        credit=entry.credit,
        rules=tuple(rule.upper() for rule in entry.rules),
        first_year=entry.first_year,
        victory=entry.victory,
        provinces={code: _province(code, provinces[code], homes.get(code)) for code in sorted(provinces)},
        powers={key: _power(key, powers[key]) for key in sorted(powers)},
        army_borders=army,
        fleet_borders=fleet,
        one_way=frozenset((start.upper(), end.upper()) for start, end in entry.one_way),
    )


def _province(code: str, entry: _ProvinceEntry, home: str | None) -> Province:
    coasts = tuple(sorted(coast.upper() for coast in entry.coasts))
    convoys = entry.convoys or entry.terrain is Terrain.SEA
    return Province(code, entry.name, entry.terrain, entry.center, home, tuple(entry.aliases), coasts, convoys)


def _power(key: str, entry: _PowerEntry) -> Power:
    units = tuple(" ".join(unit.upper().split()) for unit in entry.units)
    centers = (*_codes(entry.homes), *_codes(entry.owns))
    letter = (entry.letter or key[:1]).upper()
    wings, special_builds = tuple(_codes(entry.wings)), tuple(_codes(entry.special_builds))
    return Power(key, entry.name or key.title(), entry.adjective, letter, units, centers, wings, special_builds)


def _codes(text: str) -> list[str]:
    return text.upper().replace(",", " ").split()
