"""Makes weights.json: `python -m judge.bots.fitting [GAMES.jsonl]`. The judge itself never imports this.

Each weight is found by least squares, from how many centres a power went on to have.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy

from judge.board.mapfile import load_board
from judge.board.phases import Season, Step
from judge.bots.features import Fate, FeatureCounter, Features
from judge.bots.playtest import phases_of
from judge.bots.valuation import WEIGHTS_FILE
from judge.rules.outcomes import Result, Turn
from judge.rules.replay import play_through, read_saved_game
from judge.rules.rulebook import Rulebook
from judge.rules.variants import rulebook_for

# A map, the rules that it is played with beside its own, and how many games.
SELF_PLAY = [
    ("standard", [], 150),
    ("standard", ["STACKED"], 15),
    ("standard", ["MANIC_DEPRESSION"], 30),
    ("modern", [], 15),
    ("treaty_ports", [], 20),
    ("postmodern", [], 8),
]
YEARS, YEARS_AHEAD, RIDGE = 14, 3, 30.0
Game = tuple[Rulebook, list[Result]]
Row = tuple[str, list[float], float]


def self_play() -> Iterator[Game]:
    for name, more, games in SELF_PLAY:
        board = load_board(name)
        rules = rulebook_for(board, [*board.rules, *more])
        for number in range(games):
            yield rules, list(phases_of(rules, f"fitting {number}", YEARS))


def saved_games(file: Path) -> Iterator[Game]:
    for line in file.read_text().splitlines():
        game, rules = read_saved_game(json.loads(line), load_board)
        yield rules, [played.result for played in play_through(game, rules).phases]


def rows(rules: Rulebook, results: list[Result]) -> Iterator[Row]:
    """The features from before the moves come too, so that those from after get no credit for a power's past."""
    for number, result in enumerate(results):
        before, is_fall = result.before, result.before.phase.season is Season.FALL
        ends = [later.after for later in results[number:] if later.closed_year][is_fall:][:YEARS_AHEAD]
        if results[-1].after.winner:
            ends += [results[-1].after] * (YEARS_AHEAD - len(ends))
        if before.phase.step is not Step.MOVEMENT or len(ends) < YEARS_AHEAD:
            continue
        counter = FeatureCounter(rules, before)
        fates: dict[str, list[Fate]] = {power: [] for power in counter.owned}
        for order, one in Turn(before, result.outcomes, []).by_unit():
            # The search sees a unit with nowhere to retreat as dislodged, and finds that out for itself.
            unit = one.after or (order.unit if one.dislodged_by else None)
            fates[order.power].append(counter.fate(unit, one.dislodged_by.province if one.dislodged_by else None))
        old = counter.as_it_stands(before.units)
        new = {power: counter.deployment(tuple(own)) for power, own in fates.items()}
        for power in (power for power in rules.board.powers if before.units_of(power)):
            counts = [*counter.features(new, power), *counter.features(old, power), 1]
            yield "fall" if is_fall else "spring", counts, fmean(len(end.centers_of(power)) for end in ends)


def fitted(samples: list[Row]) -> dict[str, dict[str, float]]:
    weights = {}
    for season in ("spring", "fall"):
        counts, centers = (numpy.array([row[at] for row in samples if row[0] == season], float) for at in (1, 2))
        found = numpy.linalg.solve(counts.T @ counts + RIDGE * numpy.eye(counts.shape[1]), counts.T @ centers)
        weights[season] = {name: round(float(weight), 3) for name, weight in zip(Features._fields, found, strict=False)}
    return weights


if __name__ == "__main__":
    games = [self_play(), *(saved_games(Path(name)) for name in sys.argv[1:])]
    found = fitted([row for source in games for game in source for row in rows(*game)])
    Path(__file__).with_name(WEIGHTS_FILE).write_text(json.dumps(found, indent=1) + "\n")
