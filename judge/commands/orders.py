"""A player's orders, and the commands around them."""

import re

from judge.board.phases import Phase
from judge.commands.registry import PLAYER, SIGNED_ON, command
from judge.commands.request import Remark, Request
from judge.errors import Refusal
from judge.games.game import Role
from judge.games.play import review_early_run


def take_orders(request: Request, line: str) -> None:
    if request.seat.role is not Role.PLAYER:
        raise Refusal("Only a player gives orders. The Master may sign on as a power, with the Master's password.")
    sheet = request.open_sheet()
    if request.skipping_orders:
        return
    for entry in sheet.enter(line):
        if entry.problem:
            request.problems.append(Remark(entry.clause.text, entry.problem))
        cautions = [note for order in entry.orders[:1] for note in sheet.rules.cautions(sheet.position, order)]
        request.warnings += [Remark(entry.clause.text, note) for note in (*entry.notes, *cautions)]
        if entry.orders or not entry.problem:
            request.seat.file(sheet)
            review_early_run(request.game, request.now)


@command("ORDERS", "[phase...]", who=PLAYER)
def begin_orders(request: Request, arguments: list[str]) -> None:
    """Begin your orders. You may leave it out, and put them straight after SIGNON.

    With a phase, as in ORDERS S1901M, the orders down to END are refused if that
    phase is past, so a delayed mail cannot land in the next one. A new order for
    a unit replaces its old one. New builds or removals replace all the old ones.
    """
    request.open_sheet()
    request.skipping_orders = False
    text = re.sub(r"^for\s+", "", " ".join(arguments), flags=re.IGNORECASE).strip(":.")
    if not re.search(r"\d\d", text):
        take_orders(request, text)
        return
    request.skipping_orders = True
    lost = "so the orders under this line were not taken"
    current = request.game.position.phase
    try:
        phase = Phase.parse(text)
    except Refusal as refusal:
        raise Refusal(f"{refusal} The phase is {current}, {lost}.") from None
    if phase != current:
        raise Refusal(f"{phase} {'is past' if phase < current else 'has not begun'}, {lost}. The phase is {current}.")
    request.skipping_orders = False


@command("END", who=PLAYER, aliases=("END ORDERS", "ENDORDERS", "END OF ORDERS"))
def end_orders(request: Request, arguments: list[str]) -> None:
    """End the orders that ORDERS began."""
    request.skipping_orders = False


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
    request.say(request.desk.reports.render("listing", game=game, with_header=False))


@command("CLEAR", who=PLAYER)
def clear(request: Request, arguments: list[str]) -> None:
    """Withdraw all your orders for this phase."""
    request.require_play()
    if request.skipping_orders:
        raise Refusal("It stands among orders for another phase.")
    request.seat.orders, request.sheet = [], None
    request.seat.file(request.open_sheet())
    review_early_run(request.game, request.now)
    request.say("Your earlier orders are cleared.")


@command("SET WAIT", who=PLAYER)
def set_wait(request: Request, arguments: list[str]) -> None:
    """Keep this phase from running before its deadline."""
    request.require_play()
    game = request.game
    if not game.position.survives(request.seat.power or ""):
        raise Refusal("An eliminated power cannot hold up the game.")
    request.seat.waiting = True
    review_early_run(game, request.now)


@command("SET NOWAIT", who=PLAYER, aliases=("SET NO WAIT",))
def set_no_wait(request: Request, arguments: list[str]) -> None:
    """Let this phase run once all orders are in. Each phase starts like this."""
    request.require_play()
    if request.seat.waiting:
        request.seat.waiting = False
        review_early_run(request.game, request.now)
    request.say("You are not waiting: the phase may run once all orders are in.")
