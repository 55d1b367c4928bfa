"""Goes through a mail line by line. Nothing is guessed at, and nothing is dropped in silence."""

import re
from collections import deque

from judge.board.mapfile import load_board
from judge.commands import blocks, prose, registry
from judge.commands.orders import take_orders
from judge.commands.registry import Command
from judge.commands.request import Remark, Request
from judge.errors import Refusal
from judge.games.seats import Role
from judge.mail.lines import Kind, Line
from judge.orders.reading import LONGEST_LINE, read_line, reads_as_orders, resembles_order
from judge.orders.vocabulary import Vocabulary
from judge.rules.variants import rulebook_for

MOST_LINES = 2000
# Of those that add to the answer or send mail.
MOST_COMMANDS = 100
_NEWLINE_TRICK = re.compile(r"\\\\(\S)")
_SHORTEST_WRAP = 40
_TEXT_DROPPED = " Nothing was sent, and the lines that made up its text were not run."
_ROLE_NAMES = {Role.MASTER: "the Master", Role.PLAYER: "a player", Role.OBSERVER: "an observer"}


class Reader:
    def __init__(self, request: Request, lines: list[Line]) -> None:
        self.request = request
        self.lines = deque(lines)
        self.commands_run = 0
        self.lines_read = 0
        self.in_signature = False
        # Lines that came before any sign-on and were no command.
        self.strays: list[str] = []

    def read(self) -> None:
        request = self.request
        if sum(line.kind is Kind.TYPED and bool(line.raw.strip()) for line in self.lines) > MOST_LINES:
            request.say(f"Your mail has more than {MOST_LINES} lines, so none of it was run. Send a shorter one.")
            return
        while self.lines and not request.ended:
            line = self.lines.popleft()
            if line.kind in (Kind.QUOTED, Kind.OLD_MAIL) or not line.raw.strip() or self._unfolded(line):
                continue
            self.lines_read += 1
            if self.lines_read > MOST_LINES:
                if line.kind is Kind.TYPED:
                    request.say(f"Your mail has more than {MOST_LINES} lines, and the rest was not run.")
                break
            if text := prose.without_comment(line.item).strip():
                reported = len(request.problems), len(request.warnings)
                self._line(line, text)
                self._hide_passwords(text, *reported)
        self._report_strays()

    def _unfolded(self, line: Line) -> bool:
        """DPjudge's trick for a mailer with no line breaks: after two backslashes, the next sign stands for one."""
        if not (trick := _NEWLINE_TRICK.search(line.raw)):
            return False
        parts = [line.raw[: trick.start()], *line.raw[trick.end() :].split(trick[1])]
        self.lines.extendleft(Line(part, line.kind) for part in reversed(parts))
        return True

    @property
    def _vocabulary(self) -> Vocabulary:
        request = self.request
        if request.signed_on and request.game.has_started:
            return request.game.rules.vocabulary
        return rulebook_for(request.game.board if request.signed_on else load_board("standard")).vocabulary

    def _line(self, line: Line, text: str) -> None:
        request = self.request
        found = self._command(text)
        if line.kind is Kind.SIGNATURE:
            if self._reads_as_orders(text) or (found and found[0].fits(found[1]) and _is_shouted(text)):
                self._refuse(text, "It stands in your signature, below the -- line. Send it again above that.")
        elif found and self.in_signature and not self._survives_signature(*found, text):
            if not found[1]:
                self._refuse(text, "It seems to be part of your signature. If it is a command, write it in capitals.")
        elif found and found[0].fits(found[1]):
            self._run(*found, text)
        elif found:
            self._refuse(text, f"Write it like this: {found[0].syntax}")
            if found[0].name == "SIGNON":
                self._stop()
        elif not request.signed_on:
            self.strays.append(text)
        else:
            self._orders_or_prose(line, text)

    def _command(self, text: str) -> tuple[Command, list[str]] | None:
        found = registry.find(text.split()) if len(text) <= LONGEST_LINE else None
        if found is None or (found[0].hidden and self.request.signed_on and self._reads_as_orders(text)):
            return None
        command, arguments = found
        # "If only..." must not switch off the orders below it.
        if command.name == "IF" and not _is_shouted(text) and not self.request.block.later:
            return None
        # Above the sign-on, "Press here to..." and "Join us for a drink" are prose.
        doubtful = command.who or command.hidden or (not command.fits(arguments) and command.name != "SIGNON")
        return None if doubtful and not self.request.signed_on and not _is_shouted(text) else found

    def _survives_signature(self, command: Command, arguments: list[str], text: str) -> bool:
        """Below "Thanks," a line like "List prices" is prose, and SET WAIT is not."""
        plain = _is_shouted(text) or command.name.startswith(("SET ", "SIGN"))
        return plain and command.fits(arguments) and not command.hidden

    def _run(self, command: Command, arguments: list[str], text: str) -> None:
        request = self.request
        request.secrets.update(command.secrets_among(arguments))
        output = len(request.said), len(request.letters), len(request.enclosures)
        try:
            if command.text_until:  # First of all, so that a refused text is never read as commands.
                request.text = blocks.take_text(request, self.lines, command.text_until)
            self._check_right_to(command)
            command.handler(request, arguments)
            if command.logged and request.signed_on:
                request.record(command.name if command.is_secret else prose.quote(text, request.secrets))
        except Refusal as refusal:
            self._refuse(text, f"{refusal}{_TEXT_DROPPED if command.text_until else ''}")
            # "Watch out" and "Join us" are no reason to throw away the SIGNON or the orders below them.
            harmless = self._sign_on_follows(command) or (
                request.signed_on and command.name != "SIGNON" and not _is_shouted(text)
            )
            if (command.signs_on and not harmless) or self.commands_run >= MOST_COMMANDS:
                self._stop()
            self.commands_run += not self.commands_run
        else:
            self.commands_run += not self.commands_run or output != (
                len(request.said),
                len(request.letters),
                len(request.enclosures),
            )

    def _sign_on_follows(self, failed: Command) -> bool:
        if failed.name == "SIGNON" or self.request.signed_on:
            return False
        following = (registry.find(line.item.split()) for line in self.lines if line.kind is Kind.TYPED)
        return any(found and found[0].name == "SIGNON" for found in following)

    def _check_right_to(self, command: Command) -> None:
        request = self.request
        if self.commands_run >= MOST_COMMANDS:
            raise Refusal(f"A mail may have {MOST_COMMANDS} commands that answer or send mail, at most.")
        if command.signs_on and request.signed_on:
            raise Refusal("A mail serves one seat in one game. Send this line and the rest in a new mail.")
        if command.who and request.seat.role not in command.who:
            allowed = " or ".join(name for role, name in _ROLE_NAMES.items() if role in command.who)
            hint = " To hold up this phase, write SET WAIT." if command.name == "PAUSE" else ""
            raise Refusal(f"Only {allowed} can use {command.name}.{hint}")

    def _orders_or_prose(self, line: Line, text: str) -> None:
        text = self._unwrapped(line, text)
        clauses = read_line(self._vocabulary, text)
        if not any(clause.readings for clause in clauses) and not resembles_order(self._vocabulary, text):
            self.in_signature |= prose.is_closing(text)
            if self.in_signature or prose.is_greeting(text) or not clauses or self.request.block.refused:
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
        return reads_as_orders(self._vocabulary, text)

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
