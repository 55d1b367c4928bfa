"""From MIME to the text that the sender wrote."""

import email
from email.message import Message

from judge.errors import Refusal
from judge.mail.headers import LARGEST_MAIL
from judge.text import decode

LARGEST_TEXT = 1024 * 1024
DEEPEST_NESTING = 20
MOST_PARTS = 100


def texts(raw: bytes, too_large: bool = False) -> list[str]:
    """The body, then each text attachment."""
    if too_large:
        raise Refusal(f"Your mail is larger than {LARGEST_MAIL >> 20} MB. Send it again without attachments.")
    too_complex = Refusal("Your mail has too many parts to be read. Send it again as plain text.")
    # Every part has its own Content-Type or boundary line, and the parser is slow on thousands.
    if raw.lower().count(b"\ncontent-type:") > MOST_PARTS:
        raise too_complex
    inline: list[Message] = []
    attached: list[Message] = []
    try:
        _collect(email.message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")), inline, attached, 0)
    except RecursionError:
        raise too_complex from None
    if sum(len(str(part.get_payload())) for part in (*inline, *attached)) > LARGEST_TEXT:
        raise Refusal(f"Your mail has more than {LARGEST_TEXT >> 20} MB of text. Send a shorter one.")
    return ["\n".join(map(_text, inline)), *map(_text, attached)]


def _collect(part: Message, inline: list[Message], attached: list[Message], depth: int) -> None:
    if depth > DEEPEST_NESTING:
        raise RecursionError
    kind = part.get_content_type()
    # An attached mail (message/rfc822) is somebody else's words.
    if kind.startswith("multipart/") and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        for child in _preferred(children) if kind == "multipart/alternative" else children:
            _collect(child, inline, attached, depth + 1)
    elif part.get_content_disposition() == "attachment" or (depth and kind == "application/octet-stream"):
        if kind == "text/plain" or (part.get_filename() or "").lower().endswith(".txt"):
            attached.append(part)
    elif kind in ("text/plain", "text/html") or kind.startswith("multipart/"):
        inline.append(part)


def _preferred(alternatives: list[Message]) -> list[Message]:
    """HTML first: the plain form often has its lines run together, or its quotations unmarked."""
    for kind in ("text/html", "text/plain"):
        for alternative in reversed(alternatives):
            if any(part.get_content_type() == kind and part.get_payload() for part in alternative.walk()):
                return [alternative]
    return []


def _text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    text = decode(payload if isinstance(payload, bytes) else b"", part.get_content_charset())
    if part.get_content_type() == "text/html":
        from judge.mail.html import html_to_text  # Slow to import, and most mail is plain.

        return html_to_text(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflow(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _unflow(text: str, delete_space: bool) -> str:
    """Undoes format=flowed (RFC 3676)."""
    paragraphs: list[tuple[int, list[str]]] = []
    flows = False
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if not flows or depth != paragraphs[-1][0] or words == "-- ":
            paragraphs.append((depth, []))
        flows = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if flows and delete_space else words)
    return "\n".join(f"{'>' * depth}{' ' * bool(depth)}{''.join(parts)}" for depth, parts in paragraphs)
