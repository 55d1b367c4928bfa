"""Commands that only tell."""

from judge.commands.registry import command
from judge.commands.request import Request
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
