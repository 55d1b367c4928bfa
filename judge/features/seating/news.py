"""What everyone is told when a seat changes hands."""

from typing import Literal

from judge.game.contest import Contest
from judge.game.events import News
from judge.game.game import Game
from judge.game.schedule import deadline_news
from judge.game.seating import held_with, places_left
from judge.text import counted
from judge.views import view_for

_HOW = {"resigned": "has resigned", "ejected": "has been removed by the Master", "dropped": "has dropped out"}


def joined(game: Game, power: str | None) -> News:
    who, left = game.name_of(power) if power else "A player", places_left(view_for(game, None))
    text = f"{who} has joined the game. {'Only' if left <= 3 else 'Still'} {counted(left, 'position')} left."
    return News("a player has joined", text)


def taken_over(game: Game, power: str) -> News:
    text = f"{_held(game, power, 'has', 'have')} a new player in '{game.name}'. {deadline_news(game)}"
    return News("a power has a new player", text, opens=True)


def vacated(
    game: Game, power: str | None, how: Literal["resigned", "ejected", "dropped", "opened"], was_computer: bool = False
) -> News:
    view, player = view_for(game, None), "computer player" if was_computer else "player"
    seat = view.seat_of(power) if power and view.has_started else None
    if how == "opened":
        deed = f"The Master has opened {_held(view, power or '')} in '{view.name}' to a player."
    else:
        who = f"The {player} of {_held(view, power)} in" if power and seat else f"A {player} of"
        deed = f"{who} '{view.name}' {_HOW[how]}."
    if not seat:
        return News("a seat is vacant", f"{deed} It needs {places_left(view)} more.")
    it = "them" if view.team_of(seat)[1:] else "it"
    waits = f" Until then, each phase runs at its deadline with no new orders for {it}." * view.conduct.civil_disorder
    word = ", followed by the game's private word" if view.private_word else ""
    offer = f"Anyone can step in with TAKEOVER {view.handle_of(seat)} and a new password{word}."
    meanwhile = " Until then, the computer stands in." if seat.is_computer else waits
    on_web = f"{deed} Anyone{' with the private word' * bool(word)} can take over.{meanwhile}"
    return News("a seat is vacant", f"{deed} {offer}{meanwhile}", on_web=on_web)


def dummy_made(game: Game, power: str) -> News:
    it = "them" if len(held_with(game, power)) > 1 else "it"
    text = f"{_held(game, power, 'is now a dummy', 'are now dummies')} in '{game.name}': nobody plays {it}."
    on_web = ""
    if not game.conduct.cd_dummies:
        text += f" Each phase waits for the Master's orders for {it}"
        text, on_web = f"{text}, unless the game gets RULE CD_DUMMIES.", f"{text}."
    return News("a power is now a dummy", text, is_quiet=game.conduct.hide_dummies, on_web=on_web)


def revived(game: Game, power: str) -> News:
    deed = f"The Master has brought back the last player of {_held(game, power)} in '{game.name}'."
    return News("a player is back", f"{deed} {deadline_news(game) if game.in_play else ''}")


def computers_seated(game: Game, powers: tuple[str, ...], standing_in: bool) -> News:
    """`powers` is empty if some have none yet."""
    named = game.names_of(dict.fromkeys(mate for power in powers for mate in held_with(game, power)))
    named, until = named or "the empty seats", " until somebody takes over" * standing_in
    text = f"The computer plays {named} in '{game.name}'{until}. It answers plain proposals, and blocks no draw."
    return News("the computer plays", text)


def new_master(contest: Contest) -> News:
    who, name = contest.keeper, contest.name
    return News(f"a new {who}", f"The {who} of '{name}' is now {contest.master.address}, who signs on as M{name}.")


def _held(game: Game, power: str, one: str = "", several: str = "") -> str:
    """What happens to a player's power happens to all that the player holds."""
    powers = held_with(game, power)
    return f"{game.names_of(powers)} {several if powers[1:] else one}".rstrip()
