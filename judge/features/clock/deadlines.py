"""What the judge does unasked: at deadlines, and when mail comes back."""

from datetime import datetime

from judge.board.phases import Step
from judge.core.work import Work
from judge.features.by_hand import desk
from judge.features.clock import allowances, extensions
from judge.features.ordering.orders import send_receipts
from judge.features.running import phases
from judge.features.seating import dropouts
from judge.game import events, schedule, seating
from judge.game.events import News
from judge.game.game import Game, Status
from judge.game.schedule import ClockTask
from judge.game.seats import Occupancy
from judge.store.outbox import OwnLetter

MOST_IDLE_PHASES = 2


def do_what_is_due(work: Work, game: Game, until: datetime) -> None:
    """`until` is the time up to which all mail has been read. Some of that may have moved the deadline."""
    send_receipts(work, game, until)
    if game.phase_due is None or game.phase_due > until:
        return
    task = schedule.task_due(game, until)
    if task is not ClockTask.REMIND and extensions.make_up_for_own_faults(work, game):
        return
    if allowances.spend(work, game, until):
        return
    if task is ClockTask.RUN:
        if not game.awaits_computers:  # Otherwise it stays due until their job is done.
            (desk.call_master if game.conduct.by_hand else _run)(work, game)
        return
    if task is ClockTask.REMIND:
        work.emit(game, events.DeadlineNear())
    elif task is ClockTask.CHASE:
        game.clock.late_notices += 1
        work.emit(game, events.OrdersLate(first_notice=game.clock.late_notices == 1))
    else:
        _dismiss_the_late(work, game)
    schedule.set_alarm(game, until)


def runs_at_once(game: Game, now: datetime) -> bool:
    """Under REAL_TIME the last order runs the phase, with no wait for the clock's next round."""
    ready = (
        game.status is Status.ACTIVE
        and game.clock.early is not None
        and game.clock.early <= now
        and not game.awaits_computers
    )
    return ready and game.conduct.real_time


def run_at_once(work: Work, game: Game) -> None:
    if runs_at_once(game, work.now) and not extensions.make_up_for_own_faults(work, game):
        (desk.call_master if game.conduct.by_hand else phases.run)(work, game)


def report_undelivered(work: Work, game: Game, letter: OwnLetter) -> None:
    seats = seating.seats_called(game, "", letter.recipient)
    if seats and game.master not in seats and not game.conduct.no_master:
        who = game.title_of(seats[0])
        work.emit(game, events.AddressUnreachable(who, letter.recipient, letter.reason, letter.is_our_fault))


def pause_after_failure(work: Work, game: Game) -> None:
    """The judge fails closed: it never mails a guess."""
    game.status = Status.PAUSED
    work.emit(game, events.GameFailed())


def _run(work: Work, game: Game) -> None:
    # A missed retreat or build is one player's lapse, not a sign that the game is dead.
    if game.position.phase.step is Step.MOVEMENT:
        game.idle_phases += 1
    phases.run(work, game)
    if game.idle_phases >= MOST_IDLE_PHASES and game.in_play:
        game.status = Status.PAUSED
        work.record_own(game, "paused the game, as nobody orders")
        who = "a player" if game.conduct.no_master else "its Master"
        text = f"Nobody has ordered in '{game.name}' for two moves, so it is paused until {who} sends RESUME."
        work.emit(game, News("paused", text))


def _dismiss_the_late(work: Work, game: Game) -> None:
    if late := [seat for seat in game.owing if seat.is_taken]:
        work.emit(game, events.PlayersDismissed(tuple(seat.power or "" for seat in late)))
    for seat in (seat for seat in late if seat.is_taken):
        seating.unseat(game, seat, Occupancy.VACANT, ejected=False, dismissed=work.now)
        work.record_own(game, f"dismissed the player of {game.title_of(seat)}")
        dropouts.offer(work, game, seat)
