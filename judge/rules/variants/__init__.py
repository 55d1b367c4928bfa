"""Puts a game's rulebook together from its rule names."""

from collections.abc import Iterable
from functools import lru_cache

from judge.board.board import Board
from judge.errors import Refusal
from judge.rules.rulebook import Rulebook
from judge.rules.variants import map_rules
from judge.rules.variants.builds import BuildAny, BuildAnyHome, RemoteBuilds, SpecialBuilds
from judge.rules.variants.edition_1971 import Edition1971
from judge.rules.variants.fog import Fog
from judge.rules.variants.happiness import ManicDepression
from judge.rules.variants.liverpool import TripleLiverpool
from judge.rules.variants.mobilize import Mobilize
from judge.rules.variants.new_homes import NewHomes
from judge.rules.variants.payola import Payola
from judge.rules.variants.religion import Religion
from judge.rules.variants.schizophrenia import Schizophrenia
from judge.rules.variants.sharp_haven import SharpHaven
from judge.rules.variants.stacked import Stacked
from judge.rules.variants.transform import Transform
from judge.rules.variants.wings import Wings

# A hook calls super() first unless it says why not, so within a phase the rules act in this order.
RULES: dict[str, type[Rulebook]] = {
    "1971": Edition1971,
    "STACKED": Stacked,
    "BUILD_ANY": BuildAny,
    "BUILD_ANY_HOME": BuildAnyHome,
    "REMOTE_BUILDS": RemoteBuilds,
    "SPECIAL_BUILDS": SpecialBuilds,
    "MOBILIZE": Mobilize,
    "SCHIZOPHRENIA": Schizophrenia,
    "MANIC_DEPRESSION": ManicDepression,
    "TRIPLE_LIVERPOOL": TripleLiverpool,
    "SHARP_HAVEN": SharpHaven,
    "RELIGION": Religion,
    "WINGS": Wings,
    "TRANSFORM": Transform,
    "PAYOLA": Payola,
    "BLIND": Fog,
}


def rulebook_for(board: Board, names: Iterable[str] = ()) -> Rulebook:
    """Refuses a combination that cannot be played, with the reason."""
    wanted = set(names)
    if unknown := wanted - RULES.keys():
        raise Refusal(f"This judge has no rule {min(unknown)[:40]}.")
    return _combine(board, tuple(name for name in RULES if name in wanted))


@lru_cache(maxsize=256)
def _combine(board: Board, names: tuple[str, ...]) -> Rulebook:
    for name in names:
        map_rules.require_fit(board, name, RULES[name])
    bases = (*(RULES[name] for name in reversed(names)), *map_rules.rules_of(board), NewHomes)
    combined: type[Rulebook] = type("Rules", bases, {})
    rules = combined(board, names)
    rules.check()
    return rules
