"""An outgoing mail, and its bytes."""

import re
from collections.abc import Sequence
from datetime import datetime
from email.utils import format_datetime

from msgspec import Struct

_PLAIN = b'Content-Type: text/plain; charset="utf-8"\r\nContent-Transfer-Encoding: 7bit\r\nMIME-Version: 1.0\r\n\r\n'
# It needs no folding, and has no `=` that could begin an encoded word.
_SHORT_AND_PLAIN = re.compile("[ -<>-~]{1,69}")
_LONGEST_LINE = 998
PICTURE_ID = "board@judge.invalid"
_MAILTO = re.compile("mailto:[!-;=?-~]{1,900}")


class Letter(Struct, frozen=True, omit_defaults=True):
    to: str
    subject: str
    text: str
    # The Message-IDs of the mail that it answers and of those before, oldest first.
    thread: tuple[str, ...] = ()
    is_reply: bool = False
    # A mailto: URI, sent as List-Unsubscribe.
    unsubscribe: str = ""
    # Never put in the mail: the outbox keeps it, and hands it back with any reply.
    context: str = ""
    # What its picture is to show. The outbox stores this apart, once for all the letters that have it.
    scene: str = ""


class Page(Struct, frozen=True):
    """The HTML part, and the PNG that it shows as PICTURE_ID."""

    html: str
    png: bytes


def compose(letter: Letter, sender: str, message_id: str, written: datetime, page: Page | None = None) -> bytes:
    fields = {
        "From": [sender],
        "To": [letter.to],
        "Date": [format_datetime(written)],
        "Message-ID": [message_id],
        "In-Reply-To": letter.thread[-1:],
        "References": letter.thread,
        "Auto-Submitted": ["auto-replied" if letter.is_reply else "auto-generated"],
        "X-Auto-Response-Suppress": ["All"],
        "List-Unsubscribe": [f"<{letter.unsubscribe}>"] if _MAILTO.fullmatch(letter.unsubscribe) else [],
    }
    head = b"".join(_field(name, lines) for name, lines in fields.items() if lines)
    return head + _subject(" ".join(letter.subject.split())) + _content(letter.text, page)


def _field(name: str, lines: Sequence[str]) -> bytes:
    """The library would refold a long Message-ID into encoded words, which breaks threading."""
    if not all(line.isascii() and line.isprintable() for line in lines):
        raise ValueError(f"a {name} header cannot hold this")
    return "{}: {}\r\n".format(name, "\r\n ".join(lines)).encode()


def _subject(text: str) -> bytes:
    if _SHORT_AND_PLAIN.fullmatch(text):
        return _field("Subject", [text])
    from judge.mail.mime import encoded_subject

    return encoded_subject(text)


def _content(text: str, page: Page | None) -> bytes:
    """The MIME headers, and the body."""
    # Quoted-printable would break long orders for programs that read the raw mail, so only when needed.
    plain = text.isascii() and max(map(len, text.split("\n"))) <= _LONGEST_LINE
    if plain and not page:  # Most mail is like this, and the library takes milliseconds over it.
        return _PLAIN + b"\r\n".join(text.encode().splitlines()) + b"\r\n"
    from judge.mail.mime import content

    return content(text, plain, page)
