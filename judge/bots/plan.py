"""A movement phase. Again and again, the free units take on the task that gains the most for each unit it needs."""

from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from judge.board.units import ARMY, FLEET, Unit
from judge.bots import special_orders
from judge.bots.outlook import Outlook
from judge.orders.types import Convoy, Hold, Move, Support, UnitOrder
from judge.rules.choices import Choices

# Beside any centre: dislodging a unit, and keeping a space at the front.
_DISLODGING, _FOOTHOLD = 0.8, 0.8
# A bird in the hand: how much more a centre counts once our unit is in it.
_IN_HAND = 1.25
# Support counts for less where a standoff would do.
_GUARDING = 0.3
_MOST_HELPERS = 4


class Piece(Struct, eq=False):
    """A unit and what it has been given to do. Equal units in a stack are different pieces."""

    unit: Unit
    strength: int
    order: UnitOrder | None = None
    # Others count on its staying, though it may still support or convoy.
    pinned: bool = False
    # The most that it could gain alone, in each province that it can enter.
    prospects: dict[str, float] = {}

    def use_elsewhere(self, province: str) -> float:
        return max((gain for other, gain in self.prospects.items() if other != province), default=0.0)


class Approach(NamedTuple):
    piece: Piece
    move: Move
    fleets: tuple[Piece, ...] = ()


class Task(NamedTuple):
    gain_each: float
    # None when the helpers join a move that is ordered already, or a defence.
    way: Approach | None
    helpers: list[Piece]


