import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.orders.canonical import read_canonical
from judge.orders.reading import LONGEST_LINE, read_line
from judge.orders.vocabulary import KEYWORDS
from tests.support.table import Table

SPRING = Table(england="A PAR, A MAR, A YOR, F NTH, F NWG, F MAO, F STP/SC, F SWE, F BAR", germany="A MUN")
BUILDS = Table("W1901A", centers={"russia": "MOS, STP, SEV, WAR"}, russia="A UKR")
REMOVALS = Table("W1901A", centers={}, austria="F ADR, A VIE")
RETREAT = Table("F1901R", austria="*F TRI", italy="A TRI")

SPELLINGS = [
    (SPRING, "england", "A PAR - BUR", "a par-bur|Par->Bur|A Par to Bur|A Par M Bur|Army Paris moves to Burgundy."),
    (SPRING, "england", "A PAR - BUR", "A Par \u2013 Bur|A Par\u2192Bur|A Par => Burg|Move A Par to Bur|A Par --> Bur"),
    (
        SPRING,
        "england",
        "A PAR - BUR",
        "England: Army Paris -> Burgundy.  (*bounce, dislodged*)|the army in Paris to Bur",
    ),
    (SPRING, "england", "A PAR H", "A Par H|Par holds|Army Paris HOLD.|A Par stands|Hold Paris|A Par - holds"),
    (SPRING, "england", "A PAR H", "England: Army Paris HOLD, No Order Processed."),
    (SPRING, "england", "A MAR S A PAR - BUR", "Mar S Par-Bur|A Mar sup A Par to Bur|A Mar supports Paris -> Burgundy"),
    (SPRING, "england", "A MAR S A MUN - BUR", "A Mar S German A Mun - Bur|Mar s Germany's army in Munich to Bur"),
    (SPRING, "england", "F NTH S A YOR", "F Nth S Yor|F North Sea S A Yor H|F Nth supports A York to hold"),
    (SPRING, "england", "F NTH C A YOR - NWY", "F Nth C A Yor-Nwy|Nth convoys Yor to Norway|F Nth C Yor - Nth - Nwy"),
    (SPRING, "england", "A YOR - NWY VIA", "A Yor - Nwy|A Yor - Nwy via convoy|A Yor - Nwy (by convoy)|A Yor-Nor VIA"),
    (SPRING, "england", "A YOR - NTH - NWY VIA", "A Yor-Nth-Nwy|A Yor - Nwy via Nth|A Yor to Nwy (convoyed by F Nth)"),
    (SPRING, "england", "A YOR - NTH - NWG - CLY VIA", "Army Yorkshire -> North Sea -> Norwegian Sea -> Clyde."),
    (SPRING, "england", "F MAO - SPA/NC", "F Mao-Spa/nc|F Mid - Spa(nc)|Mid-Atlantic Ocean - Spain (north coast)"),
    (SPRING, "england", "F MAO - SPA/NC", "F Mid Atlantic - Spa nc|F Mao - Spa (N)|F Mao - Spain north coast"),
    (SPRING, "england", "F STP/SC - BOT", "F Stp/sc - GoB|F St. Petersburg (south coast) - Gulf of Bothnia|Stp - Both"),
    (SPRING, "england", "F MAO - ENG", "F Mao - Eng Chan|F Mao - the English Channel|F Mao - Channel"),
    (SPRING, "england", "F SWE - DEN", "F Swe - Den|Swe-Den"),
    (SPRING, "england", "F MAO - ENG", "F Mid-Atlantic - Eng|Mid-Atl-Eng|Mid-Eng"),
    (BUILDS, "russia", "F SEV B", "Build F Sev|F SEV B|B F Sev|Russia:     Builds a fleet in Sevastopol."),
    (BUILDS, "russia", "A MOS B", "Build Mos|Build A Mos|build an army in Moscow|Build a Moscow"),
    (BUILDS, "russia", "F STP/NC B", "Build Stp/nc|Builds a fleet in St Petersburg (north coast)."),
    (BUILDS, "russia", "WAIVE", "Waive|waive build|Russia:     Build waived."),
    (REMOVALS, "austria", "F ADR D", "Remove F Adr|F Adr D|R Adr|disband Adr|Removes the fleet in the Adriatic Sea."),
    (RETREAT, "austria", "F TRI R ALB", "F Tri - Alb|F Tri R Alb|RETREAT F TRI - ALB|Tri retreats to Albania"),
    (RETREAT, "austria", "F TRI D", "F Tri D|Disband F Tri|Austria:    Fleet Trieste DISBAND."),
]


@pytest.mark.parametrize(
    ("table", "power", "order", "line"),
    [pytest.param(*case, line, id=line) for *case, lines in SPELLINGS for line in lines.split("|")],
)
def test_spelling(table, power, order, line):
    assert table.read(power, line) == [order]


@pytest.mark.parametrize("joint", ["; ", ", ", ". ", " ", " and "])
def test_several_orders_on_a_line(joint):
    orders = ["A PAR - BUR", "A MAR S A PAR - BUR", "F NTH S A YOR", "F MAO H"]
    assert SPRING.read("england", joint.join(orders)) == orders


@pytest.mark.parametrize(
    "line", ["Build A Mos, F Sev", "Build A Mos and F Sev", "A Mos B F Sev B", "Build A Mos F Sev"]
)
def test_several_builds_on_a_line(line):
    assert BUILDS.read("russia", line) == ["A MOS B", "F SEV B"]


def test_waiving_several():
    assert BUILDS.read("russia", "Waive 2") == ["WAIVE"] * 2
    assert BUILDS.read("russia", "Build Mos; waive all") == ["A MOS B", "WAIVE", "WAIVE"]


def test_a_good_order_stands_beside_a_bad_one():
    bad, good = SPRING.sheet("england").enter("A Par - Brugundy; A Mar H")
    assert bad.problem == "'Brugundy' is not a place or a word of an order. Did you mean Burgundy?"
    assert good.orders and not good.problem


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("A Par Bur", "Did you mean A Par - Bur?"),
        ("A Par", "To hold, write A Par H"),
        ("A Mar suports A Par", "Did you mean support?"),
        ("F Nth C A Yor", "A convoy names the army and where it goes"),
        ("A Par - Bur if Mun holds", "'if' is not a place"),
        ("A Par H " * LONGEST_LINE, "longer than 1000"),
    ],
    ids=lambda text: text[:30],
)
def test_an_unreadable_order_is_never_guessed_at(line, hint):
    assert hint in SPRING.refusal("england", line)


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*sorted(KEYWORDS), "Par", "Nor", "Stp", "A", "F", "(", ")", ",", "2", ":"])
        | st.text(max_size=3)
    )
)
def test_any_line_gives_orders_or_a_reason(words):
    for entry in SPRING.sheet("england").enter(" ".join(words)):
        assert bool(entry.orders) != bool(entry.problem)


@given(
    st.lists(st.sampled_from(["PAR", "TYR", "STP/NC", "NTH", "QQQ"]), min_size=3, max_size=3), st.sampled_from("AFW")
)
def test_the_short_cut_reads_as_the_grammar_does(places, kind):
    vocabulary = SPRING.rules.vocabulary
    for form in ("H", "D", "B", "- {1}", "- {1} VIA", "R {1}", "S A {1}", "S F {1} - {2}", "C A {1} - {2}", "C A {1}"):
        line = f"{kind} {{0}} {form}".format(*places)
        [by_grammar] = read_line(vocabulary, f"{line}.")
        assert [read_canonical(vocabulary, line)] == list(by_grammar.readings or [None])
