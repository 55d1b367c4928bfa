"""What a power sees of a position and of a phase."""

from random import Random

import pytest

from judge.board.mapfile import load_board
from judge.board.phases import Phase
from judge.errors import Refusal
from judge.reports import explain, layout
from judge.rules.adjudicate import adjudicate
from judge.rules.saved import read_state
from judge.rules.sheet import OrderSheet
from judge.rules.variants import rulebook_for
from tests.support.bot_play import easy_orders


def fog(*others, board="standard"):
    return rulebook_for(load_board(board), ["BLIND", *others])


def played(rules, phase="S1901M", centers=None, **orders):
    """Each order's unit is put on the board, and each power's orders are read on what it sees."""
    lines = {power.upper(): text.split(", ") for power, text in orders.items()}
    units = {power: [" ".join(line.split()[:2]) for line in own] for power, own in lines.items()}
    return follow(rules, read_state(rules, Phase.parse(phase), {"units": units, "centers": centers}), **orders)


def follow(rules, position, **orders):
    sheets = (
        OrderSheet(rules, rules.seen_by(position, power.upper()), power.upper(), text.split(", "))
        for power, text in orders.items()
    )
    return adjudicate(rules, position, [order for sheet in sheets for order in sheet.orders])


def report(rules, result, power="ENGLAND"):
    seen = rules.seen_result(result, power)
    lines = [line for block in layout.result_blocks(rules, seen) for line in block]
    return [" ".join(line.split()) for line in (*lines, *layout.dislodgements(rules.board, seen))] + (
        explain.explanations(rules, seen)
    )


# England's homes watch the isles, the seas around them and the Norwegian Sea.
@pytest.mark.parametrize(
    ("english", "german", "seen"),
    [
        ("A BEL H", "A RUH - HOL", ["Germany: Army Ruhr -> Holland."]),
        ("A BEL H", "A RUH - BEL", ["Germany: Army Ruhr -> Belgium. (*bounce*)"]),
        ("A BEL H", "A MUN - RUH", ["Germany: Army Ruhr ARRIVES."]),
        ("A BEL H", "A RUH - MUN", ["Germany: Army Ruhr DEPARTS."]),
        ("A BEL - RUH", "A MUN H", ["Germany: Army Munich FOUND."]),
        ("A BEL - RUH", "A BER - MUN", ["Germany: Army Munich FOUND."]),
        ("A RUH - BEL", "A MUN H", ["Germany: Army Munich LOST."]),
        ("A RUH - BEL", "A MUN - BER", ["Germany: Army Munich LOST."]),
        ("A BEL H", "A MUN - BER", []),
        ("A BEL - RUH", "A MUN - RUH", []),
        ("A YOR H", "F HEL - NTH", ["Germany: Fleet North Sea ARRIVES."]),
        ("A BEL H", "A RUH S A MUN - KIE", ["Germany: Army Ruhr SUPPORT Army Munich -> Kiel."]),
    ],
)
def test_a_foreign_unit_is_reported_by_what_was_seen_before_and_after(english, german, seen):
    lines = report(rules := fog(), played(rules, england=english, germany=german))
    assert [line for line in lines if not line.startswith("England")] == seen


def test_a_unit_that_dislodges_arrives_and_only_its_victims_owner_learns_the_retreats():
    result = played(
        rules := fog(), england="A BEL - RUH", germany="A MUN H", austria="A BOH - MUN, A TYR S A BOH - MUN"
    )
    assert report(rules, result) == [
        "Austria: Army Munich ARRIVES.",
        "England: Army Belgium -> Ruhr.",
        "Germany: Army Munich FOUND. (*dislodged*)",
        "The German army in Munich must retreat.",
    ]
    assert "The German army in Munich can retreat to Berlin or Burgundy or Kiel or Silesia." in report(
        rules, result, "GERMANY"
    )
    assert report(rules, follow(rules, result.after, germany="A MUN R BER")) == ["Germany: Army Munich DEPARTS."]


@pytest.mark.parametrize("attacked", [False, True])
def test_a_support_reads_the_same_whether_or_not_its_unit_is_there(attacked):
    rules, french = fog(), "A BUR - RUH, A PIC - BEL" if attacked else "A BUR - RUH"
    void = played(rules, england="A BEL S A MUN - RUH", france=french, russia="A KIE - RUH")
    given = played(rules, england="A BEL S A MUN - RUH", france=french, russia="A KIE - RUH", germany="A MUN - RUH")
    if not attacked:  # Or Munich would get in.
        given = played(rules, england="A BEL S A MUN - RUH", france=french, russia="A KIE - RUH", germany="A MUN - TYR")
    assert report(rules, void) == report(rules, given)
    assert f"England: Army Belgium SUPPORT Army Munich -> Ruhr.{' (*cut*)' * attacked}" in report(rules, void)


