"""The grammar of one order.

Each rule takes a token index and yields every (value, next index) that it can read there. It has to
backtrack, because maps have provinces called `and`, `sea` and `Russia`.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.board.names import name_words
from judge.board.units import UnitKind
from judge.orders import vocabulary as words
from judge.orders.drafts import Draft, Mention, Name, Verb
from judge.orders.tokens import ARROW, ASIDE, POSSESSIVES, tokenize
from judge.orders.vocabulary import Vocabulary

_END = ""
_LEADING_VERBS = ((words.BUILD, Verb.BUILD), (words.DISBAND, Verb.DISBAND), (words.HOLD, Verb.HOLD))


class Grammar:
    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self.vocabulary = vocabulary
        self.tokens, self.written = tokenize(text)
        self.length = len(self.tokens)

    def token(self, at: int) -> str:
        return self.tokens[at] if at < self.length else _END

    def text(self, start: int, end: int) -> str:
        return " ".join(self.written[start:end]).replace(" / ", "/")

    def orders(self, at: int) -> Iterator[tuple[Draft, int]]:
        speaker, times = None, 1
        for power, after in self._powers(at):
            if self.token(after) == ":":
                speaker, at = power, after + 1
        if (number := self._number(at)) is not None and self.token(at + 1) == "x":
            times, at = number, at + 2
        for draft, end in self._bodies(at):
            yield (replace(draft, speaker=speaker, times=times) if speaker or times != 1 else draft), end

    def leading_verb(self, at: int) -> Verb | None:
        return next((verb for spellings, verb in _LEADING_VERBS if self.token(at) in spellings), None)

    def mentions(self, at: int) -> Iterator[tuple[Mention, int]]:
        """`Par`, `A Par`, `the French army in Paris`, `3A PAR`, `Sharp`."""
        yield from self._owned(at, needs_kind=False)
        if self.token(at) in words.ARTICLES:
            # `A Par` is an army, not "a Paris".
            yield from self._owned(at + 1, needs_kind=self.token(at) == "a")

    def names(self, at: int) -> Iterator[tuple[Name, int]]:
        """Places, the longest first."""
        for start in (at + 1, at) if self.token(at) == "the" else (at,):
            for name, end in reversed(list(self._provinces(start))):
                for coast, after in self._coasts(end):
                    yield replace(name, coast=coast), after
                yield name, end

    def _bodies(self, at: int) -> Iterator[tuple[Draft, int]]:
        yield from self._waivers(at)
        if verb := self.leading_verb(at):
            for unit, end in self.mentions(at + 1):
                yield Draft(verb, unit), end
        if self.token(at) in words.RETREAT or self.token(at) in words.MOVE:
            verb = Verb.RETREAT if self.token(at) in words.RETREAT else Verb.MOVE
            for unit, after in self.mentions(at + 1):
                for draft, end in self._moves(unit, after):
                    yield replace(draft, verb=verb), end
        for unit, after in self.mentions(at):
            yield from self._actions(unit, after)

    def _waivers(self, at: int) -> Iterator[tuple[Draft, int]]:
        if self.token(at) in words.BUILD and self.token(at + 1) in words.WAIVE:
            yield Draft(Verb.WAIVE), at + 2
        if self.token(at) in words.WAIVE:
            times: int | None = 1
            at += 1
            if self.token(at) == "all" or self._number(at) is not None:
                times, at = self._number(at), at + 1
            yield Draft(Verb.WAIVE, times=times), at + (self.token(at) in words.BUILD)
            yield Draft(Verb.WAIVE, times=times), at

    def _actions(self, unit: Mention, at: int) -> Iterator[tuple[Draft, int]]:
        yield from self._moves(unit, at)
        if self.token(at) == ARROW and not self._place_follows(at):  # `A Par - holds`
            at += 1
        word = self.token(at)
        if word in words.HOLD:
            yield from self._riders(Draft(Verb.HOLD, unit), at + 1)
        else:
            yield from ((draft, end) for draft, end in self._riders(Draft(Verb.HOLD, unit), at) if end > at)
        if word in words.SUPPORT:
            yield from self._help(Verb.SUPPORT, unit, at + 1)
        if word in words.CONVOY:
            yield from self._help(Verb.CONVOY, unit, at + 1)
        if word in words.RETREAT:
            for name, end in self.names(at + 1 + (self.token(at + 1) in words.TO)):
                yield Draft(Verb.RETREAT, unit, to=name), end
        if word in words.DISBAND:
            yield Draft(Verb.DISBAND, unit), at + 1
        if word in words.BUILD:
            yield Draft(Verb.BUILD, unit), at + 1

    def _help(self, verb: Verb, unit: Mention, at: int) -> Iterator[tuple[Draft, int]]:
        for helped, after in self.mentions(at):
            for move, end in self._journeys(helped, after):
                yield Draft(verb, unit, helped, move.to), end
            if verb is Verb.SUPPORT:
                yield Draft(verb, unit, helped), after
                after += self.token(after) in words.TO and not self._place_follows(after)
                if self.token(after) in words.HOLD:
                    yield Draft(verb, unit, helped), after + 1

    def _moves(self, unit: Mention, at: int) -> Iterator[tuple[Draft, int]]:
        for move, after in self._journeys(unit, at):
            yield from self._riders(move, after)
            if self.token(after) in words.CUTTING:
                for aim, end in self.mentions(after + 1):
                    yield from self._riders(replace(move, cutting=aim.name), end) if aim.name else ()
                    for supported, further in self._journeys(aim, end):
                        yield from self._riders(replace(move, cutting=supported.to), further)

    def _journeys(self, unit: Mention, at: int) -> Iterator[tuple[Draft, int]]:
        """`- Bur`, `- Nth - Nwy`, `to Nwy via convoy`, `attacks F Nth`."""
        route: tuple[Name, ...] = ()
        while (start := self._after_arrow(at)) is not None:
            if self.token(at).startswith("attack") and self.token(start) in self.vocabulary.kinds:
                start += 1
            steps = list(self.names(start))
            for name, after in steps:
                move = Draft(Verb.MOVE, unit, to=name, via_convoy=bool(route), route=route)
                yield move, after
                yield from self._vias(move, after)
            if not steps:
                return
            route, at = (*route, steps[0][0]), steps[0][1]

    def _after_arrow(self, at: int) -> int | None:
        if self.token(at) in words.MOVE:
            return at + 1 + (self.token(at + 1) in words.TO)
        return at + 1 if self.token(at) in words.TO else None

    def _vias(self, move: Draft, at: int) -> Iterator[tuple[Draft, int]]:
        """`via`, `by convoy`, `via Nth`, `(convoyed by F Eng, F Mao)`."""
        at += self.token(at) == ASIDE
        if self.token(at) not in words.VIA:
            return
        at += 1 + (self.token(at + 1) in words.VIA)
        move = replace(move, via_convoy=True)
        yield move, at
        if self.token(at) in words.CONVOY:
            yield move, at + 1
        while step := next(((fleet.name, end) for fleet, end in self.mentions(at) if fleet.name), None):
            move, at = replace(move, route=(*move.route, step[0])), step[1]
            yield move, at
            at += self.token(at) in (ARROW, "and")

    def _riders(self, draft: Draft, at: int) -> Iterator[tuple[Draft, int]]:
        yield draft, at
        at += self.token(at) == ASIDE
        for phrase, rider in self.vocabulary.riders.items():
            if tuple(self.tokens[at : at + len(phrase)]) == phrase:
                yield replace(draft, rider=rider), at + len(phrase)

    def _owned(self, at: int, needs_kind: bool) -> Iterator[tuple[Mention, int]]:
        for power, start in [(None, at), *self._powers(at)]:
            if not needs_kind:
                yield from ((Mention(name, None, power), end) for name, end in self.names(start))
            number = self._number(start)
            start += number is not None
            if kind := self.vocabulary.kinds.get(self.token(start)):
                yield from self._placed(kind, power, number, start + 1)

    def _placed(self, kind: UnitKind, power: str | None, number: int | None, at: int) -> Iterator[tuple[Mention, int]]:
        for start in (at + 1, at) if self.token(at) in words.AT else (at,):
            for name, end in self.names(start):
                yield Mention(name, kind, power, number), end
        if kind.ordinary and self.token(at - 1) == kind.name.lower():
            yield Mention(None, kind, power, number), at

    def _powers(self, at: int) -> Iterator[tuple[str, int]]:
        for end in range(at + 1, min(at + self.vocabulary.longest_power, self.length) + 1):
            if power := self.vocabulary.powers.get(tuple(self.tokens[at:end])):
                yield power, end

    def _provinces(self, at: int) -> Iterator[tuple[Name, int]]:
        places = self.vocabulary.places
        spoken: list[str] = []
        signs: set[int] = set()
        end, possessive = at, False
        while len(spoken) < places.most_words and self.token(end).isalnum():
            spoken.append(self.token(end))
            possessive = possessive or self.written[end].endswith(POSSESSIVES)
            end += 1
            exact = places.exact(spoken) or (places.exact(name_words(self.text(at, end))) if possessive else None)
            others = places.begun_by(spoken, signs)
            if exact or others:
                meanings = tuple(dict.fromkeys([exact, *others] if exact else others))
                yield Name(self.text(at, end), meanings, exact), end
            while end < self.length and not self.token(end).isalnum():
                signs.add(len(spoken))
                end += 1

    def _place_follows(self, at: int) -> bool:
        """After an arrow, `SC` or `Hold` is a place on a map that has one by that name."""
        word = self.token(at + 1)
        return (word in words.HOLD or word in words.COASTS) and any(name.exact for name, _ in self._provinces(at + 1))

    def _coasts(self, at: int) -> Iterator[tuple[str, int]]:
        opened = self.token(at) == ASIDE
        at += opened or (self.token(at) == ARROW and not self._place_follows(at))
        if coast := words.COASTS.get(word := self.token(at)):
            if self.token(at + 1) == "coast":
                yield coast, at + 2
            elif opened or len(word) == 2:
                yield coast, at + 1

    def _number(self, at: int) -> int | None:
        word = self.token(at)
        return int(word) if word.isascii() and word.isdigit() else None
