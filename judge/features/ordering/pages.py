"""A player's orders. The box holds them as text, and a tap on the map only edits that text."""

import hashlib
from collections import Counter
from functools import partial

import msgspec
from flask import Blueprint, Response, g, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct
from msgspec.structs import replace

from judge.core.actor import Actor
from judge.core.controls import Fact
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.learning import learning
from judge.features.ordering import orders
from judge.features.ordering.commands import order_box, order_taps
from judge.features.ordering.commands.order_box import BoxDraft
from judge.features.setup import creating
from judge.game import schedule
from judge.game.seats import Role
from judge.orders.types import Decree, UnitOrder
from judge.orders.writing import notation
from judge.reports.duties import duties
from judge.rules.amending import with_order, without_order
from judge.rules.sheet import OrderSheet
from judge.views import GameView
from judge.web import facts
from judge.web.buttons import operated
from judge.web.context import Visit, act, act_as_seat, go_to, reading, sent, visit
from judge.web.inline_map import WebBoard
from judge.web.menus import Menus

pages = Blueprint("orders", __name__, url_prefix="/games/<name>")


class Box(Struct, frozen=True):
    text: str
    # What the list and the map show.
    draft: BoxDraft
    # Whose it is, so that the browser keeps each person's draft apart.
    owner: str
    # The fingerprints of the orders that the text was begun from, and of those on file.
    shown: str
    fingerprint: str
    on_file: OrderSheet
    is_waiting: bool
    # What is on file, in a few words, and the class that colours them.
    standing: tuple[str, str]
    # What keeps the box from being complete.
    missing: str
    # What was typed for another phase or seat.
    stray: str = ""
    # What is on file, as the box would have it.
    saved_text: str = ""


def box_for(here: Visit) -> Box | None:
    """After a form that was refused in whole or in part, it still holds what was typed."""
    if not ((actor := here.actor) and actor.role is Role.PLAYER and here.view.in_play):
        return None
    seat, owner = actor.seat, _owner(actor)
    text = listed = "\n".join(g.get("suggested") or order_box.lines_on_file(seat))
    shown = fingerprint = order_box.fingerprint(seat)
    is_waiting, stray = seat.this_phase.waiting, sent().text("orders")
    if sent().line("phase") == here.view.phase_name and sent().line("owner") in ("", owner):
        text, stray = stray, ""
        if (wish := _wish_to_wait()) is not None:
            is_waiting = wish
        # Until the player has chosen, Save is as stale here as on the page before.
        if "problems" not in g and sent().line("shown") != fingerprint:
            shown, listed = sent().line("shown"), text
    draft = order_box.draft(here.work, actor, listed)
    draft = replace(draft, problems=g.get("problems", draft.problems))
    on_file = actor.game.sheet(seat)
    standing = _standing(here.view, on_file)
    saved = "\n".join(order_box.lines_on_file(seat))
    return Box(text, draft, owner, shown, fingerprint, on_file, is_waiting, standing, _missing(draft), stray, saved)


def _owner(actor: Actor) -> str:
    game, seat = actor.game, actor.seat
    return hashlib.sha256(repr((game.id, game.name, seat.number, seat.times_left)).encode()).hexdigest()[:16]


def _standing(view: GameView, on_file: OrderSheet) -> tuple[str, str]:
    seat, is_owed = view.viewer, bool(duties(on_file))
    assert seat
    if schedule.awaits_choice(view, seat):
        return "Your choice is needed", "partial"
    if not on_file.orders:
        return ("No orders on file", "partial") if is_owed else ("Nothing to order", "saved")
    if is_owed or seat.this_phase.doubt:
        return "Saved, but not complete" if is_owed else "Saved, but in doubt", "partial"
    return "Saved and complete", "saved"


def _missing(draft: BoxDraft) -> str:
    if draft.problems:
        return f"Not accepted: {'; '.join(problem.quote for problem in draft.problems)}"
    return f"Missing: {', '.join(owed)}" if (owed := duties(draft.sheet, by_mail=False)) else ""


def _wish_to_wait() -> bool | None:
    """None unless the player has changed the tick, so that a SET WAIT mailed meanwhile stays."""
    is_ticked = bool(sent().line("wait"))
    return None if is_ticked == bool(sent().line("was_waiting")) else is_ticked


