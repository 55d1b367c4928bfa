"""Makes an imported map's borders fit its terrain, and finds those that run one way."""

from judge.board.board import COAST_NAMES, Terrain
from judge.board.importers.sketch import Sketch
from judge.board.units import province_of


def settle_borders(sketch: Sketch) -> None:
    _drop_impossible(sketch)
    _name_coasts(sketch)
    sketch.stop_if_faulty()
    _find_one_way(sketch)
    _drop_cut_off(sketch)


def coasts_of(sketch: Sketch, code: str) -> list[str]:
    return [place for coast in sorted(COAST_NAMES) if (place := f"{code}/{coast}") in sketch.fleet]


def _drop_impossible(sketch: Sketch) -> None:
    for links, kind, barred in ((sketch.army, "army", Terrain.SEA), (sketch.fleet, "fleet", Terrain.LAND)):
        for start, ends in list(links.items()):
            for end, line in list(ends.items()):
                if codes := [c for c in map(province_of, (start, end)) if sketch.spaces[c].terrain is barred]:
                    del ends[end]
                    sketch.note(line, f"The move from {start} to {end} is dropped: no {kind} can be in {codes[0]}.")
            if sketch.spaces[province_of(start)].terrain is barred:
                del links[start]


def _name_coasts(sketch: Sketch) -> None:
    for start, ends in sketch.fleet.items():
        space = sketch.spaces[province_of(start)]
        if "/" in start and space.terrain is Terrain.SEA:
            sketch.fault(space.line, f"{province_of(start)} is a sea, and cannot have coasts.")
        elif ends and coasts_of(sketch, start):
            sketch.fault(next(iter(ends.values())), f"{start} has named coasts, so its fleet moves belong to those.")
        for end, line in list(ends.items()):
            coasts = coasts_of(sketch, province_of(end))
            if end in coasts or not (coasts or "/" in end):
                continue
            del ends[end]
            facing = [coast for coast in coasts if {start, province_of(start)} & sketch.fleet[coast].keys()]
            if not coasts:
                ends[province_of(end)] = line
            elif facing and "/" not in end:
                ends.update(dict.fromkeys(facing, line))
            elif "/" not in end and province_of(end) in sketch.army.get(province_of(start), ()):
                sketch.note(line, f"No coast of {end} lists {start}, so only armies cross between them.")
            else:
                sketch.fault(line, f"{start} leads to {end}, whose coasts are {' and '.join(coasts)}. Name one.")
    for code in sketch.spaces:
        if coasts_of(sketch, code):
            sketch.fleet.pop(code, None)


def _find_one_way(sketch: Sketch) -> None:
    found = set()
    for links, kinds in ((sketch.army, "Armies"), (sketch.fleet, "Fleets")):
        for start, ends in links.items():
            for end, line in ends.items():
                if start not in links.get(end, ()):
                    found.add((province_of(start), province_of(end)))
                    if sketch.spaces[province_of(start)].terrain is not Terrain.OFFBOARD:
                        sketch.note(line, f"{kinds} go from {start} to {end} and not back. Mend it if that is a slip.")
    sketch.one_way = sorted(found)


def _drop_cut_off(sketch: Sketch) -> None:
    """That is how njudge and Realpolitik write Switzerland."""
    used = {province_of(place) for nation in sketch.nations for _, place, _ in nation.units}
    for links in (sketch.army, sketch.fleet):
        used.update(province_of(place) for start, ends in links.items() for end in ends for place in (start, end))
    for code, space in list(sketch.spaces.items()):
        if code not in used and not space.center:
            sketch.note(space.line, f"{code} is impassable, and is left out.")
            del sketch.spaces[code]
