"""The list of games, the button that starts a practice game, and the judge's health."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from msgspec import DecodeError

from judge.board.board import Board
from judge.core import concluding, visits
from judge.core.work import Work
from judge.drawing.geometry_files import fitted, own_geometry
from judge.drawing.thumbnail import thumbnail
from judge.errors import Refusal
from judge.features.press import conversations
from judge.features.setup import creating
from judge.features.study import catalogue, queries
from judge.features.tournaments import tournaments
from judge.game.contest import MapCopy
from judge.game.game import Status
from judge.views import GameView, View
from judge.web.context import act_and_sign_in, backend, client, go_to, page, reading, sent, submitted, visitor
from judge.web.filters import owed_by_viewer

pages = Blueprint("home", __name__)


@pages.route("/", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    if done := submitted(lambda: go_to("games.board", name=act_and_sign_in(_practise))):
        return done
    with reading() as work:
        forming, active, paused, finished = (
            queries.listed_games(work, status)
            for status in (Status.FORMING, Status.ACTIVE, Status.PAUSED, Status.FINISHED)
        )
        wanting = [view for view in active + paused if any(seat.wants_player for seat in view.players)]
        running = [view for view in active + paused if view not in wanting]
        lists = {"Forming": forming, "Wanting a player": wanting, "Running": running, "Finished": finished}
        own = [
            (view, conversations.count_unread(work, view, actor))
            for actor in visits.actors_of(work, visitor(), queries.MOST_LISTED)
            if (view := actor.overview())
        ]
        cups = tournaments.listed_tournaments(work, queries.MOST_LISTED)
        home = work.store.home
        return page(
            "home.html",
            lists=lists,
            tournaments=cups,
            own=sorted(own, key=lambda pair: _urgency(*pair)),
            variants=[
                (name, copy.board, _picture(name, copy.board, copy.geometry or own_geometry(copy.board, home)))
                for name, copy in _playable(work).items()
            ],
            most=queries.MOST_LISTED,
        )


@pages.get("/health")
def health() -> ResponseReturnValue:
    is_well = backend().is_healthy(client())
    return Response(
        "ok\n" if is_well else "in trouble: run judge status\n", 200 if is_well else 503, mimetype="text/plain"
    )


def playable_variants(work: Work, also: str = "") -> dict[str, Board]:
    """Those that are listed, and `also` one that has been asked for by name."""
    return {name: copy.board for name, copy in _playable(work, also).items()}


def _playable(work: Work, also: str = "") -> dict[str, MapCopy]:
    """An operator's map that is faulty is left out."""
    maps = {}
    for name in sorted([*queries.variant_names(work), *filter(None, [also])], key=catalogue.rank_of):
        with suppress(Refusal):
            maps[name] = queries.variant(work, name)[0]
    return maps


@lru_cache(maxsize=64)
def _picture(name: str, board: Board, geometry: bytes) -> Markup:
    with suppress(Refusal, DecodeError):
        return Markup(thumbnail(board, fitted(board, geometry), catalogue.blurb_for(name, board).emblem))
    return Markup()


def _urgency(view: View, unread: int) -> tuple[bool, float]:
    """What is owed comes first, the soonest at the top. Then comes what has news."""
    if isinstance(view, GameView) and owed_by_viewer(view):
        return False, view.deadline.timestamp() if view.deadline else inf
    return True, not unread


def _practise(work: Work, token: str) -> str:
    browser = visits.browser_of(token)
    actor = creating.start_guest_practice(work, browser, sent().line("variant") or "standard", sent().line("power"))
    visits.remember(work, token, actor)
    concluding.conclude(work, actor)
    return actor.game.name
