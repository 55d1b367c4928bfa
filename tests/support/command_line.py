import subprocess
import sys

JUDGE_COMMAND = [sys.executable, "-m", "judge"]


def judge(*arguments, stdin=b""):
    done = subprocess.run([*JUDGE_COMMAND, *map(str, arguments)], input=stdin, capture_output=True, timeout=120)
    return done.returncode, done.stdout.decode(), done.stderr.decode()
