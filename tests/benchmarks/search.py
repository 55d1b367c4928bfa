"""How long strong players take over a phase, and how fast they try orders."""

from statistics import median
from time import process_time

from judge.board.phases import Step
from judge.bots import Level, choose_orders
from judge.bots.meeting import Meeting
from judge.bots.playtest import phases_of
from judge.bots.search import Search
from judge.bots.talks import Talks
from judge.rules.adjudicate import adjudicate
from judge.rules.choices import Choices
from tests.benchmarks.strength import rules_of


def timed(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began


def whole_phase(rules, position):
    """All the powers but one, with their talk."""
    person, *computers = rules.board.powers
    Meeting(rules, dict.fromkeys(computers, position), talks := Talks(), "bench").proposals([person], is_strong=True)
    for power in computers:
        choose_orders(rules, position, power, "bench", Level.STRONG, talks.memory_of(power))


def trials_for_each_phase(rules, result):
    """How many trials, with their valuation, take as long as adjudicating the whole board once."""
    position, orders = result.before, [outcome.order for outcome in result.outcomes]
    search = Search(rules, position, position.units[0].power, "bench")
    each_trial = timed(search.best) / search.trials.count
    return timed(lambda: [adjudicate(rules, position, orders) for _ in range(50)]) / 50 / each_trial


def main():
    for variant in ("standard", "postmodern"):
        rules = rules_of(variant)
        moves = [result for result in phases_of(rules, "bench", 10) if result.before.phase.step is Step.MOVEMENT][::2]
        times = [timed(whole_phase, rules, result.before) for result in moves]
        listing = [timed(lambda p, r=rules: list(map(Choices(r, p).of, p.units)), result.before) for result in moves]
        print(
            f"{variant}: a phase takes {median(times):.2f} s, and at worst {max(times):.2f};"
            f" {median(trials_for_each_phase(rules, result) for result in moves):.1f} trials to one whole adjudication;"
            f" listing every legal order takes {1000 * median(listing):.1f} ms"
        )
