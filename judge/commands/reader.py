"""Goes through a mail line by line. Nothing is guessed at, and nothing is dropped in silence."""

import re
from collections import deque

from judge.board.mapfile import load_board
from judge.commands import prose, registry
from judge.commands.orders import take_orders
from judge.commands.registry import Command
from judge.commands.request import Remark, Request
from judge.errors import Refusal
from judge.games.game import Role
from judge.mail.lines import Kind, Line
from judge.orders.reading import LONGEST_LINE, read_line, resembles_order
from judge.orders.vocabulary import Vocabulary
from judge.rules.variants import rulebook_for

MOST_LINES = 1000
MOST_COMMANDS = 100
_COMMENT = re.compile(r"(?:^|\s)//.*")
_SHORTEST_WRAP = 40
_ROLE_NAMES = {Role.MASTER: "the Master", Role.PLAYER: "a player", Role.OBSERVER: "an observer"}


class Reader:
    def __init__(self, request: Request, lines: list[Line]) -> None:
        self.request = request
        self.lines = deque(line for line in lines if line.kind in (Kind.TYPED, Kind.SIGNATURE))
        self.commands_run = 0
        self.in_signature = False
        # Lines that came before any sign-on and were no command.
        self.strays: list[str] = []

    def read(self) -> None:
        request = self.request
        if sum(bool(line.raw.strip()) for line in self.lines) > MOST_LINES:
            request.say(f"Your mail has more than {MOST_LINES} lines, so none of it was run. Send a shorter one.")
            return
        while self.lines and not request.ended:
            line = self.lines.popleft()
            if text := _COMMENT.sub("", line.item).strip():
                reported = len(request.problems), len(request.warnings)
                self._line(line, text)
                self._hide_passwords(text, *reported)
        self._report_strays()

    @property
    def _vocabulary(self) -> Vocabulary:
        request = self.request
        if request.signed_on and request.game.has_started:
            return request.game.rules.vocabulary
        return rulebook_for(request.game.board if request.signed_on else load_board("standard")).vocabulary

    def _line(self, line: Line, text: str) -> None:
        request = self.request
        found = registry.find(text.split()) if len(text) <= LONGEST_LINE else None
        fits = found is not None and found[0].fits(found[1])
        if line.kind is Kind.SIGNATURE:
            if self._reads_as_orders(text) or (found and fits and text.split()[0].isupper()):
                self._refuse(text, "It stands in your signature, below the -- line. Send it again above that.")
        elif found and fits and not (self.in_signature and not self._survives_signature(found[0], text)):
            self._run(*found, text)
        elif found and not self.in_signature and (request.signed_on or _is_shouted(text) or found[0].name == "SIGNON"):
            self._refuse(text, f"Write it like this: {found[0].syntax}")
            if found[0].name == "SIGNON":
                self._stop()
        elif not request.signed_on:
            self.strays.append(text)
        else:
            self._orders_or_prose(line, text)

    def _survives_signature(self, command: Command, text: str) -> bool:
        """Below "Thanks," a line like "List prices" is prose, and SET WAIT is not."""
        return _is_shouted(text) or command.name.startswith(("SET ", "SIGN")) or len(text.split()) == 1

    def _run(self, command: Command, arguments: list[str], text: str) -> None:
        request = self.request
        self.commands_run += 1
        if command.is_secret:
            request.secrets.add(arguments[command.arguments.split().index("password")])
        try:
            self._check_right_to(command)
            command.handler(request, arguments)
        except Refusal as refusal:
            self._refuse(text, str(refusal))
            # "Join us tonight" in a greeting is no reason to throw away the SIGNON below it.
            if (command.signs_on and not self._sign_on_follows(command)) or self.commands_run > MOST_COMMANDS:
                self._stop()

    def _sign_on_follows(self, failed: Command) -> bool:
        following = (registry.find(line.item.split()) for line in self.lines)
        later = any(found and found[0].name == "SIGNON" for found in following)
        return later and failed.name != "SIGNON" and not self.request.signed_on

    def _check_right_to(self, command: Command) -> None:
        request = self.request
        if self.commands_run > MOST_COMMANDS:
            raise Refusal(f"A mail may have {MOST_COMMANDS} commands at most.")
        if command.signs_on and request.signed_on:
            raise Refusal("A mail serves one seat in one game. Send this line and the rest in a new mail.")
        if command.who and request.seat.role not in command.who:
            allowed = " or ".join(name for role, name in _ROLE_NAMES.items() if role in command.who)
            raise Refusal(f"Only {allowed} can use {command.name}.")

    def _orders_or_prose(self, line: Line, text: str) -> None:
        text = self._unwrapped(line, text)
        clauses = read_line(self._vocabulary, text)
        if not any(clause.readings for clause in clauses) and not resembles_order(self._vocabulary, text):
            self.in_signature |= prose.is_closing(text)
            if self.in_signature or prose.is_greeting(text) or not clauses or self.request.skipping_orders:
                return
            if (guess := registry.likely(text.split())) or self.request.seat.role is not Role.PLAYER:
                self._refuse(text, _unknown(guess))
                return
        try:
            take_orders(self.request, text)
        except Refusal as refusal:
            self._refuse(text, str(refusal))

    def _unwrapped(self, line: Line, text: str) -> str:
        """Mends an order that a mailer broke in two. Its first half alone may be a different order."""
        if self.lines and self.lines[0].kind is Kind.TYPED and (rest := self.lines[0].text):
            joined = f"{text} {rest}"
            broken = len(line.raw) >= _SHORTEST_WRAP or rest.startswith("-") or text.endswith(("-", ">"))
            if broken and not self._reads_as_orders(self.lines[0].item) and self._reads_as_orders(joined):
                self.lines.popleft()
                return joined
        return text

    def _reads_as_orders(self, text: str) -> bool:
        clauses = read_line(self._vocabulary, text)
        return bool(clauses) and all(clause.readings for clause in clauses)

    def _refuse(self, text: str, reason: str) -> None:
        self.request.problems.append(Remark(text, reason))

    def _stop(self) -> None:
        request = self.request
        request.ended = True
        request.say("Nothing below that line was run." if request.signed_on else "Nothing in the game was changed.")

    def _hide_passwords(self, text: str, problems: int, warnings: int) -> None:
        """Every remark on this line passes through here before it can reach the answer."""
        secrets = self.request.secrets
        if (problems, warnings) == (len(self.request.problems), len(self.request.warnings)):
            return
        risky = not self.request.signed_on or prose.may_hold_password(text, secrets)
        found = registry.find(text.split())
        command = found[0] if found else registry.likely(text.split())
        for remarks, start in ((self.request.problems, problems), (self.request.warnings, warnings)):
            for at in range(start, len(remarks)):
                quote, reason = remarks[at].quote, remarks[at].reason
                if risky and not self._reads_as_orders(quote):
                    quote = prose.quote(text, secrets, wary=True)
                    if command is None:
                        reason = _unknown(None)
                    elif not command.is_secret:  # Those that take a password take care of it.
                        reason = prose.redact(reason, text, secrets)
                remarks[at] = Remark(prose.quote(quote, secrets) if not risky else quote, reason)

    def _report_strays(self) -> None:
        """Prose above a sign-on is a greeting. Orders there, or a mail with no sign-on, need an answer."""
        request = self.request
        remarks = []
        for text in self.strays:
            guess = registry.likely(text.split())
            if self._reads_as_orders(text):
                where = "It stands above the SIGNON line" if request.signed_on else "No SIGNON line came before it"
                remarks.append(Remark(prose.quote(text, request.secrets), f"{where}, so it was not taken."))
            elif resembles_order(self._vocabulary, text) or (guess and _is_shouted(text)) or not self.commands_run:
                if prose.is_closing(text):
                    break
                if not prose.is_greeting(text):
                    remarks.append(Remark(prose.quote(text, request.secrets, wary=True), _unknown(guess)))
        request.problems[:0] = remarks


def _is_shouted(text: str) -> bool:
    return text.split()[0].isupper()


def _unknown(guess: Command | None) -> str:
    if guess:
        return f"There is no such command. Did you mean: {guess.syntax}"
    return "This is neither a command nor an order. Send HELP for the commands."
