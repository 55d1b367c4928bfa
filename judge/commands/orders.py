"""A player's orders, for this phase and for later ones."""

import re

from judge.board.phases import Phase
from judge.commands.registry import PLAYER, SIGNED_ON, command
from judge.commands.request import OrderBlock, Remark, Request
from judge.errors import Refusal
from judge.games import plans, schedule
from judge.games.conditions import Branches
from judge.games.seats import Role
from judge.orders.reading import read_line
from judge.orders.writing import notation
from judge.rules.slips import slips


def take_orders(request: Request, line: str) -> None:
    if request.seat.role is not Role.PLAYER:
        raise Refusal("Only a player gives orders. The Master may act for a power: see HELP BECOME.")
    sheet, block = request.open_sheet(), request.block
    if block.refused or not line or (block.branches and block.branches.broken):
        return
    if block.later:
        _plan(request, line, block.later[1])
        return
    if block.branches and not block.branches.live:
        return
    _require_unlocked(request)
    for entry in sheet.enter(line):
        if entry.problem:
            request.problems.append(Remark(entry.clause.text, entry.problem))
        cautions = [note for order in entry.orders[:1] for note in sheet.rules.cautions(sheet.position, order)]
        request.warnings += [Remark(entry.clause.text, note) for note in (*entry.notes, *cautions)]
        request.has_ordered |= bool(entry.orders or not entry.problem)


def file_orders(request: Request) -> None:
    """Puts what this mail has ordered on file."""
    if request.has_ordered and request.sheet and request.game.in_play:
        request.game.file(request.seat, request.sheet)
        doubts = slips(request.game.rules, request.sheet.position, request.sheet.orders)
        request.warnings += dict.fromkeys(Remark(notation(order), doubt) for order, doubt in doubts)
        schedule.review_early_run(request.game, request.now)
        request.record("gave orders")
    request.has_ordered = False


@command("ORDERS", "[phase...]", who=PLAYER)
def begin_orders(request: Request, arguments: list[str]) -> None:
    """Begin your orders. You may leave it out, and put them straight after SIGNON.

    With a phase, as in ORDERS S1901M, the orders down to END are refused if that
    phase is past, so a delayed mail cannot land in the next one. A new order for
    a unit replaces its old one. New builds or removals replace all the old ones.
    """
    request.open_sheet()
    request.block = OrderBlock()
    if re.search(r"\d\d", " ".join(arguments)):
        begin_phase(request, arguments)
    else:
        take_orders(request, " ".join(arguments).strip(":."))


@command("PHASE", "phase...", who=PLAYER)
def begin_phase(request: Request, arguments: list[str]) -> None:
    """Give the orders below for a later phase, as in PHASE F1901R.

    They are entered when that phase opens, so a retreat or a build need not hold
    up the game, and dropped if it never comes. See HELP IF. CLEAR under a PHASE
    line withdraws that phase's orders.
    """
    request.open_sheet()
    game, current, lost = request.game, request.game.position.phase, "so the orders under this line were not taken"
    text = re.sub(r"^for\s+", "", " ".join(arguments), flags=re.IGNORECASE).strip(":.")
    # With no year in it, the line is more likely prose than a phase.
    request.block = OrderBlock(refused=bool(re.search(r"\d", text)) or request.block.refused)
    try:
        phase = Phase.parse(text)
    except Refusal as refusal:
        raise Refusal(f"{refusal} The phase is {current}{f', {lost}' if request.block.refused else ''}.") from None
    if phase < current:
        raise Refusal(f"{phase} is past, {lost}. The phase is {current}.")
    later = (str(phase), plans.begin(game, request.seat, phase)) if phase > current else None
    request.block = OrderBlock(later=later)


@command("IF", "condition...", who=PLAYER)
def begin_if(request: Request, arguments: list[str]) -> None:
    """Make the orders down to ELSE or ENDIF depend on the position.

    A condition is [NOT] [power] [type] place, such as German Army Ruhr. Join
    several with AND, OR and parentheses; they are read from left to right. It is
    tested when the phase named by PHASE opens:
        PHASE F1901R
        IF German Army Ruhr
          A Bur - Pic
        ELSE
          A Bur - Ruh
        ENDIF
    """
    _branch(request, ["IF", *arguments])


@command("ELSE", "[condition...]", who=PLAYER)
def begin_else(request: Request, arguments: list[str]) -> None:
    """Begin the orders for when the IF does not hold. ELSE IF tests another condition."""
    _branch(request, ["ELSE", *arguments])


