"""Takes mail by SMTP."""

import asyncio
import logging
from collections.abc import Callable

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session

from judge.errors import Refusal
from judge.mail.headers import LARGEST_MAIL

log = logging.getLogger(__name__)
# Takes the mail and its envelope sender, and returns only when the mail is safely stored.
Keep = Callable[[bytes, str], None]


class _Handler:
    def __init__(self, address: str, keep: Keep) -> None:
        self.mailbox = _mailbox(address)
        self.keep = keep

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if _mailbox(address) != self.mailbox:
            return "550 5.1.1 No such mailbox, and this server does not relay"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        self.keep(envelope.original_content or b"", envelope.mail_from or "<>")
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        log.error("could not take a mail by SMTP: %s", type(error).__name__)
        return "451 4.3.0 The mail could not be stored; try again later"


class _Server(SMTP):
    # Phones send a whole HTML body on one line.
    line_length_limit = LARGEST_MAIL


class _Controller(Controller):
    def factory(self) -> asyncio.Protocol:
        return _Server(self.handler, **self.SMTP_kwargs)


def listen(host: str, port: int, address: str, keep: Keep) -> Controller:
    """Starts a server on its own thread. Call stop() on what this returns."""
    domain = address.partition("@")[2]
    controller = _Controller(
        _Handler(address, keep),
        host,
        port,
        server_hostname=domain,
        data_size_limit=LARGEST_MAIL,
        ready_timeout=30,
    )
    try:
        controller.start()
    except OSError as error:
        raise Refusal(
            f"Cannot listen on {host}:{port}: {error.strerror or error}. Choose another with --smtp."
        ) from None
    return controller


def _mailbox(address: str) -> str:
    """The local part without its +tag. The domain is the business of the server in front."""
    return address.rpartition("@")[0].partition("+")[0].lower()
