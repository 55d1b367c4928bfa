"""How commands are written, and the table of them."""

import inspect
import re
from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct

from judge.game.seats import Role
from judge.text import closest

_PUNCTUATION = ".,:;"
_LONGEST_NAME = 5
_SECRET_SLOT = re.compile("password|privateword|code")


class Command(Struct, frozen=True):
    name: str
    # `[word]` may be left out, and `...` takes any number more.
    arguments: str
    handler: Callable[[Any, list[str]], None]
    # Empty if it needs no sign-on.
    who: Collection[Role] = ()
    aliases: tuple[str, ...] = ()
    # It says who is writing, so when it fails the rest of the mail cannot be run.
    signs_on: bool = False
    # The lines after it are somebody else's, however it is written.
    switches_actor: bool = False
    # Nothing below it is read.
    ends_mail: bool = False
    # It is a part of giving orders, and counts as a line and not as a command.
    is_ordering: bool = False
    # The lines below it are for later, or depend on a condition.
    defers: bool = False
    # It keeps a phase from running early, and so does a failed try at it.
    delays_phase: bool = False
    # It cannot be undone, so it must be unmistakable.
    is_final: bool = False
    # The lines after it, down to one of these words, are its text.
    text_until: tuple[str, ...] = ()
    # It is for a game that is run by hand, and its line ends in its writer's own words, which a mailer may wrap.
    is_free_text: bool = False
    # Other people will read that text.
    is_message: bool = False
    # It ends a message, and is met only when none has begun.
    ends_message: bool = False
    # It goes in the Master's LOG, as the Master's own commands do unless they only look.
    logged: bool = False
    # In a game with no Master, it is the players'.
    players_too: bool = False
    # A sentence may begin with its name. If that is not in capitals, the arguments must match this.
    unless_prose: str = ".*"
    # Or they must all be places, units and powers.
    takes_map_words: bool = False
    # What people write in its place, as a pattern for the whole line, in which @ is a power's name.
    mistaken_for: str = ""
    # It has mail sent to an address that it names.
    reaches_out: bool = False
    # The mail's attachments are for it, and none of them is read as more lines.
    takes_files: bool = False
    # It concerns no game, so no line below depends on it, and in a game's mail it must be in capitals.
    is_for_designers: bool = False
    # HELP does not list it.
    hidden: bool = False

    @property
    def syntax(self) -> str:
        return f"{self.name} {self.arguments}".strip()

    @property
    def help(self) -> str:
        return inspect.getdoc(self.handler) or ""

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    @property
    def is_secret(self) -> bool:
        return bool(_SECRET_SLOT.search(self.arguments))

    @property
    def is_sign_on(self) -> bool:
        """The one that does nothing else, and that no sentence is mistaken for."""
        return self.signs_on and self.switches_actor

    def secrets_among(self, arguments: list[str]) -> list[str]:
        return [
            word for slot, word in zip(self.arguments.split(), arguments, strict=False) if _SECRET_SLOT.search(slot)
        ]

    def fits(self, arguments: list[str]) -> bool:
        slots = self.arguments.split()
        needed = sum(not (slot.startswith("[") and slot.endswith("]")) for slot in slots)
        return needed <= len(arguments) and ("..." in self.arguments or len(arguments) <= len(slots))


COMMANDS: dict[str, Command] = {}


def find(words: list[str]) -> tuple[Command, list[str]] | None:
    """The command that a line starts with, and its arguments."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        if found := COMMANDS.get(" ".join(words[:length]).upper().rstrip(_PUNCTUATION)):
            return found, words[length:]
    return None


def likely(words: list[str]) -> Command | None:
    """The command that a line probably misspells."""
    for length in (2, 1):
        spellings = [name for name, entry in COMMANDS.items() if name.count(" ") == length - 1 and not entry.hidden]
        typed = " ".join(words[:length]).rstrip(_PUNCTUATION)
        # A slip adds a letter or two at most. `Designs on` is no `SIGN ON`.
        spellings = [name for name in spellings if len(typed) <= len(name) + 2]
        if len(words) >= length and (found := closest(" ".join(words[:length]), spellings, cutoff=0.8)):
            return COMMANDS[found]
    return None


def meant_by(text: str) -> Command | None:
    """The command that a line asks for in other words."""
    known = (entry for entry in COMMANDS.values() if entry.mistaken_for)
    return next((entry for entry in known if re.fullmatch(entry.mistaken_for, text, re.IGNORECASE)), None)


def is_shouted(text: str) -> bool:
    return text.split()[0].isupper()
