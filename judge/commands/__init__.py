"""The mail commands, and the answer to a mail."""

from judge.commands import help, information, orders, running, setup, signon  # noqa: F401 (they register themselves)
from judge.commands.reader import Reader
from judge.commands.request import Desk, Request
from judge.games.game import Role, Status
from judge.mail.headers import same_address
from judge.mail.letter import Letter
from judge.mail.lines import Line
from judge.orders.types import listing_order

__all__ = ["Desk", "Request", "answer", "run"]

MOST_REMARKS = 100
_NOTHING_FOUND = (
    "The judge found no command in your mail. Commands go in the body, one a line,\n"
    "and quoted text is never obeyed. To give orders, begin with a line like\n"
    "SIGNON Fdemo yourpassword. For everything else, send HELP."
)


def run(request: Request, lines: list[Line]) -> None:
    Reader(request, lines).read()
    if request.signed_on:
        setup.settle_rules(request)
        if request.game.status is Status.PREPARING:
            request.say(f"Game '{request.game.name}' stays hidden until you send FORM.")
        request.desk.store.games.save(request.game)


def answer(request: Request, thread: tuple[str, ...]) -> list[Letter]:
    """The reply, its copy for the address on file, and then any mail for others."""
    game, seat = request.signed_on or (None, None)
    subject = f"Diplomacy e-mail reply ({game.name})" if game else "Diplomacy e-mail reply"
    if game and request.sheet:
        subject = f"Diplomacy orders {game.name} {game.position.phase}"
    sheet = request.open_sheet() if game and seat and seat.role is Role.PLAYER and game.in_play else None
    if len(request.problems) > MOST_REMARKS:
        request.say(f"{len(request.problems) - MOST_REMARKS} more lines were not accepted.")
    if not request.said and not sheet:
        if not game or not seat:
            request.say(_NOTHING_FOUND)
        elif not request.problems:
            request.say(f"You are signed on as {game.title_of(seat)} in '{game.name}', which is {game.status}.")
    text = request.desk.reports.render(
        "reply",
        game=game,
        seat=seat,
        said=request.said,
        problems=request.problems[:MOST_REMARKS],
        warnings=request.warnings[:MOST_REMARKS],
        sheet=sheet,
        orders=sorted(sheet.orders, key=listing_order) if sheet else [],
    )
    letters = [Letter(request.sender, subject, text, thread, is_reply=True)]
    if seat and not same_address(seat.address, request.sender):
        who = "the Master" if request.by_master else f"{request.sender}, who gave your password"
        letters.append(Letter(seat.address, subject, f"{text}\nThis is a copy of the reply to a mail from {who}.\n"))
    return letters + request.letters
