"""Whole games between computer players, and what they say of a map's balance."""

from collections.abc import Container, Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

from judge.board.board import Board, Terrain
from judge.bots import Level, choose_orders
from judge.orders.types import Order
from judge.rules.adjudicate import adjudicate
from judge.rules.holdings import center_counts, holdings
from judge.rules.outcomes import Result
from judge.rules.rulebook import Rulebook

# Standard errors on either side of an estimate, for 95% confidence.
_Z = 1.96


class PlaytestEnding(Struct):
    winner: str | None
    centers: dict[str, int]
    entered: set[str]


class Estimate(Struct):
    """A mean or a proportion, with its 95% interval."""

    value: float
    low: float
    high: float


class Fortunes(Struct):
    wins: int
    win_rate: Estimate
    survival: Estimate
    centers: Estimate
    # Its mean centres, where the average power's are 1.
    share: float


class Findings(Struct):
    variant: str
    rules: tuple[str, ...]
    games: int
    years: int
    seed: int
    unfinished: int
    powers: dict[str, Fortunes]
    never_entered: list[str]


def phases_of(rules: Rulebook, seed: str, years: int, strong: Container[str] = ()) -> Iterator[Result]:
    position = rules.opening()
    while not position.winner and rules.board.calendar.round_of(position.phase) < years:
        orders: list[Order] = []
        for power in rules.board.powers:
            level = Level.STRONG if power in strong else Level.EASY
            orders += choose_orders(rules, rules.seen_by(position, power), power, seed, level)
        yield (result := adjudicate(rules, position, rules.enforced(position, orders), explained=False))
        position = result.after


def play_game(rules: Rulebook, seed: str, years: int, strong: Container[str] = ()) -> PlaytestEnding:
    position, powers = rules.opening(), rules.board.powers
    entered = set(position.spaces)
    for result in phases_of(rules, seed, years, strong):
        position = result.after
        entered.update(position.spaces)
    counts = center_counts(holdings(rules, position.owners, position.state))
    return PlaytestEnding(position.winner, {power: counts[power] for power in powers}, entered)


def findings(variant: str, rules: Rulebook, seed: int, years: int, endings: Sequence[PlaytestEnding]) -> Findings:
    board, games = rules.board, len(endings)
    average = fmean(count for ending in endings for count in ending.centers.values())
    powers = {}
    for power in sorted(board.powers):
        wins, centers = sum(ending.winner == power for ending in endings), [e.centers[power] for e in endings]
        powers[power] = Fortunes(
            wins,
            proportion(wins, games),
            proportion(sum(map(bool, centers)), games),
            mean(centers, len(board.centers)),
            round(fmean(centers) / average, 3) if average else 1.0,
        )
    unfinished = sum(not ending.winner for ending in endings)
    return Findings(variant, rules.names, games, years, seed, unfinished, powers, _never_entered(board, endings))


def proportion(count: int, total: int) -> Estimate:
    """Wilson's interval, which stays honest at none and at all."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return _estimate(count / total, middle - margin, middle + margin, 1)


def mean(counts: Sequence[int], most: int) -> Estimate:
    """One game says nothing of the spread, so its interval is all that is possible."""
    middle = fmean(counts)
    margin = _Z * stdev(counts) / sqrt(len(counts)) if len(counts) > 1 else most
    return _estimate(middle, middle - margin, middle + margin, most)


def _estimate(value: float, low: float, high: float, most: float) -> Estimate:
    return Estimate(round(value, 3), round(max(0.0, low), 3), round(min(float(most), high), 3))


def _never_entered(board: Board, endings: Sequence[PlaytestEnding]) -> list[str]:
    on_board = {code for code, province in board.provinces.items() if province.terrain is not Terrain.OFFBOARD}
    return sorted(on_board.difference(*(ending.entered for ending in endings)))
