"""The box of orders, with no JavaScript, and what the script asks of it."""

import pytest

from tests.support.office import password
from tests.support.site import Site

BOARD, REPLACE = "/games/demo", "Replace the orders on file"


def save(visitor, orders, **more):
    return visitor.get(BOARD).press("Save orders", orders=orders, **more)


def test_the_box_is_read_as_a_mail_is_and_holds_all_the_orders(france, game):
    page = save(france, "Hi!\r\n1. a paris → burgundy // bold\r\n2. Mar supports Par - Bur\r\n")
    assert game.orders("france") == ["A MAR S A PAR - BUR", "A PAR - BUR"]
    assert page.texts("#state") == ["Saved, but not complete"] and page.texts(".owed span") == ["Fleet Brest"]
    page = save(france, page.box.splitlines()[1])
    assert game.orders("france") == ["A MAR S A PAR - BUR"]
    assert page.texts(".doubt li")[0].split("BUR ")[1] in game.say("france", "A Mar S A Par - Bur")
    save(france, " ")
    assert game.orders("france") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "slip", ["A Par - Mun", "on second thoughts", "> A Par - Pic", "RESIGN", "SIGNON Fdemo secret"]
)
def test_a_line_that_is_not_accepted_withdraws_nothing_and_stays_in_the_box(france, game, slip):
    save(france, "A Par - Bur")
    page = save(france, slip)
    assert (page.status, page.box, game.orders("france")) == (422, slip, ["A PAR - BUR"])
    assert page.texts("#list .bad li") and page.texts("#state") == ["Not saved yet"]


def test_the_lines_below_a_refused_one_are_taken(france, game):
    save(france, "SIGNON Gdemo secret\nA Par - Mun\nF Bre - Mao")
    assert game.orders("france") == ["F BRE - MAO"]


def test_a_stale_page_gives_no_orders_to_a_later_phase(france, game):
    page = france.get(BOARD)
    game.pass_deadline()
    refused = page.press("Save orders", orders="A Par - Bur")
    assert "moved on to Movement for Fall" in refused.text and game.orders("france") == []
    assert (refused.box, refused.texts("textarea[readonly]")) == ("", ["A Par - Bur"])


def test_a_stale_page_undoes_newer_orders_only_by_a_button_of_its_own(france, game):
    page = france.get(BOARD)
    game.say("france", "A Par - Pic")
    for _ in range(3):
        page = page.press("Save orders", orders="A Par - Bur")
        assert game.orders("france") == ["A PAR - PIC"] and page.texts("#newer li") == ["Army Paris → Picardy"]
    game.say("france", "A Par - Gas")
    page = page.press(REPLACE)
    assert game.orders("france") == ["A PAR - GAS"] and page.texts("#newer li") == ["Army Paris → Gascony"]
    page.press(REPLACE)
    assert game.orders("france") == ["A PAR - BUR"]


def test_a_stale_page_clears_no_orders_in_advance_that_it_never_showed(france, game):
    page = france.get(BOARD)
    game.say("france", "PHASE W1901A\nBuild A Par")
    assert page.press("Save orders", orders="CLEAR ALL").status == 422 and game.game.seat_of("FRANCE").plans


@pytest.mark.parametrize(
    ("mailed", "typed", "button"), [("A Par - Pic\n", "A Par - Bur", REPLACE), ("", "A Par - Mun", "Save orders")]
)
def test_a_page_that_is_drawn_again_lifts_no_mailed_wait(france, game, mailed, typed, button):
    page = france.get(BOARD)
    game.say("france", f"{mailed}SET WAIT")
    page.press("Save orders", orders=typed).press(button, orders="A Par - Bur")
    assert game.orders("france") == ["A PAR - BUR"] and game.game.seat_of("FRANCE").this_phase.waiting


def test_a_wait_that_comes_too_late_does_not_cost_the_orders(office):
    office.start(settings="RULE !CIVIL_DISORDER")
    office.pass_deadline()
    office.tick(minutes=1)
    page = save(Site(office).seated("france"), "A Par - Bur", wait="yes")
    assert "nothing to wait for" in page.text and office.orders("france") == ["A PAR - BUR"]


def test_what_was_typed_for_one_seat_stays_out_of_the_next_ones_box(france):
    page = france.get(BOARD)
    france.sign_in("Gdemo", password("germany"))
    assert page.check(add="A MUN H") is None
    refused = page.press("Save orders", orders="A Par - Bur")
    assert (refused.box, refused.texts("textarea[readonly]")) == ("", ["A Par - Bur"])


