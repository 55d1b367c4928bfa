"""Finds what would make a map unplayable, and names the place."""

import re
from collections import Counter
from collections.abc import Iterator

from judge.board.board import COAST_NAMES, Board, Terrain
from judge.board.names import name_key
from judge.board.units import Travel, province_of

RESERVED_LETTERS = {"M": "the Master", "O": "observers"}
_STARTING_KINDS = {"A": Travel.ARMY, "F": Travel.FLEET, "W": Travel.ANY}


def faults(board: Board) -> list[str]:
    found = [*_terrain(board), *_borders(board), *_names(board), *_powers(board)]
    # The rest walks the borders, so it needs them sound.
    return found or [*_opening(board), *_reach(board)]


def _terrain(board: Board) -> Iterator[str]:
    for code, province in board.provinces.items():
        if not re.fullmatch("[A-Z0-9]+", code):
            yield f"{code}: an abbreviation has only letters and digits."
        if province.terrain is Terrain.SEA and code in board.army_borders:
            yield f"{code} is a sea, but has army borders."
        if province.terrain is Terrain.LAND and (code in board.fleet_borders or province.coasts):
            yield f"{code} is inland, but has fleet borders."
        if province.coasts and code in board.fleet_borders:
            yield f"{code} has named coasts, so its fleet borders belong under those."
        for coast in province.coasts:
            if coast not in COAST_NAMES:
                yield f"{code} has a coast {coast}; the coasts are {', '.join(COAST_NAMES)}."


def _borders(board: Board) -> Iterator[str]:
    for travel, borders in (("army", board.army_borders), ("fleet", board.fleet_borders)):
        for start, ends in borders.items():
            for end in sorted(ends):
                one_way = (province_of(start), province_of(end)) in board.one_way
                if province_of(end) not in board.provinces:
                    yield f"{start} has a border with {end}, which is not a province."
                elif province_of(end) == province_of(start):
                    yield f"{start} has a border with itself."
                elif end not in borders:
                    hint = " Name one of its coasts." if board.provinces[province_of(end)].coasts else ""
                    yield f"{start} has a border for a {travel} with {end}, where none can stand.{hint}"
                elif one_way and start in borders[end]:
                    yield f"{start} to {end} is listed as one-way, but {end} leads back."
                elif not one_way and start not in borders[end]:
                    yield f"{start} lists {end} among its {travel} borders, but {end} does not list {start}."
    for start, end in sorted(board.one_way):
        if start not in board.provinces or end not in board.provinces:
            yield f"The one-way border from {start} to {end} names something that is not a province."


def _names(board: Board) -> Iterator[str]:
    holders: dict[str, str] = {}
    for code, province in board.provinces.items():
        for name in (code, province.name, *province.aliases):
            if not name_key(name):
                yield f"{code} has a name with no letters in it."
            elif (holder := holders.setdefault(name_key(name), code)) != code:
                yield f"'{name}' names both {holder} and {code}."


def _powers(board: Board) -> Iterator[str]:
    letters = dict(RESERVED_LETTERS)
    owners: dict[str, str] = {}
    if len(board.powers) < 2:
        yield "A map needs at least two powers."
    for key, power in board.powers.items():
        if not re.fullmatch("[A-Z][A-Z0-9_]*", key) or key == "MASTER":
            yield f"{key} cannot be a power's key: use one word, other than MASTER."
        if not re.fullmatch("[A-Z0-9]", power.letter):
            yield f"{key}'s letter must be one letter or digit."
        if (holder := letters.setdefault(power.letter, key)) != key:
            yield f"{key} cannot have the letter {power.letter}, which stands for {holder}."
        for code in (*power.wings, *power.special_builds):
            if code not in board.provinces:
                yield f"{key} lists {code}, which is not a province."
        for center in power.centers:
            if center not in board.centers:
                yield f"{key} starts with {center}, which is not a centre."
            elif (owner := owners.setdefault(center, key)) != key:
                yield f"{center} starts with both {owner} and {key}."
    if not 0 < board.victory <= len(board.centers):
        yield f"Victory takes {board.victory} centres, and the map has {len(board.centers)}."


def _opening(board: Board) -> Iterator[str]:
    occupied: Counter[str] = Counter()
    for key, power in board.powers.items():
        for unit in power.units:
            letter, _, place = unit.partition(" ")
            occupied[province_of(place)] += 1
            if letter not in _STARTING_KINDS:
                yield f"{key}'s unit '{unit}' should read like 'A PAR' or 'F STP/SC'."
            elif place not in board.borders[_STARTING_KINDS[letter]]:
                yield f"{key}'s unit '{unit}' cannot stand there."
    yield from (f"{count} units start in {code}." for code, count in occupied.items() if count > 1)


def _reach(board: Board) -> Iterator[str]:
    reached: set[str] = set()
    for power in board.powers.values():
        for center in power.centers:
            if center not in reached:
                reached.update(board.distances(center))
    yield from (f"No power can reach the centre {code}." for code in board.centers if code not in reached)
