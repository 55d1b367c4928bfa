"""A short cut past the grammar for the judge's own notation, in which orders are stored and games saved."""

import re
from functools import lru_cache

from judge.orders.drafts import Draft, Mention, Name, Verb
from judge.orders.vocabulary import Vocabulary

_PLACE = r"([A-Z]{3}(?:/[NSEW]C)?)"
_ORDER = re.compile(rf"([A-Z]) {_PLACE} (?:([HDB])|([-R]) {_PLACE}( VIA)?|([SC]) ([A-Z]) {_PLACE}(?: - {_PLACE})?)")
_VERBS = {
    "H": Verb.HOLD,
    "D": Verb.DISBAND,
    "B": Verb.BUILD,
    "-": Verb.MOVE,
    "R": Verb.RETREAT,
    "S": Verb.SUPPORT,
    "C": Verb.CONVOY,
}


def read_canonical(vocabulary: Vocabulary, line: str) -> Draft | None:
    """None for anything else, which is then the grammar's to read."""
    if not (match := _ORDER.fullmatch(line)):
        return None
    kind, place, alone, arrow, target, via, help_, helped_kind, helped_place, helped_target = match.groups()
    unit = _mention(vocabulary, kind, place)
    helped = _mention(vocabulary, helped_kind, helped_place) if help_ else None
    to = _name(vocabulary, written) if (written := target or helped_target) else None
    if (
        not unit
        or (help_ and not helped)
        or (written and not to)
        or (help_ == "C" and not to)
        or (via and arrow == "R")
    ):
        return None
    return Draft(_VERBS[alone or arrow or help_], unit, helped, to, bool(via))


@lru_cache(maxsize=4096)
def _mention(vocabulary: Vocabulary, letter: str, place: str) -> Mention | None:
    kind, name = vocabulary.kinds.get(letter.lower()), _name(vocabulary, place)
    return Mention(name, kind) if kind and name else None


@lru_cache(maxsize=4096)
def _name(vocabulary: Vocabulary, place: str) -> Name | None:
    code, _, coast = place.partition("/")
    if code not in vocabulary.board.provinces:
        return None
    return Name(code, tuple(dict.fromkeys([code, *vocabulary.places.begun_by([code.lower()])])), code, coast)
