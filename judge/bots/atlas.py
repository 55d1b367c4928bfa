"""What a computer player knows of a map before any game. All of it is sorted, so that play repeats."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from heapq import heappop, heappush
from math import inf
from operator import or_

from judge.board.board import Board
from judge.board.units import Travel, province_of

# What is left of a centre's attraction one move farther off.
_FADING = 0.65
# An army's step on or off a ship, in moves: it must wait for a fleet.
_EMBARKING = 1.75


class Atlas:
    def __init__(self, board: Board) -> None:
        self.board = board
        # From each place: the places one move away, by their provinces.
        self.exits = {
            travel: {place: _by_province(ends) for place, ends in borders.items()}
            for travel, borders in board.borders.items()
        }
        self.shores = {province: sorted(shores) for province, shores in board.shores.items()}
        self.approaches: dict[str, list[str]] = {province: [] for province in board.provinces}
        for start in sorted(board.neighbours):
            for end in board.neighbours[start]:
                self.approaches[end].append(start)
        # Sets of provinces, as bits: the search counts thousands of them in a phase.
        self.bits = {province: 1 << number for number, province in enumerate(sorted(board.provinces))}
        self.reach = {
            travel: {place: self.set_of(exits) for place, exits in places.items()}
            for travel, places in self.exits.items()
        }
        self.centers = self.set_of(board.centers)
        self.seas = self.set_of(code for code, province in board.provinces.items() if province.convoys)
        self._nearest: dict[tuple[Travel, str, int], list[tuple[str, float]]] = {}
        self._roads = {
            travel: {place: self._steps(travel, place) for place in {*board.provinces, *borders}}
            for travel, borders in board.borders.items()
        }

    def set_of(self, provinces: Iterable[str]) -> int:
        return sum({self.bits[province] for province in provinces})

    def around(self, provinces: int, steps: int = 1) -> int:
        """With all that is so many borders from them."""
        for _ in range(steps):
            reach = self.reach[Travel.ANY]
            provinces = reduce(or_, (reach[one] for one, bit in self.bits.items() if bit & provinces), provinces)
        return provinces

    @cached_property
    def lands(self) -> dict[str, int]:
        """All that an army could walk to from each province."""
        lands: dict[str, int] = {}
        for start in self.board.army_borders:
            if start not in lands:
                land = [start]
                for here in land:
                    land += [there for there in self.board.army_borders[here] if there not in land]
                lands |= dict.fromkeys(land, self.set_of(land))
        return lands

    def centers_from(self, travel: Travel, place: str) -> Iterator[tuple[str, float]]:
        """The centres that a unit could get to, nearest first, each with a weight that fades with distance."""
        # Most callers stop after a few, so the search goes no farther until it must.
        given, most = 0, 8
        while True:
            if (found := self._nearest.get((travel, place, most))) is None:
                found = self._nearest[travel, place, most] = self._search(travel, place, most)
            yield from found[given:]
            if len(found) < most:
                return
            given, most = most, most * 2

    def _search(self, travel: Travel, place: str, most: int) -> list[tuple[str, float]]:
        found: dict[str, float] = {}
        queue, shortest, roads = [(0.0, place)], {place: 0.0}, self._roads[travel]
        while queue and len(found) < most:
            distance, here = heappop(queue)
            if distance > shortest[here]:
                continue
            if self.board.provinces[province := province_of(here)].center and here in self.exits[travel]:
                found.setdefault(province, _FADING ** max(distance - 1, 0))
            for length, there in roads[here]:
                if distance + length < shortest.get(there, inf):
                    shortest[there] = distance + length
                    heappush(queue, (distance + length, there))
        return list(found.items())

    def _steps(self, travel: Travel, place: str) -> list[tuple[float, str]]:
        borders = self.board.borders[travel]
        steps = [(1.0, end) for end in borders.get(place, ())]
        if travel is Travel.ARMY:
            steps += [(_EMBARKING, end) for end in self.shores[place] if place not in borders or end not in borders]
        return steps


@lru_cache(maxsize=32)
def atlas_of(board: Board) -> Atlas:
    return Atlas(board)


def _by_province(places: frozenset[str]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for place in sorted(places):
        grouped.setdefault(province_of(place), []).append(place)
    return grouped
