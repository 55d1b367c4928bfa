"""`judge replay` and `judge score`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import msgspec

from judge.board.board import Board
from judge.cli.variants import designed
from judge.club.scoring import score_saved_game, system_named
from judge.errors import Refusal
from judge.game.settings import choose_map
from judge.rules.replay import replay
from judge.text import decode


def replay_games(arguments: Namespace) -> int:
    return for_each_game(arguments, replay)


def for_each_game(arguments: Namespace, work: Callable[[object, Callable[[str], Board]], dict[str, Any]]) -> int:
    """Prints a line for each saved game in the input."""
    raw = arguments.file.read_bytes() if arguments.file else sys.stdin.buffer.read()
    board_named = cache(lambda name: choose_map(name, arguments.home, partial(designed, arguments.home)).board)
    status = 0
    for document in documents(decode(raw)):
        answer = {"id": document.get("id") if isinstance(document, dict) else None}
        try:
            if isinstance(document, Refusal):
                raise document
            answer |= work(document, board_named)
        except Refusal as refusal:
            answer["error"] = str(refusal)
            status = 1
        for note in answer.get("ignored") or ():
            print(f"judge: {answer['id'] or 'the game'}: {note}", file=sys.stderr)
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
    return status


def documents(text: str) -> Iterator[object]:
    """The games in one JSON document or in JSON Lines, with a Refusal in place of each that is not JSON."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        yield Refusal("The input is empty. Give a saved game as JSON, or one game a line.")
        return
    whole = _parse(text, "The input")
    # In a document spread over many lines, no line that starts at the margin is a whole object.
    one_a_line = any(line.startswith("{") and line.rstrip().endswith("}") for _, line in lines)
    if isinstance(whole, Refusal) and one_a_line:
        yield from (_parse(line, f"Line {number}") for number, line in lines)
    else:
        yield from whole if isinstance(whole, list) else [whole]


def _parse(text: str, source: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        return Refusal(f"{source} cannot be read: {error}.")
    except RecursionError:
        return Refusal(f"{source} is nested too deeply to be a saved game.")


def score(arguments: Namespace) -> int:
    system = system_named(arguments.system)
    return for_each_game(
        arguments,
        lambda document, boards: {
            "scores": {power: round(points, 2) for power, points in score_saved_game(document, boards, system).items()}
        },
    )
