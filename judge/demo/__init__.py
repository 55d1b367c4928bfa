"""`judge demo`: plays a game year through the real daemon on loopback, and shows the mails."""

import email
import email.policy
import smtplib
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

from judge.config import CONFIG_FILE
from judge.demo.scripts import SCRIPTS, Script
from judge.errors import Refusal
from judge.office.courier import MAILDIR

JUDGE, MASTER = "judge@example.org", "master@example.org"
WATCHED = "france"
_PATIENCE_SECONDS = 60
_FAREWELL = """\
That was one game year through the real daemon. To start a judge of your own:

    make serve        (or, if the judge is installed: judge serve)

It takes mail on 127.0.0.1:8025 and leaves its answers in var/outbox/new.
To give it a real mailbox, see docs/operating.md."""


def play_demo(variant: str) -> None:
    if variant not in SCRIPTS:
        raise Refusal(f"There is no demo of '{variant}'. There are: {', '.join(SCRIPTS)}.")
    with tempfile.TemporaryDirectory(prefix="judge-demo-") as folder, _daemon(Path(folder)) as port:
        print(f"The judge is listening on 127.0.0.1:{port}, in a scratch home.")
        print(f"The players and their Master will write to it. You see the mail of {WATCHED.title()}.")
        _play(_Post(Path(folder), port), variant, SCRIPTS[variant])
    print(f"\n{'=' * 78}\n{_FAREWELL}")


def _play(post: "_Post", variant: str, script: Script) -> None:
    post.send(
        MASTER,
        f"CREATE demo gm-secret {variant}\nRULE POWER_CHOICE\nTIMING NEXT 1D MOVE 3D\nFORM",
        shown=True,
    )
    powers = sorted(next(iter(script.values())), key=WATCHED.__eq__)
    for power in powers:
        post.send(f"{power}@example.org", f"JOIN {power}@demo {power}-secret", shown=power == WATCHED)
    post.show(f"{WATCHED}@example.org", "Diplomacy game demo starting")
    for phase, orders in script.items():
        for power, lines in orders.items():
            post.send(f"{power}@example.org", f"SIGNON {power}@demo {power}-secret\n{lines}", shown=power == WATCHED)
        print(f"\nAll orders for {phase} are in. Rather than wait for the deadline, the Master sends PROCESS.")
        post.send(MASTER, f"SIGNON Mdemo gm-secret\nPROCESS {phase}", shown=False)
        post.show(f"{WATCHED}@example.org", f"Diplomacy results demo {phase}")
    rivals = [power for power in powers if power != WATCHED]
    print(f"\nLast, the Master gives all but {WATCHED.title()} to computer players, and runs one more phase.")
    commands = [*(f"EJECT {power}" for power in rivals), "BOT", "PROCESS!"]
    seen = set(post.received)
    post.send(MASTER, "\n".join(["SIGNON Mdemo gm-secret", *commands]), shown=False)
    post.show(f"{WATCHED}@example.org", "Diplomacy results", but=seen)


class _Post:
    def __init__(self, home: Path, port: int) -> None:
        self.folder = home / MAILDIR / "new"
        self.port = port
        self.received: dict[Path, EmailMessage] = {}

    def send(self, sender: str, text: str, shown: bool) -> None:
        """Sends a mail, and waits for its answer."""
        message, identity = EmailMessage(), make_msgid(domain="example.org")
        message["From"], message["To"], message["Subject"], message["Message-ID"] = (
            sender,
            JUDGE,
            "demo",
            identity,
        )
        message.set_content(text)
        with smtplib.SMTP("127.0.0.1", self.port, "localhost", timeout=_PATIENCE_SECONDS) as smtp:
            smtp.send_message(message)
        answer = self._await(sender, "In-Reply-To", identity)
        if sender == MASTER and "not accepted" in answer.get_content():
            raise Refusal(f"The demo's script has gone wrong:\n{answer.get_content()}")
        if shown:
            _print(message)
            _print(answer)

    def show(self, recipient: str, subject: str, but: Collection[Path] = ()) -> None:
        _print(self._await(recipient, "Subject", subject, but))

    def _await(self, recipient: str, header: str, start: str, but: Collection[Path] = ()) -> EmailMessage:
        for _ in _patiently(f"The judge sent no mail with {header}: {start}."):
            for file in set(self.folder.glob("*")) - self.received.keys():
                self.received[file] = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
            for file, message in self.received.items():
                if file not in but and message["To"] == recipient and message.get(header, "").startswith(start):
                    return message
        raise AssertionError


@contextmanager
def _daemon(home: Path) -> Iterator[int]:
    (home / CONFIG_FILE).write_text(f'address = "{JUDGE}"\n')
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "judge", "--home", str(home), "serve", "--smtp", f"127.0.0.1:{port}"]
    errors = home / "stderr"
    with errors.open("wb") as sink, subprocess.Popen(command, stderr=sink) as daemon:
        try:
            for _ in _patiently("The judge did not start."):
                if daemon.poll() is not None:
                    raise Refusal(f"The judge did not start: {errors.read_text()}")
                if "serving as" in errors.read_text():
                    break
            yield port
        finally:
            daemon.terminate()


def _patiently(complaint: str) -> Iterator[None]:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        yield
        time.sleep(0.02)
    raise Refusal(complaint)


def _print(message: EmailMessage) -> None:
    print(f"\n{'=' * 78}\nFrom: {message['From']}\nTo: {message['To']}\nSubject: {message['Subject']}\n")
    text = message.get_body(("plain",)) or message
    print(text.get_content().rstrip(), flush=True)
