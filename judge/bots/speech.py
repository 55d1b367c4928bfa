"""Deals in words. What it says of one can be sent back to it, and means the same."""

from collections.abc import Iterable

from judge.board.position import Position
from judge.bots.deals import Deal, DealKind
from judge.orders.writing import unit_in_prose
from judge.rules.rulebook import Rulebook
from judge.text import listed

WHAT_IT_UNDERSTANDS = """I found no proposal in that. I can talk about these things:

- peace: "Shall we keep the peace?"
- staying out of places: "Let's both stay out of {place}."
- a support or a convoy: "Will you support me into {place}?" or "I will support you into {place}."
- an alliance: "Let's ally against {power}."
- a draw: "Would you accept a draw?\""""


def in_words(rules: Rulebook, position: Position, speaker: str, deals: Iterable[Deal]) -> str:
    """`we keep the peace until the end of Fall 1901, and my fleet in ...`."""
    return ", and ".join(_clause(rules, position, speaker, deal) for deal in deals)


def turn_name(rules: Rulebook, turn: int) -> str:
    calendar = rules.board.calendar
    spring = calendar.first_year + turn // 2 * calendar.round_length
    return f"Fall {spring + calendar.turn_length}" if turn % 2 else f"Spring {spring}"


def _clause(rules: Rulebook, position: Position, speaker: str, deal: Deal) -> str:
    board, until = rules.board, f"until the end of {turn_name(rules, deal.last_turn)}"
    match deal.kind:
        case DealKind.PEACE:
            return f"we keep the peace {until}"
        case DealKind.KEEP_OUT:
            return f"we both stay out of {listed(map(board.name_in_prose, deal.places))} {until}"
        case DealKind.ALLIANCE:
            return f"we are allies against {board.powers[deal.against].name} {until}"
        case DealKind.DRAW:
            return "the game ends in a draw"

    def unit_at(province: str) -> str:
        units = position.spaces.get(province)
        return unit_in_prose(units[0], board) if units else f"unit in {board.name_in_prose(province)}"

    giver, taker = ("my", "your") if speaker == deal.parties[0] else ("your", "my")
    verb = deal.kind.value + "s" * (len(deal.places) == 1)
    goal = f"into {board.name_in_prose(deal.to.partition('/')[0])}" if deal.to else "as it holds"
    return f"{giver} {listed(map(unit_at, deal.places))} {verb} {taker} {unit_at(deal.start)} {goal}"


def guarded_no(rules: Rulebook, kind: DealKind, place: str) -> str:
    """Any more would tell where its units are."""
    where = rules.board.name_in_prose(place.partition("/")[0])
    return f"You propose a {kind.value} for {where}. I must say no, and in fog I do not say why."
