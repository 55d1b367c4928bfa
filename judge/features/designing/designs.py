"""Owning a variant: making, opening, changing and deleting it, and asking for its slow work."""

from msgspec.structs import replace

from judge.core.budget import HOUR
from judge.core.guessing import is_right
from judge.core.visits import Unknown
from judge.core.work import Work
from judge.errors import Refusal
from judge.features.designing import drafts, uploads
from judge.features.setup import creating
from judge.game import settings
from judge.game.design import Design, DesignDraft, Playtest, Revise, Task
from judge.text import PLAIN_NAME, listed

MOST_DESIGNS, MOST_JOBS_AN_HOUR, MOST_WAITING = 20, 60, 30
MOST_BYTES_OF_ALL = 2_000_000_000
USUAL_GAMES, MOST_GAMES = 20, 100


def begin(work: Work, name: str, password_hash: str, files: dict[str, bytes], is_mailed: bool) -> Design:
    """If the files are refused, the name stays free."""
    with work.store.savepoint():
        revise(work, design := _create(work, name, password_hash), files, is_mailed)
    return design


def _create(work: Work, name: str, password_hash: str) -> Design:
    design = Design(require_free(work, name), work.sender, password_hash)
    work.store.designs.save(design)
    return design


def require_free(work: Work, name: str) -> str:
    """Returns the name as it is stored, if the sender may make a variant of that name."""
    if not creating.is_creator(work):
        raise Refusal("This judge's operator limits who may design a variant. Ask the operator.")
    if not PLAIN_NAME.fullmatch(name := name.lower()):
        raise Refusal("A variant's name is up to 30 letters and digits, with - or _ after the first if you like.")
    if name in settings.variant_names(work.store.home) or work.store.designs.load(name):
        raise Refusal(
            f"There is already a variant named '{name}'. Choose another name.",
            "If it is yours, write from the address that you made it with.",
        )
    if len(own := of_sender(work)) >= MOST_DESIGNS:
        raise Refusal(
            f"An address may have {MOST_DESIGNS} variants, and you have {listed(one.name for one in own)}. "
            "Delete one first."
        )
    return name


def of_sender(work: Work) -> list[Design]:
    return work.store.designs.of(work.sender)


def find_own(work: Work, name: str) -> Design | None:
    design = work.store.designs.load(name)
    return design if design and design.owner.lower() == work.sender.lower() else None


def own(work: Work, name: str) -> Design:
    """For a sender whose address is proven."""
    if (design := find_own(work, name)) is None:
        raise Unknown(f"Your address has no variant named '{name[:40]}'.")
    return design


def with_password(work: Work, name: str, password: str) -> Design:
    """It takes the designer's address too, so every answer about a variant goes there."""
    if not is_right(work, (design := own(work, name)).password, password):
        raise Refusal(
            f"That is not the password of your variant '{design.name}'. Check it, capitals too.",
            f"To choose a new one, send RESET DESIGN {design.name} and that new password.",
        )
    return design


def claim(work: Work, name: str, password_hash: str) -> Design:
    """For a sender whose address is proven: the variant is theirs with this password, whether it is new or not."""
    if (design := find_own(work, name)) is None:
        return _create(work, name, password_hash)
    design.password = password_hash
    work.store.designs.save(design)
    return design


def delete(work: Work, design: Design) -> None:
    work.store.designs.delete(design)


def draft_of(work: Work, design: Design) -> DesignDraft:
    return work.store.designs.draft(design)


def can_be_played(work: Work, design: Design) -> bool:
    return work.store.designs.can_be_played(design)


def picture_of(work: Work, design: Design) -> bytes:
    """As it was sent. It is for the designer's eyes alone."""
    return work.store.designs.file(design, draft_of(work, design).picture)


def geometry_of(work: Work, design: Design) -> bytes:
    return work.store.designs.file(design, draft_of(work, design).geometry)


def files_of(work: Work, design: Design) -> dict[str, bytes]:
    draft, stored = draft_of(work, design), work.store.designs
    return drafts.files(draft, stored.file(design, draft.geometry), stored.file(design, draft.picture))


def change(work: Work, design: Design, text: str) -> DesignDraft:
    """Saves another map.toml at once, with its faults. Its picture is not traced again."""
    old = draft_of(work, design)
    if text == old.text:
        return old
    _require_room(work)
    draft = replace(old, text=drafts.within_limits(text))
    faults = drafts.faults_of(design.name, draft, geometry_of(work, design))
    return work.store.designs.add_draft(design, replace(draft, faults=faults))


def can_undo(work: Work, design: Design) -> bool:
    return work.store.designs.count_drafts(design) > 1


def undo(work: Work, design: Design, number: int) -> None:
    """`number` is that of the draft that the designer sees."""
    if number != draft_of(work, design).number:
        raise Refusal("The variant has changed since that page was shown, so nothing was undone.")
    if not can_undo(work, design):
        raise Refusal("There is nothing more to undo.")
    work.store.designs.drop_draft(design, number)


def revise(work: Work, design: Design, files: dict[str, bytes], is_mailed: bool) -> None:
    """Has the files taken in. With none, the variant is traced and drawn again as it stands."""
    _require_room(work)
    _queue(work, Revise(design.name, uploads.admitted(files)), design, is_mailed)


def playtest(work: Work, variant: str, games: int, design: Design | None = None) -> None:
    """The report is kept with the `design`, for its workshop. With none, it is mailed."""
    if not 1 <= games <= MOST_GAMES:
        raise Refusal(f"A playtest has from 1 to {MOST_GAMES} games.")
    copy, rules = settings.choose_variant(variant, work.store.home, work.store.designs.playable)
    number = work.store.designs.draft(design, playable=True).number if design else 0
    _queue(work, Playtest(variant, copy.name, copy.text, rules, games, number), design, is_mailed=design is None)


def progress(work: Work, design: Design, kind: type[Revise | Playtest]) -> int | None:
    """None if no such job waits or runs. For a playtest, the games that it has played."""
    return work.store.design_tasks.progress(design, kind)


def _queue(work: Work, task: Task, design: Design | None, is_mailed: bool) -> None:
    if work.store.design_tasks.count(type(task)) >= MOST_WAITING:
        raise Refusal("Many designers' jobs are waiting, so nothing was done. Try again in an hour.")
    # Anybody can ask for a playtest in another's name, and must not spend what a designer is allowed.
    tally = f"design jobs of {work.limits.name} {'as a designer' if design else 'as anybody'}"
    if not work.store.tallies.take(tally, MOST_JOBS_AN_HOUR, HOUR, work.now):
        raise Refusal(f"An address may ask for {MOST_JOBS_AN_HOUR} tracings and playtests an hour. Wait a while.")
    work.store.design_tasks.add(task, design, work.sender, is_mailed)


def _require_room(work: Work) -> None:
    if work.store.designs.bytes_held() > MOST_BYTES_OF_ALL:
        raise Refusal("The judge has no room for more designers' files, so nothing was saved. Tell its operator.")
