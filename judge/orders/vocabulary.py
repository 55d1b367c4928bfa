"""The words of the order notation, for one map and one set of rules."""

from collections.abc import Iterable, Mapping

from judge.board.board import Board
from judge.board.names import Gazetteer, name_words
from judge.board.units import UnitKind
from judge.orders.tokens import ARROW, tokenize


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HOLD = _words("h hold holds holding stand stands stay stays xxx")
MOVE = _words("m move moves moving attack attacks")
TO = _words(f"{ARROW} to into")
SUPPORT = _words("s sup supp sups support supports supporting")
CONVOY = _words("c conv convoy convoys convoying t transport transports")
RETREAT = _words("r ret retreat retreats")
DISBAND = _words("d dis disband disbands remove removes removing rem r otb destroy")
BUILD = _words("b build builds")
WAIVE = _words("waive waives waived")
CUTTING = _words("cutting cuts cut supporting")
VIA = _words("via by convoyed")
ARTICLES = _words("the a an my")
AT = _words("in at on from")
COASTS = {
    spelling: f"{side[0].upper()}C"
    for side in ("north", "south", "east", "west")
    for spelling in (side[0], f"{side[0]}c", side)
}
KEYWORDS = frozenset().union(
    HOLD, MOVE, TO, SUPPORT, CONVOY, RETREAT, DISBAND, BUILD, WAIVE, CUTTING, VIA, ARTICLES, AT, COASTS
) | _words("coast and all x")


class Vocabulary:
    def __init__(
        self, board: Board, kinds: Iterable[UnitKind], riders: Iterable[str], decrees: Mapping[str, str]
    ) -> None:
        self.board = board
        self.places = Gazetteer(board)
        self.kinds = {word.lower(): kind for kind in kinds for word in (kind.letter, kind.name)}
        self.riders = {tuple(name_words(rider)): rider for rider in riders}
        self.decrees = decrees
        self.powers = {
            tuple(spelling): key
            for key, power in board.powers.items()
            for name in (key, power.name, power.adjective)
            for spelling in (name_words(name), tokenize(name)[0])  # Austria Hungary, Austria-Hungary
        }
        self.longest_power = max(map(len, self.powers))

    def knows(self, word: str) -> bool:
        phrases = (*self.powers, *self.riders)
        return word in KEYWORDS or word in self.kinds or any(word in phrase for phrase in phrases)
