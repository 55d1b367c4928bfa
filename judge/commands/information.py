"""Commands that only tell."""

from datetime import time, timedelta
from email.utils import format_datetime

from judge.board.phases import Phase
from judge.commands.registry import command
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games.dates import read_date
from judge.games.game import Game, Status
from judge.reports import summary
from judge.store.games import Event

MOST_LISTED, MOST_BROADCASTS = 50, 200
_FIRST, _LAST = ("FROM", "EXCLSTART"), ("TO", "EXCLEND")
_HISTORY_WORDS = (*_FIRST, *_LAST, "LINES", "BROAD")


@command("LIST", "[game]", aliases=("LIST FULL",))
def list_games(request: Request, arguments: list[str]) -> None:
    """Show a game's settings and position. With no game, show the games."""
    if arguments or request.signed_on:
        request.say(request.listing(request.game_meant(arguments)))
        return
    forming, active = (
        request.desk.store.games.listed(status, MOST_LISTED) for status in (Status.FORMING, Status.ACTIVE)
    )
    cut_short = MOST_LISTED in (len(forming), len(active))
    request.say(
        request.desk.reports.render("games", forming=forming, active=active, cut_short=cut_short, most=MOST_LISTED)
    )


@command("SUMMARY", "[game]")
def summarise(request: Request, arguments: list[str]) -> None:
    """Show who owned each centre, year by year."""
    game = request.game_meant(arguments)
    played, years = request.desk.store.games.reports(game), request.desk.store.games.owners_by_year(game)
    tables = {"ownership": summary.ownership_table(game, years), "counts": summary.counts_table(game, years)}
    text = request.desk.reports.render("summary", game=game, through=played[-1].phase if played else "", **tables)
    request.enclose(f"Summary of game {game.name}", text)


@command("HISTORY", "[game] [options...]")
def history(request: Request, arguments: list[str]) -> None:
    """Send all of a game's results, or some: HISTORY demo FROM S1902M TO F1903R.

    FROM and TO also take dates, and one phase alone means just that one. BROAD adds
    the broadcasts, and LINES 500 stops after about that many.
    """
    named = (
        bool(arguments)
        and arguments[0].upper() not in _HISTORY_WORDS
        and not (request.signed_on and Phase.read(arguments[0]))
    )
    game, games = request.game_meant(arguments[:named]), request.desk.store.games
    options = _options(arguments[named:])
    events = [
        Event(e.happened, e.phase, f"Diplomacy results {game.name} {e.phase}", e.text) for e in games.reports(game)
    ]
    events[:0] = games.events(game, "start", 1) if game.has_started else []
    if "BROAD" in options:
        events = sorted([*events, *games.events(game, "broadcast", MOST_BROADCASTS)], key=lambda event: event.happened)
    for key in (*_FIRST, *_LAST):
        if key in options:
            events = _bounded(request, game, events, options[key], is_start=key in _FIRST)
    if not (most := options.get("LINES", "999999")).isdecimal() or len(most) > 6:
        raise Refusal("LINES takes a number.")
    entries, lines = [], 0
    for event in events:
        if lines < int(most):
            entries.append((format_datetime(event.happened), event.heading, event.text))
            lines += event.text.count("\n")
    request.enclose(f"History of game {game.name}", request.desk.reports.render("history", game=game, entries=entries))


@command("VERSION", hidden=True)
def show_version(request: Request, arguments: list[str]) -> None:
    """Show which judge this is."""
    from importlib.metadata import version  # Slow to import.

    request.say(f"This is judge {version('judge')}.")


def _options(words: list[str]) -> dict[str, str]:
    options: dict[str, list[str]] = {}
    key = ""
    for word in words:
        if word.upper() in _HISTORY_WORDS:
            options[key := word.upper()] = []
        else:
            options.setdefault(key, []).append(word)
    if bare := options.pop("", None):
        span = bare if len(bare) == 2 and all(map(Phase.read, bare)) else [" ".join(bare)] * 2
        options = {"FROM": span[:1], "TO": span[1:], **options}
    return {key: " ".join(value) for key, value in options.items()}


def _bounded(request: Request, game: Game, events: list[Event], bound: str, is_start: bool) -> list[Event]:
    if phase := Phase.read(bound):
        dated = [(event, Phase.parse(event.phase)) for event in events if event.phase]
        return [event for event, own in dated if (own >= phase if is_start else own <= phase)]
    usual, since = time(0, 0) if is_start else time(23, 59), game.created - timedelta(days=1)
    try:
        moment = read_date(bound, request.now, game.zone, usual, since)
    except Refusal as refusal:
        raise Refusal(f"Give a phase such as S1902M, or a date since the game began. {refusal}") from None
    return [event for event in events if (event.happened >= moment if is_start else event.happened <= moment)]
