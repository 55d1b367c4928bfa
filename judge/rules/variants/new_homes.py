"""The home centres that a Master has changed. Every game has this rule, and it has no name."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from judge.board.position import Position
from judge.errors import Refusal
from judge.rules.rulebook import Rulebook, saved_value

# In a state, only once the Master has changed some: whose home each such centre is now, or None.
NEW_HOMES = "new_homes"


class NewHomes(Rulebook):
    def homes(self, position: Position, power: str) -> tuple[str, ...]:
        first = super().homes(position, power)
        if not (new := position.state.get(NEW_HOMES)):
            return first
        return tuple(sorted(center for center in {*first, *new} if new.get(center, power) == power))

    def describe(self, position: Position) -> list[str]:
        lines, board = super().describe(position), self.board
        for center, home_of in position.state.get(NEW_HOMES, {}).items():
            whose = f"now a home centre of {board.powers[home_of].name}" if home_of else "no longer a home centre"
            lines.append(f"{board.name_of(center)} is {whose}.")
        return lines

    def restore(self, position: Position, state: Mapping[str, Any]) -> Position:
        position, new = super().restore(position, state), {}
        for center, name in sorted(saved_value(state, NEW_HOMES, dict[str, str | None], {}).items()):
            if (center := center.upper()) not in self.board.centers:
                raise Refusal(f"'{center[:40]}' is listed as a home, but is not a supply centre.")
            power = self.power_named(name) if name else None
            if power != next((first for first in self.board.powers if center in self.first_homes(first)), None):
                new[center] = power
        rest = {key: value for key, value in position.state.items() if key != NEW_HOMES}
        return replace(position, state=rest | {NEW_HOMES: new} if new else rest)

    def publish(self, position: Position) -> dict[str, Any]:
        changed = {NEW_HOMES: position.state[NEW_HOMES]} if NEW_HOMES in position.state else {}
        return super().publish(position) | changed
