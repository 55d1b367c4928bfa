"""The three decisions of a movement phase, and the strengths that they compare.

A space holds any number of units and a force moves any number, so the standard game is the case of one.
"""

from collections.abc import Sequence

from msgspec import Struct

from judge.orders.types import Move, Support
from judge.rules.outcomes import Outcome
from judge.rules.resolver import Decision, Guess
from judge.rules.routes import capacity, shortest_route
from judge.rules.rulebook import Rulebook


class Space(Struct, eq=False):
    province: str
    power: str | None = None
    # The units that were not ordered to move, and their strength together.
    standing: list[Outcome] = []
    strength: int = 0
    # The supports to hold that it gets, and the supports of any kind that it gives.
    holding: "tuple[Backing, ...]" = ()
    supports: "tuple[Backing, ...]" = ()
    leaving: "tuple[Force, ...]" = ()
    entering: "tuple[Force, ...]" = ()

    def stuck(self, attacker: "Force", guess: Guess) -> list["Mover"]:
        """The units that were ordered out and do not get out."""
        away = guess.opposite
        stuck: list[Mover] = []
        for force in self.leaving:
            if (force.target is attacker.origin and force.meets(attacker, guess)) or not away(force):
                stuck += force.movers
            elif len(force.movers) > 1:
                stuck += [mover for mover in force.movers if not mover.sets_out(away)]
        return stuck

    def defenders(self, attacker: "Force", guess: Guess) -> list["Backing"]:
        """The supports that add to the resistance. None from inside the space does."""
        supports = self.holding
        for force in self.leaving:
            if force.meets(attacker, guess):
                supports += force.supports
        return [s for s in supports if s.space is not self and guess(s)] if supports else []

    def resistance(self, attacker: "Force", guess: Guess) -> int:
        total = self.strength
        for mover in self.stuck(attacker, guess):
            total += mover.strength
        for support in self.defenders(attacker, guess):
            total += support.strength
        return total

    def falls(self, guess: Guess) -> bool:
        """Whether another power gets in, dislodging whatever is left."""
        return any(force.power != self.power and guess(force) for force in self.entering)


class Passage(Decision):
    """Whether the convoy can carry the nth army of a force."""

    # Szykman's rule: a convoy that hangs on its own outcome fails.
    rank, fallback = 0, False

    force: "Force"
    nth: int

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


class Mover(Struct, eq=False):
    outcome: Outcome
    move: Move
    strength: int
    walks: bool
    passage: Passage | None = None

    def sets_out(self, guess: Guess) -> bool:
        return self.walks or (self.passage is not None and guess(self.passage))

    def goes_overland(self, guess: Guess) -> bool:
        return self.walks and (self.passage is None or not guess.opposite(self.passage))


class Force(Decision):
    """Whether the units that go from one space to another get there."""

    # A ring of moves, each waiting for the next to leave, turns.
    rank, fallback = 2, True

    rules: Rulebook
    origin: Space
    target: Space
    power: str
    movers: list[Mover]
    supports: "tuple[Backing, ...]" = ()
    # The space of each fleet that convoys it, and the seas that need no fleet.
    fleets: tuple[Space, ...] = ()
    fords: Sequence[str] = ()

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
            if mover.walks or mover.sets_out(guess):
                total += mover.strength
        if total:
            for support in self.supports:
                if support.space.power != without and guess(support):
                    total += support.strength
        return total

    def prevention(self, guess: Guess) -> int:
        """How hard it keeps others out of its target. A force that is beaten head-on does not."""
        beaten = guess.opposite
        for other in self.target.leaving:
            if other.meets(self, beaten) and beaten(other):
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
        resisted = self.is_resisted(against)
        attack = self.strength(guess, target.power if resisted else None)
        if resisted and (target.power == self.power or attack <= target.resistance(self, against)):
            return False
        for rival in target.entering:
            if rival is not self and attack <= rival.prevention(against):
                return False
        return attack > 0


class Backing(Decision):
    """Whether a support is given."""

    # Supports that cut each other in a circle are all cut.
    rank, fallback = 1, False

    outcome: Outcome
    support: Support
    space: Space
    strength: int
    aim: str

    def check(self, guess: Guess) -> bool:
        return not self.space.entering or self.cutter(guess.opposite) is None

    def cutter(self, guess: Guess) -> Force | None:
        """An attack that cuts this support or dislodges its unit."""
        space = self.space
        # Each attacker that names this aim cuts one support, in order of precedence.
        named = 0
        for force in space.entering:
            attackers = force.under_way(guess) if force.power != space.power else None
            if not attackers or (force.fleets and self._is_spared_by(force, guess.opposite)):
                continue
            if force.origin.province != self.aim:
                lacking = len(space.standing) - len(attackers)
                if lacking <= 0 or lacking <= sum(map(guess, force.supports)):
                    return force
                named += sum(mover.move.cutting == self.aim for mover in attackers)
                if named > [s for s in space.supports if s.aim == self.aim].index(self):
                    return force
            if guess(force):
                return force
        return None

    def _is_spared_by(self, force: Force, guess: Guess) -> bool:
        seas = [fleet.province for fleet in force.fleets]
        return force.rules.spares(self.support, seas) and not force.overland(guess.opposite)
