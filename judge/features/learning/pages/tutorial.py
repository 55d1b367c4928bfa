"""The tutorial. Nothing is stored, and nobody signs in."""

from functools import partial

from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue

from judge.core.visits import Unknown
from judge.errors import Refusal
from judge.features.learning import learning
from judge.features.learning.commands.lesson_mails import account
from judge.features.learning.commands.tutorial import attempt
from judge.features.learning.lessons import Lesson, courses, find_lesson
from judge.features.ordering.commands import order_box
from judge.features.ordering.pages import checked, menu
from judge.mail.lines import classify
from judge.web.context import page, reading, sent
from judge.web.inline_map import WebBoard
from judge.web.menus import Menus

pages = Blueprint("tutorial", __name__, url_prefix="/tutorial")


@pages.get("")
def contents() -> ResponseReturnValue:
    return page("tutorial.html", courses=courses())


@pages.route("/<name>", methods=["GET", "POST"])
def lesson(name: str) -> ResponseReturnValue:
    with reading() as work:
        lesson, text = _lesson(name), sent().text("orders")
        learner = learning.open_lesson(work, lesson)
        view = learner.view()
        shown = partial(page, "lesson.html", lesson=lesson, game=view, seat=view.viewer, text=text)
        if request.method == "POST" and sent().line("do") != "edit":
            tried = attempt(work, lesson, learner, classify(text), sent().text("message"))
            if tried.mark:
                board = WebBoard.after(work, view, view.seen(tried.mark.result))
                return shown(board=board, mark=tried.mark, account=account(view, tried.mark, tried.problems))
            g.refusal = "You have given no orders yet. Tap one of your units on the map, or type in the box."
        draft = order_box.draft(work, learner, text)
        return shown(board=WebBoard.now(work, view, draft.sheet.orders), mark=None, draft=draft)


@pages.post("/<name>/check")
def check(name: str) -> ResponseReturnValue:
    with reading() as work:
        learner = learning.open_lesson(work, _lesson(name))
        return checked(work, learner, learner.view())


@pages.get("/<name>/choices")
def choices(name: str) -> ResponseReturnValue:
    with reading() as work:
        learner = learning.open_lesson(work, _lesson(name))
        view = learner.view()
        return menu(Menus(view.rules, view.position, learner.seat.power, partial(url_for, ".choices", name=name)))


def _lesson(name: str) -> Lesson:
    try:
        return find_lesson(name)
    except Refusal:
        raise Unknown("There is no such lesson. The front page leads to the list of them.") from None
