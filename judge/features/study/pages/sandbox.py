"""Tries any power's orders, on a game's position or on a variant's opening. Nothing is filed."""

from functools import partial
from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from judge.board.kit_words import kit_in_words
from judge.core.visits import Unknown
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.ordering.pages import amended, menu
from judge.features.study import catalogue, queries
from judge.features.study.commands.study import supposed_lines
from judge.game.orders import Remark
from judge.orders.types import Order
from judge.orders.writing import notation
from judge.reports import sections
from judge.reports.story import Story
from judge.rules.supposition import Supposition
from judge.views import GameView
from judge.web.context import page, reading, sent, visit
from judge.web.inline_map import WebBoard
from judge.web.menus import Menus

pages = Blueprint("sandbox", __name__)


@pages.route("/games/<name>/sandbox", methods=["GET", "POST"])
def of_game(name: str) -> ResponseReturnValue:
    with reading() as work:
        return visit(work, name).page("sandbox.html", **_tried(work, _view(work, name)), where={"name": name})


@pages.route("/variants/<variant>", methods=["GET", "POST"])
def of_variant(variant: str) -> ResponseReturnValue:
    with reading() as work:
        view = _view(work, variant=variant)
        return page(
            "variant.html",
            opening=view,
            blurb=catalogue.blurb_for(variant, view.board),
            kit=kit_in_words(view.board),
            **_tried(work, view),
            where={"variant": variant},
        )


@pages.post("/games/<name>/sandbox/check")
@pages.post("/variants/<variant>/check")
def check(**where: str) -> ResponseReturnValue:
    with reading() as work:
        view, text, remark = _view(work, **where), sent().text("orders"), ""
        supposed, problems = _suppose(work, view, text)
        power, _, line = (sent().line("add") or sent().line("drop")).partition(": ")
        if power in supposed.sheets:
            add, drop = (line, "") if sent().line("add") else ("", line)
            supposed.sheets[power], remark = amended(supposed.sheets[power], add, drop)
            text = "\n".join([*_written(view, supposed), *(problem.quote for problem in problems)])
        listing = render_template("_supposed.html", sheets=supposed.sheets, problems=problems)
        drawn = WebBoard.now(work, view, _orders(supposed)).orders
        return {"text": text, "list": listing, "map": drawn, "remark": remark}


@pages.get("/games/<name>/sandbox/choices")
@pages.get("/variants/<variant>/choices")
def choices(**where: Any) -> ResponseReturnValue:
    with reading() as work:
        supposed, _ = _suppose(work, _view(work, **where), "")
        return menu(Menus(supposed.rules, supposed.position, None, partial(url_for, ".choices", **where)))


def _view(work: Work, name: str = "", variant: str = "") -> GameView:
    if not name and not queries.is_variant(work, variant):
        raise Unknown("There is no such variant. The front page lists them.")
    view = visit(work, name).view if name else queries.opening_of(work, variant)
    if not view.in_play:
        raise Unknown(f"Game '{view.name}' is not being played, so it has no sandbox. Its variant's page has one.")
    return view


def _tried(work: Work, view: GameView) -> dict[str, Any]:
    """It begins with the viewer's own orders on file."""
    own = (
        [f"{view.title_of(view.viewer)}:", *view.viewer.this_phase.orders]
        if view.viewer and view.viewer.this_phase.orders
        else []
    )
    text = sent().text("orders") if request.method == "POST" else "\n".join(own)
    try:
        supposed, problems = _suppose(work, view, text)
    except Refusal as refusal:
        g.refusal, (supposed, problems) = refusal.reason, _suppose(work, view, "")
    shown = {"text": text, "sheets": supposed.sheets, "problems": problems}
    if request.method != "POST" or g.get("refusal") or sent().line("do") == "edit":
        return {**shown, "board": WebBoard.now(work, view, _orders(supposed)), "outcome": None}
    story = Story.of(view.rules, result := supposed.result())
    outcome = [
        *sections.what_happened(story, "What would happen"),
        *sections.state_of_play(view, result.after),
        *sections.outcomes(view, result, story, "centre"),
    ]
    return {**shown, "board": WebBoard.after(work, view, result), "outcome": outcome}


def _suppose(work: Work, view: GameView, text: str) -> tuple[Supposition, list[Remark]]:
    work.budget.begin_text()
    return queries.suppose(work, view, supposed_lines(text), with_own=False)


def _orders(supposed: Supposition) -> list[Order]:
    return [order for sheet in supposed.sheets.values() for order in sheet.orders]


def _written(view: GameView, supposed: Supposition) -> list[str]:
    given = ((power, sheet.orders) for power, sheet in supposed.sheets.items() if sheet.orders)
    return [line for power, orders in given for line in (f"{view.name_of(power)}:", *map(notation, orders))]
