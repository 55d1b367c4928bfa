"""The way out when there is no relay."""

import os
from collections.abc import Mapping
from pathlib import Path

from judge.mail.sending import Outage


def put_in_maildir(folder: Path, mails: Mapping[str, bytes]) -> None:
    """Each mail has a fixed name, so putting it there again after a crash replaces the file and doubles nothing."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        for part in ("tmp", "new", "cur"):
            (folder / part).mkdir(exist_ok=True)
        drafts = [folder / "tmp" / name for name in mails]
        for draft, raw in zip(drafts, mails.values(), strict=True):
            draft.write_bytes(raw.replace(b"\r\n", b"\n"))
        for draft in drafts:
            _sync(draft)
        for draft in drafts:
            draft.replace(folder / "new" / draft.name)
        _sync(folder / "new")
    except OSError as error:
        raise Outage(f"cannot write to {folder}: {error.strerror}") from None


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
