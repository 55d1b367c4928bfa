"""All that a game's computer players remember of their dealings, and how each phase adds to it."""

from collections.abc import Collection, Iterator
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from judge.board.phases import Step
from judge.board.position import Position
from judge.bots.deals import Deal, Memory, Pledges, Word, turn_of
from judge.bots.speech import in_words
from judge.orders.types import Botched, Hold, Move, Sighting, UnitOrder
from judge.orders.writing import wording
from judge.rules.outcomes import Result
from judge.rules.rulebook import Rulebook


class Note(Struct, frozen=True, omit_defaults=True):
    """A message between two powers."""

    sender: str
    reader: str
    text: str
    # It was written before this phase opened.
    is_late: bool = False


class Exchange(Struct, omit_defaults=True):
    """What has passed between a computer player and another power in one phase."""

    heard: int = 0
    # What the computer has proposed, and will do if the other agrees.
    offer: tuple[Deal, ...] = ()
    has_explained: bool = False


class Talks(Struct, omit_defaults=True):
    deals: list[Deal] = []
    # How well each power has kept its word to each other.
    words: dict[str, dict[str, Word]] = {}
    # The last turn in which each computer player made a proposal of its own to each power.
    proposed: dict[str, dict[str, int]] = {}
    # Each computer player's centres in the last few years.
    sizes: dict[str, list[int]] = {}
    # How often each power has changed hands.
    handovers: dict[str, int] = {}
    # These last one phase. `exchanges` is by computer player, and then by the other power.
    exchanges: dict[str, dict[str, Exchange]] = {}
    may_propose: bool = False
    unanswered: list[Note] = []

    def between(self, computer: str, other: str) -> Exchange:
        return self.exchanges.setdefault(computer, {}).setdefault(other, Exchange())

    def memory_of(self, power: str) -> Memory:
        """It knows nothing of what others have agreed, or done to each other."""
        own = self.words.get(power, {}).values()
        return Memory(
            tuple(deal for deal in self.deals if power in deal.parties),
            Word(sum(word.kept for word in own), sum(word.broken for word in own)),
            {other: words[power] for other, words in self.words.items() if power in words},
        )

    def known_to(self, person: str) -> "Talks":
        """Its own deals, and the offers that it has been made."""
        exchanges = {computer: own[person] for computer, own in self.exchanges.items() if person in own}
        offers = {computer: {person: Exchange(offer=one.offer)} for computer, one in exchanges.items() if one.offer}
        return Talks(list(self.memory_of(person).deals), exchanges=offers)

    def end_deals(self, *powers: str) -> None:
        """Those to which all these are party."""
        self.deals = [deal for deal in self.deals if not {*powers} <= {*deal.parties}]

    def forget(self, power: str) -> None:
        """A new player is not held to the last one's promises, or blamed for them."""
        self.handovers[power] = self.handovers.get(power, 0) + 1
        self.end_deals(power)
        self.words.pop(power, None)
        self.exchanges.pop(power, None)
        for exchanges in self.exchanges.values():
            exchanges.pop(power, None)
        self.unanswered = [note for note in self.unanswered if power not in (note.sender, note.reader)]

    def open_phase(self, rules: Rulebook, position: Position, computers: Collection[str]) -> None:
        self.deals = [deal for deal in self.deals if deal.last_turn >= turn_of(rules, position)]
        self.exchanges, self.unanswered = {}, []
        self.may_propose = bool(computers) and position.phase.step is Step.MOVEMENT
        for power in computers:
            self.sizes.setdefault(power, [len(position.centers_of(power))])

    def learn_from(self, rules: Rulebook, result: Result) -> list[Note]:
        """Notes who kept their word. Returns a complaint from each power that was let down."""
        if result.closed_year:
            self.sizes = {p: [*sizes[-2:], len(result.after.centers_of(p))] for p, sizes in self.sizes.items()}
        complaints: dict[tuple[str, str], Note] = {}
        for deal in self.deals if result.before.phase.step is Step.MOVEMENT else ():
            for power, victim in (deal.parties, deal.parties[::-1]):
                seen = rules.seen_result(result, victim)
                breach = next(_breaches(rules, seen, power, deal), None)
                word = self.words.setdefault(power, {}).get(victim, Word())
                self.words[power][victim] = Word(word.kept + (not breach), word.broken + bool(breach))
                if breach:
                    agreed, done = in_words(rules, seen.before, victim, [deal]), wording(breach, rules.board)
                    text = (
                        f"We had agreed that {agreed}. Then I saw this: {done}. Our deals are off, and I will remember."
                    )
                    complaints.setdefault((victim, power), Note(victim, power, text))
        for pair in complaints:
            self.end_deals(*pair)
        return list(complaints.values())

    def as_phase_ends(self) -> "Talks | None":
        """A copy for the game's history, so that it can go back. None if there is nothing to keep."""
        kept = deepcopy(replace(self, exchanges={}, unanswered=[], may_propose=False))
        return kept if kept != Talks() else None

    def taken_back_to(self, kept: "Talks | None") -> "Talks":
        """The players do not go back with the board, so a power that has changed hands since is still forgotten."""
        talks = deepcopy(kept) or Talks()
        for power, count in self.handovers.items():
            if talks.handovers.get(power) != count:
                talks.forget(power)
        return replace(talks, handovers=self.handovers)


def _breaches(rules: Rulebook, seen: Result, power: str, deal: Deal) -> Iterator[UnitOrder]:
    """It goes by what the units did, since nobody can know what their owner meant."""
    pledges = Pledges(rules, seen.before, power, [deal])
    for order in (outcome.order for outcome in seen.outcomes if outcome.order.power == power):
        if isinstance(order, Sighting):
            is_new = order.unit not in seen.before.units and order.unit.province not in rules.unseen(seen.before.state)
            if is_new and not pledges.allows(Move(order.unit, order.unit.province)):
                yield order
        elif isinstance(order, UnitOrder) and not pledges.allows(Hold(order.unit) if type(order) is Botched else order):
            yield order
