"""Finds holds and supports that give no ground to a power that is about to win, whatever it tries."""

from judge.bots.changes import Changes
from judge.bots.climbing import climb
from judge.bots.trials import Sheet, Trial, Trials
from judge.orders.types import Hold

# How many assaults are drawn for each province. They differ in who leads, who supports and who cuts.
_ASSAULTS = 6


class StalemateLine:
    def __init__(self, trials: Trials, defence: Changes, attack: Changes, front: list[str], usual: Trial) -> None:
        """`front` has the defender's provinces that the attacker can reach. `usual` has orders for everyone else."""
        self.trials, self.defence, self.attacker = trials, defence, attack.outlook.power
        self.power, self.front = defence.outlook.power, trials.valuation.atlas.set_of(front)
        self.first = [option.order for option in usual.options[trials.spans[self.power]]]
        orders = [option.order for option in usual.options[trials.spans[self.attacker]]]
        sheets = dict.fromkeys(trials.sheet(attack.assault(orders, target)) for target in front * _ASSAULTS)
        self.assaults = [trials.with_orders(usual, self.attacker, sheet) for sheet in sheets]

    def find(self, budget: int) -> tuple[Sheet, set[int]] | None:
        """The orders, and the numbers of the units that the line cannot do without. None if there is no line."""
        trials, standing = self.trials, self.defence.standing_still()
        sheet = climb(trials, standing, trials.sheet(standing.dug_in(self.first)), self.assaults, budget)
        if not self._holds(sheet):
            return None
        needed, bits = set(), trials.valuation.atlas.bits
        for number, unit in enumerate(self.defence.units):
            if self._holds(idle := (*sheet[:number], trials.option(Hold(unit)), *sheet[number + 1 :])):
                sheet = idle
            if sheet != idle or bits[unit.province] & self.front:
                needed.add(number)
        return sheet, needed

    def _holds(self, sheet: Sheet) -> bool:
        trials, span = self.trials, self.trials.spans[self.attacker]
        played = (trials.with_orders(assault, self.power, sheet) for assault in self.assaults)
        return not any(trials.valuation.deployment(trial.fates[span]).here & self.front for trial in played)
