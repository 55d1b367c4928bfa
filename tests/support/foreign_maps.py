"""One invented map in each foreign format, for tests to bend, and random play on what comes of it."""

import shutil
from pathlib import Path

from judge.board.importers import import_map
from judge.rules.variants import RULES, rulebook_for
from tests.support.whole_games import checked_phases

ISLES = Path(__file__).parents[1] / "data/isles"
MAIN_FILES = {"dpjudge": "isles.map", "njudge": "map.isles", "realpolitik": "Isles.var"}
NJUDGE_POWERS = ("A=Avalon:Avalonian", "B=Brython:Brythonic")


class Isles:
    def __init__(self, parent, program):
        self.folder = Path(shutil.copytree(ISLES / program, parent / "variants" / program))
        self.main = self.folder / MAIN_FILES[program]
        self.powers = NJUDGE_POWERS if program == "njudge" else ()

    def edit(self, file, old, new):
        """With no `old`, adds lines at the end."""
        text = (self.folder / file).read_text("utf-8")
        assert old in text
        (self.folder / file).write_text(text.replace(old, new, 1) if old else f"{text}{new}\n", "utf-8")
        return self

    def load(self, model=None):
        return import_map(self.main, "isles", RULES, self.powers, model)


def play_on(board, chance, years):
    rules = rulebook_for(board, board.rules)
    return list(checked_phases(rules, rules.opening(), chance, years))
