"""The strong level's movement phase: candidates for each power, regret matching among them, and local changes.

After Gray, Lerer, Bakhtin and Brown, "Human-Level Performance in No-Press Diplomacy via Equilibrium Search" (2021).
"""

from random import Random
from statistics import fmean

from msgspec import Struct

from judge.board.kit import NEUTRAL
from judge.board.position import Position
from judge.board.units import Unit
from judge.bots.changes import Changes
from judge.bots.climbing import climb
from judge.bots.deals import NO_MEMORY, Memory, Pledges
from judge.bots.guesswork import with_guesses
from judge.bots.outlook import Outlook
from judge.bots.plan import Plan
from judge.bots.regret import Contender, shares
from judge.bots.stalemate import StalemateLine
from judge.bots.trials import Sheet, Trial, Trials
from judge.bots.valuation import VICTORY, Valuation
from judge.orders.types import Hold, Move, UnitOrder
from judge.rules.rulebook import Rulebook


class Effort(Struct, frozen=True):
    """All are counts, so that the same seed gives the same orders on any machine."""

    plans: int = 5
    assaults: int = 3
    rounds: int = 6
    futures: int = 24
    trials: int = 2700


FULL_EFFORT = Effort()
# The odds that a rival tries an assault, or moves nothing, beside those of each plan.
_ASSAULT = _DIGGING_IN = 0.3
# The most changes for each unit by which a rival's orders differ from the candidate that was expected.
_SURPRISE = 0.7
# What a stab must gain, in centres, after what it takes from a friend is set against it.
_CLEAR_GAIN, _KEPT_FOR_EACH_BROKEN = 1.0, 9


