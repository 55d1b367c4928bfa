"""The box on the web that holds all of a power's orders. Its lines are read as a mail's are."""

import hashlib
from collections import Counter
from collections.abc import Callable
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from judge.core import quoting
from judge.core.actor import Actor
from judge.core.runner import run_lines
from judge.core.session import Reply, Session
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.ordering import orders
from judge.game import schedule
from judge.game.orders import Remark, Sitting
from judge.game.seats import Role, Seat
from judge.mail.lines import Line, classify
from judge.orders.drafts import Clause
from judge.orders.types import Decree, Order, UnitOrder
from judge.rules.sheet import OrderSheet


class BoxDraft(Struct):
    """What a text would come to. Nothing of it is on file."""

    sheet: OrderSheet
    problems: list[Remark] = []
    warnings: list[Remark] = []
    # The lines for later phases, under their PHASE lines.
    in_advance: list[str] = []
    # It withdraws orders in advance that are on file.
    clears_plans: bool = False
    # What the sheet was made from.
    taken: list[Clause] = []
    special: list[str] = []


class Saved(Struct):
    # The lines that were not accepted.
    problems: list[Remark]
    # The others were left out too, since they would have withdrawn an order.
    is_held_back: bool


def lines_on_file(seat: Seat) -> list[str]:
    return [*seat.this_phase.orders, *(f"SPECIAL {text}" for text in seat.this_phase.special)]


def fingerprint(seat: Seat) -> str:
    """Of the orders on file, by which a page says which it had shown."""
    return hashlib.sha256(repr((lines_on_file(seat), seat.plans)).encode()).hexdigest()[:16]


def require_phase(actor: Actor, phase: str) -> None:
    game = actor.require_play(Role.PLAYER)
    if phase != game.phase_name:
        raise Refusal(
            f"The game has moved on to {game.position.phase.title} since you opened that page, so nothing was saved."
        )


def draft(work: Work, actor: Actor, text: str) -> BoxDraft:
    """On a copy of the seat, as if it had no orders."""
    return _drafted(_copy(actor, []), lambda copy: _read_box(work, copy, text))


def draft_of_mail(work: Work, actor: Actor, lines: list[Line]) -> BoxDraft:
    """Unlike the box, a mail may hold nothing but prose."""
    return _drafted(_copy(actor, []), lambda copy: _read(work, copy, lines))


def _copy(actor: Actor, on_file: list[str]) -> Actor:
    """Like the Master, the copy is never too late to change its orders."""
    this_phase = replace(actor.seat.this_phase, orders=list(on_file), special=[])
    seat = replace(actor.seat, this_phase=this_phase, plans=deepcopy(actor.seat.plans), dated={}, team=0)
    return replace(actor, seat=seat, by_master=True)


def _drafted(copy: Actor, read: Callable[[Actor], Session]) -> BoxDraft:
    earlier = [lines for mails in copy.seat.plans.values() for lines in mails if lines]
    reply = read(copy).reply
    sheet, in_advance = orders.open_sheet(copy, reply.sitting), []
    for phase, mails in copy.seat.plans.items():
        added = [line for lines in mails if not any(lines is old for old in earlier) for line in lines]
        in_advance += [f"PHASE {phase}", *added] * bool(added)
    said = [Remark("", paragraph) for paragraph in reply.said if not reply.problems]
    warnings = [*reply.warnings, *orders.doubts_about(copy.game, sheet), *said]
    return BoxDraft(
        sheet, reply.problems, warnings, in_advance, not all(earlier), reply.sitting.taken, copy.seat.this_phase.special
    )


def save(work: Work, actor: Actor, text: str, phase: str, shown: str) -> Saved:
    """If a line is not accepted, the rest are only added to the orders on file.

    So a slip of the finger never withdraws an order.
    """
    require_phase(actor, phase)
    if shown != fingerprint(actor.seat):
        raise Refusal(
            "Your orders have been changed, by mail or on another page, since you opened this one. So nothing was "
            "saved. Above the list of orders, choose which to keep."
        )
    problems = draft(work, actor, text).problems
    is_held_back = bool(problems) and _would_withdraw(work, actor, text)
    team, actor.seat.team = actor.seat.team, 0  # A player with several powers has a box for each.
    session = _read_box(work, actor, "" if is_held_back else text, clear_first=not problems)
    if is_held_back:
        session.sitting.refused += [problem.quote for problem in problems]
    session.file_orders()
    actor.seat.team = team
    for mate in actor.game.team_of(actor.seat):
        mate.this_phase.doubt = actor.seat.this_phase.doubt
    schedule.review_early_run(actor.game, work.now)
    orders.promise_receipt(work, actor)
    return Saved(session.reply.problems or problems, is_held_back)


def _would_withdraw(work: Work, actor: Actor, text: str) -> bool:
    """Whether adding the text would cost an order that the refused line may have been meant to keep."""
    after = _drafted(_copy(actor, actor.seat.this_phase.orders), lambda copy: _read_box(work, copy, text))
    lost = Counter(actor.game.sheet(actor.seat).orders) - Counter(after.sheet.orders)
    if lost and any(clause.is_for_the_rest for clause in after.taken):
        return True
    return after.clears_plans or not all(_is_replaced(old, after.sheet) for old in lost)


def _is_replaced(old: Order, sheet: OrderSheet) -> bool:
    """By an order that could be meant for nothing else."""
    if isinstance(old, Decree):
        return not old.repeats and any(isinstance(new, Decree) and new.slot == old.slot for new in sheet.orders)
    if not isinstance(old, UnitOrder) or sheet.position.orderable.count(old.unit) > 1:
        return False
    return any(isinstance(new, UnitOrder) and new.unit == old.unit for new in sheet.rules.wishes(sheet.orders))


def _read(work: Work, actor: Actor, lines: list[Line], clear_first: bool = False) -> Session:
    work.budget.begin_text()
    session = Session(work, orders_only=True)
    # The form has said which phase it is for.
    session.replies.append(Reply(actor, sitting=Sitting(names_phase=True)))
    session.sitting.block.is_named = True
    if clear_first:
        orders.clear_orders(work, actor, session.sitting, everything=False)
    run_lines(session, lines)
    return session


def _read_box(work: Work, actor: Actor, text: str, clear_first: bool = False) -> Session:
    session = _read(work, actor, lines := classify(text), clear_first)
    reply, first = session.reply, next((line.text for line in lines if line.text), "")
    # A mail's prose is passed over. Here, that must not be taken for a wish to have no orders.
    if not reply.problems and (session.ended or (first and not session.has_asked)):
        reply.problems.append(Remark(first[:80], "The box cannot be read as orders. Write one a line: A Par - Bur."))
        session.sitting.refused.append(first[:80])
    elif session.passed_over:
        session.say(quoting.passed_over(session))
    return session
