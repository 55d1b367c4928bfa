import sys
from pathlib import Path
def main():
    from judge.cli.replay import replay_file
    return replay_file(sys.stdin.buffer.read(), Path("var"))
