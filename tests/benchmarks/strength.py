"""One strong player against easy ones, in each seat by turns. `python -m tests.benchmarks.strength [variant games]`."""

import sys
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, stdev

from judge.bots.playtest import play_game
from judge.game.settings import choose_variant
from judge.rules.variants import rulebook_for

# No weight or constant was tuned on these seeds.
SEED, YEARS = "strength", 20
GAMES = {"standard": 70, "stacked": 28, "bad_taste": 28, "treaty_ports": 24, "postmodern": 13, "fog": 28}


def rules_of(variant):
    copy, names = choose_variant(variant, Path("/nonexistent"))
    return rulebook_for(copy.board, names)


def share(winner, centers, powers):
    """By sum of squares. A winner has it all."""
    if winner:
        return float(winner in powers)
    return sum(centers[power] ** 2 for power in powers) / sum(count**2 for count in centers.values())


def interval(values):
    return f"{fmean(values):.1%} ± {1.96 * stdev(values) / len(values) ** 0.5:.1%}"


def one_game(variant, number):
    rules = rules_of(variant)
    power = sorted(rules.board.powers)[number % len(rules.board.powers)]
    end = play_game(rules, f"{SEED} {number}", YEARS, [power])
    return share(end.winner, end.centers, [power]), end.winner == power


def measure(variant, games):
    with Pool() as pool:
        shares, wins = zip(*pool.starmap(one_game, [(variant, number) for number in range(games)], 1), strict=True)
    par = 1 / len(rules_of(variant).board.powers)
    print(f"{variant}: {interval(shares)} where par is {par:.1%}; won {sum(wins)} of {games} games", flush=True)


def main():
    for variant, games in GAMES.items():
        measure(variant, games)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