def test_a_convoy_may_go_through_seas_out_of_sight_and_its_route_stays_there():
    rules, orders = fog(), {"england": "A LON - TUN, F ENG C A LON - TUN", "france": "F MAO C A LON - TUN"}
    carried, stranded = played(rules, **orders, italy="F WES C A LON - TUN"), played(rules, **orders)
    assert "England: Army London -> Tunis." in report(rules, carried)
    assert "England: Army London -> Tunis. (*no convoy*)" in report(rules, stranded)
    assert "void" not in "".join(report(rules, stranded))


def test_a_convoy_through_a_sea_that_is_seen_to_be_empty_is_refused():
    rules = fog()
    (entry,) = OrderSheet(rules, rules.seen_by(rules.opening(), "ENGLAND"), "ENGLAND").enter("A LVP - TUN")
    assert "no fleets are placed" in entry.problem


def test_lost_homes_still_watch_and_other_centres_do_not():
    rules = fog()
    state = {"units": {"GERMANY": ["A LON", "A MOS"]}, "centers": {"GERMANY": ["LON", "BER"], "ENGLAND": ["MOS"]}}
    seen = rules.seen_by(read_state(rules, Phase.parse("S1905M"), state), "ENGLAND")
    assert ([*map(str, seen.units)], seen.owners) == (["A LON"], {"LON": "GERMANY", "MOS": "ENGLAND"})


def test_only_builds_in_sight_and_ones_own_counts_are_reported():
    rules, centers = fog(), {"ENGLAND": ["LON"], "GERMANY": ["BER", "KIE", "MUN", "HOL"]}
    fall = played(rules, "F1901M", centers, england="A RUH H", germany="A SIL H")
    assert [line.split(":")[0] for line in layout.counts(rules, rules.seen_by(fall.after, "ENGLAND"))] == ["England"]
    winter = follow(rules, fall.after, germany="A BER B, A MUN B")
    assert report(rules, winter) == ["Germany: Builds an army in Munich."]


def test_a_blockade_out_of_sight_is_told_without_its_wing_and_leaves_no_room_to_build():
    rules, centers = fog("WINGS", "BUILD_ANY"), {"ENGLAND": ["LON", "EDI", "MOS"], "GERMANY": ["BER"]}
    winter = played(rules, "F1901M", centers, england="A LON H", germany="W UKR - MOS").after
    (entry,) = OrderSheet(rules, rules.seen_by(winter, "ENGLAND"), "ENGLAND").enter("Build A Mos")
    assert entry.problem == "Moscow is occupied."
    spring = follow(rules, winter).after
    assert "Moscow is blockaded by a wing" in rules.describe(rules.seen_by(spring, "ENGLAND"))[-1]
    assert rules.seen_by(spring, "ITALY").state["blockaded"] == []


def test_a_void_attack_on_a_stack_reads_as_a_bounce():
    result = played(rules := fog("STACKED"), england="A BEL - RUH CUTTING MUN", germany="A RUH H, A RUH H")
    assert report(rules, result)[0] == "England: Army Belgium -> Ruhr CUTTING Munich. (*bounce*)"


@pytest.mark.parametrize("rule", ["SCHIZOPHRENIA", "RELIGION", "SHARP_HAVEN", "MANIC_DEPRESSION", "TRIPLE_LIVERPOOL"])
def test_a_rule_that_cannot_be_kept_secret_is_refused(rule):
    with pytest.raises(Refusal, match=f"BLIND cannot be played with {rule}: its reports"):
        fog("WINGS", rule)


@pytest.mark.parametrize("name", ["standard", "postmodern", "treaty_ports", "ancient_med", "hundred", "chaos", "pure"])
def test_a_report_names_no_unit_that_was_out_of_sight_and_accounts_for_all_in_sight(name):
    rules = fog("STACKED", *load_board(name).rules, board=name)
    position, powers = rules.opening(), [*rules.board.powers]
    for _ in range(6):
        orders = [o for power in powers for o in easy_orders(rules, rules.seen_by(position, power), power, "seed")]
        result, power = adjudicate(rules, position, orders), Random(str(position.phase)).choice(powers)
        seen, position = rules.seen_result(result, power), result.after
        named = {outcome.order.unit for outcome in seen.outcomes if hasattr(outcome.order, "unit")}
        assert named <= {*seen.before.all_units, *seen.after.all_units}
        assert {*seen.after.units} - {*seen.before.units} <= named | {outcome.after for outcome in seen.outcomes}
