"""Regret matching: each candidate is played as often as it would have done better than those that were."""

from collections.abc import Sequence
from math import fsum

from judge.bots.trials import Sheet

# How far rivals are expected to play well, rather than by their first thoughts.
_CUNNING = 0.5


class Contender:
    """One power's candidates, and how much it regrets not having played each."""

    def __init__(self, power: str, sheets: Sequence[Sheet], odds: Sequence[float] = ()) -> None:
        merged = dict.fromkeys(sheets, 0.0)
        for sheet, share in zip(sheets, odds or [1.0] * len(sheets), strict=True):
            merged[sheet] += share
        self.power, self.sheets = power, list(merged)
        self.prior = shares(list(merged.values()))
        self.regrets, self.played = [0.0] * len(merged), [0.0] * len(merged)

    @property
    def policy(self) -> list[float]:
        return shares([max(regret, 0) for regret in self.regrets]) or self.prior

    @property
    def expected(self) -> list[float]:
        """How others should expect it to play."""
        average = shares(self.played) or self.prior
        return [_CUNNING * good + (1 - _CUNNING) * first for good, first in zip(average, self.prior, strict=True)]

    def learn(self, values: list[float]) -> None:
        mean = fsum(share * value for share, value in zip(self.policy, values, strict=True))
        self.regrets = [regret + value - mean for regret, value in zip(self.regrets, values, strict=True)]
        self.played = [sum(pair) for pair in zip(self.played, self.policy, strict=True)]


def shares(amounts: list[float]) -> list[float]:
    """Empty if there is nothing to share."""
    total = fsum(amounts)
    return [amount / total for amount in amounts] if total else []
