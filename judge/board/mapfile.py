"""Reads a map's `map.toml`. docs/maps.md describes the format."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import permutations, takewhile
from pathlib import Path
from typing import Any

import tomli_w

from judge import tomlfile
from judge.board.board import Board, Power, Powers, Province, Terrain
from judge.board.checks import MOST_PROVINCES, Fault, faults
from judge.board.doubts import MapRemark
from judge.board.entries import MapEntry, PowerEntry, ProvinceEntry, codes, read_entries, read_entry
from judge.board.kit import Crossing, Kit, Strait
from judge.board.kit_checks import kit_faults
from judge.board.kit_entries import KIT_TABLES, read_kit
from judge.board.units import Travel, place_of
from judge.errors import Refusal
from judge.resources import search_path
from judge.text import decode

FORMAT = 1
MAP_FILE = "map.toml"
MOST_BYTES = 500_000
LONGEST_LINE = 5000
_MOST_FAULTS_SHOWN = 200
_HEADING_OR_KEY = re.compile(r"""\s*(?:\[([^\[\]]*)\]\s*(?:#|$)|["']?([\w-]+)["']?\s*=)""")
_ONE_OF_A_LIST = re.compile(r"\s*\[\[\s*(\w+)\s*\]\]")
_PROVINCES_FROM = re.compile(r"""^[ \t]*["']?provinces_from["']?[ \t]*=[ \t]*(?:"[^"\n]+"|'[^'\n]+').*""", re.MULTILINE)
# With the faults that were found on the way.
_Read = tuple[Board, dict[str, PowerEntry], list[Fault]]


class FaultyMap(Refusal):
    def __init__(self, source: str, faults: tuple[MapRemark, ...]) -> None:
        super().__init__("\n  ".join([f"{source} cannot be played:", *(fault.text for fault in faults)]))
        self.faults = faults


def map_files(home: Path | None = None) -> dict[str, Path]:
    """Every map by name. One in the home folder hides ours of the same name."""
    *operators, ours = search_path("maps", home)
    found = _our_maps(ours) | {name: file for folder in operators for name, file in _maps_in(folder).items()}
    return dict(sorted(found.items()))


def _maps_in(folder: Path) -> dict[str, Path]:
    return {file.parent.name.lower(): file for file in folder.glob(f"*/{MAP_FILE}")}


# Only an upgrade changes which there are.
_our_maps = cache(_maps_in)


def map_text(name: str, home: Path | None = None) -> str:
    """Whole, with any provinces that it takes from another map written out, so that a game can keep it."""
    files = map_files(home)
    if name.lower() not in files:
        raise Refusal(f"There is no map named '{name[:40]}'. The maps are: {', '.join(files)}.")
    name = name.lower()
    text = file_text(files[name])
    if not _PROVINCES_FROM.search(text):
        return text
    # Ours take only from ours. An operator's may take from the one of ours that it hides.
    ours = map_files()
    others = {other: file for other, file in files.items() if other != name}
    return _made_whole(name, text, ours if files[name] == ours.get(name) else ours | others)


def whole_text(name: str, text: str, home: Path) -> str:
    """As `map_text`, for a map that is in no file."""
    return _made_whole(name, text, map_files(home)) if _PROVINCES_FROM.search(text) else text


def file_text(path: Path) -> str:
    with path.open("rb") as file:
        raw = file.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise Refusal(f"maps/{path.parent.name.lower()}/{MAP_FILE} is over {MOST_BYTES:,} bytes, which is the limit.")
    return decode(raw)


def _made_whole(name: str, text: str, files: dict[str, Path]) -> str:
    """Every line keeps its number, for the sake of the faults."""
    source = f"maps/{name}/{MAP_FILE}"
    table = parse_map(text, source)
    if not isinstance(base := table.get("provinces_from"), str):
        return text
    if (base := base.lower()) not in files:
        raise Refusal(f"{source} takes its provinces from '{base[:40]}'. The maps are: {', '.join(sorted(files))}.")
    if own := sorted(table.keys() & {"provinces", "one_way"}):
        raise Refusal(f"{source} takes its provinces from {base}, so it cannot have `{own[0]}` of its own.")
    one_way, provinces = _geography(base, file_text(files[base]))
    return f"{_PROVINCES_FROM.sub(lambda _: one_way, text)}\n\n{provinces}"


@lru_cache(maxsize=8)
def _geography(name: str, text: str) -> tuple[str, str]:
    """A map's `one_way` line and its provinces' tables."""
    table = parse_map(text, f"maps/{name}/{MAP_FILE}")
    if "provinces_from" in table:
        raise Refusal(f"The map {name} has no provinces of its own. In `provinces_from`, name a map that has.")
    one_way = sorted(read_board(name, text).one_way)  # It refuses a faulty map, by that map's own lines.
    return f"one_way = {json.dumps(one_way)}", tomli_w.dumps({"provinces": table["provinces"]})


def load_board(name: str, home: Path | None = None) -> Board:
    return read_board(name.lower(), map_text(name, home))


@lru_cache(maxsize=32)
def read_board(name: str, text: str) -> Board:
    """A playable board, or a refusal that lists the file's faults."""
    return _checked(name, text, _kept(name, text))


def stored_board(name: str, text: str) -> Board:
    """A game's own copy was checked when the game chose it. A stricter check since must not stop the game."""
    return _kept(name, text)[0]


def _read(name: str, text: str) -> _Read:
    source, found = f"maps/{name}/{MAP_FILE}", list[Fault]()
    entry = read_entry(parse_map(text, source), MapEntry, "", found)
    if entry.provinces_from:
        raise Refusal(f'{source}: write `provinces_from = "NAME"` on one line, in a file that lies under maps/.')
    if max(len(entry.provinces), len(entry.powers)) > MOST_PROVINCES:
        raise Refusal(f"{source} is too large: a map may have {MOST_PROVINCES} provinces.")
    powers = read_entries(entry.powers, PowerEntry, "powers", found)
    provinces = read_entries(entry.provinces, ProvinceEntry, "provinces", found)
    if entry.picture and provinces and not any(one.army or one.fleet or one.coasts for one in provinces.values()):
        raise Refusal(f"{source} is a draft with no borders yet, so trace it with `judge map trace {name}`.")
    return _assemble(name, entry, powers, provinces, read_kit(entry, powers, found)), powers, found


_kept = lru_cache(maxsize=64)(_read)


def checked_board(name: str, text: str, known_rules: Collection[str] | None = None) -> Board:
    """Given the judge's rules, it also refuses a map that names another."""
    return _checked(name, text, _read(name, text), known_rules)


def _checked(name: str, text: str, read: _Read, known_rules: Collection[str] | None = None) -> Board:
    source, (board, powers, found) = f"maps/{name}/{MAP_FILE}", read
    # What follows from a table that could not be read is not a fault of its own.
    unread = {place for fault in found for place in (fault.place, fault.other) if place}
    if "provinces" not in unread:
        found = found + [
            f
            for f in (*faults(board, known_rules), *kit_faults(board), *_homes(board, powers))
            if not {f.place, f.other} & unread
        ]
    if found:
        raise FaultyMap(source, _with_lines(found, text))
    return board


def parse_map(text: str, source: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise Refusal(f"{source}, line {number}: a line may have {LONGEST_LINE} characters.")
    try:
        table = tomlfile.parse(text, source)
    except (RecursionError, ValueError):
        raise Refusal(f"{source} has brackets too deep or a number too long to read.") from None
    if isinstance(table.get("format"), int) and table["format"] != FORMAT:
        raise Refusal(f"{source} has format {table['format']!r}, and this judge reads format {FORMAT}.")
    return table


def _with_lines(found: list[Fault], text: str) -> tuple[MapRemark, ...]:
    """Each fault after the line of its table or key, in the file's order."""
    numbers: dict[str, int] = {}
    at_top = True
    counts: Counter[str] = Counter()
    rows = text.split("\n")
    for number, line in enumerate(rows, 1):
        if listing := _ONE_OF_A_LIST.match(line):
            counts[kind := listing[1].lower()] += 1
            numbers.setdefault(kind, number)
            numbers[f"{kind}.{counts[kind]}"], at_top = number, False
        elif match := _HEADING_OR_KEY.match(line):
            at_top = at_top and match[1] is None
            if match[1] is not None or at_top:
                numbers.setdefault(name := re.sub(r"""[\s"']""", "", match[1] or match[2] or "").lower(), number)
                if name.partition(".")[0] not in ("powers", "provinces"):
                    numbers.setdefault(name.partition(".")[0], number)

    def line_of(place: str) -> int:
        """A table that is written inline has only its list's line."""
        return numbers.get(place.lower()) or numbers.get(place.partition(".")[0], 0)

    def line_for(fault: Fault) -> int:
        """In the kit's tables, that of the key which the fault names, or of the value that it begins with."""
        heading = line_of(fault.place)
        if heading and fault.place.partition(".")[0] in KIT_TABLES:
            key, value = re.search("`(.*?)`", fault.message), re.escape(fault.message.partition(" ")[0])
            wanted = rf"\s*{re.escape(key[1])}\s*=" if key else rf"[^#=]*=[^#]*\b{value}\b"
            body = takewhile(lambda row: not row.lstrip().startswith("["), rows[heading:])
            return next((n for n, row in enumerate(body, heading + 1) if re.match(wanted, row, re.IGNORECASE)), heading)
        return heading

    def told(fault: Fault) -> MapRemark:
        tables = (place.partition(".") for place in (fault.place, fault.other))
        number, places = line_for(fault), tuple(code for kind, _, code in tables if kind == "provinces" and code)
        return MapRemark(f"line {number}: {fault.message}" if number else fault.message, places)

    placed = sorted(dict.fromkeys(found), key=line_for)
    more = len(placed) - _MOST_FAULTS_SHOWN
    return (*map(told, placed[:_MOST_FAULTS_SHOWN]), *[MapRemark(f"And {more} more.")] * (more > 0))


def _homes(board: Board, powers: dict[str, PowerEntry]) -> Iterator[Fault]:
    """A board gives a centre one home power, so it cannot show these."""
    holders: dict[str, str] = {}
    for key, power in powers.items():
        homes = codes(power.homes)
        for code in homes:
            if (holder := holders.setdefault(code, key)) != key:
                yield Fault(f"powers.{key}", f"{code} is a home of both {holder} and {key}.")
        for code in codes(power.lost_homes):
            if code not in homes or code not in board.centers:
                message = f"{key}'s lost home {code} must be a centre, and among its homes."
                yield Fault(f"powers.{key}", message, f"provinces.{code}")


def _assemble(
    name: str, entry: MapEntry, powers: dict[str, PowerEntry], provinces: dict[str, ProvinceEntry], kit: Kit
) -> Board:
    homes = {center: key for key, power in powers.items() for center in codes(power.homes)}
    army: dict[str, frozenset[str]] = {}
    fleet: dict[str, frozenset[str]] = {}
    for code, space in provinces.items():
        if space.army or space.terrain is not Terrain.SEA:
            army[code] = frozenset(codes(space.army))
        if space.fleet or (space.terrain is not Terrain.LAND and not space.coasts):
            fleet[code] = frozenset(codes(space.fleet))
        for coast, ends in space.coasts.items():
            fleet[place_of(code, coast.upper())] = frozenset(codes(ends))
    _fit_borders(kit, {Travel.ARMY: army, Travel.FLEET: fleet})
    return Board(
        name=name,
        title=entry.title,
        credit=entry.credit,
        rules=tuple(rule.upper() for rule in entry.rules),
        first_year=entry.first_year,
        victory=entry.victory,
        provinces={code: _province(code, provinces[code], homes.get(code)) for code in sorted(provinces)},
        powers=Powers({key: _power(key, powers[key]) for key in sorted(powers)}),
        army_borders=army,
        fleet_borders=fleet,
        one_way=frozenset((start.upper(), end.upper()) for start, end in entry.one_way),
        years_per_turn=entry.years_per_turn,
        opens_with_builds=entry.opens_with_builds,
        starts_in_fall=entry.starts_in == "fall",
        years_count_down=entry.years_count_down,
        kit=kit,
        about=entry.about,
    )


def _fit_borders(kit: Kit, borders: dict[Travel, dict[str, frozenset[str]]]) -> None:
    """A strait or a crossing is a border whether or not its provinces list it, and a canal is none."""
    special: list[Strait | Crossing] = [*kit.straits, *kit.crossings]
    for one in special:
        for start, end in permutations(one.between) if {*one.between} <= borders[one.by].keys() else ():
            borders[one.by][start] |= {end}
    fleet = borders[Travel.FLEET]
    for start, end in (ends for canal in kit.canals for ends in permutations(canal.between) if ends[0] in fleet):
        fleet[start] -= {end}


def _province(code: str, entry: ProvinceEntry, home: str | None) -> Province:
    coasts = tuple(sorted(coast.upper() for coast in entry.coasts))
    convoys = entry.convoys or entry.terrain is Terrain.SEA
    name, aliases = _as_typed(entry.name), tuple(map(_as_typed, entry.aliases))
    return Province(
        code, name, entry.terrain, entry.center, home, aliases, coasts, convoys, next(iter(entry.points), None)
    )


def _power(key: str, entry: PowerEntry) -> Power:
    units = tuple(" ".join(unit.upper().split()) for unit in entry.units)
    lost = codes(entry.lost_homes)
    centers = tuple(dict.fromkeys(code for code in (*codes(entry.homes), *codes(entry.owns)) if code not in lost))
    letter = (entry.letter or key[:1]).upper()
    wings, special_builds = codes(entry.wings), codes(entry.special_builds)
    name, adjective = _as_typed(entry.name) or key.title(), _as_typed(entry.adjective)
    return Power(key, name, adjective, letter, units, centers, wings, special_builds)


def _as_typed(name: str) -> str:
    """Some editors save an accent apart from its letter, or a space as a non-breaking one."""
    return name if name.isascii() else unicodedata.normalize("NFC", name).replace("\u00a0", " ")
