"""Lays a movement phase's orders out as spaces, forces and supports, ready for the resolver."""

from judge.board.units import ARMY
from judge.orders.types import Convoy, Move, Support, UnitOrder
from judge.rules.forces import Backing, Force, Mover, Passage, Space
from judge.rules.outcomes import Cause, Outcome, Turn
from judge.rules.resolver import Decision
from judge.rules.routes import is_needed
from judge.rules.rulebook import Rulebook


class Battle:
    def __init__(self, rules: Rulebook, turn: Turn) -> None:
        self.rules = rules
        self.turn = turn
        self.spaces: dict[str, Space] = {}
        self.forces: list[Force] = []
        self.backings: list[Backing] = []
        self.passages: list[Passage] = []
        self.convoys: dict[tuple[str, str], list[tuple[Outcome, Convoy]]] = {}
        supports: list[tuple[Outcome, Support, int]] = []
        for outcome in turn.outcomes:
            order = outcome.order
            if outcome.after is None or not isinstance(order, UnitOrder):
                continue
            space = self._space(order.unit.province)
            space.power = order.unit.power
            strength = rules.strength(turn.position, order.unit)
            valid = outcome.cause is Cause.SUCCEEDED
            if valid and isinstance(order, Move):
                self._force(space, order).movers.append(Mover(outcome, order, strength))
                continue
            space.standing.append(outcome)
            space.strength += strength
            if valid and isinstance(order, Support):
                supports.append((outcome, order, strength))
            elif valid and isinstance(order, Convoy):
                self.convoys.setdefault((order.helped.province, order.to), []).append((outcome, order))
                outcome.cause = Cause.UNMATCHED
        for support in supports:
            self._match_support(*support)
        for force in self.forces:
            self._match_convoys(force)
            if force.movers[0].move.cutting:
                self._test_named_attack(force, [order for _, order, _ in supports])

    def decisions(self) -> list[Decision]:
        return [*self.passages, *self.backings, *self.forces]

    def _space(self, province: str) -> Space:
        space = self.spaces.get(province)
        if space is None:
            space = self.spaces[province] = Space(province)
        return space

    def _force(self, origin: Space, move: Move) -> Force:
        target = self._space(move.target)
        if self.rules.stacks:
            for force in origin.leaving:
                if force.target is target:
                    return force
        force = Force(self.rules, origin, target)
        origin.leaving.append(force)
        target.entering.append(force)
        self.forces.append(force)
        return force

    def _match_support(self, outcome: Outcome, support: Support, strength: int) -> None:
        space = self.spaces[support.unit.province]
        backing = Backing(outcome, support, space, strength)
        helped = self.spaces.get(support.helped.province)
        if helped and not support.to and helped.standing:
            helped.holding.append(backing)
            outcome.helped = tuple(helped.standing)
        elif helped and (force := self._supported_force(helped, support)):
            force.supports.append(backing)
            outcome.helped = tuple(mover.outcome for mover in force.movers)
        else:
            outcome.cause = Cause.UNMATCHED
            return
        space.supports.append(backing)
        self.backings.append(backing)

    @staticmethod
    def _supported_force(origin: Space, support: Support) -> Force | None:
        def fit(force: Force) -> bool:
            return any(mover.move.unit.kind is support.helped.kind for mover in force.movers)

        forces = [
            force
            for force in origin.leaving
            if any(support.to in (mover.move.to, force.target.province) for mover in force.movers)
        ]
        return max(forces, key=fit, default=None)

    def _match_convoys(self, force: Force) -> None:
        board, journey = self.rules.board, (force.origin.province, force.target.province)
        convoys, force.fords = self.convoys.get(journey, []), self.turn.fords.get(journey, [])
        offered = bool(convoys or force.fords)
        armies = [m for m in force.movers if m.move.via_convoy or (offered and m.move.unit.kind.plain is ARMY)]
        if not armies:
            return
        own_convoy = bool(force.fords) or any(convoy.power == force.power for _, convoy in convoys)
        opposed = any(other.target is force.origin for other in force.target.leaving)
        sailors = []
        for army in armies:
            sails = True
            if journey[1] in board.army_borders[journey[0]]:
                army.walks, sails = self.rules.ways(army.move, own_convoy, opposed)
            if sails:
                sailors.append(army)
                army.passage = Passage(force, len(sailors))
                self.passages.append(army.passage)
        seas = {*force.fords, *(convoy.unit.province for _, convoy in convoys)}
        for outcome, convoy in convoys:
            outcome.helped = tuple(army.outcome for army in armies)
            if sailors:
                outcome.cause = Cause.NO_CONVOY
                if is_needed(board, *journey, seas, convoy.unit.province):
                    force.fleets.append(self.spaces[convoy.unit.province])

    def _test_named_attack(self, force: Force, supports: list[Support]) -> None:
        """A lone, unsupported attack on a support that nobody in a stack gives is void."""
        lone, target = force.movers[0], force.target.province
        if len(force.movers) > 1 or force.supports or len(self.turn.position.spaces.get(target, ())) < 2:
            return
        if not any(s.unit.province == target and s.aim == lone.move.cutting for s in supports):
            lone.walks, lone.passage = False, None
            name = self.rules.board.name_in_prose
            lone.outcome.forbid(f"Nobody in {name(target)} gave support into {name(lone.move.cutting)}.")
