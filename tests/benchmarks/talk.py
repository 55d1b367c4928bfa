"""Whether talk matters: two powers that negotiate beside the same two silent, and what a liar is offered."""

from collections import Counter
from multiprocessing import Pool
from random import Random

from judge.board.phases import Step
from judge.bots import Level, choose_orders
from judge.bots.deals import Pledges
from judge.bots.meeting import Meeting
from judge.bots.talks import Note, Talks
from judge.rules.adjudicate import adjudicate
from judge.rules.choices import Choices
from tests.benchmarks.strength import interval, rules_of, share

PAIRS = ["ENGLAND FRANCE", "FRANCE GERMANY", "AUSTRIA ITALY", "RUSSIA TURKEY", "AUSTRIA RUSSIA", "ENGLAND GERMANY"]
# No constant was tuned on these seeds.
SEED, GAMES, YEARS = "bargains", 36, 6
LIARS_GAMES, LIARS_YEARS = 14, 4


def phase(rules, position, talks, seed, strong, orders_for=None):
    orders = [
        order
        for power in rules.board.powers
        for order in (orders_for or {}).get(power)
        or choose_orders(
            rules, position, power, seed, Level.STRONG if power in strong else Level.EASY, talks.memory_of(power)
        )
    ]
    talks.learn_from(rules, result := adjudicate(rules, position, orders))
    talks.open_phase(rules, result.after, strong)
    return result.after


def pair_game(number, may_talk):
    """Returns the two powers' share, and how many promises they kept and broke."""
    rules, pair, talks = rules_of("standard"), PAIRS[number % len(PAIRS)].split(), Talks()
    position = rules.opening()
    while not position.winner and rules.board.calendar.round_of(position.phase) < YEARS:
        if may_talk and position.phase.step is Step.MOVEMENT:
            Meeting(rules, dict.fromkeys(pair, position), talks, f"{SEED} {number} {position.phase}").proposals(
                [], True
            )
        position = phase(rules, position, talks, f"{SEED} {number}", pair)
    words = [talks.memory_of(power).own_word for power in pair]
    centers = {power: len(position.centers_of(power)) for power in rules.board.powers}
    return share(position.winner, centers, pair), sum(w.kept for w in words), sum(w.broken for w in words)


def liars_game(number):
    """Each turn it offers every power to stay out of a place that it can enter, and then enters one that was agreed."""
    rules, talks, deals, chance = rules_of("standard"), Talks(), Counter(), Random(number)
    position, powers = rules.opening(), list(rules.board.powers)
    liar = powers.pop(number % len(powers))
    while (year := rules.board.calendar.round_of(position.phase)) < LIARS_YEARS and position.units_of(liar):
        orders = {
            order.unit: order
            for order in choose_orders(rules, position, liar, "liar", Level.EASY)
            if position.phase.step is Step.MOVEMENT
        }
        if orders:
            talks.end_deals(liar)
            moves = [move for unit in orders for move in Choices(rules, position).moves(unit) if not move.via_convoy]
            for power in powers:
                talks.unanswered.append(Note(liar, power, f"Let's both stay out of {chance.choice(moves).target}."))
            Meeting(rules, dict.fromkeys(powers, position), talks, f"liar {number}").answers()
            deals[year] += len(talks.deals)
            barred = Pledges(rules, position, liar, talks.deals).barred
            orders |= {move.unit: move for move in chance.sample(moves, len(moves)) if move.target in barred}
        position = phase(rules, position, talks, f"liar {number}", (), {liar: list(orders.values())})
    return deals


def main():
    with Pool() as pool:
        silent, talking = (pool.starmap(pair_game, [(n, talks) for n in range(GAMES)], 1) for talks in (False, True))
        deals = sum(pool.map(liars_game, range(LIARS_GAMES), 1), Counter())
    shares, kept, broken = zip(*talking, strict=True)
    gains = [one - other[0] for one, other in zip(shares, silent, strict=True)]
    print(f"two that talk: {interval(shares)}; silent: {interval([one[0] for one in silent])}; gain: {interval(gains)}")
    print(f"they kept {sum(kept)} promises and broke {sum(broken)}")
    print("a liar's deals in each year:", ", ".join(f"{deals[year] / LIARS_GAMES:.1f}" for year in range(LIARS_YEARS)))
