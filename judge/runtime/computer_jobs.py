"""Has the computer players answer their press and choose their orders, outside any transaction."""

import logging
import sqlite3
from functools import partial

from judge.core.door import Door, GameAction
from judge.features.computers.computers import take_minutes
from judge.game import computers, meetings
from judge.logs import where_it_failed
from judge.store.jobs import QueuedJob

log = logging.getLogger(__name__)
# A job that was begun this often may be what killed the judge.
MOST_TRIES = 3


class ComputerJobs:
    def __init__(self, door: Door) -> None:
        self.door, self.store = door, door.store

    def run_all(self) -> None:
        while self.run_next():
            pass

    def run_next(self) -> bool:
        """False if no computer player owes orders."""
        if not self.store.jobs.next("computer"):
            return False
        with self.store.lock("computer"):
            if job := self.store.jobs.next("computer"):  # Unless another process has done it.
                self._run(job)
        return True

    def _run(self, job: QueuedJob) -> None:
        with self.store.unsynced_transaction():
            self.store.jobs.count_try(job)
        filing = self._think(job)
        with self.store.unsynced_transaction():
            # First, since saving queues it again if they have more to do.
            self.store.jobs.finish(job)
            if name := self.store.games.name_of(int(job.subject)):
                self.door.act_or_pause(name, filing) if filing else self.door.pause(name)
        if name and filing:
            self.door.run_at_once(name)

    def _think(self, job: QueuedJob) -> GameAction | None:
        """Returns what stores the outcome, or None if it failed. Talk comes first, since deals change orders."""
        if job.tries >= MOST_TRIES:
            log.error("a computer player began its orders %d times and never finished", job.tries)
            return None
        worker = self.door.services.worker
        try:
            game = self.store.games.load_by_id(int(job.subject))
            if agenda := game and meetings.agenda(game):
                return partial(take_minutes, agenda=agenda, minutes=worker(agenda.hold))
            answers = [(one, worker(one.answer)) for one in (computers.questions(game) if game else ())]
            return lambda work, game: computers.file_answers(game, answers)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            log.error("a computer player failed with %s", where_it_failed(error))
            return None
