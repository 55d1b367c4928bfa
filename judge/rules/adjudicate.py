"""Plays one phase, and finds the next one in which somebody has something to do."""

from collections.abc import Iterable

from msgspec.structs import replace

from judge.board.phases import Phase, Season, Step
from judge.board.position import Dislodged, Position
from judge.board.units import Unit
from judge.orders.types import Botched, Decree, Disband, Hold, Order, UnitOrder, listing_order
from judge.rules import adjustments
from judge.rules.movement import judge_moves
from judge.rules.outcomes import Outcome, Result, Turn
from judge.rules.retreats import judge_retreats
from judge.rules.rulebook import Rulebook


def adjudicate(
    rules: Rulebook, position: Position, orders: Iterable[Order], dummies: Iterable[str] = (), explained: bool = True
) -> Result:
    """`orders` must be legal, as an OrderSheet gives them. Units without one hold or disband."""
    given: list[Order] = []
    decrees: list[Outcome] = []
    for order in orders:
        if isinstance(order, Decree):
            decrees.append(Outcome(order))
        else:
            given.append(order)
    decrees.sort(key=lambda outcome: outcome.order.power)
    step = position.phase.step
    if step is Step.ADJUSTMENTS:
        turn = Turn(position, _adjustment_outcomes(rules, position, given), decrees)
        adjustments.judge_adjustments(rules, turn)
        after = _spring(rules, turn.position)
    elif step is Step.MOVEMENT:
        turn = _lay_out(position, position.units, given, Hold, decrees)
        turn.dummies, turn.is_explained = frozenset(dummies), explained
        judge_moves(rules, turn)
        after = _after_fighting(rules, turn, ())
    else:
        turn = _lay_out(position, [d.unit for d in position.dislodged], given, Disband, decrees)
        judge_retreats(rules, turn)
        after = _after_fighting(rules, turn, turn.position.units)
    closed_year = position.phase.season is Season.FALL and not after.dislodged
    return Result(position, [*turn.outcomes, *turn.decrees], after, closed_year, turn.secrets, turn.statements)


def _lay_out(
    position: Position, units: Iterable[Unit], given: list[Order], default: type[UnitOrder], decrees: list[Outcome]
) -> Turn:
    """One outcome for each unit, in order of precedence."""
    by_unit: dict[Unit, list[Outcome]] = {}
    for written, order in enumerate(given):
        if not isinstance(order, UnitOrder):
            raise ValueError("an adjustment was ordered outside Winter")
        outcome = Outcome(order, order.unit, written=written)
        if type(order) is Botched:
            outcome.forbid(order.reason)
        by_unit.setdefault(order.unit, []).append(outcome)
    units = sorted(units, key=Unit.precedence)
    outcomes = [
        own.pop() if (own := by_unit.get(unit)) else Outcome(default(unit), unit, ordered=False) for unit in units
    ]
    if any(by_unit.values()):
        raise ValueError("an order was given for a unit that is not there")
    turn = Turn(position, outcomes, decrees)
    if len(set(units)) < len(units):
        turn.sort()
    return turn


def _adjustment_outcomes(rules: Rulebook, position: Position, given: list[Order]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for power in rules.board.powers:
        own = sorted((order for order in given if order.power == power), key=listing_order)
        defaults = adjustments.default_adjustments(rules, position, power, own)
        outcomes += [*map(Outcome, own), *(Outcome(order, ordered=False) for order in defaults)]
    return outcomes


def _after_fighting(rules: Rulebook, turn: Turn, bystanders: tuple[Unit, ...]) -> Position:
    units = (*bystanders, *(o.after for o in turn.outcomes if o.after and not o.dislodged_by))
    dislodged = tuple(Dislodged(o.after, o.retreats) for o in turn.outcomes if o.after and o.dislodged_by)
    year, season = turn.position.phase.year, turn.position.phase.season
    position = Position(Phase(year, season, Step.RETREATS), units, turn.position.owners, dislodged, turn.position.state)
    if dislodged:
        return position
    position = rules.after_season(position)
    if season is Season.SPRING:
        return replace(position, phase=rules.board.calendar.fall_after(position.phase))
    winter = replace(position, phase=Phase(year, Season.WINTER, Step.ADJUSTMENTS))
    winter = adjustments.capture_centers(rules, winter)
    if winner := rules.winner(winter):
        return replace(winter, winner=winner)
    due = adjustments.any_adjustments_due(rules, winter)
    return winter if due or rules.has_winter_business(winter) else _spring(rules, winter)


def _spring(rules: Rulebook, winter: Position) -> Position:
    return rules.new_year(replace(winter, phase=rules.board.calendar.spring_after(winter.phase)))
