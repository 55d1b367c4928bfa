"""Tells greetings and signatures from lines that were meant for the judge, and quotes lines safely."""

import re
from collections.abc import Collection

from judge.commands.registry import find, likely

_LONGEST_QUOTE = 200
_COMMENT = re.compile(r"(?:^|\s)//.*")
_NAME = r"(?:[ ,]+[^\W\d_][\w.'-]*){0,3}[ ,.!:]*"
_GREETING = re.compile(
    rf"(hi|hello|hey|dear|greetings|good (morning|afternoon|evening|day)|bonjour|hallo|hola|ciao){_NAME}",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"((many |with )?thanks( a lot| again)?|thank you( very much)?|thx|cheers|best( wishes)?|all the best|sincerely"
    r"|((with )?(best|kind|warm|warmest) )?regards|yours( \w+)?|good luck|take care|bye|cordialement|merci|danke"
    rf"|saludos|gracias|(mit freundlichen|viele|beste) gr\w+){_NAME}"
    r"|(sent (from|with|via|using)|get outlook for|envoy\u00e9 de|enviado desde|von meinem|yahoo mail:) .*"
    r"|[-_=*~\u2014]{3,}|(-{1,2}|~|\u2014) ?[^\W\d_]+",
    re.IGNORECASE,
)
_FOOTER = re.compile(r"(sent|get outlook|envoy|enviado|von meinem|yahoo)\b|_{10,}$", re.IGNORECASE)
_PASSWORD_WORD = re.compile(r"pass ?w(or)?d|\bpwd?\b|sign.?on|log.?[io]n", re.IGNORECASE)


def without_comment(line: str) -> str:
    return _COMMENT.sub("", line)


def is_greeting(line: str) -> bool:
    return len(line) < 80 and bool(_GREETING.fullmatch(line))


def is_closing(line: str) -> bool:
    """Whether a signature starts here."""
    return len(line) < 200 and bool(_CLOSING.fullmatch(line))


def starts_signature(line: str) -> bool:
    """Stricter than `is_closing`, for press, where "Good luck" may be the message."""
    return is_closing(line) and (line.endswith(",") or bool(_FOOTER.match(line)))


def may_hold_password(line: str, secrets: Collection[str]) -> bool:
    words = line.split()
    found = find(words)
    command = found[0] if found and not found[0].hidden else likely(words)
    if command and command.is_secret:
        return True
    return bool(_PASSWORD_WORD.search(line)) or any(secret.lower() in line.lower() for secret in secrets)


def quote(line: str, secrets: Collection[str], wary: bool = False) -> str:
    """The line, or only its first word if the rest may be a password. `wary` takes any line for such."""
    if not wary and not may_hold_password(line, secrets):
        return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]} ..."
    first, *rest = line.split() or [""]
    is_command = find([first]) or likely([first])
    # A word alone may be a password that was wrapped onto the next line.
    if (not rest and not is_command) or any(secret.lower() in first.lower() for secret in secrets):
        return "(a line that may hold a password)"
    return f"{re.split('[:=,;]', first)[0][:40]} ..." if rest else first


def redact(text: str, line: str, secrets: Collection[str]) -> str:
    """Takes out of a reason any password that it picked up from its line."""
    for secret in secrets:
        if len(secret) > 1 and secret.lower() in line.lower():
            text = re.sub(re.escape(secret), "...", text, flags=re.IGNORECASE)
    return text
