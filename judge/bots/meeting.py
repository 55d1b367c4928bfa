"""The computer players answer their press, and make proposals of their own. Each sees only its own side of things."""

from collections.abc import Collection, Mapping
from itertools import islice
from random import Random

from msgspec.structs import replace

from judge.board.phases import Step
from judge.board.position import Position
from judge.bots.deals import DealKind
from judge.bots.diplomat import Diplomat, Package
from judge.bots.proposals import Proposal, Stance, read_proposal
from judge.bots.speech import WHAT_IT_UNDERSTANDS, guarded_no, in_words
from judge.bots.talks import Note, Talks
from judge.errors import Refusal
from judge.rules.rulebook import Rulebook

# How many messages one computer player reads from one power in a phase.
MOST_HEARD = 10
# It waits this many turns before it makes the same person another proposal.
_PATIENCE = 2
# Only so many think of one in each turn, since weighing a proposal takes time.
_MOST_PROPOSERS, _MOST_WISHES = 3, 2
_TO_ACCEPT = "Say yes this turn, and it is a deal."


class Meeting:
    def __init__(
        self,
        rules: Rulebook,
        seen: Mapping[str, Position],
        talks: Talks,
        seed: str,
        stand_ins: Collection[str] = (),
        has_vote: bool = False,
    ) -> None:
        """`seen` is the position as each computer player sees it. `talks` is changed in place."""
        self.rules, self.seen, self.talks, self.seed = rules, seen, talks, seed
        self.stand_ins, self.has_vote = stand_ins, has_vote
        self._diplomats: dict[str, Diplomat] = {}

    def answers(self) -> list[Note]:
        notes, self.talks.unanswered = self.talks.unanswered, []
        return [Note(n.reader, n.sender, text) for n in notes if n.reader in self.seen and (text := self._answer(n))]

    def proposals(self, people: Collection[str], is_strong: bool) -> list[Note]:
        """Each makes one deal at most, and each person gets one at most. Only strong players deal among themselves."""
        chance, notes = Random(self.seed), dict[str, Note]()
        for power in chance.sample(sorted(self.seen), min(len(self.seen), _MOST_PROPOSERS)):
            diplomat, proposed = self._diplomat(power), self.talks.proposed.setdefault(power, {})
            rested = (one for one in people if diplomat.turn - proposed.get(one, -_PATIENCE) >= _PATIENCE)
            others = sorted({*rested, *(self.seen if is_strong else ())} - {power, *notes})
            wishes = ((other, wish) for other in chance.sample(others, len(others)) for wish in diplomat.wishes(other))
            for other, whole in islice(wishes, _MOST_WISHES):
                wish = self._shortened(whole, diplomat.turn)
                if is_strong and not diplomat.is_good(other, wish):
                    continue
                if other in people:
                    self.talks.between(power, other).offer, proposed[other] = wish, diplomat.turn
                    notes[other] = Note(power, other, f"I propose that {self._words(power, wish)}. {_TO_ACCEPT}")
                    break
                if not self._diplomat(other).answer(power, wish, may_counter=False).objection:
                    self._strike(wish)
                    break
        return list(notes.values())

    def _answer(self, note: Note) -> str:
        power, other = note.reader, note.sender
        exchange = self.talks.between(power, other)
        try:
            proposal = read_proposal(self.rules, self.seen[power], other, power, note.text)
        except Refusal as refusal:
            return str(refusal)
        if proposal.deals:
            return self._to_proposal(power, other, proposal, note.is_late)
        if proposal.stance is Stance.OFF and (deals := self._deals(power, other)):
            self.talks.end_deals(power, other)
            return f"Thank you for saying so openly. We no longer agree that {self._words(power, deals)}."
        if proposal.stance:
            return self._to_stance(power, other, proposal, note.is_late)
        if exchange.has_explained:
            return ""
        exchange.has_explained = True
        return self._explanation(power, other)

    def _to_stance(self, power: str, other: str, proposal: Proposal, is_late: bool) -> str:
        exchange, deals = self.talks.between(power, other), self._deals(power, other)
        if is_late or not exchange.offer:
            standing = f" We have agreed that {self._words(power, deals)}." if deals else ""
            lapsed = "You wrote that before this turn began" if is_late else "No offer of mine is open"
            return f"{lapsed}, so nothing changes.{standing}"
        offer, exchange.offer = exchange.offer, ()
        if proposal.stance is Stance.YES:
            return self._accept(power, other, offer)
        return f"Very well. I take back my offer that {self._words(power, offer)}."

    def _to_proposal(self, power: str, other: str, proposal: Proposal, is_late: bool) -> str:
        diplomat, exchange = self._diplomat(power), self.talks.between(power, other)
        if any(deal.kind is DealKind.DRAW for deal in proposal.deals):
            return self._to_draw(diplomat)
        package = self._shortened(proposal.deals, diplomat.turn)
        if not (new := tuple(deal for deal in package if deal not in self.talks.deals)):
            return f"We have already agreed that {self._words(power, package)}."
        if set(package) == set(exchange.offer) and not is_late:
            exchange.offer = ()
            return self._accept(power, other, package)
        if self.rules.hides_board and (help_ := next((deal for deal in new if deal.is_help), None)):
            is_refused = diplomat.answer(other, new, may_counter=False).objection
            return (
                guarded_no(self.rules, help_.kind, help_.to or help_.start)
                if is_refused
                else self._accept(power, other, new)
            )
        understood = f"You propose that {self._words(power, package)}."
        if self.seen[power].phase.step is not Step.MOVEMENT:
            return f"{understood} Ask me again when it is time to move, and I can see how the board stands."
        if not (answer := diplomat.answer(other, new)).objection:
            return self._accept(power, other, new)
        exchange.offer = self._shortened(answer.counter, diplomat.turn)
        if {*new} < {*exchange.offer}:
            more = self._words(power, tuple(deal for deal in exchange.offer if deal not in new))
            return f"{understood} I will, if you also agree that {more}. {_TO_ACCEPT}"
        counter = f"\n\nI would agree that {self._words(power, exchange.offer)}. {_TO_ACCEPT}" if exchange.offer else ""
        return f"{understood} I must say no. {answer.objection}{counter}"

    def _accept(self, power: str, other: str, package: Package) -> str:
        """It may have promised something else since it made an offer."""
        if objection := self._diplomat(power).objection(other, package):
            return f"I can no longer agree that {self._words(power, package)}. {objection}"
        self._strike(package)
        brief = " I only stand in here, so I promise nothing beyond this turn." if power in self.stand_ins else ""
        return f"It is a deal: {self._words(power, package)}.{brief}"

    def _to_draw(self, diplomat: Diplomat) -> str:
        objection = diplomat.draw_objection(self.talks.sizes.get(diplomat.power, []))
        opinion = f"I would not accept a draw. {objection}" if objection else "I would accept a draw."
        if not self.has_vote:
            return f"{opinion} But I have no vote, so the players decide."
        return opinion if objection else f"{opinion} Vote for one, and the game ends if the others think as I do."

    def _explanation(self, power: str, other: str) -> str:
        board, position = self.rules.board, self.seen[power]
        # Places that the other knows of, so that the examples give nothing away in fog.
        homes = self.rules.first_homes(other) or board.centers
        place = min(board.neighbours[homes[0]] - {*homes}, default=homes[0])
        third = next((one for one in board.powers if one not in (power, other)), other)
        explained = WHAT_IT_UNDERSTANDS.format(place=board.name_in_prose(place), power=board.powers[third].name)
        deals = self._deals(power, other)
        return explained + (f"\n\nWe have agreed that {in_words(self.rules, position, power, deals)}." if deals else "")

    def _strike(self, package: Package) -> None:
        """A deal that is made again takes the place of the old."""
        renewed = [replace(deal, last_turn=0) for deal in package]
        self.talks.deals = [*(old for old in self.talks.deals if replace(old, last_turn=0) not in renewed), *package]

    def _shortened(self, package: Package, turn: int) -> Package:
        """A stand-in promises nothing for the player who may take its place."""
        return tuple(replace(deal, last_turn=turn) if {*deal.parties} & {*self.stand_ins} else deal for deal in package)

    def _deals(self, power: str, other: str) -> Package:
        return tuple(deal for deal in self.talks.memory_of(power).deals if other in deal.parties)

    def _words(self, power: str, package: Package) -> str:
        return in_words(self.rules, self.seen[power], power, package)

    def _diplomat(self, power: str) -> Diplomat:
        """The same one for as long as it has learnt nothing, since it keeps what it has worked out."""
        memory, known = self.talks.memory_of(power), self._diplomats.get(power)
        if known is None or known.memory != memory:
            self._diplomats[power] = Diplomat(self.rules, self.seen[power], power, f"{self.seed} {power}", memory)
        return self._diplomats[power]
