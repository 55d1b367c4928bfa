"""Where a learner's orders could have done better against what the others really ordered."""

from random import Random

from judge.board.phases import Season, Step
from judge.board.units import Unit
from judge.bots.changes import Changes
from judge.bots.deals import Pledges
from judge.bots.outlook import Outlook
from judge.bots.plan import Plan
from judge.bots.trials import Sheet, Trial, Trials
from judge.bots.valuation import Valuation
from judge.orders.types import Convoy, Hold, Move, Support, UnitOrder
from judge.orders.writing import wording
from judge.rules.outcomes import Cause, Result, Turn
from judge.rules.rulebook import Rulebook
from judge.text import listed

_TRIED, _MOST_ORDERS, _MOST_LINES = 200, 3, 2
# A change must be worth this much in all, in centres, so that it does not win one by throwing away another.
_WORTHWHILE = 0.3
_NOTHING = "No small change to your orders would have won or saved a centre."


def hindsight(rules: Rulebook, result: Result, power: str) -> list[str]:
    """Nothing where that would tell a secret, or where more than the units' orders decided the phase."""
    position = result.before
    if position.phase.step is not Step.MOVEMENT or rules.opens_at_end or not position.units_of(power):
        return []
    review = _Review(rules, result, power)
    return (review.lines() or [_NOTHING]) if review.is_faithful else []


class _Review:
    def __init__(self, rules: Rulebook, result: Result, power: str) -> None:
        self.rules, self.position, self.power = rules, result.before, power
        played = sorted(Turn(self.position, result.outcomes, []).by_unit(), key=lambda pair: pair[0].unit.precedence())
        self.valuation = Valuation(rules, self.position, Pledges(rules, self.position, power))
        self.trials = Trials(self.valuation, sorted(self.position.units, key=Unit.precedence))
        orders = [_as_it_counted(order, outcome.cause) for order, outcome in played]
        self.real = self.trials.play(
            {side: self.trials.sheet(orders[span]) for side, span in self.trials.spans.items()}
        )
        self.sheet = tuple(self.real.options[self.trials.spans[power]])
        ends = [0 if one.dislodged_by or not one.after else self.valuation.fate(one.after).here for _, one in played]
        self.is_faithful = ends == [0 if fate.is_dislodged else fate.here for fate in self.real.fates]

    def lines(self) -> list[str]:
        """The best change for each centre, with the fewest orders in it."""
        outlook = Outlook(self.rules, self.position, self.power, Random(0))
        changes, orders = Changes(Plan(outlook)), [option.order for option in self.sheet]
        found: dict[int, tuple[int, float, Sheet]] = {}
        for sheet in dict.fromkeys(self.trials.sheet(changes.draw(orders)) for _ in range(_TRIED)):
            new, trial = self._new_in(sheet), self.trials.with_orders(self.real, self.power, sheet)
            before, after = self._held(self.real), self._held(trial)
            if after & ~before and not before & ~after and len(new) <= _MOST_ORDERS and all(map(outlook.allows, new)):
                gain = self.trials.value(trial, self.power) - self.trials.value(self.real, self.power)
                best = found.get(won := after & ~before)
                if gain > _WORTHWHILE and (best is None or (len(new), -gain) < best[:2]):
                    found[won] = len(new), -gain, sheet
        told, lines = 0, []
        for won, (*_, sheet) in sorted(found.items(), key=lambda pair: pair[1][1]):
            if not won & told:
                told |= won
                lines.append(self._sentence(sheet, won))
        return lines[:_MOST_LINES]

    def _sentence(self, sheet: Sheet, won: int) -> str:
        board, bits, owners = self.rules.board, self.valuation.atlas.bits, self.position.owners
        taking = "taken" if self.position.phase.season is Season.FALL else "got you into"
        deeds = (
            f"{'saved' if owners.get(center) == self.power else taking} {board.name_in_prose(center)}"
            for center in board.centers
            if bits[center] & won
        )
        return f"This would have {listed(deeds)}: {'; '.join(wording(order, board) for order in self._new_in(sheet))}."

    def _new_in(self, sheet: Sheet) -> list[UnitOrder]:
        return [new.order for new, old in zip(sheet, self.sheet, strict=True) if new is not old]

    def _held(self, trial: Trial) -> int:
        valuation = self.valuation
        takers = {side: valuation.deployment(trial.fates[span]).takers for side, span in self.trials.spans.items()}
        return valuation.owned[self.power] & ~sum(takers.values()) | takers[self.power] & valuation.atlas.centers


def _as_it_counted(order: UnitOrder, cause: Cause) -> UnitOrder:
    is_plain = isinstance(order, Move | Support | Convoy) and cause is not Cause.FORBIDDEN
    return order if is_plain else Hold(order.unit)
