"""Draws the pictures that letters wait for, outside any transaction. Whatever fails here, the text still goes."""

import logging
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property

import msgspec

from judge.logs import where_it_failed
from judge.mail.letter import Page
from judge.reports.pages import Pages
from judge.reports.pictures.job import Job
from judge.reports.scene import Scene
from judge.store import Store
from judge.store.pictures import Undrawn
from judge.store.queues import Departure

log = logging.getLogger(__name__)
# A picture that was begun this often may be what killed the judge.
MOST_TRIES = 2
MOST_SECONDS = 60


def paint(store: Store, scene: Scene) -> bytes:
    return _job(store, scene).draw()


def paint_apart(store: Store, scene: Scene) -> bytes:
    """For the daemon, which would otherwise keep 80 MB of what drawing needs, and stall while it draws."""
    command, job = [sys.executable, "-P", "-m", Job.__module__], msgspec.json.encode(_job(store, scene))
    # In its own session, so that a Ctrl-C meant for the judge costs no picture.
    done = subprocess.run(command, input=job, capture_output=True, timeout=MOST_SECONDS, start_new_session=True)
    if done.returncode:
        log.error("drawing ended with: %s", done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    done.check_returncode()
    return done.stdout


def _job(store: Store, scene: Scene) -> Job:
    copy = store.games.map_copy(scene.map)
    return Job(str(store.home), copy.name, copy.text, scene)


Painter = Callable[[Store, Scene], bytes]


class Studio:
    def __init__(self, store: Store, painter: Painter = paint) -> None:
        self.store = store
        self.painter = painter

    def draw_next(self) -> bool:
        """False if no letter is waiting for a picture."""
        pictures = self.store.pictures
        if not pictures.next_undrawn():
            return False
        with self.store.lock("draw"):
            if undrawn := pictures.next_undrawn():  # Unless another process has drawn it.
                with self.store.unsynced_transaction():
                    pictures.count_try(undrawn)
                png = self._drawn(undrawn)
                with self.store.unsynced_transaction():
                    pictures.finish(undrawn, png)
        return True

    def page_for(self, departure: Departure) -> Page | None:
        if not (png := self.store.pictures.png_for(departure.id)):
            return None
        try:
            return Page(self._pages.render(departure.letter), png)
        except Exception as error:
            log.error("letter %d: goes as text, as its HTML failed with %s", departure.id, where_it_failed(error))
            return None

    @cached_property
    def _pages(self) -> Pages:
        return Pages(self.store.home)

    def _drawn(self, undrawn: Undrawn) -> bytes:
        if undrawn.tries >= MOST_TRIES:
            log.error("a picture was begun %d times and never finished, so its letters go as text", undrawn.tries)
            return b""
        try:
            return self.painter(self.store, msgspec.json.decode(undrawn.scene, type=Scene))
        except Exception as error:
            log.error("a picture failed with %s, so its letters go as text", where_it_failed(error))
            return b""
