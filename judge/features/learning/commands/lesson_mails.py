"""The tutorial's mails: a lesson, and what came of an answer."""

import re
from collections.abc import Sequence

from judge.features.learning.lessons import Lesson, courses, lessons
from judge.features.learning.marking import Verdict
from judge.game.orders import Remark
from judge.reports import Document, Reports, receipts, sections
from judge.reports.mailto import mailto
from judge.reports.pages import Outline, Row, Section
from judge.reports.story import Story
from judge.views import GameView, illustrations

_SUBJECT = re.compile(r"Diplomacy tutorial (\d{1,3}):")


def lesson_named_in(subject: str) -> Lesson | None:
    """A reply keeps our subject, whatever its mailer puts in front."""
    found = _SUBJECT.search(subject)
    return next((lesson for lesson in lessons() if lesson.number == int(found[1])), None) if found else None


def contents() -> str:
    listed = (
        "\n".join([course, *(f"  {lesson.number:2}  {lesson.title}" for lesson in own)])
        for course, own in courses().items()
    )
    return "\n\n".join(["To take a lesson, send its number, as in TUTORIAL 3.", *listed])


def task(reports: Reports, lesson: Lesson, view: GameView, remarks: Sequence[Section] = ()) -> Document:
    """`remarks` are on a mail that had no answer in it."""
    own = courses()[lesson.course]
    title = f"{lesson.course}, lesson {own.index(lesson) + 1} of {len(own)}"
    return _set(reports, lesson, view, Outline(title, [*remarks, *_teaching(lesson)]))


def no_answer(lesson: Lesson, problems: Sequence[Remark]) -> list[Section]:
    found = "The judge found no orders in your reply. Write them at the top, above any old mail."
    return [*receipts.refusals(problems), *sections.lines(found, f"Hint: {lesson.hint}")]


def next_task(reports: Reports, solved: Lesson, played: list[Section], lesson: Lesson, view: GameView) -> Document:
    """The picture is the new lesson's, so the account of the solved one comes last."""
    news = [
        *sections.lines(solved.moral),
        *_teaching(lesson),
        *sections.lines(f"This is how lesson {solved.number} went."),
    ]
    return _set(reports, lesson, view, Outline(f"That was right. Next is lesson {lesson.number}.", news + played))


def marked(reports: Reports, lesson: Lesson, view: GameView, mark: Verdict, problems: Sequence[Remark]) -> Document:
    """For a wrong answer, and for the right one that ends a course."""
    played = account(view, mark, problems)
    if mark.is_right:
        news = [*sections.lines(lesson.moral), *_onward(reports, lesson), *played]
        outline = Outline(f"That was right, and you have finished the course: {lesson.course}.", news)
    else:
        why = [*sections.items("Why the task is not done", mark.shortfalls), *sections.lines(f"Hint: {lesson.hint}")]
        solution = sections.items("If you are stuck, this is one answer", lesson.solution)
        outline = Outline(f"{lesson.heading}. Not quite.", [*played, *why, *_asking(lesson), *solution])
    scene = illustrations.of_lesson(view, "What your orders did", lesson.focus, view.seen(mark.result))
    return _document(reports, lesson, outline, scene)


def account(view: GameView, mark: Verdict, problems: Sequence[Remark]) -> list[Section]:
    """The adjudicator's own, of the phase."""
    story = Story.of(view.rules, view.seen(mark.result))
    present = {unit.power for unit in mark.result.before.all_units}
    played = (
        f"{view.name_of(power)}: {words}{f'  (*{notes}*)' if notes else ''}"
        for power, entries in story.orders.items()
        if power in present
        for words, notes in entries
    )
    return [
        *receipts.refusals(problems),
        *sections.items(
            "The answer to your message", (line for text in mark.replies for line in text.splitlines() if line)
        ),
        *sections.items("The orders", played),
        *sections.what_happened(story),
    ]


def _teaching(lesson: Lesson) -> list[Section]:
    return [Section(lesson.title, [Row(paragraph) for paragraph in lesson.text]), *_asking(lesson)]


def _asking(lesson: Lesson) -> list[Section]:
    skip = f" To skip the lesson, reply TUTORIAL {lesson.next.number}." if lesson.next else ""
    how = f"Reply to this mail with your orders, one to a line.{skip}"
    return [*sections.items("Your task", [lesson.task]), *sections.lines(how)]


def _onward(reports: Reports, solved: Lesson) -> list[Section]:
    def line(text: str) -> Row:
        return Row(text, link=mailto(reports.config.address, text, text), is_item=True)

    rows = [
        Row("To play a game against the computer, with hints, reply with this line."),
        line(f"PRACTICE {solved.practice}"),
    ]
    if solved.next:
        rows += [Row(f"Or learn a variant. The next is {solved.next.course}."), line(f"TUTORIAL {solved.next.number}")]
    return [Section("What next", rows)]


def _set(reports: Reports, lesson: Lesson, view: GameView, outline: Outline) -> Document:
    return _document(reports, lesson, outline, illustrations.of_lesson(view, lesson.heading, lesson.focus))


def _document(reports: Reports, lesson: Lesson, outline: Outline, scene: str) -> Document:
    text = reports.render("lesson", beside=outline, title=outline.title, sections=outline.news)
    document = Document(f"Diplomacy tutorial {lesson.number}: {lesson.title}", text, outline.stored(), scene)
    return reports.linked_to(document, f"tutorial/{lesson.name}")
