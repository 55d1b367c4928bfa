"""Playing by reply: our own mail server's word for the sender stands in for a password."""

from collections import deque

from judge.commands import blocks, registry
from judge.commands.press import ENDERS, PRESS_CONTEXT, send
from judge.commands.request import Remark, Request
from judge.errors import Refusal
from judge.games.press import Press
from judge.mail.headers import same_address
from judge.mail.lines import Kind, Line
from judge.orders.reading import reads_as_orders


def take_as_reply(request: Request, lines: list[Line]) -> bool:
    """Signs a vouched reply on. True if that dealt with the whole mail, as press."""
    letter = request.in_reply_to
    typed = [line.item for line in lines if line.kind is Kind.TYPED and line.item]
    found = [registry.find(text.split()) for text in typed]
    signs_itself_on = any(
        f and f[0].signs_on and (f[0].name == "SIGNON" or text.split()[0].isupper())
        for f, text in zip(found, typed, strict=True)
    )
    if letter is None or letter.game is None or signs_itself_on or not typed:
        return False
    game = request.desk.store.games.load(letter.game)
    seat = next((seat for seat in game.audience if seat.is_at(request.sender)), None) if game else None
    is_press = letter.context.startswith(PRESS_CONTEXT) and not (found[0] and typed[0].split()[0].isupper())
    # Whoever was only forwarded the letter gets nothing from it.
    if game is None or seat is None or not request.vouched or not same_address(letter.recipient, request.sender):
        if is_press:
            request.say(
                "Your reply was not passed on, since the judge cannot be sure who wrote it. Send it again\n"
                "with a SIGNON line and then a PRESS TO line above it. HELP PRESS has the details."
            )
        return is_press
    request.sign_on(game, seat)
    if is_press:
        try:
            _press_back(request, letter.context.removeprefix(PRESS_CONTEXT), deque(lines))
        except Refusal as refusal:
            request.problems.append(Remark("Your reply to press", f"{refusal} Nothing was sent."))
    return is_press


def _press_back(request: Request, party: str, lines: deque[Line]) -> None:
    if not party:
        raise Refusal("That message was anonymous or an observer's. Answer it with a PRESS TO or BROADCAST line.")
    text = blocks.take_text(request, lines, ENDERS)
    if reads_as_orders(request.game.rules.vocabulary, text.partition("\n")[0].strip()):
        raise Refusal("It starts like orders, and would go to a rival. Put ORDERS or a PRESS TO line above it.")
    send(request, Press([party]), text)
    if any(line.kind is Kind.TYPED and line.text for line in lines):
        request.say("What came after the end of your message was not read. Send it in a new mail.")
