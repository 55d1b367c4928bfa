"""Canals that need permission, and a railway."""

import pytest

from judge.errors import Refusal
from judge.orders.writing import notation
from judge.reports.explain import explanations
from judge.rules.sheet import OrderSheet
from judge.rules.variants import rulebook_for
from tests.support.kit import CANAL, RAILWAY, kit_board, kit_fight
from tests.support.table import Table

PASS, PERMIT = "F MAO - MIDI - LYO", "A GAS PERMITS F MAO - LYO"


def told(table):
    return " ".join(explanations(table.rules, table.result))


@pytest.mark.parametrize(
    ("france", "others", "reason"),
    [
        (PERMIT, "", ""),
        (f"{PERMIT}, A GAS S A PAR, A PAR H", "A BUR - GAS", ""),
        (f"{PERMIT}, A GAS - BUR", "A BUR H", ""),
        ("A GAS H", "", "It had no permission from Gascony."),
        (f"{PERMIT}, A GAS - BUR", "", "did not stay in Gascony"),
        (PERMIT, "A BUR - GAS, A PAR S A BUR - GAS", "did not stay in Gascony"),
        ("F GAS PERMITS F MAO - LYO, F GAS - MAO", "", "in such a paradox it fails"),
    ],
)
def test_a_fleet_passes_only_while_the_unit_that_permits_it_stays(france, others, reason):
    table = kit_fight(CANAL, england=PASS, france=france, germany=others)
    assert table.outcome(PASS).succeeded is not bool(reason) and reason in told(table)


def test_a_move_without_permission_bounces_nobody_and_cuts_nothing():
    assert kit_fight(CANAL, england=PASS, italy="F TYS - LYO").failures() == {PASS: "void"}
    assert kit_fight(CANAL, england=PASS, italy="F LYO S F WES, F WES H").failures() == {PASS: "void"}


def test_two_fleets_that_are_let_through_meet_head_on():
    both = f"{PERMIT}, A GAS PERMITS F LYO - MAO"
    table = kit_fight(CANAL, england=PASS, france=both, italy="F LYO - MIDI - MAO")
    assert (table.units("england"), table.units("italy")) == ("F MAO", "F LYO")
    backed = kit_fight(CANAL, england=f"{PASS}, F WES S F MAO - LYO", france=both, italy="F LYO - MIDI - MAO")
    assert backed.failures() == {"F LYO - MIDI - MAO": "bounce, dislodged"}


def test_a_permission_that_hangs_on_its_own_move_fails():
    """If the fleet passes, it cuts the support that would dislodge the keeper."""
    table = kit_fight(
        CANAL,
        italy="F LYO - MIDI - MAO",
        france="A GAS PERMITS F LYO - MAO",
        england="A BRE - GAS, F MAO S A BRE - GAS",
    )
    assert "paradox" in told(table) and table.outcome("A GAS").dislodged_by


def test_a_canal_is_no_border_for_support_convoy_or_retreat():
    table = Table(board=kit_board(CANAL), england="F MAO, F LYO, A BRE", france="A GAS")
    assert "through a canal" in table.refusal("england", "F MAO S F LYO")
    assert "no fleets are placed" in table.refusal("england", "A BRE - PIE")
    assert "Only a unit of yours in Gascony" in table.refusal("england", PERMIT)
    beaten = kit_fight(CANAL, england="F MAO H", france=f"{PERMIT}, F BRE - MAO, F ENG S F BRE - MAO")
    assert "LYO" not in beaten.outcome("F MAO").retreats


@pytest.mark.parametrize(
    ("line", "order"),
    [
        *(
            (line, PASS)
            for line in ("F Mao - Lyo", "F Mao-Midi-Lyo", "Fleet Mid-Atlantic to Lyo through the Midi Canal")
        ),
        *((line, PASS) for line in ("F Mao via Midi to Lyo", "F Mao -> Lyo (via canal)")),
        *(
            (line, PERMIT)
            for line in ("A Gas permits F Mao - Midi - Lyo", "permit Mao - Lyo", "Gascony allows F Mao-Lyo")
        ),
        *((line, "A PAR - OEX - VIE") for line in ("A Par-OEX-Vie", "A Par - Vie by rail", "A Paris to Vienna")),
        *(
            (line, "A PAR - OEX - VIE")
            for line in ("Army Paris -> OEX -> Vienna.", "A Par on the Orient Express to Vie")
        ),
        ("F Mao - Gas - Lyo", PASS),
        *((line, "A PAR - OEX - VIE") for line in ("A Par - Bur - Mun - Boh - Vie", "A Par takes the train to Vie")),
        ("A Tyr S A Par - OEX - Vie", "A TYR S A PAR - VIE"),
    ],
)
def test_they_are_read_as_players_write_them(line, order):
    table = Table(board=kit_board(CANAL + RAILWAY), france="F MAO, A GAS, A PAR, A TYR")
    assert table.read("france", line) == [order]


