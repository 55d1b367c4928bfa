"""Turns an OAuth2 refresh token into access tokens (RFC 6749, section 6)."""

import fcntl
import hashlib
import os
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec import Struct

from judge.config import OAuth2, is_loopback
from judge.errors import Refusal

_TIMEOUT_SECONDS = 30
_MARGIN_SECONDS = 120


class _Tokens(Struct):
    refresh: str | None = None
    access: str = ""
    # By the system's clock, which is the provider's too, whatever `--now` says.
    expires: float = 0


class _Grant(Struct):
    access_token: str
    expires_in: float = 0
    refresh_token: str | None = None


def access_token(settings: OAuth2) -> str:
    with _remembered(settings) as tokens:
        if time.time() > tokens.expires - _MARGIN_SECONDS:
            grant = _ask(settings, tokens.refresh or settings.refresh_token)
            tokens.access, tokens.expires = grant.access_token, time.time() + grant.expires_in
            tokens.refresh = grant.refresh_token or tokens.refresh
        return tokens.access


def expire(settings: OAuth2) -> None:
    with _remembered(settings) as tokens:
        tokens.expires = 0


@contextmanager
def _remembered(settings: OAuth2) -> Iterator[_Tokens]:
    """Locked, since a provider may let each refresh token be used only once."""
    file = Path(settings.token_file)
    # A new refresh token in the config starts afresh.
    key = hashlib.sha256(f"{settings.refresh_token} {settings.scope}".encode()).hexdigest()[:16]
    with file.with_name(f"{file.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        before, known = b"", {}
        with suppress(FileNotFoundError, msgspec.DecodeError):
            before = file.read_bytes()
            known = msgspec.json.decode(before, type=dict[str, _Tokens])
        yield known.setdefault(key, _Tokens())
        if (after := msgspec.json.encode(known)) != before:
            draft = file.with_name(f"{file.name}.new")
            draft.touch(mode=0o600)
            with draft.open("wb") as written:
                written.write(after)
                written.flush()
                os.fsync(written.fileno())
            draft.replace(file)


def _ask(settings: OAuth2, refresh_token: str) -> _Grant:
    form = {
        "grant_type": "refresh_token",
        "refresh_token": refresh_token,
        "client_id": settings.client_id,
        "client_secret": settings.client_secret,
        "scope": settings.scope,
    }
    host = urlsplit(settings.token_url).hostname or ""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if is_loopback(host) else None))
    content = urlencode({name: value for name, value in form.items() if value}).encode()
    try:
        with opener.open(settings.token_url, content, _TIMEOUT_SECONDS) as answer:
            return msgspec.json.decode(answer.read(1 << 20), type=_Grant, strict=False)
    except urllib.error.HTTPError as error:
        error.close()
        advice = "Check client_id and client_secret, or get a new refresh_token." if error.code < 500 else "It is down."
        raise Refusal(f"{host} gave no access token (HTTP {error.code}). {advice}") from None
    except (OSError, HTTPException) as error:
        raise Refusal(f"{host} could not be asked for an access token: {error}. Check token_url.") from None
    except msgspec.DecodeError:
        raise Refusal(f"{host} answered with no access token. Check token_url.") from None
