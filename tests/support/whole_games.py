"""Plays games at random, special orders included, and checks every phase."""

from collections import Counter

from judge.orders.types import Decree
from judge.reports.explain import explanations
from judge.rules.replay import replay
from judge.rules.saved import phase_entry, write_orders, write_results
from tests.support.invariants import check_phase
from tests.support.random_play import crowded_position, goes_on, random_orders


def checked_phases(rules, position, chance, years, special=False):
    """Yields every phase's result, each checked against the invariants."""
    while goes_on(rules, position, years):
        result = check_phase(rules, position, random_orders(rules, position, chance, special), chance)
        yield result
        position = result.after


def play_at_random(rules, chance, years, crowded=False):
    """Counts the phases played and the special orders that worked."""
    position = crowded_position(rules, chance) if crowded else rules.opening()
    seen, record = Counter(), []
    for result in checked_phases(rules, position, chance, years, special=True):
        assert all(explanations(rules, result)) and all(rules.describe(result.after))
        seen.update(o.order.keyword for o in result.outcomes if isinstance(o.order, Decree) and o.succeeded)
        seen.update(phases=1, strikes=len(result.secrets))
        record.append(phase_entry(rules, position, write_orders(result.outcomes), write_results(result.outcomes)))
        position = result.after
    # The public record alone must give the same game.
    record.append(phase_entry(rules, position, {}, {}))
    again = replay({"rules": list(rules.names), "phases": record}, lambda name: rules.board)
    assert [phase["state"] for phase in again["phases"]] == [phase["state"] for phase in record]
    return seen
