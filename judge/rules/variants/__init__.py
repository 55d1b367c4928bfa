"""Puts a game's rulebook together from its rule names."""

from collections.abc import Iterable
from functools import lru_cache

from judge.board.board import Board
from judge.errors import Refusal
from judge.rules.rulebook import Rulebook

RULES: dict[str, type[Rulebook]] = {}


def rulebook_for(board: Board, names: Iterable[str] = ()) -> Rulebook:
    wanted = set(names)
    if unknown := wanted - RULES.keys():
        raise Refusal(f"This judge has no rule {min(unknown)[:40]}.")
    return _combine(board, tuple(name for name in RULES if name in wanted))


@lru_cache(maxsize=128)
def _combine(board: Board, names: tuple[str, ...]) -> Rulebook:
    combined: type[Rulebook] = type("Rules", (*(RULES[name] for name in names), Rulebook), {})
    return combined(board, names)
