"""WHERE, for those who do not know a map by heart."""

import re
import textwrap
from collections.abc import Iterable, Mapping

from judge.board.board import Board
from judge.board.kit_words import kit_in_words
from judge.board.names import name_words
from judge.board.units import Travel, province_of
from judge.core.registry import command
from judge.core.session import Session
from judge.features.study import queries
from judge.game.game import Game
from judge.reports import Document
from judge.rules.interpret import read_province
from judge.rules.variants import rulebook_for
from judge.rules.variants.new_homes import NEW_HOMES
from judge.text import listed


@command("WHERE", "[game] [place...]", unless_prose=r"(?i)(?!(am|are|can|could|did|do|does|should|will)\b).*")
def where(session: Session, arguments: list[str]) -> None:
    """Show a place's names, kind and neighbours: WHERE demo Bur. With no place, the whole map's.

    A variant's name will do for a game's. Without either, it is the game that you
    have signed on to, or else the standard map.
    """
    found, named = queries.map_for(session.work, session.reply.actor, arguments[0] if arguments else "")
    rules = rulebook_for(found.board)
    homes = found.position.state.get(NEW_HOMES, {}) if isinstance(found, Game) and found.has_started else {}
    words = re.sub(r"(?i)^is |\?$", "", " ".join(arguments[named:])[:80])
    spoken = name_words(words)
    if (way := rules.vocabulary.ways.get(tuple(spoken))) and not rules.vocabulary.places.exact(spoken):
        session.say(textwrap.fill(" ".join(kit_in_words(rules.board, way)), 75))
    elif words:
        session.say(described(rules.board, read_province(rules, words, lambda province: None), homes))
    else:
        session.enclose(Document(f"Diplomacy places ({rules.board.name})", gazetteer(rules.board, homes)))


def gazetteer(board: Board, new_homes: Mapping[str, str | None]) -> str:
    entries = (described(board, code, new_homes) for code in sorted(board.provinces, key=board.name_of))
    return "\n\n".join([f"The {len(board.provinces)} places of {board.title}.", *entries]) + "\n"


def described(board: Board, code: str, new_homes: Mapping[str, str | None]) -> str:
    province = board.provinces[code]
    power = new_homes.get(code, province.home)
    home = f"a home centre of {board.powers[power].name}" if power else "a supply centre"
    kind = f"{province.terrain}, {home}" if province.center else province.terrain
    facts = [f"Also called {listed(province.aliases, 'or')}."] if province.aliases else []
    if ends := board.army_borders.get(code):
        facts.append(f"An army can move to {_named(board, ends)}.")
    for place in board.places_in(code, Travel.FLEET):
        coast = "" if place == code else f" at {place}"
        facts += [f"A fleet{coast} can move to {_named(board, ends)}."] if (ends := board.fleet_borders[place]) else []
    facts += kit_in_words(board, code)
    lines = (
        textwrap.fill(fact, 75, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False) for fact in facts
    )
    return "\n".join([f"{province.name} ({code}): {kind}.", *lines])


def _named(board: Board, places: Iterable[str]) -> str:
    return listed(f"{board.name_of(province_of(place))} ({place})" for place in sorted(places, key=board.name_of))
