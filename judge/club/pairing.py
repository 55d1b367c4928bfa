"""Seats a round of a tournament, so that few people meet again or have a power again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from random import Random

from munkres import Munkres

# Each power's player. Any power that it lacks has none.
Table = dict[str, int]
_MOST_SWAPS, _TRIES_OF_A_PAIR = 30_000, 15
# A power that is repeated is worse than several second meetings.
_POWER_WEIGHT = 20
_NOBODY = -1


def seat_round(
    players: Sequence[int], powers: Sequence[str], earlier: Iterable[Mapping[str, int]], chance: Random
) -> list[Table]:
    """Starts at random, and keeps each swap of two players that makes matters no worse. Empty seats are spread out."""
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    had: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for past in earlier:
        for one, rival in permutations(past.values(), 2):
            met[one][rival] += 1
        for power, player in past.items():
            had[player][power] += 1
    count, order = -(-len(players) // len(powers)), chance.sample(players, len(players))
    tables = [[*order[number::count], *[_NOBODY] * len(powers)][: len(powers)] for number in range(count)]
    seats = [(table, at) for table in tables for at, player in enumerate(table) if player != _NOBODY]

    def cost(table: list[int], at: int) -> int:
        """Cubes make a third meeting far worse than a second."""
        rivals = met[table[at]]
        return _POWER_WEIGHT * had[table[at]][powers[at]] ** 2 + sum(rivals.get(other, 0) ** 3 for other in table)

    troubled = list(seats)
    for tried in range(min(_MOST_SWAPS, _TRIES_OF_A_PAIR * len(seats) ** 2)):
        if tried % len(seats) == 0 and not (troubled := [seat for seat in seats if cost(*seat)]):
            break
        (table, at), (other, there) = chance.choice(troubled), chance.choice(seats)
        before = cost(table, at) + cost(other, there)
        table[at], other[there] = other[there], table[at]
        if cost(table, at) + cost(other, there) > before:
            table[at], other[there] = other[there], table[at]
    return [_with_powers([player for player in table if player != _NOBODY], powers, had, chance) for table in tables]


def _with_powers(players: list[int], powers: Sequence[str], had: Mapping[int, Counter[str]], chance: Random) -> Table:
    """The fewest repeats that this table can have. Shuffling settles ties at random."""
    powers = chance.sample(powers, len(powers))
    best = Munkres().compute([[had[player][power] ** 2 for power in powers] for player in players])
    return {powers[column]: players[row] for row, column in best}
