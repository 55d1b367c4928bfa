"""Reads a message in plain English, with the names that orders use, for the deals that it proposes."""

import re
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.board.names import fold
from judge.board.position import Position
from judge.board.units import province_of
from judge.bots.deals import TURNS, Deal, DealKind, turn_of
from judge.bots.helps import helps
from judge.bots.speech import guarded_no, turn_name
from judge.errors import Refusal
from judge.orders import vocabulary
from judge.orders.tokens import tokenize
from judge.orders.vocabulary import word_set
from judge.rules.rulebook import Rulebook
from judge.text import closest, listed

MOST_LETTERS_READ, MOST_DEALS, MOST_PLACES, MOST_TURNS = 1500, 3, 6, 4
_CUES = {
    DealKind.CONVOY: "convoy convoys convoying carry ferry transport",
    DealKind.SUPPORT: "support supports supporting help",
    DealKind.KEEP_OUT: "dmz demilitarize demilitarized demilitarised out empty clear alone neutral away avoid",
    DealKind.ALLIANCE: "ally allies alliance together against attack fight stop team",
    DealKind.PEACE: "peace truce ceasefire friends friendship aggression nonaggression",
    DealKind.DRAW: "draw dias",
}
_ALL_CUES = word_set(*_CUES.values())
_TOWARDS = vocabulary.TO | vocabulary.ATTACK | word_set("against take taking for")
# Never taken for a place in small letters, though some map may abbreviate one so.
_PLAIN = (
    vocabulary.KEYWORDS
    | _ALL_CUES
    | word_set(
        "i me you your we us our it is are am be do let can may will would shall should could if of or so out not war",
        "this that turn year spring fall end keep both each other want need with like please thanks then there until",
    )
)
_CLAUSES = re.compile(
    r"(?<!\bst)[.!?;]+(?:\s|$)|\n\s*\n|\n(?=\s*[-*]|[AF] )|\b(?:if|but|provided|in (?:return|exchange)(?: for)?)\b"
    r"|(?:,|\band\b|\bthen\b)\s*(?=(?:i|you|we|let['\u2019]?s|my|your|shall|will|can|also|stay|keep|dmz|support|convoy|ally)\b)",
    re.IGNORECASE,
)
_ASKING = re.compile(r"^(?:why (?:dont|not)|wont you|cant (?:we|you))\b")
_BACK = re.compile(r"\bback(?= (?:me|my|you|your)\b)")
_NOT = word_set("no not never dont wont cant cannot neither nobody refuse")
_YES = re.compile(
    r"(?:yes|yeah|yep|ok|okay|sure|fine|(?:it )?(?:is )?(?:a )?deal|(?:i )?(?:agreed?|accept(?:ed)?)|sounds good)\b"
)
_NO = re.compile(r"(?:no|nope|never|not|(?:i )?(?:decline|refuse))\b")
_OFF = re.compile(r"\b(?:cancel|withdraw|call off|(?:deal|peace|truce|alliance) (?:is )?(?:off|over))\b")
_BRIEFLY = re.compile(r"\b(?:this|one|a) (?:turn|season|move|phase|spring|fall|autumn)\b")
_ASKS_FOR_HELP = re.compile(r"\b(?:will|would|can|could) you (?:please )?(?:support|help|convoy)|^(?:please )?help$")
_SENDER_GIVES = re.compile(
    r"\b(?:support|convoy|help|carry|ferry|transport)\w* (?:you|your)\b|\bmy (?:support|help)\b"
    r"|\bi (?:will |ll |can |could |shall |would |offer to |offer )?(?:support|convoy|help|carry|ferry)\b"
)


class Stance(Enum):
    YES = auto()
    NO = auto()
    # It takes back what was agreed.
    OFF = auto()


class Proposal(Struct, frozen=True):
    """The deals are offered together, or not at all."""

    deals: tuple[Deal, ...] = ()
    stance: Stance | None = None


