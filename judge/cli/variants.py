"""`judge variant`: the operator's hand on designers' variants."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tabulate import tabulate

from judge.errors import Refusal
from judge.features.designing import drafts
from judge.game.contest import MapCopy
from judge.game.design import Design
from judge.store import DATABASE_FILE, Store


def list_variants(arguments: Namespace) -> int:
    with closing(Store(arguments.home)) as store:
        rows = [
            (
                design.name,
                design.owner,
                "listed" if design.listed else "unlisted",
                "playable" if store.designs.can_be_played(design) else "not playable yet",
                f"{store.designs.bytes_held(design) // 1000} kB",
            )
            for design in store.designs.every()
        ]
    print(tabulate(rows, tablefmt="plain", disable_numparse=True) or "Nobody has designed a variant here.")
    return 0


def show(arguments: Namespace) -> int:
    with _design(arguments) as (store, design):
        design.listed = arguments.listed
        store.designs.save(design)
    print(f"{design.name} is now {'on the front page and in HELP VARIANTS' if design.listed else 'unlisted'}.")
    return 0


def export(arguments: Namespace) -> int:
    with _design(arguments) as (store, design):
        draft = store.designs.draft(design, playable=True)
        draft = draft if draft.number else store.designs.draft(design)
        files = drafts.files(draft, *(store.designs.file(design, one) for one in (draft.geometry, draft.picture)))
    if any((arguments.folder / name).exists() for name in files):
        raise Refusal(f"{arguments.folder} has such files already. Name another folder.")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        print(file := arguments.folder / name)
        file.write_bytes(content)
    return 0


def remove(arguments: Namespace) -> int:
    with _design(arguments) as (store, design):
        store.designs.delete(design)
    print(f"{design.name} is removed. Any games of it go on.")
    return 0


def designed(home: Path, name: str) -> MapCopy | None:
    """For the commands that need no database, and must not make one."""
    if not (home / DATABASE_FILE).exists():
        return None
    with closing(Store(home)) as store:
        return store.designs.playable(name)


@contextmanager
def _design(arguments: Namespace) -> Iterator[tuple[Store, Design]]:
    with closing(Store(arguments.home)) as store, store.transaction():
        if (design := store.designs.load(arguments.name)) is None:
            raise Refusal(f"Nobody has designed a variant named '{arguments.name}'. `judge variant list` has them all.")
        yield store, design