def test_a_sitting_gets_one_receipt_after_a_pause(france, game):
    for orders in ("A Par - Bur", "A Par - Pic"):
        save(france, orders)
        assert game.tick(minutes=4) == []
    [receipt] = game.tick(minutes=1)
    assert receipt.subject == "Diplomacy orders demo S1901M" and "Army Paris -> Picardy" in receipt.text
    assert game.tick(hours=1) == []


def test_waiting_is_changed_only_by_a_page_that_changes_it(france, game):
    page = france.get(BOARD)
    game.say("france", "SET WAIT")
    page.press("Save orders")
    assert game.game.seat_of("FRANCE").this_phase.waiting
    save(france, "", wait=[])
    assert not game.game.seat_of("FRANCE").this_phase.waiting
    save(france, "", wait="yes")
    assert game.game.seat_of("FRANCE").this_phase.waiting


def test_orders_that_are_locked_stay(office):
    office.start(settings="RULE NO_LATE_CHANGES !CIVIL_DISORDER")
    save(france := Site(office).seated("france"), "A Par H, A Mar H, F Bre H")
    office.pass_deadline()
    office.tick(minutes=1)
    assert "cannot be changed" in save(france, "A Par - Bur").text and "A PAR H" in office.orders("france")


def test_a_tap_edits_the_text_keeps_the_rest_of_it_and_files_nothing(france, game):
    typed = "a par - bur\nA Mar - Mun\nPHASE W1901A\nBuild A Par"
    answer = france.get(BOARD).check(orders=typed, add="A PAR - PIC")
    assert answer["text"] == "A PAR - PIC\nA Mar - Mun\nPHASE W1901A\nBuild A Par"
    assert answer["map"]["foreground"].count('class="move"') == 1
    assert not answer["saved"] and game.orders("france") == []
    assert france.get(BOARD).check(orders="A PAR - PIC", drop="A PAR - PIC")["saved"]
    assert "In advance, for Winter 1901" in save(france, answer["text"].replace("A Mar - Mun", "")).text


@pytest.mark.parametrize(
    ("typed", "tap", "after"),
    [
        ("CLEAR ALL", "A PAR - PIC", "CLEAR ALL|A PAR - PIC"),
        ("CLEAR ALL|PHASE F1901M|A Par H", "A PAR - PIC", "CLEAR ALL|A PAR - PIC|PHASE F1901M|A Par H"),
        ("A Par H|PHASE F1901M|CLEAR", "A PAR - PIC", "A PAR - PIC|PHASE F1901M|CLEAR"),
        ("a mar - spa // as agreed|a par h", "A PAR - PIC", "a mar - spa // as agreed|A PAR - PIC"),
        ("1. par - bur, mar - spa, bre - mun", "A PAR - PIC", "mar - spa, bre - mun|A PAR - PIC"),
        ("A Par H|A Par - Bur|A Mar H", "-A PAR - BUR", "A Mar H"),
        ("A Par - Bur|A Mar H", "A PAR - BUR", "A Par - Bur|A Mar H"),
        ("IF Mun|A Par H|ELSE|A Par - Gas|ENDIF", "A PAR - PIC", "IF Mun|A PAR - PIC|ELSE|A Par - Gas|ENDIF"),
        ("A Par - Bur|rest hold", "-A MAR H", "A Par - Bur|F BRE H"),
        ("A Mar H|Thanks,|Ann", "A PAR - PIC", "A Mar H|A PAR - PIC|Thanks,|Ann"),
    ],
)
def test_a_tap_leaves_every_other_line_as_it_was_typed(france, typed, tap, after):
    change = {"drop": tap[1:]} if tap.startswith("-") else {"add": tap}
    answer = france.get(BOARD).check(orders=typed.replace("|", "\n"), **change)
    assert (answer["text"].replace("\n", "|"), answer["remark"]) == (after, "")