def test_the_railway_is_for_one_powers_armies_along_its_line():
    table = Table(board=kit_board(RAILWAY), france="A PAR, A MAR", germany="A MUN")
    for power, order in (
        ("germany", "A MUN - OEX - BUD"),
        ("france", "A MAR - OEX - VIE"),
        ("france", "A PAR - OEX - TRI"),
    ):
        assert table.refusal(power, order).startswith(
            "The Orient Express takes only French armies, and only along Paris,"
        )


RIDE = "A PAR - OEX - VIE"


@pytest.mark.parametrize(
    ("own", "germany", "italy", "french", "german"),
    [
        ("", "", "", "A VIE", ""),
        ("A MUN H", "", "", "A MUN, A VIE", ""),
        ("", "A BOH H", "", "A MUN", "A BOH"),
        ("", "A BUR H", "", "A PAR", "A BUR"),
        ("A MUN H", "A BOH H", "", "A BUR, A MUN", "A BOH"),
        ("", "A BOH H", "A TYR - BOH, A GAL S A TYR - BOH", "A MUN", "*A BOH"),
        ("", "A BOH - SIL", "A SIL H", "A VIE", "A BOH"),
        ("", "A BOH - MUN", "", "A VIE", "A MUN"),
        ("", "A SIL - BOH", "", "A MUN", "A SIL"),
        ("", "A SIL - BOH, A GAL S A SIL - BOH", "", "A MUN", "A BOH, A GAL"),
        ("", "A SIL - BOH", "A TYR - BOH", "A VIE", "A SIL"),
        ("", "A SIL - BOH", "A MUN H", "A BUR", "A BOH"),
        ("", "A GAL - VIE", "", "A BOH", "A GAL"),
        ("A TYR S A PAR - VIE", "A GAL - VIE", "", "A TYR, A VIE", "A GAL"),
        ("A TYR S A PAR - VIE", "A VIE H", "", "A BOH, A TYR", "A VIE"),
        ("A BOH H", "A SIL - BOH, A GAL S A SIL - BOH", "", "*A BOH, A MUN", "A BOH, A GAL"),
        ("A BUR - PAR", "A MUN H", "", "A BUR, A PAR", "A MUN"),
        ("", "A BUR H, A PIC - PAR", "", "A PAR", "A BUR, A PIC"),
        ("", "A MUN H, A PIC - PAR", "", "A BUR", "A MUN, A PAR"),
        ("A BUD - OEX - MUN", "", "", "A BUD, A PAR", ""),
    ],
)
def test_where_the_army_on_the_railway_ends(own, germany, italy, french, german):
    table = kit_fight(RAILWAY, france=f"{RIDE}, {own}", germany=germany, italy=italy)
    assert (table.units("france"), table.units("germany")) == (french, german)


def test_it_cuts_no_support_and_the_results_say_what_stopped_it():
    table = kit_fight(RAILWAY, france=RIDE, germany="A VIE S A BUD, A BUD H")
    assert table.failures() == {RIDE: "bounce"} and "It stopped in Bohemia." in told(table)
    said = told(kit_fight(RAILWAY, france=RIDE, germany="A SIL - BOH"))
    assert "The line was blocked in Bohemia. It stopped in Munich." in said
    assert "Silesia -> Bohemia (strength 1) was stood off by Paris (strength 1)." in said


@pytest.mark.parametrize(
    "line",
    [
        "A Gas does not permit F Mao - Lyo",
        "Never allow F Mao - Lyo",
        "A Gas - Bur and permits F Mao - Lyo",
        "A Gas permits F Mao - Lyo and F Lyo - Mao",
        "A Gas permits F Mao S F Wes - Lyo",
    ],
)
def test_a_permission_is_never_guessed_from_a_line_that_says_more(line):
    table = Table(board=kit_board(CANAL), france="A GAS", england="F MAO, F LYO")
    assert table.refusal("france", line).startswith("A permission is an order by itself.")


@pytest.mark.parametrize("line", ["PERMITS NONE", "A Gas permits none."])
def test_a_permission_can_be_taken_back(line):
    table = Table(board=kit_board(CANAL), france="A GAS", england="F MAO")
    sheet = OrderSheet(table.rules, table.position, "FRANCE", ["A GAS H", PERMIT])
    assert not sheet.enter(line)[0].problem and [*map(notation, sheet.orders)] == ["A GAS H"]


def test_the_army_may_stop_where_others_stood_off_and_is_blocked_in_a_paradox():
    assert kit_fight(RAILWAY, france=RIDE, germany="A BOH H, A RUH - MUN, A TYR - MUN").units("france") == "A MUN"
    circle = kit_fight(RAILWAY, france=f"{RIDE}, A BUR - PAR", germany="A RUH - BUR")
    assert (circle.units("france"), circle.units("germany")) == ("A BUR, A PAR", "A RUH")


def test_a_canal_cannot_be_named_with_a_word_of_orders():
    with pytest.raises(Refusal, match="VIA is a word of orders"):
        rulebook_for(kit_board(CANAL.replace('"MIDI"', '"VIA"')))
