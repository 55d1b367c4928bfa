"""Moving a game along, stopping it and starting it again."""

from datetime import datetime

from msgspec import Struct

from judge.board.phases import Phase
from judge.core.actor import Actor
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.by_hand import desk
from judge.features.computers import computers
from judge.features.editing import editing
from judge.features.ordering import lateness
from judge.features.running import consent, news, phases
from judge.features.seating import organiser
from judge.game import play, schedule, seating
from judge.game.game import Ending, Status
from judge.game.seats import Role
from judge.rules.outcomes import Result
from judge.text import counted, listed
from judge.views import GameView, view_for


class Preview(Struct, frozen=True):
    # The game as it would be afterwards.
    view: GameView
    result: Result
    deadline: datetime | None
    # In a game that is run by hand, the special orders and the rulings.
    papers: str


def process(work: Work, actor: Actor, expected: Phase | None, forced: bool) -> Phase:
    """Returns the phase that was run."""
    game = actor.require_play(Role.MASTER)
    phase = game.position.phase
    if expected and expected != phase:
        raise Refusal(f"The phase is {phase}, not {expected}, so nothing was run.")
    if not expected:
        lateness.require_same_phase(work, game)
    if not forced and desk.unread(game):
        raise Refusal("There are special orders that you have not seen. Send PREVIEW, or PROCESS! to run it anyway.")
    is_closed = schedule.is_closed(game, work.now)
    if not (forced or is_closed) and (
        unsure := [
            seat
            for seat in game.in_doubt
            if seat.this_phase.doubt and seat.this_phase.doubt.refused and not seat.this_phase.owes_orders
        ]
    ):
        names = listed(map(game.title_of, unsure))
        raise Refusal(
            f"An order from {names} was refused, and not sent again.", "To run the phase anyway, send PROCESS!"
        )
    if not forced and (owing := [seat for seat in game.owing if not (is_closed and seat.this_phase.missed_deadline)]):
        late = listed(map(game.title_of, owing))
        raise Refusal(f"Orders are missing from {late}.", "To run the phase anyway, send PROCESS! instead.")
    editing.announce_position(work, actor)
    computers.require_orders(work, game)
    work.store.games.save(game)  # Attendance is noted from the stored seats, which the lines above may have changed.
    phases.run(work, game)
    return phase


def require_mail_read(work: Work) -> None:
    """For a request that does not stand in the mail's queue."""
    if work.store.inbox.has_waiting():
        raise Refusal("The judge is still reading mail, which may hold orders. Try again in a moment.")


def preview(work: Work, actor: Actor) -> Preview:
    computers.require_orders(work, game := actor.require_play(Role.MASTER))
    trial = work.store.games.copy(game)
    for seat in trial.players:
        seat.plans = {}
    result, *_ = play.play_phase(trial, work.now)
    view = view_for(trial, trial.master)
    papers = f"{desk.show_special(game)}\n\n{desk.show_rulings(game)}\n\n" if game.conduct.by_hand else ""
    return Preview(view, view.seen(result), game.deadline, papers)


def require_movable_deadline(actor: Actor) -> datetime:
    """Returns it. A player may move it only under PLAYER_DEADLINES or NO_MASTER."""
    if not (actor.has_masters_rights or actor.game.conduct.player_deadlines or consent.decides(actor)):
        raise Refusal("Only the Master can move a deadline in this game.", "Ask with PRESS TO M.")
    if (deadline := actor.require_play(Role.MASTER, Role.PLAYER).deadline) is None:
        raise Refusal("This game has no deadlines.", "The Master can give it some with RULE !NO_DEADLINE.")
    return deadline


def set_deadline(work: Work, actor: Actor, deadline: datetime) -> None:
    game, old = actor.game, require_movable_deadline(actor)
    if consent.decides(actor) and not game.conduct.player_deadlines:
        consent.ask_for_deadline(work, actor, deadline)
        return
    if not actor.has_masters_rights and schedule.is_closed(game, work.arrived):
        raise Refusal("The deadline has passed, and the phase waits for the Master. Only the Master can move it now.")
    if not actor.has_masters_rights and (deadline <= old or actor.seat not in game.survivors):
        raise Refusal("A surviving player may extend the deadline, but not bring it forward.")
    schedule.set_deadline(game, deadline, work.now)
    if game.clock.early:
        schedule.review_early_run(game, work.now)
    work.emit(game, news.deadline_moved(game, None if actor.has_masters_rights else actor.seat.power), actor)


def begin(work: Work, actor: Actor, forced: bool) -> None:
    """If `forced`, powers that nobody has are left vacant."""
    game = actor.require(Role.MASTER)
    if game.has_started:
        raise Refusal("The game has already started.")
    organiser.require_seated(game)
    if (left := seating.places_left(game)) and not forced:
        raise Refusal(f"The game still needs {counted(left, 'player')}.", "See HELP DUMMY and HELP FORCE BEGIN.")
    phases.start(work, game)


def pause(work: Work, actor: Actor) -> None:
    if consent.decides(actor):
        consent.ask_for_pause(work, actor)
        return
    actor.require_play(Role.MASTER).status = Status.PAUSED
    work.emit(actor.game, news.paused(actor.game), actor)


def resume(work: Work, actor: Actor) -> None:
    if consent.decides(actor):
        consent.resume(work, actor)
        return
    editing.require_unopened(game := actor.require(Role.MASTER))
    if not game.has_started or not (game.status is Status.PAUSED or game.ending == Ending("termination")):
        raise Refusal(f"Game '{game.name}' is {game.status}, not paused.")
    play.resume(game, work.now)
    work.emit(game, news.resumed(game, "The Master"), actor)


def declare(work: Work, actor: Actor, powers: list[str], is_draw: bool) -> None:
    """A draw that names nobody is among all the survivors."""
    game = actor.require_play(Role.MASTER)
    alive = [seat.power or "" for seat in game.survivors]
    if dead := [power for power in powers if power not in alive]:
        raise Refusal(f"{game.names_of(dead)} cannot share in the result, being eliminated.")
    sharing = tuple(sorted(set(powers or alive)))
    if is_draw and len(sharing) < 2:
        raise Refusal("A draw needs two powers or more.", "For one, write DECLARE WINNER.")
    phases.end(work, game, Ending("draw" if is_draw else "victory", sharing, "declared"))


def terminate(work: Work, actor: Actor) -> None:
    game = actor.require(Role.MASTER)
    if game.ending:
        raise Refusal(f"Game '{game.name}' is over already.")
    phases.end(work, game, Ending("termination"))
