"""Runs designers' tracings and playtests one at a time, outside any transaction, and stores what comes of them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.clock import Clock
from judge.core.work import Services
from judge.game.design import Design, Failed, Outcome, Playtest, Progress, Revise, Revised, Task, Tested
from judge.reports import Document
from judge.runtime.capped import TOO_MUCH, Capped, Stopped
from judge.store.design_tasks import Queued
from judge.store.jobs import QueuedJob

log = logging.getLogger(__name__)
Runner = Callable[[Task, Path], Iterator[Progress | Outcome]]
# A job that was begun this often is given up, whether the judge stopped or its variant kept changing.
MOST_TRIES = 5
_INTERRUPTED = "That was interrupted each time that it was begun. Ask for it again."


class DesignJobs:
    def __init__(self, services: Services, clock: Clock) -> None:
        self.store, self.reports, self.clock = services.store, services.reports, clock
        self.runner: Runner = Capped()

    def run_next(self) -> bool:
        """False if none waits, or another process is seeing to them."""
        if not self.store.jobs.next("design"):
            return False
        with suppress(Stopped, BlockingIOError), self.store.lock("design", wait=False):
            if job := self.store.jobs.next("design"):
                self._run(job)
            return True
        return False

    def _run(self, job: QueuedJob) -> None:
        store, id_ = self.store, int(job.subject)
        with store.unsynced_transaction():
            store.jobs.count_try(job)
            task = self._filled(queued) if (queued := store.design_tasks.load(id_)) else None
        outcome = self._outcome(id_, task) if task and job.tries < MOST_TRIES else Failed(_INTERRUPTED)
        with store.unsynced_transaction():
            # Its variant may have been deleted meanwhile, or its asker forgotten.
            if task and (queued := store.design_tasks.load(id_)):
                design = store.designs.load_by_id(queued.design or 0)
                is_stale = design and isinstance(task, Revise) and store.designs.draft(design) != task.draft
                if is_stale and isinstance(outcome, Revised):
                    return  # It is run again on the newer draft, so that no change is lost.
                self._keep(task, design, outcome, queued.address)
            store.design_tasks.finish(id_)
            store.jobs.finish(job)

    def _filled(self, queued: Queued) -> Task:
        designs = self.store.designs
        if not (isinstance(queued.task, Revise) and (design := designs.load_by_id(queued.design or 0))):
            return queued.task
        draft = designs.draft(design)
        geometry, picture = (designs.file(design, digest) for digest in (draft.geometry, draft.picture))
        return replace(queued.task, draft=draft, geometry=geometry, picture=picture)

    def _outcome(self, id_: int, task: Task) -> Outcome:
        outcome: Outcome = Failed(TOO_MUCH)
        for told in self.runner(task, self.store.home):
            if isinstance(told, Progress):
                with self.store.unsynced_transaction():
                    self.store.design_tasks.note_progress(id_, told.games)
            else:
                outcome = told
        if isinstance(outcome, Failed) and outcome.trace:
            log.error("a designer's job failed with %s", outcome.trace)
        return outcome

    def _keep(self, task: Task, design: Design | None, outcome: Outcome, address: str) -> None:
        from judge.reports import design_news as reports

        designs = self.store.designs
        match task, design, outcome:
            case Revise(), Design(), Revised():
                geometry, picture = (designs.keep_file(design, file) for file in (outcome.geometry, outcome.picture))
                draft = replace(outcome.draft, geometry=geometry, picture=picture, number=task.draft.number)
                draft = designs.add_draft(design, draft) if draft != task.draft else draft
                design.refusal, design.notes = "", outcome.notes
                is_played = designs.can_be_played(design)
                told = reports.standing(self.reports, design, draft, is_played, with_text=outcome.is_rewritten)
                self._mail(address, told, outcome.png)
            case Playtest(), _, Tested():
                if design:
                    design.refusal, design.findings, design.tested = "", outcome.findings, task.draft
                self._mail(address, reports.playtest(outcome.findings, task.map.board, task.games), outcome.png)
            case _, _, Failed(reason):
                if design:
                    design.refusal = reason
                what = "files not taken" if isinstance(task, Revise) else "no playtest"
                self._mail(address, reports.failure(task.name, what, f"{reason}\n\nThe variant is as it was."))
        if design:
            designs.save(design)

    def _mail(self, address: str, document: Document, png: bytes = b"") -> None:
        if address:
            scene = self.store.pictures.add_drawn(png) if png else ""
            self.store.outbox.add([replace(document, scene=scene).to(address)], self.clock(), None)
