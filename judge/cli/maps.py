"""`judge map`."""

import json
from argparse import Namespace

from judge.board import describe
from judge.board.mapfile import load_board, map_files
from judge.errors import Refusal


def list_maps(arguments: Namespace) -> int:
    for name in map_files(arguments.home):
        try:
            board = load_board(name, arguments.home)
            print(f"{name:<16}{board.title}: {len(board.powers)} powers, {len(board.centers)} centres")
        except Refusal:
            print(f"{name:<16}faulty: see `judge map check {name}`")
    return 0


def show(arguments: Namespace) -> int:
    board = load_board(arguments.name, arguments.home)
    print(json.dumps(describe.as_json(board)) if arguments.json else describe.as_text(board))
    return 0


def check(arguments: Namespace) -> int:
    print(f"{load_board(arguments.name, arguments.home).title} has no faults.")
    return 0
