"""The parts of a letter that plain ASCII cannot carry. Most mail has none, and this is slow to import."""

import hashlib
from email import policy
from email.message import EmailMessage

from judge.mail.letter import PICTURE_ID, Page


def encoded_subject(text: str) -> bytes:
    return policy.SMTP.fold_binary(*policy.SMTP.header_store_parse("Subject", text))


def content(text: str, plain: bool, page: Page | None) -> bytes:
    message = EmailMessage(policy.SMTP)
    message.set_content(text, cte="7bit" if plain else "quoted-printable")
    if page:
        message.make_alternative()
        message.attach(_related(page))
    return message.as_bytes()


def _related(page: Page) -> EmailMessage:
    # Some mailers file pictures by Content-ID, and would show an earlier mail's if it were the same.
    name = f"board-{hashlib.sha256(page.png).hexdigest()[:16]}"
    own_id, part = f"{name}@judge.invalid", EmailMessage(policy.SMTP)
    part.set_content(page.html.replace(PICTURE_ID, own_id), subtype="html", cte="quoted-printable")
    part.add_related(page.png, "image", "png", disposition="inline", filename=f"{name}.png", cid=f"<{own_id}>")
    part.set_param("type", "text/html")
    return part
