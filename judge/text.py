"""Text as people save it, and small helpers for wording."""

import re
import textwrap
from collections.abc import Iterable

import webencodings
from bs4.dammit import UnicodeDammit
from rapidfuzz import fuzz, process

from judge.errors import Refusal

# What a game or a variant may be called.
PLAIN_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,29}")
# Text in these is valid UTF-8 too, so only their label can tell.
_LIKE_UTF8 = {"iso-2022-jp", "iso-2022-kr", "utf-7", "utf-16be", "utf-16le", "utf-16-be", "utf-16-le"}


def decode(raw: bytes, label: str | None = None) -> str:
    """Bytes as text with LF line ends. A label means what it does to a browser, and valid UTF-8 overrules it."""
    if not raw:  # The library takes that for a failure, and logs it.
        return ""
    label = (label or "").lower()
    labelled = webencodings.lookup(label) or webencodings.lookup("windows-1252")
    text = UnicodeDammit(raw, user_encodings=[*({label} & _LIKE_UTF8), "utf-8", labelled.codec_info.name])
    # UTF-7 can spell lone surrogates, which SQLite refuses.
    return (text.unicode_markup or "").encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")


def listed(items: Iterable[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def quoted_lines(text: str) -> list[str]:
    """Somebody's own words, in lines too short for a mailer to break, so that none can pass for the judge's."""
    return [f"> {line}" for line in textwrap.wrap(text, 66, break_on_hyphens=False)]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` most likely misspells."""
    found = process.extractOne(
        word[:60], list(choices), scorer=fuzz.ratio, processor=str.lower, score_cutoff=100 * cutoff
    )
    return found[0] if found else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    likely = closest(word, choices)
    return f" Did you mean {likely}?" if likely else ""


def list_items(words: Iterable[str]) -> list[str]:
    """The items of a list that was written with spaces, commas or both, and perhaps an "and"."""
    items = " ".join(words).replace(",", " ").split()
    return [item for at, item in enumerate(items) if item.lower() != "and" or at in (0, len(items) - 1)]


def number_in(arguments: list[str]) -> int:
    """NONE is nought."""
    word = arguments[0].upper().rstrip(".%")
    if word not in ("NONE", "OFF") and not (word.isascii() and word.isdecimal() and len(word) < 6):
        raise Refusal("That takes a whole number, or NONE.")
    return int(word) if word.isdecimal() else 0
