"""One computer player against powers that order at random. It takes each seat in turn, and every order is checked."""

from pathlib import Path
from statistics import fmean
from time import process_time

from judge.game.settings import choose_variant
from judge.rules.variants import rulebook_for
from tests.support.bot_play import easy_orders, leads, play

GAMES = 100
# Standard is played to a win. Elsewhere it must have the most centres when these years are up.
YEARS = {"standard": 30, "stacked": 6, "bad_taste": 6, "treaty_ports": 8, "modern": 6, "postmodern": 6}


def measure(variant):
    copy, names = choose_variant(variant, Path("/nonexistent"))
    rules, times = rulebook_for(copy.board, names), {}

    def timed(rules, position, power, seed):
        start = process_time()
        orders = easy_orders(rules, position, power, seed)
        times.setdefault(position.name[-1], []).append(1000 * (process_time() - start))
        return orders

    powers, won, led = sorted(rules.board.powers), 0, 0
    for game in range(GAMES):
        power = powers[game % len(powers)]
        end = play(rules, [power], f"bench {game}", YEARS[variant], choose=timed)
        won += end.winner == power
        led += leads(end, power)
    print(
        f"{variant}, {GAMES} games of up to {YEARS[variant]} years: won {won}, strongest in {led}, no illegal order; "
        f"a movement phase takes {fmean(times['M']):.1f} ms, and any at most {max(map(max, times.values())):.1f}",
        flush=True,
    )


def main():
    for variant in YEARS:
        measure(variant)
