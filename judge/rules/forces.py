"""The three decisions of a movement phase, and the strengths that they compare.

A space holds any number of units and a force moves any number, so the standard game is the case of one.
"""

from judge.orders.types import Move, Support
from judge.rules.outcomes import Outcome
from judge.rules.resolver import Decision, Guess
from judge.rules.routes import capacity, shortest_route
from judge.rules.rulebook import Rulebook


class Space:
    __slots__ = ("entering", "holding", "leaving", "power", "province", "standing", "strength", "supports")

    def __init__(self, province: str) -> None:
        self.province = province
        self.power: str | None = None
        # The units that were not ordered to move, and their strength together.
        self.standing: list[Outcome] = []
        self.strength = 0
        self.holding: list[Backing] = []
        self.supports: list[Backing] = []
        self.leaving: list[Force] = []
        self.entering: list[Force] = []

    def stuck(self, attacker: "Force", guess: Guess) -> list["Mover"]:
        """The units that were ordered out and do not get out."""
        away = guess.opposite
        stuck: list[Mover] = []
        for force in self.leaving:
            if force.meets(attacker, guess) or not away(force):
                stuck += force.movers
            else:
                stuck += [mover for mover in force.movers if not mover.sets_out(away)]
        return stuck

    def defenders(self, attacker: "Force", guess: Guess) -> list["Backing"]:
        """The supports that add to the resistance. None from inside the space does."""
        head_on = [s for force in self.leaving if force.meets(attacker, guess) for s in force.supports]
        return [s for s in (*self.holding, *head_on) if s.space is not self and guess(s)]

    def resistance(self, attacker: "Force", guess: Guess) -> int:
        helpers = (*self.stuck(attacker, guess), *self.defenders(attacker, guess))
        return self.strength + sum(helper.strength for helper in helpers)

    def falls(self, guess: Guess) -> bool:
        """Whether another power gets in, dislodging whatever is left."""
        return any(force.power != self.power and guess(force) for force in self.entering)


class Passage(Decision):
    """Whether the convoy can carry the nth army of a force."""

    # Szykman's rule: a convoy that hangs on its own outcome fails.
    rank, fallback = 0, False

    def __init__(self, force: "Force", nth: int) -> None:
        self.force = force
        self.nth = nth

    def seas(self, guess: Guess) -> list[str]:
        force = self.force
        afloat: list[str] = []
        sunk: list[str] = []
        for space in force.fleets:
            (sunk if space.falls(guess.opposite) else afloat).append(space.province)
        return force.rules.afloat([*afloat, *force.fords], sunk)

    def check(self, guess: Guess) -> bool:
        force = self.force
        journey = force.rules.board, force.origin.province, force.target.province, self.seas(guess)
        return bool(shortest_route(*journey)) if self.nth == 1 else capacity(*journey) >= self.nth


class Mover:
    __slots__ = ("move", "outcome", "passage", "strength", "walks")

    def __init__(self, outcome: Outcome, move: Move, strength: int) -> None:
        self.outcome = outcome
        self.move = move
        self.strength = strength
        self.walks = not move.via_convoy
        self.passage: Passage | None = None

    def sets_out(self, guess: Guess) -> bool:
        return self.walks or (self.passage is not None and guess(self.passage))

    def goes_overland(self, guess: Guess) -> bool:
        return self.walks and (self.passage is None or not guess.opposite(self.passage))


class Force(Decision):
    """Whether the units that go from one space to another get there."""

    # A ring of moves, each waiting for the next to leave, turns.
    rank, fallback = 2, True

    def __init__(self, rules: Rulebook, origin: Space, target: Space) -> None:
        self.rules = rules
        self.origin = origin
        self.target = target
        self.power = origin.power
        self.movers: list[Mover] = []
        self.supports: list[Backing] = []
        # The space of each fleet that convoys it, and the seas that need no fleet.
        self.fleets: list[Space] = []
        self.fords: list[str] = []

    def under_way(self, guess: Guess) -> list[Mover]:
        return [mover for mover in self.movers if mover.sets_out(guess)]

    def overland(self, guess: Guess) -> bool:
        return any(mover.goes_overland(guess) for mover in self.movers)

    def meets(self, other: "Force", guess: Guess) -> bool:
        """Whether the two meet head-on."""
        opposed = self.target is other.origin and self.origin is other.target
        return opposed and self.overland(guess) and other.overland(guess)

    def strength(self, guess: Guess, without: str | None = None) -> int:
        """`without` is the defending power, whose supports never help to dislodge it."""
        total = 0
        for mover in self.movers:
            if mover.sets_out(guess):
                total += mover.strength
        if total:
            for support in self.supports:
                if support.space.power != without and guess(support):
                    total += support.strength
        return total

    def prevention(self, guess: Guess) -> int:
        """How hard it keeps others out of its target. A force that is beaten head-on does not."""
        beaten = guess.opposite
        if any(other.meets(self, beaten) and beaten(other) for other in self.target.leaving):
            return 0
        return self.strength(guess)

    def is_resisted(self, guess: Guess) -> bool:
        """Whether units are left in its target that it would have to dislodge."""
        target = self.target
        if target.power == self.power and self.rules.stacks:
            return any(other.meets(self, guess) for other in target.leaving)
        return bool(target.standing or (target.leaving and target.stuck(self, guess)))

    def check(self, guess: Guess) -> bool:
        against, target = guess.opposite, self.target
        if not self.is_resisted(against):
            attack = self.strength(guess)
        elif target.power == self.power:
            return False
        elif (attack := self.strength(guess, target.power)) <= target.resistance(self, against):
            return False
        for rival in target.entering:
            if rival is not self and attack <= rival.prevention(against):
                return False
        return attack > 0


class Backing(Decision):
    """Whether a support is given."""

    # Supports that cut each other in a circle are all cut.
    rank, fallback = 1, False

    def __init__(self, outcome: Outcome, support: Support, space: Space, strength: int) -> None:
        self.outcome = outcome
        self.support = support
        self.space = space
        self.strength = strength
        self.aim = support.aim

    def check(self, guess: Guess) -> bool:
        return not self.space.entering or self.cutter(guess.opposite) is None

    def cutter(self, guess: Guess) -> Force | None:
        """An attack that cuts this support or dislodges its unit."""
        space = self.space
        # Each attacker that names this aim cuts one support, in order of precedence.
        named, ahead = 0, [s for s in space.supports if s.aim == self.aim].index(self)
        for force in space.entering:
            if force.power == space.power or not (attackers := force.under_way(guess)):
                continue
            if force.origin.province != self.aim and not self._is_spared_by(force, guess.opposite):
                lacking = len(space.standing) - len(attackers)
                named += sum(mover.move.cutting == self.aim for mover in attackers)
                if lacking <= 0 or named > ahead or lacking <= sum(map(guess, force.supports)):
                    return force
            if guess(force):
                return force
        return None

    def _is_spared_by(self, force: Force, guess: Guess) -> bool:
        seas = [fleet.province for fleet in force.fleets]
        return force.rules.spares(self.support, seas) and not force.overland(guess.opposite)
