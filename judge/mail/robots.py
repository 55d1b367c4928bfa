"""Recognises mail that no person wrote, which must be neither obeyed nor answered (RFC 3834)."""

import re

from judge.mail.headers import Headers, same_address

_ROBOT_HEADERS = (
    "list-id",
    "x-ms-exchange-inbox-rules-loop",
    "x-autoreply",
    "x-autorespond",
    "x-failed-recipients",
)
_ROBOT_SUBJECT = re.compile(
    r"(auto(matic)?[ -]?(reply|response)|out of (the )?office( auto-?reply)?|automatische antwort)\s*:",
    re.IGNORECASE,
)
_ROBOT_SENDER = re.compile(r"(mailer-daemon|no-?reply|do-?not-?reply|owner-[^@]+|[^@]+-request)@", re.IGNORECASE)


def why_unanswerable(headers: Headers, own_address: str) -> str | None:
    sender = headers.sender
    if headers.return_path.replace(" ", "") == "<>":
        return "it has a null sender"
    if sender is None:
        return "it has no usable sender"
    if same_address(sender, own_address):
        return "it is our own mail"
    if headers.get("auto-submitted").partition(";")[0].lower().split()[:1] not in ([], ["no"]):
        return "it is marked Auto-Submitted"
    if headers.get("content-type").lower().startswith("multipart/report"):
        return "it is a bounce or a receipt"
    if headers.get("precedence").lower() in ("bulk", "list", "junk", "auto_reply"):
        return "it is bulk mail"
    if any(map(headers.has, _ROBOT_HEADERS)) or headers.get("x-apple-action").upper() == "VACATION":
        return "it has a robot's headers"
    if _ROBOT_SUBJECT.match(headers.get("subject")) or _ROBOT_SENDER.match(sender):
        return "it has a robot's subject or address"
    return None
