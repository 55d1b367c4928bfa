"""A position as it is stored: exact, and with what the variants keep secret."""

from functools import lru_cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.board.phases import Phase
from judge.board.position import Dislodged, Position
from judge.board.units import Unit
from judge.bots.talks import Talks
from judge.game.papers import Papers
from judge.game.stored_outcomes import StoredOutcomes
from judge.rules.outcomes import Result
from judge.rules.rulebook import Rulebook
from judge.rules.saved import write_orders, write_results

# By year: who owned each centre when Fall was over.
Owners = dict[int, dict[str, str]]


class _StoredUnit(Struct, frozen=True, array_like=True, omit_defaults=True):
    power: str
    text: str
    marks: tuple[str, ...] = ()


class Snapshot(Struct, frozen=True, omit_defaults=True):
    phase: str
    units: tuple[_StoredUnit, ...]
    owners: dict[str, str]
    dislodged: tuple[tuple[_StoredUnit, tuple[str, ...]], ...] = ()
    state: dict[str, Any] = {}
    winner: str | None = None

    @classmethod
    def of(cls, position: Position) -> "Snapshot":
        def stored(unit: Unit) -> _StoredUnit:
            return _StoredUnit(unit.power, str(unit), unit.marks)

        dislodged = tuple((stored(d.unit), d.retreats) for d in position.dislodged)
        units = tuple(map(stored, position.units))
        return cls(
            str(position.phase),
            units,
            dict(position.owners),
            dislodged,
            dict(position.state),
            position.winner,
        )

    def position(self, rules: Rulebook) -> Position:
        revived = partial(_revived, rules)
        dislodged = tuple(Dislodged(revived(unit), retreats) for unit, retreats in self.dislodged)
        units = tuple(map(revived, self.units))
        return Position(Phase.parse(self.phase), units, self.owners, dislodged, self.state, self.winner)


@lru_cache(maxsize=8192)
def _revived(rules: Rulebook, stored: _StoredUnit) -> Unit:
    unit = rules.unit(stored.power, stored.text)
    return Unit(unit.power, unit.kind, unit.province, unit.coast, unit.level, stored.marks)


class PlayedPhase(Struct, frozen=True):
    """One phase of a game's history."""

    before: Snapshot
    # What each power sent, which may hold secrets.
    submitted: dict[str, list[str]]
    outcomes: StoredOutcomes
    after: Snapshot
    # What was carried out, in the words of a saved game. Only phases from format 1 have these stored.
    orders: dict[str, list[str]] = {}
    results: dict[str, list[str]] = {}
    # If it was run by hand. They are as secret as what was submitted.
    papers: Papers | None = None
    # What the computer players remembered as it ran, which is secret too.
    talks: Talks | None = None

    @classmethod
    def of(cls, result: Result) -> "PlayedPhase":
        return cls(Snapshot.of(result.before), {}, outcomes=StoredOutcomes.of(result), after=Snapshot.of(result.after))

    def in_words(self, rules: Rulebook) -> "PlayedPhase":
        """With `orders` and `results` filled in."""
        if self.results:
            return self
        outcomes = self.result(rules).outcomes
        return replace(self, orders=write_orders(outcomes), results=write_results(outcomes))

    def result(self, rules: Rulebook) -> Result:
        return self.outcomes.result(rules, self.before.position(rules), self.after.position(rules))
