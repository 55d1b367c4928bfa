"""Commands that only tell."""

from judge.commands.registry import COMMANDS, MASTER, Command, command, find, likely
from judge.commands.request import Request
from judge.errors import Refusal
from judge.games.game import Status

MOST_LISTED = 50


@command("LIST", "[game]")
def list_games(request: Request, arguments: list[str]) -> None:
    """Show a game's settings and position. With no game, show the games."""
    reports, games = request.desk.reports, request.desk.store.games
    if arguments or request.signed_on:
        game = request.game_named(arguments[0]) if arguments else request.game
        own = request.signed_on and game is request.game
        request.say(reports.render("listing", game=game, with_header=not own))
        return
    forming, active = (games.with_status(status, MOST_LISTED) for status in (Status.FORMING, Status.ACTIVE))
    cut_short = MOST_LISTED in (len(forming), len(active))
    request.say(reports.render("games", forming=forming, active=active, cut_short=cut_short, most=MOST_LISTED))


@command("HELP", "[command...]")
def give_help(request: Request, arguments: list[str]) -> None:
    """Show this list, or more about one command."""
    if not arguments:
        request.say(request.desk.reports.render("help", sections=_sections()))
    elif found := find(arguments) or find(["SET", *arguments]):
        request.say(_explained(found[0]))
    else:
        guess = likely(arguments)
        raise Refusal(
            f"There is no such command. {f'Did you mean {guess.name}?' if guess else 'Send HELP alone for the list.'}"
        )


def _explained(entry: Command) -> str:
    spellings = f"\n\nAlso written {', '.join(entry.aliases)}." if entry.aliases else ""
    return f"{entry.syntax}\n\n{entry.help}{spellings}"


def _sections() -> list[tuple[str, list[Command]]]:
    commands = [entry for spelling, entry in COMMANDS.items() if spelling == entry.name]
    return [
        ("For anyone", [entry for entry in commands if not entry.who]),
        ("After SIGNON", [entry for entry in commands if entry.who and entry.who != MASTER]),
        ("For the Master", [entry for entry in commands if entry.who == MASTER]),
    ]
