"""Sorts a mail's lines into what the sender typed, quoted, and signed off with."""

import re
import unicodedata
from enum import Enum, auto

from msgspec import Struct


class Kind(Enum):
    TYPED = auto()
    QUOTED = auto()
    # From a `-- ` line on.
    SIGNATURE = auto()
    # From the start of an earlier mail that is pasted below with no quote marks.
    OLD_MAIL = auto()


class Line(Struct, frozen=True):
    raw: str
    kind: Kind

    @property
    def text(self) -> str:
        """Without invisible characters, and with ordinary spaces."""
        text = self.raw
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text).replace(" \u00e0 ", " -> ")  # Word's arrow, as text.
        if not text.isprintable() or "\ufe0f" in text:
            text = "".join(" " if c.isspace() else c for c in text if c.isspace() or _is_visible(c))
        return " ".join(text.split())

    @property
    def item(self) -> str:
        """Also without a bullet or list number."""
        return _LIST_MARK.sub("", self.text)


_LIST_MARK = re.compile(r"^(?:[\u2022\u00b7\u25cf\u25e6\u25aa\u2023\uf0b7] ?|[-*+o\u2013\u2014] |\(?\d{1,2}[.)] ?)+")
_BANNER = re.compile(r"[-_ ]{2,}[^\W\d_][^-_]{3,40}[-_]{2,}|begin forwarded message ?:", re.IGNORECASE)
_BANNER_WORDS = re.compile("messag|nachricht|mensa|bericht|meddelande|original|forward", re.IGNORECASE)
_FIELD = re.compile(r"\*?([^\W\d_][\w -]{0,20}?) ?:\*? ?(.*)")
_FROM = {
    "from",
    "von",
    "de",
    "da",
    "van",
    "fra",
    "fr\u00e5n",
    "od",
    "\u043e\u0442",
    "l\u00e4hett\u00e4j\u00e4",
}
_WROTE = re.compile(
    r"\b(wrote|writes|schrieb|\u00e9crit|escribi\u00f3|scritto|schreef|escreveu|skrev)\b", re.IGNORECASE
)
_DATED = re.compile(r"\d:\d\d|\b\d{4}\b|@")


def classify(text: str) -> list[Line]:
    raws = text.split("\n")
    texts = [Line(raw, Kind.TYPED).text for raw in raws]
    lines: list[Line] = []
    region, quoted_until = Kind.TYPED, 0
    for at, (raw, line) in enumerate(zip(raws, texts, strict=True)):
        if region is not Kind.OLD_MAIL and at >= quoted_until and not line.startswith(">"):
            if length := _attribution(texts, at):
                if next((later for later in texts[at + length : at + length + 5] if later), ">").startswith(">"):
                    quoted_until = at + length
                else:
                    region = Kind.OLD_MAIL
            elif _opens_old_mail(texts, at):
                region = Kind.OLD_MAIL
            elif line in ("--", "\u2014"):
                region = Kind.SIGNATURE
        quoted = region is not Kind.OLD_MAIL and (line.startswith(">") or at < quoted_until)
        lines.append(Line(raw, Kind.QUOTED if quoted else region))
    return lines


def _attribution(texts: list[str], at: int) -> int:
    """How many lines `On Monday, so-and-so wrote:` takes, if it starts here. It may be wrapped."""
    if not _DATED.search(texts[at]):
        return 0
    for length in (1, 2):
        sentence = " ".join(texts[at : at + length])
        opens_like_one = length == 1 or re.match(r"(On|Am|Le|El|Il|Op|Em|Den) ", sentence)
        if opens_like_one and sentence.endswith(":") and len(sentence) < 300 and _WROTE.search(sentence):
            return length
    return 0


def _opens_old_mail(texts: list[str], at: int) -> bool:
    line = texts[at][:300]
    if _BANNER.fullmatch(line) and _BANNER_WORDS.search(line):
        return True
    field = _FIELD.fullmatch(line)
    if not field or not (field[1].lower() in _FROM or "@" in field[2]):
        return False
    following = [later for later in texts[at + 1 : at + 6] if later][:2]
    return len(following) == 2 and all(_FIELD.fullmatch(later[:300]) for later in following)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Cc") and character != "\ufe0f"
