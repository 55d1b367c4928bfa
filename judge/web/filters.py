"""What the page templates may call."""

import re
from datetime import datetime, timedelta

from flask import url_for
from markupsafe import Markup

from judge.board.board import Board
from judge.club.scoring import SYSTEMS
from judge.core.controls import phase_title
from judge.drawing.palette import ink_on
from judge.features.press.conversations import SOMEBODY
from judge.features.study import catalogue
from judge.game import schedule, seating, settings, votes
from judge.game.dates import write_date
from judge.game.game import Status
from judge.game.press import write_parties
from judge.game.timing import length_in_words
from judge.orders.types import Order, UnitOrder
from judge.orders.writing import notation, wording
from judge.reports import pace, prompts, strengths, term_words
from judge.reports.duties import duties
from judge.reports.mailto import mailto
from judge.rules.sheet import OrderSheet
from judge.text import counted, listed
from judge.views import GameView, TournamentView, View

_VERBS = {
    **{verb: f"{verb.lower()}s" for verb in ("HOLD", "SUPPORT", "CONVOY", "DISBAND")},
    "ARRIVES": "arrives from out of sight",
    "DEPARTS": "moves out of sight",
    "FOUND": "is now in sight",
    "LOST": "is no longer in sight",
}


def moment(when: datetime, view: View) -> Markup:
    """In the viewer's zone for mail, until the page's script has put it into the browser's."""
    written = write_date(when.astimezone(view.zone_of(view.viewer)), short=True)
    return Markup('<time datetime="{}">{}</time>').format(when.isoformat(timespec="seconds"), written)


def standing(view: View) -> str:
    if isinstance(view, TournamentView):
        if view.has_last_round:
            return "A finished tournament" if view.is_finished else "A tournament, in its last round"
        return f"A tournament, {'open' if view.is_open else 'closed'} to entry"
    if ending := view.ending:
        who = view.names_of(ending.powers)
        endings = {"victory": f"Won by {who}", "concession": f"Conceded to {who}", "draw": f"Drawn among {who}"}
        return endings.get(ending.how, "Your practice is over" if view.practice else "Ended with no winner")
    if view.status is Status.PREPARING:
        return "Not open yet"
    if not view.has_started:
        left = seating.places_left(view)
        return f"Needs {counted(left, 'more player')}" if left else "Full, and waiting for its Master"
    return phase_title(view.position.phase) + ", paused" * (view.status is Status.PAUSED)


def owed_by_viewer(view: View) -> list[str]:
    """In a few words each."""
    if not (isinstance(view, GameView) and view.in_play and (seat := view.viewer) and seat.power):
        return []
    team, own = view.team_of(seat), seat.this_phase
    owed = {
        "Your orders are missing": any(mate.this_phase.owes_orders and not mate.this_phase.orders for mate in team),
        "Your orders are not complete": any(mate.this_phase.owes_orders and mate.this_phase.orders for mate in team),
        "Your orders are in doubt": own.doubt,
        "The phase waits for your choice": schedule.awaits_choice(view, seat),
        "A draw is proposed": view.draw_proposer and not own.vote and seat in view.survivors,
        "More time is asked for": view.asking_for_time and seat not in view.asking_for_time and seat in view.survivors,
    }
    return [words for words, is_so in owed.items() if is_so]


def rule_paragraphs(name: str) -> list[str]:
    """Its help, less the sentences that point to more help by mail, and with other rules named in words."""
    text = re.sub(r"See\s+HELP[^.]*\.\s*", "", settings.about_rule(name))
    return re.sub(r"\b[A-Z]+(_[A-Z]+)+\b", lambda code: code[0].replace("_", " ").title(), text).split("\n\n")


def manual_link(target: str) -> str:
    name, _, anchor = target.partition("#")
    return url_for("manual.read", filename=name, _anchor=anchor or None)


def variant_title(name: str, board: Board) -> str:
    return name.replace("_", " ").title() if name in settings.PRESETS else board.title


def order_words(order: Order, sheet: OrderSheet) -> str:
    return wording(order, sheet.rules.board) + strengths.remark(sheet.rules, sheet.position, order)


def settled(sheet: OrderSheet) -> list[str]:
    """The provinces that need no more orders."""
    ordered = {order.unit.province for order in sheet.rules.wishes(sheet.orders) if isinstance(order, UnitOrder)}
    return sorted(ordered - {unit.province for unit in sheet.unordered()})


def parties(names: list[str] | None, view: GameView) -> str:
    if names is None:
        return "Everyone"
    return capital(listed("somebody unnamed" if name == SOMEBODY else write_parties(view, [name]) for name in names))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def for_page(text: str) -> str:
    """A line of a mail's report, without the classic judges' mannerisms. Somebody's own words stay as they are."""
    ours, quote, theirs = text.partition("\u201c")
    ours = re.sub(r"(?<= )[A-Z]+\b", lambda word: _VERBS.get(word[0], word[0]), ours)
    ours = re.sub(r"\(\*([^*]+)\*\)", r"(\1)", re.sub(r"^(\d+) : ", r"\1 silver for ", ours))
    start, retreat, places = ours.replace("->", "\u2192").partition("can retreat to ")
    return start + retreat + places.replace(" or ", ", ", places.count(" or ") - 1) + quote + theirs


GLOBALS = {
    "about_rule": settings.about_rule,
    "credit_for": settings.credit_for,
    "awaits_choice": schedule.awaits_choice,
    "grace_ends": schedule.grace_ends,
    "free_powers": seating.free_powers,
    "places_left": seating.places_left,
    "largest_powers": votes.largest_powers,
    "a_day": timedelta(days=1),
    "prompts": prompts,
    "terms": term_words,
    "terms_in_words": pace.terms_as_seen,
    "pace": pace,
    "scoring_systems": SYSTEMS,
    "catalogue": catalogue,
    "rule_pages": catalogue.RULE_PAGES,
    **{
        helper.__name__: helper
        for helper in (
            duties,
            ink_on,
            mailto,
            manual_link,
            owed_by_viewer,
            rule_paragraphs,
            settled,
            standing,
            variant_title,
        )
    },
}
FILTERS = {
    "duration": length_in_words,
    "power_name": lambda power, view: view.name_of(power),
    **{
        helper.__name__: helper
        for helper in (capital, counted, for_page, listed, moment, notation, order_words, parties, phase_title)
    },
}
