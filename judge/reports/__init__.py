"""What each mail says. The words are in mail_templates/."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from judge.config import Config
from judge.games.dates import write_date
from judge.games.game import Game, Role, Seat
from judge.games.seating import free_powers, places_left
from judge.mail.letter import Letter
from judge.reports import explain, layout
from judge.reports.duties import duties
from judge.resources import search_path
from judge.rules.outcomes import Result
from judge.text import counted, listed


class Reports:
    def __init__(self, config: Config, home: Path) -> None:
        # These are plain text, so there is nothing to escape. Users' words are only ever values.
        self._templates = Environment(
            loader=FileSystemLoader(search_path("mail_templates", home), encoding="utf-8-sig"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._templates.globals.update(
            judge_name=config.name,
            judge_address=config.address,
            layout=layout,
            explain=explain,
            duties=duties,
            free_powers=free_powers,
            places_left=places_left,
        )
        self._templates.filters.update(date=_date, counted=counted, listed=listed)

    def render(self, template: str, **values: Any) -> str:
        return self._templates.get_template(f"{template}.txt").render(values).strip("\n") + "\n"

    def notice(self, game: Game, text: str, but: Seat | None = None) -> list[Letter]:
        """News for everyone in the game."""
        body = self.render("notice", game=game, text=text)
        subject = f"Diplomacy game {game.name} notice"
        return [Letter(seat.address, subject, body) for seat in audience(game) if seat is not but]

    def start(self, game: Game) -> list[Letter]:
        assigned = f"Diplomacy power assignment ({game.name})"
        letters = [Letter(s.address, assigned, self.render("assignment", game=game, seat=s)) for s in game.players]
        return letters + self._to_all(game, f"Diplomacy game {game.name} starting", self.render("start", game=game))

    def results(self, game: Game, result: Result, deadline: datetime | None) -> str:
        """The report that everyone gets. `deadline` was that of the phase played."""
        return self.render("results", game=game, result=result, deadline=deadline)

    def result_letters(self, game: Game, result: Result, report: str) -> list[Letter]:
        letters = self._to_all(game, f"Diplomacy results {game.name} {result.before.phase}", report, result.secrets)
        if not game.in_play:
            farewell = self.render("complete", game=game)
            letters += [Letter(s.address, f"Diplomacy game '{game.name}' complete", farewell) for s in audience(game)]
        return letters

    def _to_all(self, game: Game, subject: str, report: str, secrets: Sequence[str] = ()) -> list[Letter]:
        def copy_for(seat: Seat) -> str:
            if seat.role is Role.PLAYER and game.in_play:
                return f"{report}\n{self.render('next_orders', game=game, seat=seat)}"
            if seat.role is Role.MASTER and secrets:
                return f"{report}\n{self.render('secrets', secrets=secrets)}"
            return report

        return [Letter(seat.address, subject, copy_for(seat)) for seat in audience(game)]


def audience(game: Game) -> list[Seat]:
    """One seat for each address, a player's first."""
    seats: dict[str, Seat] = {}
    for seat in (*game.players, game.master, *game.observers):
        seats.setdefault(seat.address.lower(), seat)
    return list(seats.values())


def _date(moment: datetime, game: Game, short: bool = False) -> str:
    return write_date(moment.astimezone(game.zone), short)