@command("ENDIF", who=PLAYER, aliases=("END IF",))
def end_if(request: Request, arguments: list[str]) -> None:
    """End what IF began."""
    _branch(request, ["ENDIF"])


@command("END", who=PLAYER, aliases=("END ORDERS", "ENDORDERS", "END OF ORDERS"))
def end_orders(request: Request, arguments: list[str]) -> None:
    """End the orders that ORDERS or PHASE began."""
    request.block = OrderBlock()


@command("STATUS", who=SIGNED_ON)
def status(request: Request, arguments: list[str]) -> None:
    """Show your orders on file and the deadline. The Master is shown who has ordered."""
    game = request.game
    if request.seat.role is Role.PLAYER and game.in_play:
        request.open_sheet()
        return
    if request.seat.role is Role.MASTER and game.in_play:
        standings = (
            f"  {game.title_of(seat) + ':':<16}{'owes orders' if seat.owes_orders else 'ready'}"
            f"{', has SET WAIT' if seat.waiting else ''}"
            for seat in game.players
        )
        request.say("\n".join([f"Orders for {game.position.phase.title}:", *standings]))
    request.say(request.listing(game))


@command("CLEAR", "[ALL]", who=PLAYER)
def clear(request: Request, arguments: list[str]) -> None:
    """Withdraw your orders for this phase. With ALL, those in advance too."""
    request.require_play()
    seat, block, everything = request.seat, request.block, [word.upper() for word in arguments] == ["ALL"]
    if arguments and not everything:
        raise Refusal("Write CLEAR alone, or CLEAR ALL.")
    if block.refused or block.branches:
        raise Refusal("It stands among orders that were refused, or that depend on an IF.")
    if not block.later or everything:
        _require_unlocked(request)
        seat.orders, request.sheet, request.has_ordered = [], None, True
        request.open_sheet()
    for name, mails in seat.plans.items():
        for lines in mails if everything or (block.later and name == block.later[0]) else ():
            lines.clear()
    request.say(f"Your earlier orders{f' for {block.later[0]}' if block.later and not everything else ''} are cleared.")


@command("SET WAIT", who=PLAYER)
def set_wait(request: Request, arguments: list[str]) -> None:
    """Keep this phase from running before its deadline."""
    request.require_play()
    game = request.game
    if request.seat not in game.survivors:
        raise Refusal("An eliminated power cannot hold up the game.")
    if schedule.is_past_deadline(game, request.arrived or request.now):
        raise Refusal("The deadline has passed, so there is nothing to wait for.")
    request.seat.waiting = True
    schedule.review_early_run(game, request.now)


@command("SET NOWAIT", who=PLAYER, aliases=("SET NO WAIT",))
def set_no_wait(request: Request, arguments: list[str]) -> None:
    """Let this phase run once all orders are in. Each phase starts like this."""
    request.require_play()
    if request.seat.waiting:
        request.seat.waiting = False
        schedule.review_early_run(request.game, request.now)
    request.say("You are not waiting: the phase may run once all orders are in.")


def _require_unlocked(request: Request) -> None:
    if not request.by_master and schedule.is_locked(request.game, request.seat, request.arrived or request.now):
        raise Refusal("The deadline has passed, and in this game complete orders cannot be changed after it.")


def _branch(request: Request, words: list[str]) -> None:
    request.open_sheet()
    game, block, line = request.game, request.block, " ".join(words)
    if block.refused:
        return
    block.branches = block.branches or Branches(game.rules.vocabulary, game.position)
    was_broken = block.branches.broken
    plans.require_room(request.seat)
    try:
        block.branches.follow(line)
    except Refusal:
        # A broken ELSE IF takes its ENDIF with it, so the IF that was kept must be closed here.
        if block.later and words[0] == "ELSE" and block.branches.broken and not was_broken:
            block.later[1].append("ENDIF")
        raise
    if block.later and not was_broken:
        block.later[1].append(line)


def _plan(request: Request, line: str, lines: list[str]) -> None:
    """Only its form can be checked until the phase opens."""
    clauses = read_line(request.game.rules.vocabulary, line)
    request.problems += [Remark(clause.text, clause.problem) for clause in clauses if not clause.readings]
    if readable := [clause.text for clause in clauses if clause.readings]:
        plans.require_room(request.seat)
        lines.append(line if len(readable) == len(clauses) else "; ".join(readable))
