"""Gives every province and power of an imported map names that mean it alone."""

import re
from collections import Counter
from string import ascii_uppercase, digits

from judge.board.checks import LONGEST_NAME, RESERVED_LETTERS, writable
from judge.board.importers.sketch import Nation, Sketch
from judge.board.names import name_key, name_words
from judge.errors import Refusal

_LETTERS = [letter for letter in ascii_uppercase + digits if letter not in RESERVED_LETTERS]


def code_for(abbreviation: str) -> str:
    code = name_key(abbreviation).upper()
    if not re.fullmatch(f"[A-Z0-9]{{1,{LONGEST_NAME}}}", code):
        raise Refusal(f"'{abbreviation[:40]}' cannot be a first abbreviation. Use letters from A to Z, and digits.")
    return code


def name_provinces(sketch: Sketch) -> None:
    """An abbreviation outranks a name, and a name outranks an alias."""
    holders = {name_key(code): code for code in sketch.spaces}
    for code, space in sketch.spaces.items():
        name = _writable(space.name) or code
        if name != space.name:
            sketch.note(space.line, f"{code} is called '{name}', since an order cannot hold its name as it was.")
        while (holder := holders.setdefault(name_key(name), code)) != code:
            sketch.note(space.line, f"'{name}' also names {holder}, so {code} is called '{name} {code}'.")
            name = f"{name} {code}"
        space.name = name
        own = {name_key(alias): alias for alias in map(_writable, reversed(space.aliases))}
        space.aliases = [own[key] for key in reversed(own) if key and holders.get(key) != code]
    claims = Counter(name_key(alias) for space in sketch.spaces.values() for alias in space.aliases)
    for code, space in sketch.spaces.items():
        for alias in list(space.aliases):
            if (key := name_key(alias)) in holders or claims[key] > 1:
                space.aliases.remove(alias)
                rival = holders.get(key, "another province")
                sketch.note(space.line, f"'{alias}' is dropped as a name for {code}, because it also names {rival}.")


def name_powers(sketch: Sketch) -> None:
    if len(sketch.nations) > len(_LETTERS):
        sketch.fault(sketch.nations[len(_LETTERS)].line, f"A map may have {len(_LETTERS)} powers, one for each letter.")
        return
    holders: dict[str, Nation] = {}
    for nation in sketch.nations:
        nation.name = _writable(nation.name)
        nation.key = "_".join(word for word in name_words(nation.name.replace(".", "")) if word.isascii()).upper()
        if not nation.key[:1].isalpha() or nation.key == "MASTER":
            nation.key = f"POWER_{nation.key or len(holders)}"
        if not nation.name:
            sketch.fault(nation.line, "A power needs a name with letters in it.")
        for name in (nation.name, nation.key):
            if (holder := holders.setdefault(name_key(name), nation)) is not nation:
                sketch.fault(nation.line, f"{nation.name} cannot be told from the power {holder.name}. Rename one.")
    for nation in sketch.nations:
        adjective = _writable(nation.adjective) or nation.name
        if (holder := holders.setdefault(name_key(adjective), nation)) is not nation:
            sketch.note(nation.line, f"'{adjective}' also means {holder.name}, so {nation.name} goes by its name.")
            adjective = nation.name
        nation.adjective = adjective
    _deal_letters(sketch)


def _deal_letters(sketch: Sketch) -> None:
    """A letter that the file gives outranks an initial, and every power that can keep its own does."""
    holders = dict(RESERVED_LETTERS)
    unlucky = []
    for nation in sorted(sketch.nations, key=lambda nation: not nation.letter):
        nation.letter = nation.letter or nation.key[0]
        if nation.letter in _LETTERS and nation.letter not in holders:
            holders[nation.letter] = nation.name
        else:
            unlucky.append(nation)
    for nation in unlucky:
        wanted = nation.letter
        nation.letter = next(c for c in (*nation.key, *_LETTERS) if c in _LETTERS and c not in holders)
        holders[nation.letter] = nation.name
        reason = f"stands for {holders[wanted]}" if wanted in holders else "is not one letter or digit"
        sketch.note(nation.line, f"{nation.name} has the letter {nation.letter}, because {wanted[:40]} {reason}.")


def _writable(name: str) -> str:
    """As an order can spell it, with room for an abbreviation after it."""
    name = writable(writable(name[: LONGEST_NAME - 10]))
    return name if name_key(name) else ""
