"""Starting a game, taking it from one phase to the next, and ending it."""

from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from judge.board.position import Position
from judge.bots.talks import Note
from judge.game import computers, endings, plans, rulings, schedule, teams
from judge.game.game import Ending, Game, PhaseClock, Status
from judge.game.papers import Papers
from judge.game.preferences import deal
from judge.game.seats import Attendance, Occupancy, Role, Seat, ThisPhase
from judge.game.snapshot import PlayedPhase, Snapshot
from judge.game.stored_outcomes import StoredOutcomes
from judge.rules.adjudicate import adjudicate
from judge.rules.outcomes import Result


def start(game: Game, now: datetime, chance: Random) -> None:
    deal(game, chance)
    game.seed = chance.getrandbits(63)
    game.status, game.started, game.deadline = Status.ACTIVE, now, None
    game.known_until, game.invitations, game.eliminated = None, [], {}
    if game.conduct.no_master:
        game.seats[game.seats.index(game.master)] = Seat(Role.MASTER, "", "", occupancy=Occupancy.VACANT)
    open_phase(game, game.first_position, now)


def play_phase(game: Game, now: datetime) -> tuple[Result, PlayedPhase, list[Note]]:
    """Adjudicates with the orders that are in. The notes are complaints of broken promises."""
    assert not game.thinking, "the computer has yet to order"
    orders, ruled = rulings.applied(game, game.papers.rulings)
    result = adjudicate(game.rules, game.position, game.rules.enforced(game.position, orders), dummies(game))
    result = rulings.reported(game, result, ruled)
    before, submitted, papers = game.snapshot or Snapshot.of(result.before), on_file(game), papers_on_file(game)
    talks, complaints = game.talks.as_phase_ends(), game.talks.learn_from(game.rules, result)
    game.phases_played += 1
    game.frontier = None
    open_phase(game, result.after, now)
    assert game.snapshot
    played = PlayedPhase(before, submitted, StoredOutcomes.of(result), game.snapshot, papers=papers, talks=talks)
    return result, played, complaints


def dummies(game: Game) -> list[str]:
    return [seat.power for seat in game.players if seat.power and seat.occupancy is Occupancy.DUMMY]


def on_file(game: Game) -> dict[str, list[str]]:
    return {seat.power: seat.this_phase.orders for seat in game.players if seat.power and seat.this_phase.orders}


def papers_on_file(game: Game) -> Papers | None:
    special = {seat.number: seat.this_phase.special for seat in game.players if seat.this_phase.special}
    return replace(game.papers, special=special) if game.has_papers else None


def attendance(game: Game, now: datetime) -> list[Attendance]:
    """Of the people who have something to order in this phase."""
    passed = game.deadline is not None and now >= game.deadline
    return [
        Attendance(
            seat.number,
            "complete" if not seat.this_phase.owes_orders else "partial" if seat.this_phase.orders else "none",
            passed and (seat.this_phase.missed_deadline or not game.clock.awaits_master),
            seat.is_confirmed,
        )
        for seat in game.players
        if seat.is_taken and (seat.this_phase.orders or seat.this_phase.owes_orders)
    ]


def open_phase(game: Game, position: Position, now: datetime) -> None:
    game.set_position(game.rules.as_opened(position, game.seed))
    game.clock, game.papers = PhaseClock(opened=now), Papers()
    game.talks.open_phase(game.rules, game.position, [seat.power or "" for seat in game.computers])
    for seat in game.seats:
        seat.this_phase = ThisPhase(lapsed_vote=seat.this_phase.vote)
        seat.dated = {phase: written for phase, written in seat.dated.items() if phase in seat.plans}
        seat.absences = [(begins, ends) for begins, ends in seat.absences if ends > now]
    if game.terms.scoring:
        endings.note_eliminations(game)
    if ending := endings.reached(game):
        end(game, ending)
        return
    teams.bring_in_neutral(game)
    for seat in game.players:
        game.file(seat, game.sheet(seat))
        computers.ask_for_orders(seat)
    nothing_to_decide = not game.owing and not any(game.options(seat) for seat in game.players if seat.is_taken)
    for seat in game.players:
        plans.carry_out(game, seat)
    # The last deadline may be carried over, but a Master who put it in the quiet hours meant that for one phase.
    game.deadline = game.deadline and schedule.after(game, game.deadline)
    schedule.renew_deadline(game, now, first=not game.phases_played and not game.conduct.no_press)
    schedule.review_early_run(game, now)
    if nothing_to_decide and not game.conduct.by_hand:
        game.clock.early = now


def end(game: Game, ending: Ending) -> None:
    game.status, game.ending = Status.FINISHED, ending
    game.deadline = game.clock.alarm = game.clock.early = None


def resume(game: Game, now: datetime) -> None:
    game.reopen()
    game.status, game.idle_phases = Status.ACTIVE, 0
    if game.known_until:  # A restore may have put old orders back, so their players get time to send the new again.
        game.clock.not_before = now + min(
            timedelta(days=1), timedelta(minutes=game.timing.length(schedule.paced_as(game)))
        )
    game.known_until, game.held_by_restore = None, False
    for seat in game.players:
        seat.this_phase.wants_pause = False
    schedule.renew_deadline(game, now)
    schedule.review_early_run(game, now)


def refile_orders(game: Game, now: datetime) -> bool:
    """After the position or a rule has changed. Says whether any order had to go; its power's next mail says why."""
    for seat in game.players:
        lines, seat.this_phase.orders = seat.this_phase.orders, []
        sheet = game.sheet(seat)
        entries = [entry for line in lines for entry in sheet.enter(line)]
        seat.this_phase.dropped = [f"{entry.clause.text}: {entry.problem}" for entry in entries if entry.problem]
        game.file(seat, sheet)
        computers.ask_for_orders(seat)
    schedule.review_early_run(game, now)
    return any(seat.this_phase.dropped for seat in game.players)
