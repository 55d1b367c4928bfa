"""What each mail says. The words are in mail_templates/."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from msgspec.structs import replace

from judge.config import Config
from judge.games.conduct import public
from judge.games.dates import write_date
from judge.games.game import Game
from judge.games.schedule import awaits_choice
from judge.games.seating import places_left
from judge.games.seats import Role, Seat
from judge.games.settings import credit_for
from judge.mail.letter import Letter
from judge.reports import explain, layout
from judge.reports.duties import duties
from judge.reports.templates import templates_for
from judge.rules.outcomes import Result
from judge.text import counted, listed


class Reports:
    def __init__(self, config: Config, home: Path) -> None:
        self._address = config.address
        self._templates = templates_for(home)
        self._templates.globals.update(
            judge_name=config.name,
            judge_address=config.address,
            layout=layout,
            explain=explain,
            duties=duties,
            awaits_choice=awaits_choice,
            credit_for=credit_for,
            public=public,
            places_left=places_left,
        )
        self._templates.filters.update(date=_date, counted=counted, listed=listed)

    def render(self, template: str, **values: Any) -> str:
        return self._templates.get_template(f"{template}.txt").render(values).strip("\n") + "\n"

    def to(self, game: Game, seat: Seat, subject: str, text: str, context: str = "") -> list[Letter]:
        """A letter to each of a seat's addresses. An observer's says how to leave."""
        unsubscribe = ""
        if seat.role is Role.OBSERVER:
            line = f"UNSUBSCRIBE {game.name} {seat.unsubscribe_code}"
            unsubscribe = f"mailto:{quote(self._address, '@')}?subject={quote(line)}&body={quote(line)}"
        return [Letter(to, subject, text, unsubscribe=unsubscribe, context=context) for to in seat.addresses]

    def notice(self, game: Game, text: str, but: Seat | None = None) -> list[Letter]:
        """News for everyone in the game."""
        body, subject = self.render("notice", game=game, text=text), f"Diplomacy game {game.name} notice"
        return [letter for seat in game.audience if seat is not but for letter in self.to(game, seat, subject, body)]

    def start_letters(self, game: Game, report: str, scene: str) -> list[Letter]:
        letters = []
        for seat in () if game.practice else game.players:
            text = self.render("assignment", game=game, seat=seat)
            letters += self.to(game, seat, f"Diplomacy power assignment ({game.name})", text)
        return letters + self._to_all(game, f"Diplomacy game {game.name} starting", report, scene)

    def results(self, game: Game, result: Result, deadline: datetime | None) -> str:
        """The report that everyone gets. `deadline` was that of the phase played."""
        return self.render("results", game=game, result=result, deadline=deadline)

    def result_letters(self, game: Game, result: Result, report: str, scene: str) -> list[Letter]:
        letters = self._to_all(
            game, f"Diplomacy results {game.name} {result.before.phase}", report, scene, result.secrets
        )
        return letters + (self.farewells(game) if game.ending else [])

    def farewells(self, game: Game) -> list[Letter]:
        subject, text = f"Diplomacy game '{game.name}' complete", self.render("complete", game=game)
        return [letter for seat in game.audience for letter in self.to(game, seat, subject, text)]

    def position_letters(self, game: Game, news: str, scene: str) -> list[Letter]:
        """The whole position for everyone, after the Master has changed it."""
        report = self.render("position", game=game, news=news)
        return self._to_all(game, f"Diplomacy game {game.name} notice", report, scene)

    def _to_all(self, game: Game, subject: str, report: str, scene: str, secrets: Sequence[str] = ()) -> list[Letter]:
        def copy_for(seat: Seat) -> str:
            if seat.role is Role.PLAYER and game.in_play:
                return f"{report}\n{self.render('next_orders', game=game, seat=seat)}"
            if seat.role is Role.MASTER and secrets:
                return f"{report}\n{self.render('secrets', secrets=secrets)}"
            if seat.role is Role.OBSERVER:
                return f"{report}\n{self.render('leaving', game=game)}"
            return report

        return [
            letter if seat.text_only else replace(letter, scene=scene)
            for seat in game.audience
            for letter in self.to(game, seat, subject, copy_for(seat))
        ]


def _date(moment: datetime, game: Game, seat: Seat | None = None, short: bool = False) -> str:
    return write_date(moment.astimezone(game.zone_of(seat)), short)