class Plan:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.pieces = [Piece(unit, outlook.rules.strength(outlook.position, unit)) for unit in outlook.units]
        # By province: who stays in it so far, can enter it, can support into it, and has been sent there.
        self.garrisons: dict[str, list[Piece]] = {}
        self.ways: dict[str, list[Approach]] = {}
        self.backers: dict[str, list[Piece]] = {}
        self.sent: dict[str, Approach] = {}
        self.backing: dict[str, int] = {}
        for piece in self.pieces:
            self.garrisons.setdefault(piece.unit.province, []).append(piece)
        for piece in self.pieces:
            self._survey(piece)

    def orders(self) -> list[UnitOrder]:
        self._keep_promises()
        self._part_company()
        provinces = sorted({*self.ways, *self.garrisons})
        whims = {province: self.outlook.chance.uniform(0.7, 1.3) for province in provinces}
        queue = [(-float("inf"), province) for province in provinces]
        while queue:
            _, province = heappop(queue)
            if not (task := self._best_task(province)):
                continue
            rank = -task.gain_each * whims[province]
            if not queue or rank <= queue[0][0]:
                self._assign(province, task)
                if task.way:
                    heappush(queue, (-float("inf"), task.way.piece.unit.province))
            heappush(queue, (rank, province))
        return [piece.order or self._spare_order(piece) for piece in self.pieces]

    def is_bound(self, piece: Piece) -> bool:
        """Whether a promise or a rule has settled its order."""
        unit, outlook = piece.unit, self.outlook
        is_crowded = len(outlook.position.spaces[unit.province]) > 1 and not outlook.rules.stacks
        return is_crowded or unit in outlook.pledges.owed

    def _keep_promises(self) -> None:
        pledges = self.outlook.pledges
        for piece in self.pieces:
            if isinstance(owed := pledges.owed.get(piece.unit), Move):
                self._assign(owed.target, Task(0, Approach(piece, owed), []))
            else:
                piece.order = owed
        for piece in (piece for piece in self.pieces if piece.unit.province in pledges.vacated):
            self._send_away([piece])

    def _survey(self, piece: Piece) -> None:
        outlook, unit = self.outlook, piece.unit
        exits = outlook.atlas.exits[unit.kind.travel][unit.place]
        ways = [Approach(piece, Move(unit, place)) for places in exits.values() for place in places]
        if unit.kind.plain is ARMY:
            ways += [Approach(piece, Move(unit, to, True), by) for to, by in self._crossings(unit) if to not in exits]
        for way in ways:
            if outlook.allows(way.move) and not special_orders.is_fatal(outlook, way.move):
                target = way.move.target
                self.ways.setdefault(target, []).append(way)
                if target not in self.garrisons:
                    piece.prospects[target] = max(self._gain(way, target, piece.strength), 0)
        for province in exits if unit.province not in outlook.pledges.vacated else ():
            if outlook.can_support(unit, province):
                self.backers.setdefault(province, []).append(piece)

    def _crossings(self, army: Unit) -> list[tuple[str, tuple[Piece, ...]]]:
        """Where our own fleets could land an army, each by a shortest route."""
        board, shores = self.outlook.board, self.outlook.atlas.shores
        routes: list[tuple[str, tuple[Piece, ...]]] = [(army.province, ())]
        landings: dict[str, tuple[Piece, ...]] = {}
        seen = {army.province}
        for here, fleets in routes:
            for there in shores[here]:
                if fleets and there in board.army_borders and there != army.province:
                    landings.setdefault(there, fleets)
                if there in self.garrisons and there not in seen and board.provinces[there].convoys:
                    seen.add(there)
                    afloat = [piece for piece in self.garrisons[there] if piece.unit.kind is FLEET]
                    routes += [(there, (*fleets, fleet)) for fleet in afloat[:1]]
        return [(to, fleets) for to, fleets in landings.items() if all(f.unit.province != to for f in fleets)]

    def _defence(self, province: str) -> int:
        return sum(piece.strength for piece in self.garrisons.get(province, ())) + self.backing.get(province, 0)

    def _worth_of_staying(self, piece: Piece) -> float:
        outlook, unit, here = self.outlook, piece.unit, piece.unit.province
        worth = outlook.pull(unit.kind.travel, unit.place)
        if stake := outlook.stake(unit, here):
            if outlook.is_ours(here) or len(self.garrisons[here]) > 1:
                defence = self._defence(here)
                stake *= outlook.risk_of_losing(here, defence - piece.strength) - outlook.risk_of_losing(here, defence)
            worth += stake * _IN_HAND
        return worth

    def _gain(self, way: Approach, target: str, strength: int) -> float:
        outlook, unit = self.outlook, way.piece.unit
        odds, stake = outlook.odds_of_entering(target, strength), outlook.stake(unit, target)
        advance = outlook.pull(unit.kind.travel, way.move.to) - self._worth_of_staying(way.piece)
        if outlook.is_ours(target) or self.garrisons.get(target):
            # A standoff guards it as well as an arrival.
            defence = self._defence(target)
            saved = outlook.risk_of_losing(target, defence) - outlook.risk_of_losing(target, defence + strength)
            return stake * saved + odds * advance
        if 0 < outlook.opposition(target)[0] < strength:
            advance += _DISLODGING
        return odds * (stake + advance) - (1 - odds) * special_orders.cost_of_failing(unit)

    def _best_task(self, province: str) -> Task | None:
        free = [piece for piece in self.backers.get(province, ()) if not piece.order]
        if len(free) > 1:
            free.sort(key=lambda piece: 0 if piece.pinned else piece.use_elsewhere(province))
        if province in self.sent:
            tasks = self._reinforcements(province, free)
        else:
            tasks = self._defences(province, free) if self.garrisons.get(province) else []
            if self.outlook.rules.stacks or not self.garrisons.get(province):
                for way in self.ways.get(province, ()):
                    if self._is_open(way, province):
                        tasks += self._attacks(way, province, free)
        best = max(tasks, key=lambda task: task.gain_each, default=None)
        return best if best and best.gain_each > 0 else None

    def _is_open(self, way: Approach, target: str) -> bool:
        if way.piece.order or way.piece.pinned or any(fleet.order for fleet in way.fleets):
            return False
        oncoming = self.sent.get(way.piece.unit.province)
        return not (oncoming and oncoming.piece.unit.province == target)

    def _attacks(self, way: Approach, target: str, free: list[Piece]) -> list[Task]:
        helpers = [piece for piece in free if piece is not way.piece and piece not in way.fleets][:_MOST_HELPERS]
        strength, needed, tasks = way.piece.strength, sum(self.outlook.opposition(target)), []
        # Of two units that could go, the one with less else to do should.
        thrift = 1 / (1 + 0.05 * way.piece.use_elsewhere(target))
        for count in range(len(helpers) + 1):
            strength += helpers[count - 1].strength if count else 0
            gain = self._gain(way, target, strength) * thrift
            tasks.append(Task(gain / (1 + count + len(way.fleets) / 2), way, helpers[:count]))
            if strength > needed:
                break
        return tasks

    def _reinforcements(self, target: str, free: list[Piece]) -> list[Task]:
        if not free:
            return []
        outlook, way = self.outlook, self.sent[target]
        strength = way.piece.strength + self.backing.get(target, 0)
        worth = _FOOTHOLD + outlook.stake(way.piece.unit, target) * (_GUARDING if outlook.is_ours(target) else 1)
        odds, tasks = outlook.odds_of_entering(target, strength), []
        for count, helper in enumerate(free[:_MOST_HELPERS], 1):
            strength += helper.strength
            tasks.append(Task(worth * (outlook.odds_of_entering(target, strength) - odds) / count, None, free[:count]))
        return tasks

    def _defences(self, province: str, free: list[Piece]) -> list[Task]:
        if not free:
            return []
        outlook, defence = self.outlook, self._defence(province)
        saved = outlook.risk_of_losing(province, defence) - outlook.risk_of_losing(province, defence + free[0].strength)
        worth = _FOOTHOLD + outlook.stake(self.garrisons[province][0].unit, province)
        return [Task(worth * saved, None, free[:1])]

    def _assign(self, province: str, task: Task) -> None:
        if way := task.way:
            self.sent[province] = way
            self._send(way.piece, way.move)
            for fleet in way.fleets:
                fleet.order = Convoy(fleet.unit, way.piece.unit, province)
        for helper in task.helpers:
            self.backing[province] = self.backing.get(province, 0) + helper.strength
            if not (way := self.sent.get(province)):
                helper.order = Support(helper.unit, self.garrisons[province][0].unit)
                self.garrisons[province][0].pinned = True
            elif move := self._alongside(helper, way):
                self._send(helper, move)
            else:
                helper.order = Support(helper.unit, way.piece.unit, province)

    def _alongside(self, helper: Piece, way: Approach) -> Move | None:
        """A stack that moves as one force has no support to be cut. It leaves no centre bare for that."""
        origin, target = way.piece.unit.province, way.move.target
        if not self.outlook.rules.stacks or way.fleets or helper.pinned or helper.unit.province != origin:
            return None
        if self.outlook.stake(helper.unit, origin) and len(self.garrisons[origin]) == 1:
            return None
        return next((own.move for own in self.ways[target] if own.piece is helper and not own.fleets), None)

    def _send(self, piece: Piece, move: Move) -> None:
        piece.order = move
        self.garrisons[piece.unit.province].remove(piece)

    def _part_company(self) -> None:
        """Where units may not stack, one of two that start together has to leave."""
        for pieces in self.garrisons.values():
            if len(pieces) > 1 and not self.outlook.rules.stacks and not self._send_away(pieces):
                choices = Choices(self.outlook.rules, self.outlook.position)
                if way := next((Approach(p, move) for p in pieces for move in choices.moves(p.unit)), None):
                    self._assign(way.move.target, Task(0, way, []))

    def _send_away(self, pieces: list[Piece]) -> bool:
        """Says whether one of them had a way out."""
        ways = [
            way
            for target, ways in self.ways.items()
            for way in ways
            if way.piece in pieces and target not in self.sent and self._is_open(way, target)
        ]
        if ways:
            way = max(ways, key=lambda w: (w.move.target not in self.garrisons, self._solo_gain(w)))
            self._assign(way.move.target, Task(0, way, []))
        return bool(ways)

    def _solo_gain(self, way: Approach) -> float:
        return self._gain(way, way.move.target, way.piece.strength)

    def _spare_order(self, piece: Piece) -> UnitOrder:
        """With nothing to gain, it still cheers up or backs a neighbour."""
        friends = [
            pieces[0]
            for province, pieces in self.garrisons.items()
            if pieces and piece in self.backers.get(province, ())
        ]
        needy = [f for f in friends if not f.strength or self.outlook.opposition(f.unit.province)[1]]
        return Support(piece.unit, min(needy, key=lambda f: f.strength).unit) if needy else Hold(piece.unit)
