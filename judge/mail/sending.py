"""The two ways out: an SMTP relay, or a Maildir."""

import os
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from judge.config import Relay
from judge.errors import Refusal

TIMEOUT_SECONDS = 30
# Takes a name that is unique to the mail, its recipient, and its bytes.
Send = Callable[[str, str, bytes], None]


class Outage(Exception):
    """Nothing can be sent for now."""


class Deferred(Exception):
    """This mail may go later."""


class Rejected(Exception):
    """This mail will never go."""


@contextmanager
def to_maildir(folder: Path) -> Iterator[Send]:
    def send(name: str, recipient: str, raw: bytes) -> None:
        # The name is fixed, so sending again after a crash replaces the file and doubles nothing.
        draft = folder / "tmp" / name
        with draft.open("wb") as file:
            file.write(raw.replace(b"\r\n", b"\n"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / "new" / name)

    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for part in ("tmp", "new", "cur"):
            (folder / part).mkdir(exist_ok=True)
        yield send
    except OSError as error:
        raise Outage(f"cannot write to {folder}: {error.strerror}") from None


@contextmanager
def to_relay(relay: Relay, sender: str) -> Iterator[Send]:
    try:
        session = _connect(relay, sender.partition("@")[2])
        try:
            yield lambda name, recipient, raw: _submit(session, sender, recipient, raw)
        finally:
            _hang_up(session)
    except (OSError, Refusal, UnicodeError) as error:
        raise Outage(f"the relay {relay.host} failed: {error}") from None


def _connect(relay: Relay, domain: str) -> smtplib.SMTP:
    security, port = relay.endpoint(tls=465, starttls=587, plain=25)
    session: smtplib.SMTP
    if security == "tls":
        session = smtplib.SMTP_SSL(
            relay.host, port, domain, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context()
        )
    else:
        session = smtplib.SMTP(relay.host, port, domain, timeout=TIMEOUT_SECONDS)
    try:
        if security == "starttls":
            session.starttls(context=ssl.create_default_context())
        if relay.user:
            session.login(relay.user, relay.secret())
    except BaseException:
        session.close()
        raise
    return session


def _hang_up(session: smtplib.SMTP) -> None:
    with suppress(OSError):
        session.quit()
    session.close()


def _submit(session: smtplib.SMTP, sender: str, recipient: str, raw: bytes) -> None:
    try:
        session.sendmail(sender, [recipient], raw)
    except smtplib.SMTPRecipientsRefused as error:
        raise _verdict(*error.recipients[recipient]) from None
    except smtplib.SMTPDataError as error:
        raise _verdict(error.smtp_code, error.smtp_error) from None


def _verdict(code: int, reason: bytes | str) -> Exception:
    text = f"{code} {reason.decode(errors='replace') if isinstance(reason, bytes) else reason}"
    # A missing login, a spent quota or a refusal to relay is our fault, and no reason to drop the mail.
    if code in (421, 530, 535) or "5.4.5" in text or ("relay" in text.lower() and "denied" in text.lower()):
        return Outage(f"the relay answered {text}")
    return Deferred(text) if code < 500 else Rejected(text)
