"""What anyone may see of a game: the board, its past phases, its export and its calendar."""

from datetime import datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

import icalendar
import msgspec
from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from judge.board.phases import Phase
from judge.core.controls import phase_title
from judge.core.visits import Unknown
from judge.features.ordering import pages as orders
from judge.features.study import queries
from judge.game.game import Status
from judge.reports import sections
from judge.reports.own_story import own_story
from judge.reports.story import Story
from judge.web.context import backend, reading, submitted, visit
from judge.web.inline_map import WebBoard

pages = Blueprint("games", __name__, url_prefix="/games")
_MAY_BE_STALE = (
    "This deadline may have moved, since a calendar can be a day or more behind. "
    "Go by the judge's latest mail, or by the game's page:"
)


@pages.route("/<name>", methods=["GET", "POST"])
def board(name: str) -> ResponseReturnValue:
    if done := submitted(lambda: orders.submit(name)):
        return done
    with reading() as work:
        here = visit(work, name)
        view, box = here.view, orders.box_for(here)
        return here.page(
            "game.html",
            board=WebBoard.now(work, view, box.draft.sheet.orders if box else ()),
            box=box,
            tournament=queries.tournament_of(work, view),
            phases=queries.phases_played(work, view),
            centers=view.centers_by_year(queries.owners_by_year(work, view)),
            listing=sections.units(view) if view.has_started else [],
        )


@pages.get("/<name>/<phase>")
def past(name: str, phase: str) -> ResponseReturnValue:
    with reading() as work:
        here = visit(work, name)
        view, wanted, phases = here.view, Phase.read(phase), queries.phases_played(work, here.view)
        if wanted and view.has_started and wanted == view.position.phase:
            return redirect(url_for(".board", name=name, own=request.args.get("own")))
        if wanted is None or str(wanted) not in phases:
            raise Unknown(f"Game '{view.name}' has no such phase or page. Open the game, and step back from there.")
        result = queries.past_phase(work, view, wanted).result
        story = Story.of(view.rules, result)
        news = [
            *(one for told in sections.confidences(view, result).items() for one in sections.items(*told)),
            *sections.what_happened(story),
            *sections.state_of_play(view, result.after),
        ]
        drawn, listing = WebBoard.after(work, view, result), sections.outcomes(view, result, story, "centre")
        own = [own_story(view, result, *sent) for sent in queries.orders_sent(work, here.actor, wanted).items()]
        return here.page(
            "phase.html", board=drawn, phase=str(wanted), phases=phases, own=own, news=news, listing=listing
        )


@pages.get("/<name>/phase")
def current_phase(name: str) -> ResponseReturnValue:
    """An open page asks this, to learn that it is out of date."""
    with reading() as work:
        view = visit(work, name).view
        return {"phase": view.phase_name if view.in_play else ""}


@pages.get("/<name>.json")
def export(name: str) -> ResponseReturnValue:
    with reading() as work:
        saved = queries.exported(work, visit(work, name).view)
    return Response(msgspec.json.encode(saved), mimetype="application/json")


@pages.get("/<name>.ics")
def calendar(name: str) -> ResponseReturnValue:
    """Only the current deadline is known, since each depends on when the phase before it runs."""
    config = backend().config
    assert config.web
    with reading() as work:
        view, now = visit(work, name).view, work.now
    feed = icalendar.Calendar()
    feed.update({"version": "2.0", "prodid": "-//judge//deadlines//EN", "x-wr-calname": f"Diplomacy: {view.name}"})
    feed.add("refresh-interval", timedelta(hours=1), {"VALUE": "DURATION"})
    if view.deadline and view.status is Status.ACTIVE:
        event = icalendar.Event()
        event.add("uid", str(uuid5(NAMESPACE_URL, f"mailto:{config.address}#{view.name}/{view.phase_name}")))
        event.add("summary", f"Diplomacy deadline: {view.name}, {phase_title(view.phase_name)}")
        event.add("url", page := f"{config.web.root}/games/{view.name}")
        event.add("description", f"{_MAY_BE_STALE} {page}")
        event.DTSTAMP, event.DTSTART = now, view.deadline  # An event that takes no time must have no end.
        feed.add_component(event)
    else:  # A calendar must have some component, and this one shows nothing.
        feed.add_component(_utc())
    return Response(feed.to_ical(), mimetype="text/calendar")


def _utc() -> icalendar.Timezone:
    zone, always = icalendar.Timezone(tzid="UTC"), icalendar.TimezoneStandard()
    always.DTSTART = datetime(1970, 1, 1)  # noqa: DTZ001 (a zone begins at a local time)
    always.TZOFFSETFROM = always.TZOFFSETTO = timedelta()
    zone.add_component(always)
    return zone