def test_a_box_that_would_clear_orders_in_advance_is_not_called_saved(france, game):
    game.say("france", "A Par H\nPHASE W1901A\nBuild A Par")
    page = france.get(BOARD)
    assert page.check()["saved"] and not page.check(orders="CLEAR ALL\nA Par H")["saved"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tap", "after", "remark"),
    [
        ("A PAR - PIC", ["4 : A MUN - SIL", "A PAR - PIC"], "That replaces 5 : A PAR - BUR."),
        ("OFFER A PAR - PIC FOR 2", ["4 : A MUN - SIL", "2 : A PAR - PIC"], "That replaces 5 : A PAR - BUR."),
        ("OFFER A MUN - SIL FOR 2", ["5 : A PAR - BUR", "2 : A MUN - SIL"], "That replaces 4 : A MUN - SIL."),
        ("OFFER A MUN - BOH FOR 2", ["5 : A PAR - BUR", "4 : A MUN - SIL", "2 : A MUN - BOH"], ""),
    ],
)
def test_a_tap_leaves_no_silver_on_the_order_that_it_replaces(office, tap, after, remark):
    office.start("payola")
    answer = Site(office).seated("france").get(BOARD).check(orders="5 : A PAR - BUR\n4 : A MUN - SIL", add=tap)
    assert (answer["text"].splitlines(), answer["remark"]) == (after, remark)


def test_a_tap_in_a_full_stack_replaces_a_hold_first_and_says_so(office):
    office.start("stacked")
    office.play(austria="A Bud - Vie")
    page = Site(office).seated("austria").get(BOARD)
    answer = page.check(orders="A Vie - Gal\nA Vie H", add="A VIE - TYR")
    assert (answer["text"], answer["remark"]) == ("A Vie - Gal\nA VIE - TYR", "That replaces A VIE H.")
    assert page.check(orders=answer["text"], add="A VIE - GAL")["text"] == "A Vie - Gal\nA VIE - GAL"
    assert page.check(orders="2x A Vie - Gal", drop="A VIE - GAL")["text"] == "A VIE - GAL"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "good", "slip"),
    [
        ("payola", "5 : A Vie - Gal\n2 : F Tri - Alb", "5 : A Vie - Gax\n2 : F Tri - Alb"),
        ("stacked", "A Vie - Gal\nA Vie - Boh", "A Vie - Gax\nA Vie - Tyr"),
        ("standard", "A Vie - Gal", "A Vie - Gax\nrest hold"),
        ("standard", "A Vie - Gal", "CLEAR\nA Vie - Gax"),
        ("standard", "PHASE W1901A\nBuild A Vie", "CLEAR ALL\nPHASE W1901A\nBuild A Vix"),
    ],
)
def test_a_typo_withdraws_nothing_in_any_variant_and_hurries_no_game(office, variant, good, slip):
    office.start(variant)
    office.play(austria="A Bud - Vie" if variant == "stacked" else "A Bud H")
    save(austria := Site(office).seated("austria"), good)
    before = office.game.seat_of("AUSTRIA")
    page = save(austria, slip)
    after = office.game.seat_of("AUSTRIA")
    assert (after.this_phase.orders, after.plans) == (before.this_phase.orders, before.plans) and after.this_phase.doubt
    assert "Nothing was saved" in page.text and page.box == slip and page.texts("#list .bad li")


def test_a_winter_that_waits_for_a_choice_says_so(office):
    office.start("bad_taste")
    office.say("master", "PROCESS!\nPROCESS!")
    assert Site(office).seated("france").get(BOARD).texts("#state.partial") == ["Your choice is needed"]


def test_only_a_player_orders(site, master):
    for visitor, status in ((site.visitor(), 403), (master, 422)):
        assert visitor.get("/games/demo/choices").status == status
        assert {visitor.forge(path, phase="S1901M").status for path in (BOARD, f"{BOARD}/check")} == {status}


def test_the_sandbox_tries_anyones_orders_and_files_nothing(france, game):
    game.say("germany", "A Mun - Bur")
    game.say("france", "A Par - Bur")
    page = france.get("/games/demo/sandbox")
    assert "stood off" not in page.press("See what happens").text
    text = page.check(add="GERMANY: A MUN - BUR")["text"]
    assert text == "France:\nA PAR - BUR\nGermany:\nA MUN - BUR"
    result = page.press("See what happens", orders=f"{text}\nA Mar S A Par - Bur")
    assert "Army Munich → Burgundy. bounce" in result.text and result.press("Change these orders").box.startswith(text)
    assert game.orders("france") == ["A PAR - BUR"] and game.tick(hours=1) == []
    assert "300 lines" in page.press("See what happens", orders="A Par H\n" * 301).text
