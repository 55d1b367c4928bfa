"""Runs `judge`, and returns its status, its output and its errors."""

import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from judge.cli import main

JUDGE_COMMAND = [sys.executable, "-m", "judge"]


def judge(*arguments, stdin=b""):
    done = subprocess.run([*JUDGE_COMMAND, *map(str, arguments)], input=stdin, capture_output=True, timeout=120)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def judge_in_process(home, *arguments):
    """Quicker, but only for commands that start no logging, which would outlast the test."""
    with redirect_stdout(StringIO()) as output, redirect_stderr(StringIO()) as errors:
        status = main(["--home", str(home), *map(str, arguments)])
    return status, output.getvalue(), errors.getvalue()
