from tests.support.table import fight


def retreats(table, power):
    return table.state["retreats"][power.upper()]


def test_no_retreat_to_the_attacker_a_standoff_or_a_unit():
    table = fight(france="A BUR H, A PAR - GAS, A MAR - GAS", germany="A MUN - BUR, A RUH S A MUN - BUR")
    assert retreats(table, "france") == {"A BUR": ["BEL", "PIC"]}


def test_a_unit_may_retreat_to_where_a_convoyed_attacker_came_from():
    table = fight(italy="A ROM - NAP VIA, F TYS C A ROM - NAP, A APU S A ROM - NAP", turkey="A NAP H")
    assert retreats(table, "turkey") == {"A NAP": ["ROM"]}


def test_a_failed_convoy_makes_no_standoff():
    table = fight(england="A LON - BEL, F NTH H", france="A BUR H", germany="A MUN - BUR, A RUH S A MUN - BUR")
    assert "BEL" in retreats(table, "france")["A BUR"]


def test_the_loser_of_a_head_on_fight_makes_no_standoff():
    table = fight(
        germany="A MUN - BUR, A RUH S A MUN - BUR",
        france="A BUR - MUN",
        austria="A TYR H",
        italy="A VEN - TYR, A PIE S A VEN - TYR",
    )
    assert "MUN" in retreats(table, "austria")["A TYR"]
    assert "MUN" not in retreats(table, "france")["A BUR"]


def test_a_unit_with_nowhere_to_go_leaves_at_once():
    table = fight(france="A SPA - POR, F MAO S A SPA - POR", england="F POR H")
    assert (table.units("england"), table.position.name) == ("", "F1901M")


def two_dislodged():
    return fight(
        germany="A MUN - BUR, A RUH S A MUN - BUR, A BRE - PIC, F ENG S A BRE - PIC",
        france="A BUR H",
        england="A PIC H",
    )


def test_retreats_to_one_space_destroy_both():
    table = two_dislodged().play(france="A BUR R PAR", england="A PIC - PAR")
    assert table.failures() == dict.fromkeys(["A BUR R PAR", "A PIC R PAR"], "bounce, destroyed")
    assert table.units("france") == table.units("england") == ""


def test_an_unordered_unit_disbands():
    table = two_dislodged().play(france="A BUR R PAR")
    assert (table.units("france"), table.units("england"), table.position.name) == ("A PAR", "", "F1901M")


def test_illegal_retreats_say_why():
    table = two_dislodged()
    assert table.refusal("france", "A BUR - RUH").startswith("Ruhr is occupied. The unit can retreat to Belgium,")
    assert "closed" in table.refusal("france", "A BUR - MUN")
    assert "retreat or disband" in table.refusal("france", "A BUR H")
    assert table.refusal("germany", "A RUH - BEL") == "You have no dislodged unit in Ruhr."
