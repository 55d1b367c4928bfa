"""`make bench` runs them all; `python -m tests.benchmarks NAME...` runs some."""

import compileall
import sys
from importlib import import_module

import judge

# An installed judge has its bytecode, so compiling is no part of any figure.
compileall.compile_dir(judge.__path__[0], quiet=1)

for name in sys.argv[1:] or (
    "replay",
    "release",
    "load",
    "abuse",
    "adjudication",
    "variants",
    "bots",
    "search",
    "strength",
    "talk",
    "maps",
    "pictures",
    "tracing",
    "memory",
    "mail_scaling",
    "web",
    "tournament",
    "stored_games",
    "payola",
    "crashes",
    "faults",
):
    import_module(f"tests.benchmarks.{name}").main()
