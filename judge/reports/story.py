"""A phase's outcomes in words, worked out once for both parts of its mail."""

from msgspec import Struct

from judge.reports import explain, layout, strengths
from judge.rules.outcomes import MastersWord, Result
from judge.rules.rulebook import Rulebook
from judge.text import quoted_lines


class Story(Struct, frozen=True):
    orders: layout.Entries
    dislodgements: list[str]
    decrees: list[str]
    explanations: list[str]
    # The orders of units that have a name or a strength of their own.
    short_orders: list[str]
    from_master: tuple[MastersWord, ...]
    has_moods: bool

    @property
    def masters_lines(self) -> list[str]:
        return [line for word in self.from_master for line in (word.ruling or "A note:", *quoted_lines(word.text))]

    @classmethod
    def of(cls, rules: Rulebook, result: Result) -> "Story":
        return cls(
            layout.result_entries(rules, result),
            layout.dislodgements(rules.board, result),
            explain.decrees(rules.board, result),
            explain.explanations(rules, result),
            strengths.by_power(rules, result.before, (outcome.order for outcome in result.outcomes)),
            result.from_master,
            any(unit.level is not None for unit in result.before.units),
        )
