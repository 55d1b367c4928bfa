"""Takes mail from an IMAP mailbox."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError
from msgspec import Struct

from judge.config import Imap
from judge.errors import Refusal
from judge.mail import credentials
from judge.mail.headers import LARGEST_MAIL

TIMEOUT_SECONDS = 30
_FAILURES = (OSError, IMAPClientError, Refusal, UnicodeError)


class Unreadable(Exception):
    """The mailbox cannot be read for now."""


class Cursor(Struct, frozen=True):
    """How far a mailbox has been read. Its UIDs mean something only under the same `validity`."""

    validity: int = -1
    uid: int = 0


class Fetched(Struct, frozen=True):
    raw: bytes
    cursor: Cursor
    # Then `raw` holds the headers alone.
    too_large: bool
    arrived: datetime | None


class Mailbox:
    def __init__(self, settings: Imap) -> None:
        self.settings = settings
        self.name = f"{settings.user}@{settings.host}/{settings.folder}"
        self._client: IMAPClient | None = None

    def poll(self, cursor: Cursor, keep: Callable[[Fetched], None]) -> None:
        """Passes `keep` each mail after the cursor, in order of arrival."""
        reused = self._client is not None
        try:
            self._client = self._client or self._connect()
            self._read(self._client, cursor, keep)
        except _FAILURES as error:
            self.close()
            if not reused:
                raise Unreadable(f"the mailbox {self.name} cannot be read: {error}") from None
            self.poll(cursor, keep)  # Servers drop idle connections.

    def count(self) -> int:
        """How many mails the folder holds. Changes nothing there."""
        try:
            return int(self._connect().select_folder(self.settings.folder, readonly=True)[b"EXISTS"])
        except _FAILURES as error:
            raise Unreadable(f"the mailbox {self.name} cannot be read: {error}") from error
        finally:
            self.close()

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(OSError, IMAPClientError):
                client.shutdown()

    def _connect(self) -> IMAPClient:
        settings, context = self.settings, credentials.tls_context(self.settings)
        security, port = settings.endpoint(tls=993, starttls=143, plain=143)
        self._client = IMAPClient(
            settings.host, port, ssl=security == "tls", ssl_context=context, timeout=TIMEOUT_SECONDS
        )
        if security == "starttls":
            self._client.starttls(context)
        self._client.normalise_times = False
        log_in = self._client.oauth2_login if settings.uses_token else self._client.login
        try:
            log_in(settings.user, credentials.secret(settings))
        except LoginError:
            credentials.forget_token(settings)
            raise
        return self._client

    def _read(self, client: IMAPClient, cursor: Cursor, keep: Callable[[Fetched], None]) -> None:
        validity = client.select_folder(self.settings.folder)[b"UIDVALIDITY"]
        last = cursor.uid if validity == cursor.validity else 0
        # `n:*` also matches the newest mail when that is older than n.
        for uid in sorted(uid for uid in client.search(["UID", f"{last + 1}:*"]) if uid > last):
            facts = client.fetch([uid], ["RFC822.SIZE", "INTERNALDATE"]).get(uid, {})
            if b"RFC822.SIZE" not in facts:  # Deleted since the search.
                continue
            too_large = facts[b"RFC822.SIZE"] > LARGEST_MAIL
            section = "HEADER" if too_large else ""
            content = client.fetch([uid], [f"BODY.PEEK[{section}]"]).get(uid, {})
            if raw := content.get(f"BODY[{section}]".encode()):
                keep(Fetched(raw, Cursor(validity, uid), too_large, facts.get(b"INTERNALDATE")))
                client.add_flags([uid], [SEEN], silent=True)
            elif facts[b"RFC822.SIZE"]:  # Passing it by would lose it. If it was just deleted, the next poll will do.
                raise IMAPClientError(f"the server lists the mail with UID {uid}, but does not give it")
