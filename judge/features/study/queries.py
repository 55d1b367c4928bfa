"""Actions that only look. They give views, and what is public of a game's past."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.board.phases import Phase
from judge.board.position import Position
from judge.core import lookup
from judge.core.actor import Actor
from judge.core.budget import Meter
from judge.core.visits import Unknown
from judge.core.work import Work
from judge.drawing.geometry import Geometry
from judge.errors import Refusal
from judge.game import settings
from judge.game.contest import Contest, MapCopy, Settings
from judge.game.game import Game, Status
from judge.game.orders import Remark
from judge.game.play import dummies
from judge.game.seats import Occupancy, Role, Seat
from judge.game.snapshot import Owners
from judge.orders.reading import read_line
from judge.orders.tokens import count_tokens
from judge.rules.outcomes import Result
from judge.rules.supposition import Supposition
from judge.rules.variants import rulebook_for
from judge.store.games import LogEntry
from judge.views import GameView, Views, view_for
from judge.views.export import saved_game

MOST_LISTED, MOST_BROADCASTS, MOST_SUPPOSED_LINES = 50, 200, 300
_MOST_BROADCAST_CHARACTERS = 2_000_000


class History(Struct, frozen=True):
    entries: list[LogEntry]
    # The oldest in the span, for which there was no room.
    broadcasts_left_out: int


class Past(Struct, frozen=True):
    result: Result
    report: str


def look_at(work: Work, actor: Actor | None, name: str | None) -> GameView:
    """The game that is named, else the actor's."""
    if name is None:
        if actor is None:
            raise Refusal("Name the game, or sign on first.")
        return actor.view()
    game = lookup.open_game(work, name, actor)
    return view_for(game, actor.seat if actor and actor.contest is game else None)


def listed_games(work: Work, status: Status) -> list[GameView]:
    return [view_for(game, None) for game in work.store.games.listed(status, MOST_LISTED)]


def variant_names(work: Work) -> list[str]:
    """Those that are listed."""
    return sorted({*settings.variant_names(work.store.home), *work.store.designs.listed()})


def is_variant(work: Work, name: str) -> bool:
    """Listed or not."""
    return name in settings.variant_names(work.store.home) or work.store.designs.playable(name) is not None


def variant(work: Work, name: str) -> tuple[MapCopy, list[str]]:
    return settings.choose_variant(name, work.store.home, work.store.designs.playable)


def opening_of(work: Work, name: str) -> GameView:
    """A variant's first position, as a game that nobody plays."""
    copy, rules = variant(work, name)
    nobody = Seat(Role.MASTER, "", "", occupancy=Occupancy.VACANT)
    game = Game(name, Settings(copy, name, rules), [nobody], work.now, status=Status.ACTIVE)
    game.set_position(game.rules.opening())
    return Views(game).of(None, whole_board=True)


def map_for(work: Work, actor: Actor | None, word: str) -> tuple[Contest | MapCopy, bool]:
    """The game or variant that `word` names, and whether it names one. Else the actor's game, or the standard map."""
    if actor and rulebook_for(actor.contest.board).vocabulary.places.exact([word.lower()]):
        return actor.contest, False
    if word.lower() in settings.variant_names(work.store.home):
        return variant(work, word.lower())[0], True
    try:
        return lookup.open_game(work, word, actor), True
    except Refusal:
        if is_variant(work, word.lower()):
            return variant(work, word.lower())[0], True
        return actor.contest if actor else variant(work, "standard")[0], False


def geometry_of(work: Work, view: GameView) -> Geometry:
    from judge.drawing.geometry_files import geometry_for  # Only the web draws in this process.

    return geometry_for(view.board, work.store.home, view.map.geometry)


def owners_by_year(work: Work, view: GameView) -> Owners:
    return view.seen_owners(work.store.games.owners_by_year(view))


def tournament_of(work: Work, view: GameView) -> str | None:
    return work.store.tournaments.name_of(view.board_of) if view.board_of else None


def phases_played(work: Work, view: GameView) -> list[str]:
    return work.store.games.phase_names(view)


def last_phase_played(work: Work, view: GameView) -> str:
    return "".join(phases_played(work, view)[-1:])


