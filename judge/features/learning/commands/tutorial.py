"""TUTORIAL. The judge remembers nothing of a learner: each answer says which lesson it is for."""

from collections import deque

from msgspec import Struct

from judge.core.actor import Actor
from judge.core.registry import command
from judge.core.session import Session
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.learning import learning
from judge.features.learning.commands import lesson_mails
from judge.features.learning.lessons import Lesson, find_lesson
from judge.features.learning.marking import Verdict, mark
from judge.features.ordering.commands import order_box
from judge.game.orders import Remark
from judge.game.press import Press
from judge.mail.lines import Kind, Line, classify
from judge.orders.reading import reads_as_orders
from judge.reading import syntax, wording
from judge.reading.sentence import Writer
from judge.reading.texts import take_text
from judge.reports import receipts

_IN_MESSAGE = "It is part of your message, and so not an order. End the message with ENDPRESS above it."
# Whom a message is for, or None for everyone, and its text.
Written = tuple[list[str] | None, str]


class Attempt(Struct):
    # None if there was nothing to mark.
    mark: Verdict | None
    problems: list[Remark]


@command("TUTORIAL", "[lesson...]", text_until=("END",), unless_prose=r"(\S+ )?\S*")
def tutorial(session: Session, arguments: list[str]) -> None:
    """Learn Diplomacy in short lessons, each with a picture and one task.

    Answer a lesson by replying with your orders, or write them below a line such
    as TUTORIAL 3. TUTORIAL LIST names the lessons, and TUTORIAL fog begins those
    for a variant.
    """
    topic = " ".join(word for word in arguments if word.lower() != "please")
    if topic.upper() == "LIST":
        session.say(lesson_mails.contents())
    else:
        take_lesson(session, find_lesson(topic or "1"), classify(session.text.written))


def take_lesson(session: Session, lesson: Lesson, lines: list[Line], is_reply: bool = False) -> bool:
    """Sets the lesson, or marks the answer in `lines`. Says whether there was one."""
    work, learner = session.work, learning.open_lesson(session.work, lesson)
    tried, view = attempt(work, lesson, learner, lines), learner.view()
    if tried.mark is None:
        remarks = lesson_mails.no_answer(lesson, tried.problems) if is_reply else receipts.refusals(tried.problems)
        document = lesson_mails.task(session.reports, lesson, view, remarks)
    elif tried.mark.is_right and lesson.next and not lesson.practice:
        played, learner = (
            lesson_mails.account(view, tried.mark, tried.problems),
            learning.open_lesson(work, lesson.next),
        )
        document = lesson_mails.next_task(session.reports, lesson, played, lesson.next, learner.view())
    else:
        document = lesson_mails.marked(session.reports, lesson, view, tried.mark, tried.problems)
    learning.prepare_picture(work, learner)
    session.tell_sender(document)
    return tried.mark is not None


def attempt(work: Work, lesson: Lesson, learner: Actor, lines: list[Line], message: str = "") -> Attempt:
    """The lines are read as in a game. On the web, the `message` to the lesson's partner has a box of its own."""
    rest, press, problems = _without_press(work, learner, deque(lines))
    press += [(None, message)] if message.strip() else []
    messages = [text for to, text in press if lesson.partner and (to is None or lesson.partner in to)]
    draft = order_box.draft_of_mail(work, learner, rest)
    problems += draft.problems
    vocabulary, refused = learner.vocabulary, (problem.quote for problem in problems)
    tried = any(reads_as_orders(vocabulary, text) or wording.looks_like_order(vocabulary, text) for text in refused)
    is_answer = draft.sheet.orders or press or tried
    return Attempt(mark(lesson, learner.game, draft.sheet.orders, messages) if is_answer else None, problems)


def _without_press(work: Work, learner: Actor, lines: deque[Line]) -> tuple[list[Line], list[Written], list[Remark]]:
    """The other lines, the messages, and the press that was refused."""
    rest: list[Line] = []
    sent: list[Written] = []
    problems = []
    while lines:
        line = lines.popleft()
        found = syntax.find(line.item.split()) if line.kind is Kind.TYPED else None
        if not (found and found[0].name in ("PRESS", "BROADCAST")):
            rest.append(line)
            continue
        try:
            taken = take_text(
                Writer(learner.vocabulary, work.config.address, True, (), lambda _: True, work.budget.admit_words),
                lines,
                found[0],
            )
            if taken.fault:
                raise Refusal(taken.fault)
            text = taken.written
            press = Press.read(learner.game, learner.seat, found[1], broadcast=found[0].name == "BROADCAST")
            if not text:
                raise Refusal("The message is empty. Write it on the lines below this one, and then ENDPRESS.")
            sent.append((press.to, text))
            swallowed = (words for words in text.splitlines() if reads_as_orders(learner.vocabulary, words))
            problems += [Remark(words, _IN_MESSAGE) for words in swallowed]
        except Refusal as refusal:
            problems.append(Remark(line.item[:80], f"{refusal} No line below it, down to ENDPRESS, is an order."))
    return rest, sent, problems
