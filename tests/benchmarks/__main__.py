"""`make bench` runs them all; `python -m tests.benchmarks NAME...` runs some."""

import sys
from importlib import import_module

for name in sys.argv[1:] or (
    "replay",
    "load",
    "adjudication",
    "variants",
    "bots",
    "maps",
    "pictures",
    "memory",
    "mail_scaling",
    "crashes",
):
    import_module(f"tests.benchmarks.{name}").main()
