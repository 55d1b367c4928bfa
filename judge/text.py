"""Text as people save it, and small helpers for wording."""

import codecs
import difflib
from collections.abc import Iterable

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows programs put these labels on cp1252, and the last three are no charsets at all.
_UNTRUSTED_LABELS = {"ascii", "iso8859-1", "unicode-escape", "raw-unicode-escape", "punycode"}


def decode(raw: bytes, label: str | None = None) -> str:
    """Bytes as text with LF line ends. Labels often lie, so a byte order mark or valid UTF-8 wins."""
    text = _characters(raw, label)
    # UTF-7 can spell lone surrogates, which SQLite refuses.
    return text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")


def _characters(raw: bytes, label: str | None) -> str:
    for mark, codec in _BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return raw.decode(codec, "replace")
    codec = _trusted_codec(label)
    if codec.startswith(("utf-16", "utf-32", "utf-7", "iso2022")):  # These can pass for UTF-8.
        return raw.decode(codec, "replace")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode(codec, "replace")


def _trusted_codec(label: str | None) -> str:
    try:
        name = codecs.lookup(label or "cp1252").name
        b"\xff".decode(name, "replace")
    except (LookupError, ValueError):
        return "cp1252"
    return "cp1252" if name in _UNTRUSTED_LABELS else name


def listed(items: Iterable[str], joint: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` most likely misspells."""
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(word.lower()[:60], by_lower, n=1, cutoff=cutoff)
    return by_lower[found[0]] if found else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    likely = closest(word, choices)
    return f" Did you mean {likely}?" if likely else ""


def list_items(words: Iterable[str]) -> list[str]:
    """The items of a list that was written with spaces, commas or both."""
    return " ".join(words).replace(",", " ").split()