def exported(work: Work, view: GameView) -> dict[str, Any]:
    if view.in_play and view.rules.hides_board:
        raise Unknown(f"Game '{view.name}' is played in fog, so it can be saved only once it is over.")
    return saved_game(view, work.store.games.history(view))


def history(
    work: Work, view: GameView, wanted: Callable[[datetime, str], bool], with_broadcasts: bool, muted: list[str]
) -> History:
    """`wanted` is asked about each entry's time and phase."""
    press = work.store.press
    entries = [entry for entry in _reports(work, view) if wanted(entry.happened, entry.phase)]
    public = press.seen_by(view, []) if with_broadcasts else []
    broadcasts = [one for one in public if wanted(one.sent, one.phase) and not one.is_among(muted)]
    shown: list[LogEntry] = []
    room = _MOST_BROADCAST_CHARACTERS
    for broadcast in reversed(broadcasts[-MOST_BROADCASTS:]):
        if (room := room - broadcast.size) < 0:
            break
        message = press.message(broadcast)
        # Quoted, so that no line of it can pass for a report.
        quoted = "".join(f"> {line}\n" for line in message.text.splitlines())
        shown.insert(0, LogEntry(broadcast.sent, broadcast.phase, message.subject, quoted))
    return History(
        sorted([*entries, *shown], key=lambda e: e.happened) if shown else entries, len(broadcasts) - len(shown)
    )


def past_phase(work: Work, view: GameView, phase: Phase) -> Past:
    if not (found := work.store.games.phase(view, str(phase))):
        span = f"Its phases so far run from {view.first_position.phase} to {view.position.phase}"
        raise Refusal(f"Game '{view.name}' has had no {phase}. {span}, less those with nothing to do.")
    result = view.seen(found[0].result(view.rules))
    return Past(result, work.notices.retold(view, result, found[1]) if view.rules.opens_at_end else found[1])


def orders_sent(work: Work, actor: Actor | None, phase: Phase) -> dict[str, list[str] | None]:
    """For each of a player's powers. What an earlier player of a power sent stays secret, and is None."""
    if not (actor and actor.seat.power and (found := work.store.games.phase(actor.game, str(phase)))):
        return {}
    game, sent = actor.game, dict[str, list[str] | None]()
    for seat in game.team_of(actor.seat):
        is_theirs = game.practice or work.store.seats.attended(game, seat, str(phase))
        sent[seat.power or ""] = found[0].submitted.get(seat.power or "", []) if is_theirs else None
    return sent


def _reports(work: Work, view: GameView) -> list[LogEntry]:
    """The stored ones show the whole board, and have nothing that is for one reader alone."""
    games = work.store.games
    start = games.events(view, "start", 1) if view.has_started else []
    reports = [replace(one, heading=f"Diplomacy results {view.name} {one.phase}") for one in games.reports(view)]
    if not (view.has_started and view.rules.opens_at_end):
        return [*start, *reports]
    results = [view.seen(played.result(view.rules)) for played in games.every_phase(view)[: view.phases_played]]
    seen: list[Position | Result] = [*[results[0].before if results else view.position] * len(start), *results]
    pairs = zip([*start, *reports], seen, strict=True)
    return [replace(one, text=work.notices.retold(view, what, one.text)) for one, what in pairs]


def suppose(
    work: Work, view: GameView, lines: Sequence[str], with_own: bool = True
) -> tuple[Supposition, list[Remark]]:
    """These orders, for any powers, beside the viewer's own."""
    if len(lines) > MOST_SUPPOSED_LINES:
        raise Refusal(f"WHATIF takes {MOST_SUPPOSED_LINES} lines at most.")
    power, own = (view.viewer.power, view.viewer.this_phase.orders) if view.viewer else (None, [])
    supposed = Supposition(view.rules, view.position, power, own * with_own, view.conduct.no_check, dummies(view))
    problems = []
    for line in lines:
        clauses = read_line(view.rules.vocabulary, line)
        work.budget.admit_words(count_tokens(line), all(clause.readings for clause in clauses))
        problems += [Remark(entry.clause.text, entry.problem) for entry in supposed.enter(line) if entry.problem]
    return supposed, problems


def begin_study(work: Work, with_picture: bool) -> None:
    work.budget.spend(Meter.STUDIES)
    work.budget.spend(Meter.MAPS, with_picture)
