"""Press, as conversations."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from judge.core.actor import Actor
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.computers import computers
from judge.features.computers.bargaining import bargaining
from judge.features.press import conversations, muting, press
from judge.features.press.conversations import EVERYONE, SOMEBODY, Conversation
from judge.game import meetings
from judge.game.messages import MASTER, OBSERVERS
from judge.game.press import Press, party_of, write_parties
from judge.game.seating import require_power
from judge.views import GameView
from judge.web.buttons import operated
from judge.web.context import act_as_seat, go_to, reading, sent, submitted, visit

pages = Blueprint("press", __name__, url_prefix="/games/<name>")
_MESSAGES_A_PAGE = 30


@pages.route("/press", methods=["GET", "POST"])
def conversation(name: str) -> ResponseReturnValue:
    def write() -> ResponseReturnValue:
        if (do := sent().line("do")) in ("mute", "unmute"):
            operated(name, ".conversation")
            return go_to(".conversation", name=name, **{"with": request.args.getlist("with")})
        act_as_seat(name, _mark_seen if do == "seen" else _send, depends_on=())
        return go_to(".conversation", name=name, _anchor="latest", **{"with": request.args.getlist("with")})

    if done := submitted(write):
        return done
    with reading() as work:
        here = visit(work, name)
        talks, wanted = conversations.conversations(work, here.view, here.actor), _wanted(here.view)
        for rival in here.view.computers if here.view.practice else ():  # So that a learner sees whom to talk to.
            talks.setdefault(rival.power or "", Conversation([rival.power or ""]))
        shown = talks.setdefault(wanted.key, wanted)
        end = max(len(shown.envelopes) - max(request.values.get("older", 0, type=int), 0), 0)
        start = max(end - _MESSAGES_A_PAGE, 0)
        return here.page(
            "press.html",
            talks=talks.values(),
            shown=shown,
            messages=conversations.open_messages(work, shown.envelopes[start:end]),
            muted={source: muting.name_of(here.view, source) for source in here.actor.muted} if here.actor else {},
            mutable=_mutable(here.actor, shown) if here.actor else {},
            older=len(shown.envelopes) - start if start else 0,
            recipients=_recipients(shown),
            bargain=bargaining(here.view, shown.parties),
            others=[party for party in _parties(here.view) if not here.actor or party != party_of(here.actor.seat)],
        )


def _parties(view: GameView) -> list[str]:
    return [*view.board.powers, MASTER, OBSERVERS]


def _mutable(actor: Actor, talk: Conversation) -> dict[str, str]:
    """Those who are in the conversation or have written in it, with their names."""
    present = {*(talk.parties or ()), *(envelope.source for envelope in talk.envelopes if not envelope.is_own)}
    sources = (source for source in muting.mutable(actor) if source in present and source not in actor.muted)
    return {source: muting.name_of(actor.game, source) for source in sources}


def _wanted(view: GameView) -> Conversation:
    named = {party for text in request.args.getlist("with") for party in text.split(",")} - {EVERYONE}
    if not named <= {*_parties(view), SOMEBODY}:
        raise Refusal("This game has nobody of that name. Choose a conversation from its Press page.")
    return Conversation(sorted(named) if named and view.viewer else None)


def _recipients(talk: Conversation) -> list[str] | None:
    return talk.parties and [party for party in talk.parties if party != SOMEBODY]


def _send(work: Work, actor: Actor) -> str | None:
    view = actor.view()
    message = Press(_recipients(_wanted(view)), grey=True if sent().line("grey") else None)
    if message.to == []:
        raise Refusal("That message named no author, so there is nobody to answer. Write to a power, or to everyone.")
    if sent().line("false_sender"):
        message.false_sender = require_power(view, sent().line("false_sender"))
    if shown := request.form.getlist("shown_to"):
        message.false_recipients = True
        message.shown_to = None if EVERYONE in shown else [require_power(view, power) for power in dict.fromkeys(shown)]
    result = press.send_press(work, actor, message, sent().message("text"))
    _mark_seen(work, actor)
    if meetings.listeners(actor.game, actor.seat, message.to):  # So that the next page has the answer.
        computers.require_answers(work, actor.game)
    return f"Nobody sits for {write_parties(view, result.absent)}." if result.absent else None


def _mark_seen(work: Work, actor: Actor) -> None:
    conversations.mark_seen(work, actor, _wanted(actor.view()).key, request.values.get("seen", 0, type=int))