class _Name(NamedTuple):
    at: int
    provinces: tuple[str, ...]
    power: str | None


def read_proposal(rules: Rulebook, position: Position, sender: str, reader: str, text: str) -> Proposal:
    """Raises Refusal, in the reader's voice, if a proposal was plainly meant and cannot stand."""
    own = "\n".join(line for line in text[:MOST_LETTERS_READ].splitlines() if not line.startswith(">"))
    clauses = [_Clause(rules, position, sender, reader, part) for part in _CLAUSES.split(own) if part.strip()]
    deals = tuple(dict.fromkeys(deal for clause in clauses for deal in clause.deals()))
    if len(deals) > MOST_DEALS:
        raise Refusal(f"That is too much at once. Put {MOST_DEALS} things to me at most.")
    stances = [stance for clause in clauses if (stance := clause.stance())]
    return Proposal(deals, Stance.OFF if Stance.OFF in stances else next(iter(stances), None))


class _Clause:
    def __init__(self, rules: Rulebook, position: Position, sender: str, reader: str, text: str) -> None:
        self.rules, self.position, self.sender, self.reader = rules, position, sender, reader
        self.words, self.written = tokenize(_BACK.sub("support", re.sub("n['\u2019]t", "nt", text)).replace("\n", " "))
        self.names = self._names()
        named = {name.at for name in self.names}
        for at, word in enumerate(self.words):
            if at not in named and len(word) > 4 and word not in _PLAIN and not word.endswith("ed"):
                self.words[at] = closest(word, _ALL_CUES, 0.83) or word
        self.text = _ASKING.sub("", " ".join(self.words))
        self.turn = turn_of(rules, position)

    def stance(self) -> Stance | None:
        if _OFF.search(self.text):
            return Stance.OFF
        # A greeting or a name may come first.
        after_names = (name.at + 1 for name in self.names if name.at < 2)
        starts = [" ".join(self.words[at:]).lstrip(":- ") for at in (0, *after_names)]
        if any(map(_NO.match, starts)):
            return Stance.NO
        return Stance.YES if any(map(_YES.match, starts)) and _NOT.isdisjoint(self.words) else None

    def deals(self) -> list[Deal]:
        if not (deal := self._main_deal()):
            return []
        is_friendly = not word_set(_CUES[DealKind.PEACE]).isdisjoint(self.words) and _NOT.isdisjoint(self.words)
        return [self._lasting(DealKind.PEACE), deal] if is_friendly and deal.places else [deal]

    def _main_deal(self) -> Deal | None:
        said, places = set(self.text.split()), [name for name in self.names if name.provinces]
        cued = [kind for kind, cues in _CUES.items() if said & word_set(cues)]
        if len(places) > 1:  # As in an order.
            cued[:0] = [kind for kind, letter in ((DealKind.CONVOY, "c"), (DealKind.SUPPORT, "s")) if letter in said]
        if _OFF.search(self.text):
            return None
        if said & _NOT:
            if places and said & word_set("move moves enter enters go goes") and not cued:
                return self._keeping_out(places)
            is_mutual = said & word_set("other another us we") or re.search(
                r"\bi\b.*\byou\b|\byou\b.*\bme\b", self.text
            )
            return self._lasting(DealKind.PEACE) if said & word_set("attack fight") and is_mutual else None
        if cued and cued[0] in (DealKind.CONVOY, DealKind.SUPPORT) and (only := [p for p in places if not p.power]):
            return self._help(cued[0], only if len(only) > 1 else places)
        if DealKind.KEEP_OUT in cued and places:
            return self._keeping_out(places)
        if DealKind.ALLIANCE in cued and (foe := self._foe()):
            return replace(self._lasting(DealKind.ALLIANCE), against=foe)
        if cued and cued[0] in (DealKind.CONVOY, DealKind.SUPPORT) and places:
            return self._help(cued[0], places)
        if cued and cued[0] in (DealKind.CONVOY, DealKind.SUPPORT) and _ASKS_FOR_HELP.search(self.text):
            return self._only_help(cued[0])
        # Talk of a third power is news, and no proposal.
        is_ours = all(name.power in (None, self.sender, self.reader) for name in self.names)
        if is_ours and (DealKind.PEACE in cued or said & word_set("ally allies alliance together")):
            return self._lasting(DealKind.PEACE)
        return self._lasting(DealKind.DRAW) if DealKind.DRAW in cued else None

    def _lasting(self, kind: DealKind) -> Deal:
        ahead = range(self.turn, self.turn + MOST_TURNS)
        last = next((turn for turn in ahead if turn_name(self.rules, turn).lower() in self.text), None)
        if last is None:
            usual = self.turn | 1 if "this year" in self.text else self.turn + TURNS.get(kind, 1) - 1
            last = self.turn if _BRIEFLY.search(self.text) else usual
        first, second = sorted((self.sender, self.reader))
        return Deal(kind, (first, second), last)

    def _foe(self) -> str | None:
        cue = next(at for at, word in enumerate(self.words) if word in word_set(_CUES[DealKind.ALLIANCE]))
        third = [name.power for name in self.names if name.at > cue and name.power not in (self.sender, self.reader)]
        is_with = "with" in self.words[cue:] and "against" not in self.words[cue:] and self.words[cue].startswith("all")
        return None if is_with else next((power for power in third if power in self.rules.board.powers), None)

    def _keeping_out(self, places: list[_Name]) -> Deal:
        # `France` may be whom it is to, on a map with a province of that name.
        places = [name for name in places if name.power not in (self.sender, self.reader)] or places
        if doubtful := next((name for name in places if len(name.provinces) > 1), None):
            raise Refusal(f"Do you mean {listed(map(self.rules.board.name_in_prose, doubtful.provinces), 'or')}?")
        if len(places) > MOST_PLACES:
            raise Refusal(f"That is too many places. Name {MOST_PLACES} at most.")
        return replace(self._lasting(DealKind.KEEP_OUT), places=tuple(sorted({name.provinces[0] for name in places})))

    def _help(self, kind: DealKind, places: list[_Name]) -> Deal:
        """Of all that either could do for the other, what fits the places that are named."""
        goals = [name for name in places if self._word_before(name) in _TOWARDS]
        try:
            return self._help_that_fits(kind, places, goals)
        except Refusal:
            if self.rules.hides_board:
                raise Refusal(guarded_no(self.rules, kind, (goals or places)[-1].provinces[0])) from None
            raise

    def _only_help(self, kind: DealKind) -> Deal:
        """With no place named, it is plain only where there is just one centre to be helped into."""
        centers = self.rules.board.centers
        possible = [one for one in helps(self.rules, self.position, self.reader, self.sender) if one.kind is kind]
        attacks = [one for one in possible if province_of(one.to) in centers]
        if len(attacks) != 1 or self.rules.hides_board:
            raise Refusal(f"Which {kind.value} do you mean? Say where your unit is, and where it is to go.")
        return attacks[0]

    def _help_that_fits(self, kind: DealKind, places: list[_Name], goals: list[_Name]) -> Deal:
        ways = [(self.reader, self.sender), (self.sender, self.reader)][:: -1 if _SENDER_GIVES.search(self.text) else 1]
        is_spelt_out = len(places) > 1 and {"me", "my", "you", "your"}.isdisjoint(self.words)
        for giver, taker in ways[: 2 if is_spelt_out or len(places) > 2 else 1]:
            possible = (one for one in helps(self.rules, self.position, giver, taker) if one.kind is kind)
            if fitting := [one for one in possible if self._fits(one, places, goals)]:
                return self._one_of(fitting, places)
        goal = self.rules.board.name_in_prose((goals or places)[-1].provinces[0])
        who = "I cannot" if ways[0][0] == self.reader else "You cannot"
        where = f"into {goal}" if goals else f"in {goal}"
        raise Refusal(f"{who} give that {kind.value} {where} just now: the units are not placed for it.")

    def _fits(self, deal: Deal, places: list[_Name], goals: list[_Name]) -> bool:
        """Any other unit of the giver's that is named may be a second supporter."""
        to, occupier = province_of(deal.to), self.position.occupier
        others = [name for name in places if not {*deal.places, deal.start, to} & {*name.provinces}]
        is_named = not others or any(deal.places[0] in name.provinces for name in places)
        is_in_turn = (
            self._place_of(deal.places[0], places) <= self._place_of(deal.start, places) or "from" in self.words
        )
        return (
            all(to in goal.provinces for goal in goals[-1:])
            and all(occupier(name.provinces[0]) == deal.parties[0] for name in others)
            and is_named
            and (is_in_turn or "with" in self.words or self._place_of(deal.start, places) < 0)
        )

    def _one_of(self, fitting: list[Deal], places: list[_Name]) -> Deal:
        def unnamed(deal: Deal) -> int:
            is_unsaid = bool(deal.to) and all(self._word_before(name) not in _TOWARDS for name in places)
            return is_unsaid + sum(self._place_of(province_of(at), places) < 0 for at in (deal.start, deal.to) if at)

        fewest = min(map(unnamed, fitting))
        best = [deal for deal in fitting if unnamed(deal) == fewest]
        if len(moves := dict.fromkeys((deal.start, province_of(deal.to)) for deal in best)) > 1:
            name = self.rules.board.name_in_prose
            meanings = (f"from {name(start)} into {name(to)}" if to else f"in {name(start)}" for start, to in moves)
            choices = listed(list(meanings)[:4], "or")
            raise Refusal(f"Which {best[0].kind.value} do you mean: {choices}? Ask again, and name both places.")
        named = [deal.places[0] for deal in best if self._place_of(deal.places[0], places) >= 0]
        return replace(best[0], places=tuple(named)) if named and best[0].kind is DealKind.SUPPORT else best[0]

    @staticmethod
    def _place_of(province: str, places: list[_Name]) -> int:
        return next((name.at for name in places if province in name.provinces), -1)

    def _word_before(self, name: _Name) -> str:
        return next((word for word in reversed(self.words[: name.at]) if word != "the"), "")

    def _names(self) -> list[_Name]:
        names, at = [], 0
        while at < len(self.words):
            name, length = self._name_at(at)
            names += [name] if name else []
            at += length
        return names

    def _name_at(self, at: int) -> tuple[_Name | None, int]:
        """The longest name that begins here, and how many words it has. Failing that, one that is nearly spelt."""
        known, word, written = self.rules.vocabulary, self.words[at], self.written[at]
        for length in range(min(2 * max(known.places.most_words, known.longest_power), len(self.words) - at), 0, -1):
            phrase = self.words[at : at + length]
            if "-" in (phrase[0], phrase[-1]) or (length == 1 and word in _PLAIN and not self._stands_out(at)):
                continue
            place, power = known.places.exact([one for one in phrase if one != "-"]), known.powers.get(tuple(phrase))
            if place or power:
                return _Name(at, (place,) if place else (), power), length
        if word in _PLAIN or known.knows(word) or not word.isalpha():
            return None, 1
        if at and written[0].isupper() and (begun := known.places.begun_by([word])):
            return _Name(at, tuple(begun), None), 1
        spellings = {fold(one.name): _Name(at, (code,), None) for code, one in self.rules.board.provinces.items()}
        spellings |= {fold(one.name): _Name(at, (), key) for key, one in self.rules.board.powers.items()}
        return (spellings[near] if len(word) > 4 and (near := closest(word, spellings, 0.83)) else None), 1

    def _stands_out(self, at: int) -> bool:
        """`War` or `WAR` among small letters is Warsaw."""
        return len(self.words[at]) > 2 and at > 0 and self.written[at][0].isupper() and self.words[at] not in _ALL_CUES
