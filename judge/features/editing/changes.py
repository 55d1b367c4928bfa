"""The Master's changes to a position. Each returns the new position and a sentence for everyone."""

from typing import Any

from msgspec.structs import replace

from judge.board.names import find_power
from judge.board.position import Position
from judge.board.units import Unit, place_of
from judge.errors import Refusal
from judge.orders.drafts import Mention, Name
from judge.orders.grammar import Grammar
from judge.orders.reading import read_mention
from judge.orders.writing import unit_in_prose
from judge.rules.adjustments import without
from judge.rules.rulebook import Rulebook
from judge.rules.saved import check_sharing
from judge.rules.variants.new_homes import NEW_HOMES
from judge.text import listed

Edit = tuple[Position, str]
_NOBODY = ("NONE", "NOBODY", "UNOWNED")


def add_unit(rules: Rulebook, position: Position, power: str, text: str) -> Edit:
    mention, name = _mention(rules, text)
    if mention.kind is None:
        raise Refusal("Name the unit's type: EDIT ADD France A Par.")
    if mention.kind.ordinary and any(unit.kind is mention.kind for unit in position.units):
        raise Refusal(f"{mention.kind.name} is on the board already.")
    level = "" if mention.number is None else mention.number
    unit = rules.unit(rules.side_named(power), f"{level}{mention.kind.letter} {_place(name)}")
    return _with_units(rules, position, [*position.units, unit]), f"added {_named(rules, unit)}"


def remove_unit(rules: Rulebook, position: Position, text: str) -> Edit:
    unit = _unit(rules, position, *_mention(rules, text))
    return _with_units(rules, position, without(position.units, [unit])), f"removed {_named(rules, unit)}"


def move_unit(rules: Rulebook, position: Position, text: str) -> Edit:
    grammar = Grammar(rules.vocabulary, text)
    move = next((draft for draft, end in grammar.orders(0) if end == grammar.length and not draft.helped), None)
    if not move or not move.unit or not move.unit.name or not move.to:
        raise Refusal("Write it like this: EDIT MOVE A Par - Mos.")
    unit = _unit(rules, position, move.unit, move.unit.name)
    place = rules.unit(unit.power, f"{unit.kind.letter} {_place(move.to)}").place
    units = [*without(position.units, [unit]), unit.moved_to(place)]
    return _with_units(rules, position, units), f"moved {_named(rules, unit)} to {rules.board.name_in_prose(place)}"


def set_owner(rules: Rulebook, position: Position, text: str, power: str) -> Edit:
    center = _center(rules, text)
    owners = {other: owner for other, owner in position.owners.items() if other != center}
    if power.upper() not in _NOBODY:
        owners[center] = rules.power_named(power)
    owner = rules.board.powers[owners[center]].name if center in owners else "nobody"
    return rules.amend(replace(position, owners=owners), {}), f"given {rules.board.name_of(center)} to {owner}"


def set_home(rules: Rulebook, position: Position, text: str, power: str) -> Edit:
    """A centre is the home of one power at most. Its owner stays the same."""
    center, key = _center(rules, text), None if power.upper() in _NOBODY else rules.power_named(power)
    edited = rules.amend(position, {NEW_HOMES: {**position.state.get(NEW_HOMES, {}), center: key}})
    name, home = (
        rules.board.name_of(center),
        f"a home centre of {rules.board.powers[key].name}" if key else "nobody's home",
    )
    if rules.publish(edited) == rules.publish(position):
        raise Refusal(f"{name} is {home} already.")
    return edited, f"made {name} {home}"


def set_state(rules: Rulebook, position: Position, path: str, words: list[str]) -> Edit:
    """`path` is a key of a saved game's state, and may have a power or a field after a dot."""
    state = rules.publish(position)
    key, _, part = path.lower().partition(".")
    if key not in state:
        raise Refusal(f"This game's state has {listed(state)}." if state else "This game's rules keep no state.")
    text, none = " ".join(words), [word.upper() for word in words] == ["NONE"]
    value: Any = int(text) if text.isdecimal() and len(text) < 5 else text.upper()
    if part and not isinstance(state[key], list | str):
        value = {**(state[key] or {}), find_power(rules.board, part) or part: value}
    elif isinstance(state[key], list):
        value = [] if none else text.upper().replace(",", " ").split()
    else:
        value = None if none else text
    edited = rules.amend(position, {key: value})
    if rules.publish(edited) == state:
        raise Refusal("That changes nothing. Check the key and the value.")
    return edited, f"set {path} to {text}"


def _mention(rules: Rulebook, text: str) -> tuple[Mention, Name]:
    if found := read_mention(rules.vocabulary, text):
        return found
    raise Refusal(f"'{text}' is not a unit or a place.")


def _center(rules: Rulebook, text: str) -> str:
    if (center := _place(_mention(rules, text)[1])) not in rules.board.centers:
        raise Refusal(f"{rules.board.name_of(center)} is not a supply centre.")
    return center


def _place(name: Name) -> str:
    return place_of(name.only_province(), name.coast)


def _unit(rules: Rulebook, position: Position, mention: Mention, name: Name) -> Unit:
    for unit in position.spaces.get(name.only_province(), ()):
        if (not mention.kind or unit.kind.answers_to(mention.kind)) and mention.number in (None, unit.level):
            return unit
    raise Refusal(f"There is no such unit in {rules.board.name_in_prose(name.provinces[0])}.")


def _named(rules: Rulebook, unit: Unit) -> str:
    return f"the {rules.board.powers[unit.power].adjective} {unit_in_prose(unit, rules.board)}"


def _with_units(rules: Rulebook, position: Position, units: list[Unit]) -> Position:
    check_sharing(rules, position, units)
    return rules.amend(replace(position, units=tuple(units)), {})
