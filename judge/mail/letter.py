"""An outgoing mail, and its bytes."""

import hashlib
import re
from datetime import datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime

from msgspec import Struct

# Refolding would turn a long Message-ID into encoded words, which breaks threading.
_POLICY = policy.SMTP.clone(refold_source="none")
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
    message = EmailMessage(_POLICY)
    message.set_raw("From", sender)
    message.set_raw("To", letter.to)
    message["Subject"] = " ".join(letter.subject.split())
    message.set_raw("Date", format_datetime(written))
    message.set_raw("Message-ID", message_id)
    if letter.thread:
        message.set_raw("In-Reply-To", letter.thread[-1])
        message.set_raw("References", "\r\n ".join(letter.thread))
    message.set_raw("Auto-Submitted", "auto-replied" if letter.is_reply else "auto-generated")
    message.set_raw("X-Auto-Response-Suppress", "All")
    if _MAILTO.fullmatch(letter.unsubscribe):
        message.set_raw("List-Unsubscribe", f"<{letter.unsubscribe}>")
    # Quoted-printable would break long orders for programs that read the raw mail, so only when needed.
    plain = letter.text.isascii() and all(len(line) <= _LONGEST_LINE for line in letter.text.split("\n"))
    message.set_content(letter.text, cte="7bit" if plain else "quoted-printable")
    if page:
        message.make_alternative()
        message.attach(_related(page))
    return message.as_bytes()


def _related(page: Page) -> EmailMessage:
    # Some mailers file pictures by Content-ID, and would show an earlier mail's if it were the same.
    name = f"board-{hashlib.sha256(page.png).hexdigest()[:16]}"
    own_id, part = f"{name}@judge.invalid", EmailMessage(_POLICY)
    part.set_content(page.html.replace(PICTURE_ID, own_id), subtype="html", cte="quoted-printable")
    part.add_related(page.png, "image", "png", disposition="inline", filename=f"{name}.png", cid=f"<{own_id}>")
    part.set_param("type", "text/html")
    return part
