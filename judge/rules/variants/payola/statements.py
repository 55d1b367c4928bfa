"""What each power is told of a phase's bribes, and the full chart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.board.board import Board
from judge.board.position import Position
from judge.orders.types import UnitOrder
from judge.orders.writing import notation
from judge.rules.variants.payola.offers import Offer
from judge.rules.variants.payola.treasury import THE_REST, Treasury
from judge.text import counted

if TYPE_CHECKING:
    from judge.rules.variants.payola.auction import Auction, Candidate

# Only so many of a unit's losing orders are in the chart, the dearest first.
_MOST_LOSERS = 10
_UNASKED = " (*) You had not offered for that."


def accounts(board: Board, position: Position) -> list[str]:
    """What a position from `seen_by` shows of the silver, if the game has any."""
    treasury = Treasury.of(position) or Treasury()
    if len(treasury.balances) != 1:
        balances = (f"{board.powers[power].name} has {silver}." for power, silver in treasury.balances.items())
        return [*transfers(board, treasury), *balances]
    ((power, silver),) = treasury.balances.items()
    names = ("the rest by chance" if p == THE_REST else board.powers[p].name for p in treasury.list_of(power))
    return [
        f"Balance: {silver}",
        f"Income in {treasury.year}: {treasury.incomes[power]}",
        f"Acceptance list: {letters(board, treasury.list_of(power))} ({', then '.join(names)})",
    ]


def statement(power: str, sheet: Sequence[Offer], auction: "Auction", before: Treasury) -> list[str]:
    winners = [winner for winner, *_ in auction.candidates]
    obeyed = {won.order.unit: won.order for won in winners}
    lines = [_fate(offer, obeyed[offer.unit]) if offer.orders else f"You kept back {offer.total}." for offer in sheet]
    lines += [f"You paid {won.shares[power]} for {notation(won.order)}." for won in winners if power in won.shares]
    lines += [
        f"Your {notation(won.order)} took {won.price} in all.{_UNASKED * (power not in won.shares)}"
        for won in winners
        if won.order.power == power
    ]
    return [*lines, f"You had {_reckoning(power, auction, before)}"]


def chart(board: Board, auction: "Auction", before: Treasury) -> list[str]:
    def bids(candidate: "Candidate") -> str:
        shares = ", ".join(f"{board.powers[power].name} {share}" for power, share in candidate.shares.items())
        return f"{notation(candidate.order)} for {candidate.price} ({shares or 'the offers tied'})"

    lines = transfers(board, before)
    for winner, *losers in auction.candidates:
        lines.append(f"{board.powers[winner.order.power].name}: {bids(winner)}")
        lines += [f"    and not {bids(loser)}" for loser in losers[:_MOST_LOSERS]]
    return lines + [
        f"{power.name}, with the list {letters(board, before.list_of(key))}, had {_reckoning(key, auction, before)}"
        for key, power in board.powers.items()
    ]


def transfers(board: Board, treasury: Treasury) -> list[str]:
    return [
        f"{board.powers[giver].name} paid {amount} to {board.powers[taker].name}."
        for giver, gifts in treasury.transfers.items()
        for taker, amount in gifts.items()
    ]


def letters(board: Board, favourites: Sequence[str]) -> str:
    return "".join(THE_REST if power == THE_REST else board.powers[power].letter for power in favourites)


def in_short(offer: Offer) -> str:
    orders = [*map(notation, offer.orders)]
    return offer.written([*orders[:1], *(order.removeprefix(f"{offer.unit} ") for order in orders[1:])])


def _fate(offer: Offer, obeyed: UnitOrder) -> str:
    if offer.pays_for(obeyed):
        return f"Won: your offer {in_short(offer)}."
    return f"Lost, and cost nothing: your offer {in_short(offer)}. The unit's order was {notation(obeyed)}."


def _reckoning(power: str, auction: "Auction", before: Treasury) -> str:
    old, cost = before.balances[power], auction.cost_to(power)
    steps = auction.reductions[power]
    lowered = f", with the offers lowered by {counted(steps, 'step')} to fit the balance" * bool(steps)
    return f"{old} and spent {cost}{lowered}. That leaves {old - cost}."
