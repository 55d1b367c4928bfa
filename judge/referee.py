"""Starts games and runs their phases, whether a command or the clock asks for it."""

import logging
import sqlite3
from datetime import datetime
from random import Random

from judge.games import play
from judge.games.game import Game, Status
from judge.mail.letter import Letter
from judge.reports import Reports
from judge.store import Store

log = logging.getLogger(__name__)


class PhaseFailed(Exception):
    """The judge itself failed. Whoever catches this rolls back, and calls `Referee.pause`."""

    def __init__(self, game: str) -> None:
        self.game = game


class Referee:
    def __init__(self, store: Store, reports: Reports, chance: Random) -> None:
        self.store = store
        self.reports = reports
        self.chance = chance

    def start(self, game: Game, now: datetime) -> list[Letter]:
        play.start(game, now, self.chance)
        log.info("game %s: started", game.name)
        return self.reports.start(game)

    def run_phase(self, game: Game, now: datetime) -> list[Letter]:
        deadline = game.deadline
        try:
            result, played = play.play_phase(game, now)
            report = self.reports.results(game, result, deadline)
            letters = self.reports.result_letters(game, result, report)
            self.store.games.add_phase(game, played, now, report)
        except sqlite3.OperationalError:  # A full disk is no fault of the game.
            raise
        except Exception as error:
            raise PhaseFailed(game.name) from error
        log.info("game %s: ran %s, next is %s", game.name, result.before.phase, result.after.name)
        return letters

    def pause(self, game: Game) -> list[Letter]:
        """Fails closed. The words are not from a template, since a template may be what failed."""
        game.status = Status.PAUSED
        text = (
            f"The judge failed while running a phase of '{game.name}', and has paused the game.\n"
            "Nothing was adjudicated, no result was sent, and all orders are kept.\n\n"
            "Please tell the judge's operator, whose log has the details. When the fault is\n"
            "mended, SET DEADLINE or PROCESS will resume the game.\n"
        )
        log.error("game %s: paused", game.name)
        return [Letter(game.master.address, f"Diplomacy game {game.name} paused", text)]
