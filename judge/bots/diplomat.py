"""One computer player's side of a bargain: what it accepts, and what it asks for."""

from functools import cached_property
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from judge.board.position import Position
from judge.board.units import province_of
from judge.bots.deals import TURNS, Deal, DealKind, Memory, Pledges, help_in, turn_of
from judge.bots.helps import helps
from judge.bots.outlook import Outlook
from judge.bots.plan import Plan
from judge.bots.search import Effort, Search
from judge.bots.valuation import Valuation
from judge.rules.rulebook import Rulebook

Package = tuple[Deal, ...]
QUICK_EFFORT = Effort(plans=2, assaults=1, rounds=0, futures=10, trials=240)
# What it will give up for a power's goodwill, in centres, and how much that hangs on its trust.
_GOODWILL, _WARINESS = 0.15, 1.5
# What a quiet front is worth in the turns that its search does not reach.
_QUIET_FRONT = 1.0
_USUAL_TRUST, _LEAST_TRUST = 0.8, 0.3
_FIRST_TURN_FOR_A_DRAW = 4


class Answer(Struct, frozen=True):
    # Empty if it agrees.
    objection: str = ""
    counter: Package = ()


class Diplomat:
    def __init__(self, rules: Rulebook, position: Position, power: str, seed: str, memory: Memory) -> None:
        self.rules, self.position, self.power, self.seed, self.memory = rules, position, power, seed, memory
        self.turn, self.pledges = turn_of(rules, position), Pledges(rules, position, power, memory.deals, memory)
        self.outlook = Outlook(rules, position, power, Random(seed), self.pledges)
        self.menace = Valuation(rules, position, self.pledges).menace_to(power)

    def answer(self, other: str, package: Package, may_counter: bool = True) -> Answer:
        if objection := self.objection(other, package):
            return Answer(objection)
        if self.is_good(other, package):
            return Answer()
        counters = self._counters(other, package)[: 2 * may_counter]
        counter = next((one for one in counters if not self.objection(other, one) and self.is_good(other, one)), ())
        return Answer(self._why_not(other, package), counter)

    def objection(self, other: str, package: Package) -> str:
        """What rules it out, whatever it is worth."""
        if self.memory.trust(other) < _LEAST_TRUST:
            return "You have broken your word too often."
        if other == self.menace:
            return "You are too close to winning."
        pledges = Pledges(self.rules, self.position, self.power, [*self.memory.deals, *package])
        duties = [order for deal in (*self.memory.deals, *package) for order in help_in(self.position, deal)]
        own = {order for order in duties if order.power == self.power}
        orders, pledges.owed = len(pledges.owed), {}
        if len(own) > orders or pledges.foes & pledges.friends or not all(map(pledges.allows, own)):
            return "It goes against a promise that I have made."
        if not self._can_keep(package):
            return "I could not keep to it."
        gone = (
            power for power in (self.power, *(pledges.foes - self.pledges.foes)) if not self.position.survives(power)
        )
        if not self.rules.hides_board and (power := next(gone, None)):
            return f"{self.rules.board.powers[power].name} is out of the game."
        return ""

    def is_good(self, other: str, package: Package) -> bool:
        gain = self._worth(package) - self._worth_now
        if any(deal.kind in (DealKind.PEACE, DealKind.ALLIANCE) and deal.last_turn > self.turn for deal in package):
            gain += _QUIET_FRONT * self._has_use_for_peace(other) * self.memory.trust(other)
        return gain > _WARINESS * (_USUAL_TRUST - self.memory.trust(other)) - _GOODWILL

    def wishes(self, other: str) -> list[Package]:
        """What it might propose, by rules of thumb, with the most pressing first."""
        wishes: list[Package] = []
        if self.menace and self.outlook.units and self.menace not in self.pledges.foes:
            wishes.append((replace(self._lasting(DealKind.ALLIANCE, other), against=self.menace),))
        if other in self.neighbours:
            peace = (self._lasting(DealKind.PEACE, other),) * self._has_use_for_peace(other)
            favour = tuple(self._help_wanted(other)[:1])
            # Those at peace go on to help each other.
            wishes += [(*peace, *favour), peace] if other in self.pledges.friends else [peace, favour]
            wishes.append(tuple(self._buffers(other)[:1]))
        return [wish for wish in dict.fromkeys(wishes) if wish and not self.objection(other, wish)]

    def draw_objection(self, sizes: list[int]) -> str:
        """`sizes` are its counts of centres at the start and at each year's end, or the last three of those."""
        largest = max(len(self.position.centers_of(power)) for power in self.rules.board.powers)
        if self.turn < _FIRST_TURN_FOR_A_DRAW:
            return "It is too early for that."
        return "I am the largest power, and still growing." if sizes and sizes[0] < sizes[-1] >= largest else ""

    @cached_property
    def neighbours(self) -> list[str]:
        """The powers whose units could meet ours in this turn."""
        atlas, units = self.outlook.atlas, self.position.units
        reach = {
            power: atlas.set_of(
                near
                for unit in units
                if unit.power == power
                for near in (unit.province, *atlas.exits[unit.kind.travel][unit.place])
            )
            for power in self.rules.board.powers
        }
        return [power for power, near in reach.items() if power != self.power and near & reach[self.power]]

    def _can_keep(self, package: Package) -> bool:
        """A unit that would have to leave may have nowhere to go."""
        pledges = Pledges(self.rules, self.position, self.power, [*self.memory.deals, *package])
        if pledges.vacated.isdisjoint(unit.province for unit in self.outlook.units):
            return True
        return all(
            map(pledges.allows, Plan(Outlook(self.rules, self.position, self.power, Random(0), pledges)).orders())
        )

    def _has_use_for_peace(self, other: str) -> bool:
        """With a neighbour, if that leaves it somebody else to fight, and the last peace is running out."""
        rest = {*self.neighbours} - self.pledges.friends - {other}
        return other in self.neighbours and bool(rest) and other not in self.pledges.lasting

    def _counters(self, other: str, package: Package) -> list[Package]:
        if any(deal.is_help and deal.parties[0] == self.power for deal in package):
            favours = [*self._help_wanted(other)[:1], self._lasting(DealKind.PEACE, other)]
            return [(*package, favour) for favour in favours if favour not in (*package, *self.memory.deals)]
        parts = [(deal,) for deal in package if len(package) > 1 and not deal.is_help]
        parts += [
            (replace(d, places=(one,)),) for d in package if len(d.places) > 1 and not d.is_help for one in d.places
        ]
        return [*parts, *(wish for wish in self.wishes(other) if wish != package)]

    def _why_not(self, other: str, package: Package) -> str:
        """In fog, the real reason would tell where its units are."""
        if self.memory.words.get(other) and self.memory.trust(other) < _USUAL_TRUST:
            return "After your broken promise, I would need more than that."
        if self.rules.hides_board:
            return "I would lose more by it than I would gain."
        pledges, name = Pledges(self.rules, self.position, self.power, package), self.rules.board.name_in_prose
        if pledges.owed:
            return f"I have a better use for my unit in {name(next(iter(pledges.owed)).province)}."
        if package[0].kind is DealKind.KEEP_OUT:
            return "I need to be free to move there."
        return "It would tie my hands more than yours."

    def _help_wanted(self, other: str) -> list[Deal]:
        """Supports into a centre that a third power holds or contests, with the best first."""
        position, ours = self.position, (other, self.power, *self.pledges.friends)
        wanted = [
            deal
            for deal in helps(self.rules, position, other, self.power)
            if deal.kind is DealKind.SUPPORT and (aim := province_of(deal.to)) in self.rules.board.centers
            if self._holder(aim) not in ours and (aim in position.spaces or self._able_to_enter(aim).difference(ours))
        ]
        return sorted(wanted, key=lambda deal: self.outlook.opposition(province_of(deal.to))[1])

    def _buffers(self, other: str) -> list[Deal]:
        """Empty places between the two, next to a centre of ours."""
        board, centers = self.rules.board, set(self.position.centers_of(self.power))
        near = sorted({place for center in centers for place in board.neighbours[center]} - self.pledges.barred)
        empty = (place for place in near if not board.provinces[place].center and place not in self.position.spaces)
        between = (place for place in empty if {self.power, other} == self._able_to_enter(place))
        return [replace(self._lasting(DealKind.KEEP_OUT, other), places=(place,)) for place in between]

    def _able_to_enter(self, province: str) -> set[str]:
        atlas = self.outlook.atlas
        units = (unit for start in atlas.approaches[province] for unit in self.position.spaces.get(start, ()))
        return {unit.power for unit in units if province in atlas.exits[unit.kind.travel][unit.place]}

    def _holder(self, province: str) -> str | None:
        return self.position.occupier(province) or self.position.owners.get(province)

    def _lasting(self, kind: DealKind, other: str) -> Deal:
        first, second = sorted((self.power, other))
        return Deal(kind, (first, second), self.turn + TURNS[kind] - 1)

    @cached_property
    def _worth_now(self) -> float:
        return self._worth(())

    def _worth(self, package: Package) -> float:
        if not self.outlook.units:
            return 0.0
        memory = replace(self.memory, deals=(*self.memory.deals, *package))
        return Search(self.rules, self.position, self.power, self.seed, memory, QUICK_EFFORT).estimate()
