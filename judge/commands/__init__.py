"""The mail commands. Importing a module of handlers registers them, and HELP lists them in this order."""

# isort: off
from judge.commands import computers, signon, orders, press, votes, information, study, help, account, seats  # noqa: F401
from judge.commands import setup, running, mending, housekeeping, classic  # noqa: F401

# isort: on
from judge.commands.handling import answer, run
from judge.commands.request import Desk, Request

__all__ = ["Desk", "Request", "answer", "run"]
