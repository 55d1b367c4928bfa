"""A phase as one power lived it: what it ordered, what came of that and why, and the centres won and lost."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from judge.board.phases import Step
from judge.bots.hindsight import hindsight
from judge.orders.types import Decree, Move, Order, UnitOrder, Voided
from judge.orders.writing import notation, unit_name, wording
from judge.reports import explain, layout
from judge.rules.adjustments import adjustments_due
from judge.rules.outcomes import Outcome, Result
from judge.rules.sheet import OrderSheet
from judge.text import counted, listed
from judge.views import GameView

_IN_FOG = "It did not work. The cause is out of your sight."
_STRIKES = "Once a year, each power may secretly write any one unit's order."


class OwnOrder(Struct, frozen=True):
    words: str
    went_well: bool
    why: list[str]


class OwnStory(Struct, frozen=True):
    power: str
    deeds: list[OwnOrder]
    centers: list[str]
    hindsight: list[str]

    @property
    def summary(self) -> str:
        good, whole = sum(deed.went_well for deed in self.deeds), len(self.deeds)
        score = f"{'All' if good == whole else good or 'None'} of your {whole} orders worked."
        score = score if whole > 1 else f"Your order {'worked' if good else 'failed'}."
        return " ".join([score if whole else "You had nothing to order.", *self.centers[:-1]])


def own_story(view: GameView, result: Result, power: str, sent: Sequence[str] | None) -> OwnStory:
    """`result` is as the viewer saw it. `sent` is None if the viewer may not know what the power had ordered."""
    sheet = OrderSheet(view.rules, result.before, power, unchecked=True)
    for line in sent or ():
        sheet.enter(line)
    own = [outcome for outcome in result.outcomes if outcome.order.power == power]
    ignored = [order for order in view.rules.wishes(sheet.orders) if isinstance(order, UnitOrder)]
    # All that match are taken out first, or one unit of a stack could claim another's order.
    unasked = [one for one in own if not _take(ignored, one.order)] if sent is not None else []
    deeds = []
    for outcome in own:
        change = _change(view, result, outcome, ignored) if outcome in unasked else []
        deeds.append(_deed(view, result, outcome, change))
    return OwnStory(
        power, deeds, _centers(view, result, power), hindsight(view.rules, result, power) if view.practice else []
    )


def _take(orders: list[UnitOrder], wanted: Order) -> bool:
    """Takes it out, if it is there. The judge may have chosen a move's route."""
    same = (one for one in orders if isinstance(wanted, UnitOrder) and _plain(one) == _plain(wanted))
    if found := next(same, None):
        orders.remove(found)
    return found is not None


def _plain(order: UnitOrder) -> object:
    order = order.attempt if isinstance(order, Voided) else order
    return (order.unit, order.to) if isinstance(order, Move) else notation(order)


def _change(view: GameView, result: Result, outcome: Outcome, ignored: list[UnitOrder]) -> list[str]:
    """How an order that was carried out differs from what its owner had given."""
    if not isinstance(order := outcome.order, UnitOrder):
        return []
    strikes = [secret for secret in result.secrets if view.practice and unit_name(order.unit, view.board) in secret]
    cause = [*strikes, _STRIKES] if strikes else []
    if (given := next((one for one in ignored if one.unit == order.unit), None)) is None:
        return ["You gave it no order.", *cause]
    ignored.remove(given)
    return [f"You had ordered: {wording(given, view.board)}.", *cause]


def _deed(view: GameView, result: Result, outcome: Outcome, change: list[str]) -> OwnOrder:
    order, rules = outcome.order, view.rules
    why = list(outcome.notes) if isinstance(order, Decree) else explain.why(rules, result, outcome)
    why += [order.reason] if isinstance(order, Voided) else []
    if not (why or outcome.succeeded or result.is_whole):
        why.append(_IN_FOG)
    if outcome.dislodged_by:
        fate = layout.can_retreat(view.board, outcome.retreats) if outcome.after else "had no retreat, and is lost"
        why.append(f"It {'' if result.is_whole else 'was dislodged, and '}{fate}.")
    went_well = outcome.succeeded and not (outcome.dislodged_by or outcome.destroyed or change)
    return OwnOrder(wording(order, view.board), went_well, [*change, *why])


def _centers(view: GameView, result: Result, power: str) -> list[str]:
    """The last sentence says how the power stands."""
    if not result.closed_year:
        return []
    before, after = (set(position.centers_of(power)) for position in (result.before, result.after))

    def by_rival(centers: set[str], owners: Mapping[str, str], word: str) -> Iterator[str]:
        for rival in sorted({owners.get(center, "") for center in centers}):
            names = (view.board.name_in_prose(one) for one in sorted(centers) if owners.get(one, "") == rival)
            yield listed(names) + (f" {word} {view.name_of(rival)}" if rival else "")

    won = [f"You won {some}." for some in by_rival(after - before, result.before.owners, "from")]
    lost = [f"You lost {some}." for some in by_rival(before - after, result.after.owners, "to")]
    due = adjustments_due(view.rules, result.after, power) if result.after.phase.step is Step.ADJUSTMENTS else 0
    duty = f", and {'may build' if due > 0 else 'must remove'} {counted(abs(due), 'unit')}" if due else ""
    size = counted(len(view.rules.counted_centers(result.after, power)), "centre")
    return [*won, *lost, f"You have {size}{duty}."]
