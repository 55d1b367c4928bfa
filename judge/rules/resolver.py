"""Guess and check, after Lucas Kruijswijk's account in the DATC.

Each open decision is checked twice: guessing that every other open one goes its way, and guessing that
none does. Where the two agree it is settled. What never settles hangs on itself in a circle, and a
backup rule breaks that. Nothing here depends on the order of the decisions.
"""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct


class Guess:
    """Answers for a decision: the truth if it is settled, else the hope."""

    __slots__ = ("doubts", "hope", "opposite")
    opposite: "Guess"

    def __init__(self, hope: bool, doubts: "list[Decision]") -> None:
        self.hope = hope
        self.doubts = doubts

    def __call__(self, decision: "Decision") -> bool:
        if decision.answer is None:
            self.doubts.append(decision)
            return self.hope
        return decision.answer


class Decision(Struct, eq=False, kw_only=True):
    # A circle is broken at its decisions of the lowest rank, which take their fallback.
    rank: ClassVar[int]
    fallback: ClassVar[bool]
    answer: bool | None = None
    by_backup_rule: bool = False

    def check(self, guess: Guess) -> bool:
        """Ask `guess` about decisions that help this one, and `guess.opposite` about those that harm it."""
        raise NotImplementedError


def resolve(decisions: Iterable[Decision]) -> Guess:
    """Settles every decision, and returns a guess that knows all the answers."""
    doubts: list[Decision] = []
    best, worst = Guess(True, doubts), Guess(False, doubts)
    best.opposite, worst.opposite = worst, best
    unsettled = list(decisions)
    while unsettled:
        waiting: dict[Decision, set[Decision]] = {}
        for decision in unsettled:
            doubts.clear()
            if not decision.check(best):
                decision.answer = False
            elif not doubts or decision.check(worst):
                decision.answer = True
            else:
                waiting[decision] = set(doubts)
        if len(waiting) == len(unsettled):
            _break_circles(waiting)
        unsettled = [decision for decision in waiting if decision.answer is None]
    return best


def _break_circles(waiting: dict[Decision, set[Decision]]) -> None:
    reach = {decision: _hangs_on(decision, waiting) for decision in waiting}
    for decision, circle in reach.items():
        closed = all(decision in reach[other] for other in circle)
        if closed and decision.rank == min(other.rank for other in circle):
            decision.answer = decision.fallback
            decision.by_backup_rule = True


def _hangs_on(decision: Decision, waiting: dict[Decision, set[Decision]]) -> set[Decision]:
    found, frontier = set(), waiting[decision]
    while frontier:
        found |= frontier
        frontier = {further for other in frontier for further in waiting[other]} - found
    return found
