"""Starts games and runs their phases, whether a command or the clock asks for it."""

import logging
import sqlite3
from datetime import datetime, timedelta
from random import Random

from judge.games import play
from judge.games.dates import write_date
from judge.games.game import Game, Status
from judge.mail.headers import same_address
from judge.mail.letter import Letter
from judge.reports import Reports
from judge.store import Store

log = logging.getLogger(__name__)
_LEAST_EXTENSION = timedelta(days=1)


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

    def on_clock(self, game: Game, until: datetime, now: datetime) -> list[Letter]:
        """Does what fell due by `until`, the time up to which all mail has been read."""
        return self.run_phase(game, now)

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

    def extend_after_outage(self, game: Game, now: datetime, began: datetime) -> list[Letter]:
        """Gives back the time that the players had left when the judge stopped taking mail, within bounds."""
        if game.deadline is None or not began < game.deadline <= now:
            return []
        usual = timedelta(minutes=game.timing.length(game.position.phase.step))
        left = min(max(game.deadline - began, _LEAST_EXTENSION), usual)
        game.deadline, game.early = (now + left + timedelta(seconds=59)).replace(second=0, microsecond=0), None
        log.info("game %s: deadline extended after an outage", game.name)
        return self.reports.notice(
            game,
            f"An outage kept the judge from taking mail as the deadline passed. The deadline for "
            f"{game.position.phase.title} in '{game.name}' is extended to "
            f"{write_date(game.deadline.astimezone(game.zone))}. All orders on file stand.",
        )

    def report_unreachable(self, game: Game, address: str) -> list[Letter]:
        seats = [seat for seat in game.seats if same_address(seat.address, address)]
        if not seats or game.master in seats:
            return []
        text = (
            f"Mail to {game.title_of(seats[0])} in '{game.name}' has come back undelivered.\n"
            f"The address {address} is unreachable, so the game's mail may not be getting there.\n"
        )
        return [Letter(game.master.address, f"Diplomacy game {game.name}: an address is unreachable", text)]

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
