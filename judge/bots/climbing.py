"""Improves one power's orders, a small change at a time."""

from judge.bots.changes import Changes
from judge.bots.trials import Sheet, Trial, Trials

# A change is given up once it has lost this many centres in all, over the futures tried so far.
_HOPELESS = 0.8
# It stops early when so many changes in a row were ones that it had tried.
_MOST_REPEATS = 80


def climb(trials: Trials, changes: Changes, sheet: Sheet, futures: list[Trial], budget: int) -> Sheet:
    """Keeps each change that does better over these futures, until it has made `budget` trials."""
    power, allows = changes.outlook.power, changes.outlook.allows
    # Where one future in many can lose the game, small losses in the others must not end the trial.
    hopeless = _HOPELESS + trials.valuation.cost_of_ground
    end, tried, repeats = trials.count + budget, {sheet}, 0
    futures = [trials.with_orders(future, power, sheet) for future in futures]
    values = [trials.value(future, power) for future in futures]
    while trials.count < end and repeats < _MOST_REPEATS:
        changed = trials.sheet(changes.draw([option.order for option in sheet]))
        if changed in tried or not all(
            new is old or allows(new.order) for new, old in zip(changed, sheet, strict=True)
        ):
            repeats += 1
            continue
        tried.add(changed)
        repeats, gain, played = 0, 0.0, []
        for future, value in zip(futures, values, strict=True):
            played.append(trial := trials.with_orders(future, power, changed))
            if (gain := gain + trials.value(trial, power) - value) < -hopeless:
                break
        if gain > 0:
            sheet, futures, values = changed, played, [trials.value(trial, power) for trial in played]
        # So that no one future always has the first word.
        futures, values = [*futures[1:], futures[0]], [*values[1:], values[0]]
    return sheet
