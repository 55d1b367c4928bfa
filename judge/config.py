"""The operator's settings, from `judge.toml` in the home folder."""

import os
import re
import subprocess
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from judge import tomlfile
from judge.errors import Refusal
from judge.text import decode

CONFIG_FILE = "judge.toml"
DEFAULT_LISTEN = "127.0.0.1:8025"
ADDRESS = re.compile(r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[A-Za-z0-9](?:[A-Za-z0-9.-]{0,187}[A-Za-z0-9])?")
_COMMAND_SECONDS = 30


class Server(Struct, frozen=True, forbid_unknown_fields=True):
    """A server that the judge logs in to."""

    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls", "none"] | None = None
    user: str | None = None
    password: str | None = None
    password_env: str | None = None
    password_command: str | None = None

    def __post_init__(self) -> None:
        sources = sum(source is not None for source in (self.password, self.password_env, self.password_command))
        if sources != bool(self.user):
            raise ValueError("give `user` with exactly one of `password`, `password_env` and `password_command`")

    def secret(self) -> str:
        """Fetched at each login, so that a changed password needs no restart."""
        if self.password_env is not None:
            if self.password_env not in os.environ:
                raise Refusal(f"password_env names {self.password_env}, which is not set.")
            return os.environ[self.password_env]
        if self.password_command is not None:
            try:
                done = subprocess.run(
                    self.password_command,
                    shell=True,
                    capture_output=True,
                    timeout=_COMMAND_SECONDS,
                    check=True,
                )
            except subprocess.SubprocessError:
                raise Refusal(f"The password_command for {self.host} failed. Try it in a shell.") from None
            return decode(done.stdout).partition("\n")[0]
        return self.password or ""

    def endpoint(self, tls: int, starttls: int, plain: int) -> tuple[str, int]:
        """The security and the port; each follows from the other when only one is set."""
        security = self.security or ("starttls" if self.port in (starttls, plain) else "tls")
        return security, self.port or {"tls": tls, "starttls": starttls, "none": plain}[security]


class Imap(Server, frozen=True, forbid_unknown_fields=True):
    folder: str = "INBOX"
    poll_seconds: Annotated[float, Meta(gt=0, le=3600)] = 10

    def __post_init__(self) -> None:
        if not self.user:
            raise ValueError("give the `user` whose mailbox the judge reads")
        super().__post_init__()


class Relay(Server, frozen=True, forbid_unknown_fields=True):
    pass


class Listener(Struct, frozen=True, forbid_unknown_fields=True):
    listen: str = DEFAULT_LISTEN


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    address: str = "judge@localhost"
    # The judge's code on the `::` line of its reports.
    name: str = "JUDGE"
    smtp: Listener | None = None
    imap: Imap | None = None
    relay: Relay | None = None


def load_config(home: Path) -> Config:
    file = home / CONFIG_FILE
    if not file.exists():
        return Config()
    config = tomlfile.convert(tomlfile.parse(decode(file.read_bytes()), str(file)), Config, str(file))
    if not ADDRESS.fullmatch(config.address):
        raise Refusal(f'{file}: `address` must be a bare mail address, such as "judge@example.org".')
    if not re.fullmatch("[A-Za-z0-9_-]{1,16}", config.name):
        raise Refusal(f"{file}: `name` must be 1 to 16 plain letters and digits, since other programs read it.")
    if config.smtp:
        host_and_port(config.smtp.listen, f"{file}: `smtp.listen`")
    return config


def host_and_port(text: str, source: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not host or not re.fullmatch("[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise Refusal(f"{source} must be HOST:PORT, such as {DEFAULT_LISTEN}.")
    return host.strip("[]"), int(port)