class Search:
    def __init__(
        self,
        rules: Rulebook,
        position: Position,
        power: str,
        seed: str,
        memory: Memory = NO_MEMORY,
        effort: Effort = FULL_EFFORT,
    ) -> None:
        self.rules, self.power, self.memory, self.effort = rules, power, memory, effort
        self.seed, self.chance = seed, Random(seed)
        self.pledges = Pledges(rules, position, power, memory.deals, memory)
        self.position = position = with_guesses(rules, position, power, self.chance)
        self.valuation = Valuation(rules, position, self.pledges)
        self.trials = Trials(self.valuation, self._units_that_matter())
        self._changes_of: dict[str, Changes] = {}
        others = sorted({unit.power for unit in self.trials.units} - {power})
        self.rivals = [self._rival(other) for other in others]
        plans = [self._plan(power, self.pledges, number) for number in range(effort.plans)]
        self.own = Contender(power, [self.trials.sheet(plan.orders()) for plan in plans])
        self.changes = Changes(plans[0], self._worth_supporting())

    def estimate(self) -> float:
        """Roughly what the position is worth. It is quick, and good for comparing with one from the same seed."""
        futures = self._futures()
        return self._worth(self._improved(futures, self.effort.trials), futures)

    def best(self) -> list[UnitOrder]:
        self._match_regrets()
        futures, others, budget = self._futures(), self._futures(), self.effort.trials // 3
        improved = self._improved(futures, 2 * budget)
        # Against other futures, so that the two differ wherever it is a matter of guessing.
        self.own = Contender(self.power, [improved, climb(self.trials, self.changes, improved, others, budget)])
        for future in (futures := [*futures, *others]):
            self._learn(self.own, future)
        [sheet] = self.chance.choices(self.own.sheets, self.own.policy)
        sheet = self._unless_a_line_holds(self._unless_a_stab_pays(sheet, futures), futures)
        return [option.order for option in sheet]

    def _improved(self, futures: list[Trial], budget: int) -> Sheet:
        first = max(self.own.sheets, key=lambda sheet: self._worth(sheet, futures))
        return climb(self.trials, self.changes, first, futures, budget)

    def _unless_a_stab_pays(self, sheet: Sheet, futures: list[Trial]) -> Sheet:
        """It must still have kept nine promises in ten afterwards, unless the stab is likely to win the game."""
        word, deals = self.memory.own_word, len(self.memory.deals)
        can_afford = word.kept >= _KEPT_FOR_EACH_BROKEN * (word.broken + deals)
        may_win = self.valuation.sizes[self.power] + len(sheet) // 2 >= self.valuation.fewest_to_win
        if not (deals and (can_afford or may_win)):
            return sheet
        unbound = Changes(self._plan(self.power, Pledges(self.rules, self.position, self.power), 0))
        stab = climb(self.trials, unbound, sheet, futures[: self.effort.futures // 2], self.effort.trials // 4)
        gain = self._worth(stab, futures) - self._worth(sheet, futures)
        return stab if gain > (_CLEAR_GAIN if can_afford else VICTORY / 2) else sheet

    def _unless_a_line_holds(self, sheet: Sheet, futures: list[Trial]) -> Sheet:
        """It leaves a stalemate line only for a win that cannot be stopped, or to save the game elsewhere."""
        attack = self._changes_of.get(self.valuation.danger or "") if self.valuation.is_at_stake else None
        if not (attack and (front := self._ours(attack))):
            return sheet
        if not (found := StalemateLine(self.trials, self.changes, attack, front, futures[0]).find(self.effort.trials)):
            return sheet
        line = climb(self.trials, self.changes.sparing(found[1]), found[0], futures, self.effort.trials)

        def at_worst(own: Sheet) -> float:
            trial = self.trials.with_orders(futures[0], self.power, own)
            usual = tuple(trial.options[self.trials.spans[attack.outlook.power]])
            reply = climb(self.trials, attack, usual, [trial], self.effort.trials // 10)
            return self.trials.value(self.trials.with_orders(trial, attack.outlook.power, reply), self.power)

        return sheet if at_worst(sheet) > at_worst(line) + VICTORY / 2 else line

    def _match_regrets(self) -> None:
        trials, contenders = self.trials, [self.own, *self.rivals]
        for _ in range(self.effort.rounds):
            trial = trials.play({one.power: self.chance.choices(one.sheets, one.policy)[0] for one in contenders})
            for one in (one for one in contenders if len(one.sheets) > 1):
                self._learn(one, trial)

    def _learn(self, one: Contender, trial: Trial) -> None:
        trials = self.trials
        one.learn([trials.value(trials.with_orders(trial, one.power, own), one.power) for own in one.sheets])

    def _futures(self) -> list[Trial]:
        """Each rival's candidates come up in proportion to their odds, which is steadier than drawing each afresh."""
        count = self.effort.futures
        columns = {rival.power: self._spread(rival, count) for rival in (self.own, *self.rivals)}
        return [self.trials.play({power: column[row] for power, column in columns.items()}) for row in range(count)]

    def _spread(self, rival: Contender, count: int) -> list[Sheet]:
        sheets: list[Sheet] = []
        due = self.chance.random()
        for sheet, share in zip(rival.sheets, rival.expected, strict=True):
            due += share * count
            sheets += [sheet] * (int(due) - len(sheets))
        return [self._surprising(rival, one) for one in self.chance.sample([*sheets, rival.sheets[0]][:count], count)]

    def _surprising(self, rival: Contender, sheet: Sheet) -> Sheet:
        """Nobody does just what is expected."""
        if not (changes := self._changes_of.get(rival.power)):
            return sheet
        orders = [option.order for option in sheet]
        for _ in range(round(self.chance.uniform(0, _SURPRISE * len(sheet)))):
            orders = changes.draw(orders)
        return self.trials.sheet(orders)

    def _worth(self, sheet: Sheet, futures: list[Trial]) -> float:
        trials = self.trials
        return fmean(trials.value(trials.with_orders(future, self.power, sheet), self.power) for future in futures)

    def _units_that_matter(self) -> list[Unit]:
        """Those that could meet ours in this phase or the next, or cut the support of one that could."""
        atlas, position = self.valuation.atlas, self.position
        ours = atlas.set_of(unit.province for unit in position.units_of(self.power))
        near = atlas.around(ours, 3) | atlas.around(self.valuation.owned[self.power])
        return sorted((unit for unit in position.units if atlas.bits[unit.province] & near), key=Unit.precedence)

    def _rival(self, power: str) -> Contender:
        """A partner's plans keep its word as often as it is trusted to."""
        if power == NEUTRAL:
            return Contender(power, [self.trials.sheet(map(Hold, self.trials.units[self.trials.spans[power]]))])
        effort, odds = self.effort, []
        sheets: list[Sheet] = []
        deals = [deal for deal in self.memory.deals if power in deal.parties]
        trust = self.memory.trust(power) if deals else 1.0
        for kept, share in ((deals, trust), ([], 1 - trust))[: 1 + bool(deals)]:
            pledges = Pledges(self.rules, self.position, power, kept)
            count = effort.plans if share > 0.5 else 2
            plans = [self._plan(power, pledges, number) for number in range(count)]
            orders, changes = [plan.orders() for plan in plans], Changes(plans[0])
            self._changes_of.setdefault(power, changes)
            assaults = [changes.assault(self.chance.choice(orders), target) for target in self._targets(changes)]
            candidates = [*((one, 1.0) for one in orders), *((one, _ASSAULT) for one in assaults)]
            # When another power is about to win, it is counted on to stand its ground.
            if self.valuation.is_at_stake and power != self.valuation.danger:
                candidates = []
            candidates.append((changes.dug_in(orders[0]), _DIGGING_IN))
            sheets += (self.trials.sheet(one) for one, _ in candidates)
            weights = shares([weight for _, weight in candidates])
            odds += [share * weight for weight in weights]
        return Contender(power, sheets, odds)

    def _targets(self, changes: Changes) -> list[str]:
        """A few of our provinces that a rival could attack. If it is near to winning, any centre too."""
        ours, rival = self._ours(changes), changes.outlook.power
        self.chance.shuffle(ours)
        few = sorted(ours, key=lambda province: -min(len(changes.sallies_to[province]), 2))[: self.effort.assaults]
        centers = (place for place in changes.sallies_to if self.rules.board.provinces[place].center)
        return few + [c for c in centers if rival == self.valuation.danger and self.position.owners.get(c) != rival]

    def _ours(self, changes: Changes) -> list[str]:
        position = self.position
        return [p for p in changes.sallies_to if (position.occupier(p) or position.owners.get(p)) == self.power]

    def _worth_supporting(self) -> list[UnitOrder]:
        """The likely orders of those whose gains are ours too. A lone unit has nobody else to support."""
        costs, is_alone = self.valuation.rivalries[self.power], len(self.own.sheets[0]) == 1
        friends = [rival for rival in self.rivals if rival.power in costs and (costs[rival.power] <= 0 or is_alone)]
        orders = (option.order for rival in friends for sheet in rival.sheets for option in sheet)
        return list(dict.fromkeys(order if isinstance(order, Move) else Hold(order.unit) for order in orders))

    def _plan(self, power: str, pledges: Pledges, number: int) -> Plan:
        outlook = Outlook(self.rules, self.position, power, Random(f"{self.seed} {power} {number}"), pledges)
        outlook.units = list(self.trials.units[self.trials.spans[power]])
        return Plan(outlook)
