"""Plays a learner's orders against a lesson's, and says whether the task was done."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from judge.board.position import Position
from judge.board.units import Unit
from judge.bots.deals import Deal, DealKind, Pledges, Word, turn_of
from judge.bots.meeting import Meeting
from judge.bots.talks import Note, Talks
from judge.features.learning.lessons import ByPower, Lesson
from judge.game.game import Game
from judge.orders.types import Order
from judge.orders.writing import unit_in_prose
from judge.rules.adjudicate import adjudicate
from judge.rules.outcomes import Result
from judge.rules.rulebook import Rulebook
from judge.rules.saved import read_state
from judge.rules.sheet import OrderSheet

_MOST_MESSAGES = 3


class Verdict(Struct, frozen=True):
    result: Result
    # A sentence for each part of the task that was not done.
    shortfalls: list[str]
    # What the lesson's partner wrote back.
    replies: list[str]

    @property
    def is_right(self) -> bool:
        return not self.shortfalls


def mark(lesson: Lesson, game: Game, orders: Iterable[Order], messages: Sequence[str]) -> Verdict:
    """`messages` are those that the learner has written to the lesson's partner."""
    rules, position = game.rules, game.position
    theirs = [o for power, lines in lesson.others.items() for o in OrderSheet(rules, position, power, lines).orders]
    talks = Talks(unanswered=[Note(lesson.power, lesson.partner, text) for text in messages[:_MOST_MESSAGES]])
    # The two are old friends, so that a plain request is enough.
    first, second = sorted((lesson.power, lesson.partner))
    talks.deals = [Deal(DealKind.PEACE, (first, second), turn_of(rules, position))] if lesson.partner else []
    talks.words = {lesson.power: {lesson.partner: Word(kept=50)}}
    replies = Meeting(rules, {lesson.partner: position}, talks, lesson.name).answers()
    theirs += Pledges(rules, position, lesson.partner, talks.deals).owed.values()
    result = adjudicate(rules, position, rules.enforced(position, [*orders, *theirs]))
    return Verdict(result, list(_shortfalls(lesson, rules, result.after)), [note.text for note in replies])


def _shortfalls(lesson: Lesson, rules: Rulebook, after: Position) -> Iterator[str]:
    board, standing = rules.board, _plain(after.units)

    def units(listing: ByPower) -> Counter[Unit]:
        return _plain(read_state(rules, rules.first_phase, {"units": listing}).units) if listing else Counter()

    def named(unit: Unit) -> str:
        return f"{board.powers[unit.power].adjective} {unit_in_prose(unit, board)}"

    for unit, count in units(lesson.wanted).items():
        if standing[unit] < count:
            yield f"There is {f'only {standing[unit]}' if standing[unit] else 'no'} {named(unit)}."
    for unit in units(lesson.unwanted) & standing:
        yield f"There is now one {named(unit)}."
    for center in lesson.wanted_centers:
        if after.owners.get(center) != lesson.power:
            yield f"You do not own {board.name_of(center)}."


def _plain(units: Iterable[Unit]) -> Counter[Unit]:
    """Without what a variant adds, such as happiness."""
    return Counter(Unit(unit.power, unit.kind.plain, unit.place) for unit in units)
