"""A player's orders, for this phase and for later ones."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from judge.board.phases import Phase
from judge.core.actor import Actor
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.ordering import lateness
from judge.game import events, meetings, plans, schedule, teams
from judge.game.conditions import Branches
from judge.game.game import Game
from judge.game.orders import Heading, OrderBlock, Remark, Sitting
from judge.game.seats import Role
from judge.orders.drafts import Clause
from judge.orders.writing import notation
from judge.rules.sheet import OrderSheet
from judge.rules.slips import slips, surprises

# Some special orders can be repeated, and all are read again whenever the sheet is shown.
MOST_ORDERS = 1000
RECEIPT_PAUSE = timedelta(minutes=5)


class Entered(Struct):
    problems: list[Remark] = []
    warnings: list[Remark] = []


def open_sheet(actor: Actor, sitting: Sitting) -> OrderSheet:
    game = actor.require_play(Role.PLAYER)
    sitting.sheet = sitting.sheets[actor.seat.power or ""] = sitting.sheet or game.sheet(actor.seat)
    return sitting.sheet


def enter_orders(work: Work, actor: Actor, sitting: Sitting, clauses: Sequence[Clause]) -> Entered:
    """They count once `file_orders` has been called."""
    game, sheet, block, entered = actor.game, open_sheet(actor, sitting), sitting.block, Entered()
    if block.branches and (block.branches.broken or not (block.later or block.branches.live)):
        return entered
    if block.later:
        return _plan(work, actor, clauses, *block.later)
    if block.refused or (why := lateness.why_misplaced(work, game, sitting)):
        sitting.returned.setdefault("" if block.refused else why, []).extend(filter(None, [_written(clauses)]))
        return _unreadable(clauses)
    require_unlocked(work, actor)
    if len(sheet.orders) >= MOST_ORDERS:
        raise Refusal(f"A power may have {MOST_ORDERS} orders on file. CLEAR withdraws them.")
    is_outdated = lateness.is_outdated(work, actor, sitting)
    if is_outdated and not any(
        seat.this_phase.orders for seat in game.team_of(actor.seat)
    ):  # The newer mail withdrew them.
        sitting.returned.setdefault(lateness.OUTDATED, []).extend(filter(None, [_written(clauses)]))
        return _unreadable(clauses)
    for clause in clauses:
        for own in teams.sheets_for(game, actor.seat, clause, sitting.sheets):
            if (entry := own.add_clause(clause) if is_outdated else own.enter_clause(clause)) is None:
                sitting.returned.setdefault(lateness.OUTDATED, []).append(clause.text)
                continue
            if entry.problem:
                entered.problems.append(Remark(clause.text, entry.problem))
            cautions = [note for order in entry.orders[:1] for note in sheet.rules.cautions(sheet.position, order)]
            entered.warnings += [Remark(clause.text, note) for note in (*entry.notes, *cautions)]
            if entry.orders or not entry.problem:
                sitting.has_ordered = True
                sitting.taken.append(clause)
                sitting.names_phase |= block.is_named
    return entered


def head_with(sitting: Sitting, heading: Heading) -> None:
    """`Builds:` under `Winter 1901` leaves the season as it was."""
    if heading.season is not None or heading.year is not None:
        sitting.heading = heading
    elif heading.steps:
        above = sitting.heading
        sitting.heading = replace(above, steps=heading.steps, line=f"{above.line} {heading.line}".strip())


def file_orders(work: Work, actor: Actor, sitting: Sitting) -> list[Remark]:
    """Puts what has been entered on file, and returns any doubts about the orders as a whole."""
    has_ordered, sitting.has_ordered = sitting.has_ordered, False
    if not (actor.role is Role.PLAYER and (game := actor.game).in_play):
        return []
    if has_ordered:
        teams.file(game, actor.seat, sitting.sheets)
        for seat in game.team_of(actor.seat):
            seat.this_phase.ordered = work.arrived
        work.record(actor, "gave orders")
    if lateness.review_doubt(work, actor, sitting, has_ordered):
        schedule.review_early_run(game, work.now)
    return [doubt for one in sitting.sheets.values() for doubt in doubts_about(game, one)] if has_ordered else []


def doubts_about(game: Game, sheet: OrderSheet) -> list[Remark]:
    doubts = *surprises(sheet), *slips(sheet.rules, sheet.position, sheet.rules.wishes(sheet.orders))
    doubts += (*sheet.rules.doubts(sheet.position, sheet.orders), *meetings.breaches_in(game, sheet))
    return list(dict.fromkeys(Remark(notation(order), doubt) for order, doubt in doubts))


def promise_receipt(work: Work, actor: Actor) -> None:
    """Each change starts the pause again, so that a sitting at the map gets one mail."""
    actor.seat.this_phase.receipt_due = work.now + RECEIPT_PAUSE


def send_receipts(work: Work, game: Game, until: datetime) -> None:
    for seat in game.seats:
        if seat.this_phase.receipt_due and seat.this_phase.receipt_due <= until:
            seat.this_phase.receipt_due = None
            if game.in_play:
                work.emit(game, events.ReceiptDue(seat))


def turn_to_phase(actor: Actor, sitting: Sitting, phase: Phase | None) -> None:
    """The lines that follow are for this phase. With None, they are for the current one, and under no IF."""
    current = open_sheet(actor, sitting).position.phase
    sitting.block = OrderBlock(refused=True)
    rank = actor.game.board.calendar.rank
    if phase and rank(phase) < rank(current):
        raise Refusal(f"{phase} is past, so the orders under this line were not taken. The phase is {current}.")
    later = (str(phase), plans.begin(actor.game, actor.seat, phase)) if phase and phase != current else None
    sitting.block = OrderBlock(is_named=phase == current, later=later)


def branch(actor: Actor, sitting: Sitting, word: str, condition: str) -> None:
    """`word` is IF, ELSE or ENDIF."""
    open_sheet(actor, sitting)
    game, block, line = actor.game, sitting.block, f"{word} {condition}".strip()
    if block.refused:
        return
    block.branches = block.branches or Branches(game.rules.vocabulary, game.position_for(actor.seat))
    was_broken, had_if = block.branches.broken, block.branches.depth > 0
    plans.require_room(actor.seat)
    try:
        block.branches.follow(line)
    except Refusal:
        # A broken ELSE IF takes its ENDIF with it, so the IF that was kept must be closed here.
        if block.later and word == "ELSE" and had_if and block.branches.broken and not was_broken:
            block.later[1].append("ENDIF")
        raise
    if block.later and not was_broken:
        block.later[1].append(line)


def clear_orders(work: Work, actor: Actor, sitting: Sitting, everything: bool) -> str | None:
    """Returns the phase that was cleared, if that was a later one alone."""
    actor.require_play(Role.PLAYER)
    seat, block = actor.seat, sitting.block
    if block.refused or block.branches:
        raise Refusal("It stands among orders that were refused, or that depend on an IF.")
    later = block.later[0] if block.later and not everything else None
    if lateness.is_outdated(work, actor, sitting, later):
        raise Refusal(lateness.OUTDATED)
    if not later:
        if why := lateness.why_misplaced(work, actor.game, sitting):
            raise Refusal(why)
        require_unlocked(work, actor)
        for mate in actor.game.team_of(seat):
            mate.this_phase.orders, mate.this_phase.special = [], []
            sitting.sheets[mate.power or ""] = actor.game.sheet(mate)
        sitting.sheet, sitting.has_ordered = None, True
        sitting.names_phase |= block.is_named
        open_sheet(actor, sitting)
    for name, mails in seat.plans.items():
        for lines in mails if everything or name == later else ():
            lines.clear()
    return later


def set_wait(work: Work, actor: Actor, waiting: bool) -> None:
    game, seat = actor.require_play(Role.PLAYER), actor.seat
    if waiting and not any(mate in game.survivors for mate in game.team_of(seat)):
        raise Refusal("An eliminated power cannot hold up the game.")
    if waiting and schedule.is_past_deadline(game, work.arrived):
        raise Refusal("The deadline has passed, so there is nothing to wait for.")
    if not waiting:
        lateness.require_same_phase(work, game)
    lateness.date_choice(work, actor, "wait", may_be_old=waiting)
    if waiting or seat.this_phase.waiting:
        seat.this_phase.waiting = waiting
        teams.share(game, seat)
        schedule.review_early_run(game, work.now)


def require_unlocked(work: Work, actor: Actor) -> None:
    team = actor.game.team_of(actor.seat)
    if not actor.by_master and all(schedule.is_locked(actor.game, seat, work.arrived) for seat in team):
        if actor.game.clock.awaits_master:
            raise Refusal("The deadline has passed, so orders are closed. The phase waits for the Master to run it.")
        raise Refusal("The deadline has passed, and in this game complete orders cannot be changed after it.")


def _plan(work: Work, actor: Actor, clauses: Sequence[Clause], phase: str, lines: list[str]) -> Entered:
    """Only its form can be checked until the phase opens."""
    seat = actor.seat
    if line := _written(clauses):
        if lateness.is_outdated(work, actor, Sitting(), phase):
            raise Refusal(lateness.OUTDATED)
        plans.require_room(seat)
        lines.append(line)
        seat.dated[phase] = work.written
    return _unreadable(clauses)


def _written(clauses: Sequence[Clause]) -> str:
    """Those that can be read, in a line that says the same anywhere."""
    return "; ".join(clause.text for clause in clauses if clause.readings)


def _unreadable(clauses: Sequence[Clause]) -> Entered:
    return Entered([Remark(clause.text, clause.problem) for clause in clauses if not clause.readings])
