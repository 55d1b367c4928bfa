"""Plays games at random, special orders included, and checks every phase."""

from collections import Counter

from judge.orders.types import Decree
from judge.reports.explain import explanations
from judge.rules.replay import replay
from judge.rules.saved import phase_entry, write_orders, write_results
from tests.support.invariants import check_phase
from tests.support.random_play import crowded_position, random_sheets


def play_at_random(rules, chance, years, crowded=False):
    """Counts the phases played and the special orders that worked."""
    position = crowded_position(rules, chance) if crowded else rules.opening()
    seen, record = Counter(), []
    while position.phase.year < rules.board.first_year + years and not position.winner:
        sheets = random_sheets(rules, position, chance, lambda power: special_lines(rules, position, power, chance))  # noqa: B023
        result = check_phase(rules, position, [order for sheet in sheets.values() for order in sheet.orders], chance)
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


def special_lines(rules, position, power, chance):
    if not rules.decrees() or not position.units:
        return []
    board, unit = rules.board, chance.choice(position.units)
    someone = chance.choice(sorted(board.powers))
    reach = sorted(board.borders[unit.kind.travel][unit.place]) or [unit.place]
    lines = [
        f"RELIGION {chance.choice(['CHRISTIAN', 'HEATHEN'])}",
        f"SCHIZO {unit} - {chance.choice(reach)}",
        "NAME POPE Pius",
    ]
    if pope := position.state.get("pope"):
        near = chance.choice(sorted(board.neighbours[pope["at"]]))
        shore = chance.choice(sorted(board.neighbours[near]))
        lines += [f"SMITE {other}" for other in sorted(board.neighbours[pope["at"]])]
        lines += [f"PART {near} FOR A {pope['at']} - {shore}; A {pope['at']} - {shore} VIA"] * 2
        lines += [f"EXCOMMUNICATE {unit.province}", f"INTERDICT {someone}", "MANNA"]
        lines += [f"ABSOLVE {other}" for other in position.state["interdicted"]]
        lines += [f"{pope['at']} KILLS POPE", f"{pope['at']} - {near} WITHOUT POPE"] * (chance.random() < 0.3)
    return [line for line in chance.sample(lines, len(lines)) if chance.random() < 0.5]
