"""The scenes for a game's letters, as they are stored. One that fails is empty, and its letter goes as text."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable

import msgspec
from msgspec.structs import replace

from judge.board.phases import Season
from judge.board.position import Position
from judge.games.game import Game
from judge.games.snapshot import PlayedPhase
from judge.logs import where_it_failed
from judge.orders.types import Order
from judge.reports.scene import Scene, scene_of_position, scene_of_result
from judge.reports.summary import owners_by_year
from judge.rules.outcomes import Result

log = logging.getLogger(__name__)


def of_result(game: Game, history: list[PlayedPhase], result: Result, what: str = "Results") -> str:
    heading = f"{game.name}: {what}, {result.before.phase.title}"
    return _stored(game, history, result.after, lambda: scene_of_result(game.map.digest, game.rules, heading, result))


def of_position(game: Game, history: list[PlayedPhase], orders: Iterable[Order] = ()) -> str:
    position = game.position
    heading = f"{game.name}: {position.phase.title if game.in_play else 'Final position'}"
    return _stored(
        game, history, position, lambda: scene_of_position(game.map.digest, game.rules, heading, position, orders)
    )


def _stored(game: Game, history: list[PlayedPhase], shown: Position, scene: Callable[[], Scene]) -> str:
    try:
        last = shown.phase.year - (shown.phase.season is not Season.WINTER)
        years = {game.board.first_year - 1: game.rules.opening().owners, **owners_by_year(game, history)}
        years.setdefault(last, shown.owners)
        centers = {year: dict(Counter(owners.values())) for year, owners in years.items() if year <= last}
        return msgspec.json.encode(replace(scene(), centers=centers)).decode()
    except Exception as error:
        log.error("game %s: no picture, after %s", game.name, where_it_failed(error))
        return ""
