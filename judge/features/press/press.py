"""Messages between the people in a game."""

from msgspec import Struct

from judge.core.actor import Actor
from judge.core.budget import Meter
from judge.core.work import Work
from judge.errors import Refusal
from judge.game import events, meetings
from judge.game.game import Game
from judge.game.messages import Message
from judge.game.press import Press, party_of, write_parties
from judge.game.seats import Role, Seat


class Sent(Struct, frozen=True):
    message: Message
    # Recipients for whom nobody sits.
    absent: list[str]


def send_press(work: Work, actor: Actor, press: Press, text: str, official_subject: str | None = None) -> Sent:
    game, sender = actor.require(Role.MASTER) if official_subject else actor.game, actor.seat
    press.check(game, sender, work.now)
    if not text:
        raise Refusal("The message has no text. In a mail, that goes on the lines below the command.")
    readers = press.readers(game, sender)
    listeners = meetings.listeners(game, sender, press.to)
    absent = [party for party in press.to or () if party not in (*map(party_of, readers), *listeners)]
    if press.to and len(absent) == len(press.to):
        raise Refusal(f"Nobody is there to read it: no player or observer sits for {write_parties(game, absent)}.")
    try:
        work.budget.require_room(Meter.KILOBYTES, len(text) * len(readers) // 1000)
    except Refusal as refusal:
        raise Refusal(f"It is too long for its {len(readers)} readers. {refusal}") from None
    shown_as = press.message(game, sender, text).reply_to
    is_late = game.has_moved_on_since(work.written)
    meetings.hear(game, sender, shown_as, listeners, text, is_late)
    return Sent(post(work, game, sender, press, text, official_subject), absent)


def post(work: Work, game: Game, sender: Seat, press: Press, text: str, official_subject: str | None = None) -> Message:
    """Once the rules have allowed it."""
    message, readers = press.message(game, sender, text, official_subject), press.readers(game, sender)
    game.number_seats()
    work.store.press.add(game, message, sender, readers, work.now)
    work.emit(game, events.PressSent(message, sender, tuple(readers)))
    return message
