"""What the web offers to say to a computer player. Each button sends a sentence, as ordinary press."""

from msgspec import Struct

from judge.board.phases import Step
from judge.bots.deals import TURNS, Deal, DealKind, turn_of
from judge.bots.helps import helps
from judge.bots.speech import in_words
from judge.game import meetings
from judge.game.seats import Occupancy
from judge.views import GameView


class Bargaining(Struct):
    """Each sentence is in the viewer's own voice."""

    agreed: list[str]
    # What the computer has offered, and waits to hear about.
    offer: str
    peace: str
    # By the heading of each list, its sentences, each with its short label.
    lists: dict[str, dict[str, str]]


def bargaining(view: GameView, parties: list[str] | None) -> Bargaining | None:
    """None unless the conversation is a player's with one computer player."""
    own = view.viewer.power if view.viewer else None
    if not (own and view.viewer and parties and len(parties) == 1 and meetings.listeners(view, view.viewer, parties)):
        return None
    rules, position, board, [other] = view.rules, view.position, view.board, parties
    is_brief = any(seat.power == other and seat.occupancy is Occupancy.STAND_IN for seat in view.players)

    def words(*deals: Deal) -> str:
        return in_words(rules, position, own, deals)

    def lasting(kind: DealKind, places: tuple[str, ...] = (), against: str = "") -> str:
        last = turn_of(rules, position) + (0 if is_brief else TURNS[kind] - 1)
        return words(Deal(kind, (own, other), last, places, against=against))

    def label(deal: Deal) -> str:
        goal = f"to {board.name_of(deal.to.partition('/')[0])}" if deal.to else "holding"
        return f"{board.name_of(deal.start)} {goal}: {deal.kind.value} from {board.name_of(deal.places[0])}"

    near, far = (_within_reach(view, power) for power in (own, other))
    places = sorted(near & far or near, key=board.name_of)
    thirds = (seat.power or "" for seat in view.survivors if seat.power not in (own, other))
    lists = {
        "We both stay out of": {lasting(DealKind.KEEP_OUT, (place,)): board.name_of(place) for place in places},
        "Ask for help": {words(deal): label(deal) for deal in helps(rules, position, other, own)},
        "Offer help": {words(deal): label(deal) for deal in helps(rules, position, own, other)},
        "Ally against": {lasting(DealKind.ALLIANCE, against=third): view.name_of(third) for third in thirds},
    }
    is_time = position.phase.step is Step.MOVEMENT
    return Bargaining(
        [words(deal) for deal in view.talks.deals if other in deal.parties],
        words(*view.talks.between(other, own).offer),
        lasting(DealKind.PEACE) if is_time else "",
        {heading: sentences for heading, sentences in lists.items() if sentences and is_time},
    )


def _within_reach(view: GameView, power: str) -> set[str]:
    """Two moves, since a deal lasts that long."""
    neighbours = view.board.neighbours
    near = {place for unit in view.position.units_of(power) for place in neighbours[unit.province]}
    return near.union(*(neighbours[place] for place in near))
