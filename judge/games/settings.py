"""What a Master chooses for a game: its variant, map and rules."""

from pathlib import Path

from judge.board.mapfile import map_files, map_text
from judge.errors import Refusal
from judge.games.game import Game, MapCopy
from judge.rules.variants import RULES
from judge.text import did_you_mean

# Rules of conduct, which do not touch adjudication.
CONDUCT = {
    "POWER_CHOICE": "Players may choose a power as they join.",
    "CIVIL_DISORDER": "At the deadline the phase runs with the orders that are in.",
}
DEFAULT_RULES = ("CIVIL_DISORDER",)


def choose_variant(name: str, home: Path) -> tuple[MapCopy, list[str]]:
    """The map and the rules that the last word of CREATE stands for."""
    maps = map_files(home)
    if name not in maps:
        raise Refusal(f"There is no such variant.{did_you_mean(name, maps)} The variants are: {', '.join(maps)}.")
    return choose_map(name, home), list(DEFAULT_RULES)


def choose_map(name: str, home: Path) -> MapCopy:
    copy = MapCopy(name.lower(), map_text(name, home))
    copy.board  # noqa: B018 (reading it refuses a faulty map)
    return copy


def change_rules(game: Game, words: list[str]) -> None:
    """`NAME` adds a rule and `!NAME` drops one. Either the whole line takes effect, or none of it."""
    names = set(game.rule_names)
    for word in words:
        name = word.upper().removeprefix("!")
        if name not in CONDUCT and name not in RULES:
            known = [*CONDUCT, *RULES]
            raise Refusal(f"This judge has no rule {name}.{did_you_mean(name, known)} It has: {', '.join(known)}.")
        if name in RULES and game.has_started:
            raise Refusal(f"{name} is a rule of play, which cannot change once the game has started.")
        if word.startswith("!") and name in DEFAULT_RULES:
            raise Refusal(f"{name} cannot be switched off.")
        names = names - {name} if word.startswith("!") else names | {name}
    game.rule_names = sorted(names)