def submit(name: str) -> ResponseReturnValue | None:
    """Nothing after a hint or an undo. The page then has their orders in the box, unsaved."""
    if sent().line("do") == "hint":
        g.hints = act(lambda work: learning.hints(work, visit(work, name).require_actor()))
        g.suggested = [notation(hint.order) for hint in g.hints]
        return None
    if sent().line("do") == "undo":
        act_as_seat(name, _undo, [Fact.PHASE])
        return None
    return operated(name, "games.board") if sent().line("do") == "level" else _save(name)


def _undo(work: Work, actor: Actor) -> None:
    g.suggested = learning.undo(work, actor)


def _save(name: str) -> ResponseReturnValue:
    phase, outcomes = sent().line("phase"), []

    def file(work: Work, actor: Actor) -> str | None:
        # Only the button that replaces newer orders knows their fingerprint.
        shown = sent().line("replace") or sent().line("shown")
        outcomes.append(order_box.save(work, actor, sent().text("orders"), phase, shown))
        creating.keep_guest_game(work, actor)
        try:
            if (wish := _wish_to_wait()) is not None:
                orders.set_wait(work, actor, wish)
        except Refusal as refusal:  # The orders count all the same.
            return refusal.reason
        return None

    # The box has checks of its own, which say more.
    act_as_seat(name, file, depends_on=(), is_ordering=True)
    if (saved := outcomes[-1]).problems:
        g.problems = saved.problems
        rest = (
            "Nothing was saved, since the rest would have withdrawn orders. Those on file are as they were."
            if saved.is_held_back
            else "The rest were added to your orders on file."
        )
        raise Refusal(f"Some lines were not accepted, and are shown below. {rest}")
    # The next page tells the browser that it may forget its draft.
    session["taken"] = sent().line("once")[:40]
    # That is the board again, unless these orders have run the phase.
    return go_to("games.past", name=name, phase=phase, own=request.args.get("own"))


@pages.post("/check")
def check(name: str) -> ResponseReturnValue:
    """What the box would come to, after any tap. It files nothing."""
    with reading() as work:
        here = visit(work, name)
        facts.require_as_shown(here.view, ())
        order_box.require_phase(actor := here.require_actor(), sent().line("phase"))
        return checked(work, actor, here.view)


def checked(work: Work, actor: Actor, view: GameView) -> dict[str, object]:
    text, remark = sent().text("orders"), ""
    draft = order_box.draft(work, actor, text)
    if sent().line("add") or sent().line("drop"):
        sheet, remark = amended(draft.sheet, sent().line("add"), sent().line("drop"))
        try:
            known, (text, draft) = draft.warnings, order_taps.rewritten(work, actor, text, draft, sheet)
            remark = " ".join(filter(None, [remark, *(one.reason for one in draft.warnings if one not in known)]))
        except Refusal as refusal:
            remark = refusal.reason
    has_more = (
        draft.problems or draft.in_advance or draft.clears_plans or draft.special != actor.seat.this_phase.special
    )
    return {
        "text": text,
        "list": render_template("_orders.html", draft=draft, game=view, seat=view.viewer),
        "map": WebBoard.now(work, view, draft.sheet.orders).orders,
        "saved": [*map(notation, draft.sheet.orders)] == actor.seat.this_phase.orders and not has_more,
        "standing": _standing(view, actor.game.sheet(actor.seat)),
        "missing": _missing(draft),
        "remark": remark,
    }


@pages.get("/choices")
def choices(name: str) -> ResponseReturnValue:
    with reading() as work:
        here = visit(work, name)
        actor = here.require_actor()
        actor.require_play(Role.PLAYER)
        address = partial(url_for, ".choices", name=name, own=request.args.get("own"))
        return menu(Menus(here.view.rules, here.view.position, actor.seat.power, address))


def amended(sheet: OrderSheet, add: str, drop: str) -> tuple[OrderSheet, str]:
    """With the reason if it had to stay as it was, or with what gave way if that is not plain to see."""
    try:
        new = with_order(sheet, add) if add else without_order(sheet, drop)
    except Refusal as refusal:
        return sheet, refusal.reason
    gone = [
        notation(old)
        for old in Counter(sheet.orders) - Counter(new.orders)
        if isinstance(old, Decree) or (isinstance(old, UnitOrder) and sheet.position.orderable.count(old.unit) > 1)
    ]
    return new, f"That replaces {' and '.join(gone)}." if add and gone else ""


def menu(menus: Menus) -> Response:
    asked = request.args
    if "keyword" in asked:
        found = menus.of_decree(asked.get("power", ""), asked["keyword"])
    else:
        found = menus.of_unit(asked["unit"]) if "unit" in asked else menus.top()
    return Response(msgspec.json.encode(found), mimetype="application/json")
