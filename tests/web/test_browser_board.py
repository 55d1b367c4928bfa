"""The board on small screens: what is in sight, what a tap lights, and finding a place."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SCREENS

# Whole in the window, and not under anything else or cut off by what it scrolls in.
_OUT_OF_SIGHT = """selector => {
  const all = [...document.querySelectorAll(selector)];
  const isHidden = (one) => {
    const box = one.getBoundingClientRect();
    const points = [[box.left + 6, box.top + 6], [box.right - 6, box.bottom - 6]];
    return !points.every(([x, y]) => one.contains(document.elementFromPoint(x, y)));
  };
  return all.length ? all.filter(isHidden).map((one) => one.textContent) : [`no ${selector}`];
}"""
_VIEW = """() => {
  const map = document.querySelector("#map"), box = map.getBoundingClientRect();
  const paper = map.querySelector("#terrain > g > rect").getBoundingClientRect();
  const gaps = [paper.left - box.left, paper.top - box.top, box.right - paper.right, box.bottom - paper.bottom];
  const label = map.querySelector("#labels text").getAttribute("font-size") * map.getScreenCTM().a;
  return { label, bands: Math.max(...gaps), height: box.height };
}"""


def hidden(tab, *selectors):
    return [text for selector in selectors for text in tab.page.evaluate(_OUT_OF_SIGHT, selector)]


def tap_where_it_is(tab, place):
    """With no scrolling or zooming first."""
    box = tab.page.locator(f'#targets [data-place="{place}"]').bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def lit(tab, kind="target"):
    return tab.page.locator(f"#lit .{kind}").evaluate_all("all => all.map(one => one.dataset.lit).sort()")


@pytest.mark.parametrize("size", SCREENS)
def test_all_that_an_order_needs_and_every_refusal_is_in_sight(game, serve, size):
    for number in range(12):
        game.say("england", f"BROADCAST\nMessage {number}.\n\nIt is long.\nENDPRESS")
    game.say("master", "RULE REAL_TIME")
    served, new_tab = serve(game)
    tab = new_tab(size).sign_in("france")
    page, console = tab.page, ("#prompt", "#choices button", ".save button")
    expect(page.locator("#prompt")).to_contain_text("Tap a unit")
    assert hidden(tab, *console, "#state", "#missing") == []
    tap_where_it_is(tab, "PAR")
    expect(page.locator("#prompt")).to_contain_text("Army Paris")
    page.get_by_role("button", name="Support").click()
    assert hidden(tab, *console) == []

    page.fill("textarea", "A Par - Mun")
    tab.press("Save orders")
    expect(page.locator("#prompt")).to_contain_text("Tap a unit")
    assert hidden(tab, "[role=alert]", ".notices .bad li", *console) == []
    served.say("master", "PROCESS!")
    expect(page.locator("#moved-on")).to_be_visible()
    assert hidden(tab, "#moved-on") == []

    tab.open("/games/demo/press#latest").page.fill("textarea", "SIGNON Fdemo secret")
    tab.press("Send")
    assert hidden(tab, "[role=alert]") == []

    tab.open("/tutorial/press")
    expect(page.locator("#prompt")).to_contain_text("Tap a unit")
    assert hidden(tab, ".notices .notice", *console) == [] and page.evaluate(_VIEW)["height"] > 150
    tab.press("Play these orders")
    assert hidden(tab, "[role=alert]", ".save button") == []


def test_a_large_map_fills_a_phone_and_can_be_read_by_player_and_stranger(office, serve):
    office.start("treaty_ports")
    new_tab = serve(office)[1]
    player, stranger = new_tab("360x560").sign_in("japan"), new_tab("360x740").open("/games/demo")
    expect(player.page.locator("#prompt")).to_contain_text("Tap a unit")
    for view in (tab.page.evaluate(_VIEW) for tab in (player, stranger)):
        assert view["label"] >= 11 and view["bands"] < 1
    assert hidden(player, "#map") == []
    tap_where_it_is(player, "TOK")
    expect(player.page.locator("#prompt")).to_contain_text("Fleet Tokyo")
    assert player.page.evaluate(_VIEW)["bands"] < 1
    is_under = "document.querySelector('#lit circle').compareDocumentPosition(document.querySelector('#labels')) & 4"
    assert player.page.evaluate(is_under)


def test_a_tap_lights_a_units_destinations_and_one_with_an_own_unit_makes_a_stack(office, serve):
    office.start("stacked")
    tab = serve(office)[1]("phone").sign_in("france")
    expect(tab.page.locator("#prompt")).to_contain_text("Tap a unit")
    tab.tap("PAR")
    assert lit(tab) == ["BRE", "BUR", "GAS", "PIC"] and tab.page.evaluate(_VIEW)["bands"] < 1
    expect(tab.page.locator("#about")).to_contain_text("It borders Brest, Burgundy, Gascony and Picardy.")
    tab.tap("MAR")
    assert lit(tab, "chosen") == ["MAR"]
    assert tab.order("PAR", "BRE") == ["A PAR - BRE"]


def test_in_a_retreat_the_ring_is_on_the_dislodged_unit(game, serve):
    game.play(france="A Par - Bur", germany="A Mun - Ruh, A Ber - Mun")
    game.play(germany="A Ruh - Bur, A Mun S A Ruh - Bur")
    page = serve(game)[1]("phone").sign_in("france").page
    ring, alarm = page.locator("#lit circle"), page.locator("#units > circle")
    for axis in ("cx", "cy"):
        assert float(ring.get_attribute(axis)) == pytest.approx(float(alarm.get_attribute(axis)), abs=0.01)


def test_any_place_is_found_by_its_name_or_the_start_of_it(game, serve):
    tab = serve(game)[1]("phone").open("/games/demo")
    for typed, place, told in (
        ("st. pete", "STP", "St Petersburg (STP): coast, Russian centre. It borders Barents Sea, Finland,"),
        ("Por", "POR", "It borders Mid-Atlantic Ocean and Spain."),
    ):
        tab.page.get_by_label("Find a place").fill(typed)
        tab.page.keyboard.press("Enter")
        expect(tab.page.locator("#about")).to_contain_text(told)
        assert lit(tab, "chosen") == [place]
        expect(tab.page.locator("#labels").get_by_text(place, exact=True)).to_be_in_viewport()
    tab.page.get_by_label("Find a place").fill("Atlantis")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#about")).to_contain_text("No place is called Atlantis.")


def test_special_orders_come_first_and_spending_too_much_is_warned_of(office, serve):
    office.start("bad_taste")
    tab = serve(office)[1]("360x560").sign_in("italy")
    expect(tab.page.locator("#choices button").first).to_have_class("special")
    assert hidden(tab, "#choices button") == []
    tab.order("Manna")
    tab.order("Manna")
    expect(tab.page.locator("#prompt")).to_contain_text("The Pope has 1 miracle, and you have ordered 2.")
    assert hidden(tab, "#prompt", "#choices .special") == []


# Both halves are sent at once, as a phone sends them when it is too busy to show anything in between.
_DOUBLE_TAP = """([x, y]) => {
  for (const _ of [1, 2]) {
    const target = document.elementFromPoint(x, y);
    const at = { bubbles: true, clientX: x, clientY: y, pointerId: 1, pointerType: "touch", detail: 1 };
    for (const kind of ["pointerdown", "pointerup"]) target.dispatchEvent(new PointerEvent(kind, at));
    document.elementFromPoint(x, y).dispatchEvent(new PointerEvent("click", at));
  }
}"""


def test_a_double_tap_is_one_tap(game, serve):
    tab = serve(game)[1]("360x560").sign_in("france")
    page, prompt = tab.page, tab.page.locator("#prompt")
    # Its choices are then at hand, and come at once.
    tab.order("PAR", "BUR")
    tab.order("BRE", "PIC")

    def twice(selector):
        box = page.locator(selector).bounding_box()
        page.wait_for_timeout(350)
        page.evaluate(_DOUBLE_TAP, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    twice("#choices :text('Army Paris')")
    expect(prompt).to_contain_text("Army Paris: tap where it goes")
    twice('#targets [data-place="BRE"]')
    expect(page.locator("textarea")).to_have_value("F BRE - PIC\nA PAR - BRE")
    expect(prompt).to_contain_text("Tap a unit")
    page.get_by_label("Show the whole map").click()
    twice('#units > [data-place="PAR"]')
    assert lit(tab, "chosen") == ["PAR"]


def test_the_map_holds_still_between_two_taps_and_a_places_card_hides_none_of_it(game, serve):
    tab = serve(game)[1]("360x560").sign_in("england")
    page = tab.page
    expect(page.locator("#prompt")).to_contain_text("Tap a unit")
    page.get_by_label("Show the whole map").click()
    before, height = tab.where("NTH"), page.evaluate(_VIEW)["height"]
    tab.tap("LON")
    expect(page.locator("#about")).to_contain_text("London (LON)")
    card = page.locator("#about").bounding_box()
    assert card["y"] + card["height"] <= page.locator("#map").bounding_box()["y"]
    page.locator("#about").click()
    expect(page.locator("#about")).to_be_empty()
    page.evaluate("document.querySelector('#choices').style.height = '8rem'")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate(_VIEW)["height"] < height and tab.where("NTH") == pytest.approx(before, abs=1)


@pytest.mark.parametrize("size", ["360x560", "740x360"])
def test_many_units_fit_and_a_refusal_is_in_sight_after_going_down_to_the_list(game, serve, size):
    places = ["Gas", "Bur", "Pic", "Bel", "Hol", "Ruh", "Spa", "Por", "Pie", "Tus", "Tyr", "Boh", "Sil", "Pru"]
    game.say("master", "\n".join(f"EDIT ADD France A {place}" for place in places) + "\nRESUME")
    tab = serve(game)[1](size).sign_in("france")
    expect(tab.page.locator("#choices button")).to_have_count(17)
    assert hidden(tab, "#prompt", "#choices button", ".save button") == []
    tab.page.get_by_label("More, below the map").click()
    assert hidden(tab, "#orders > h2") == []
    tab.page.fill("textarea", "A Par - Mun")
    tab.press("Save orders")
    expect(tab.page.locator("#prompt")).to_contain_text("Tap a unit")
    assert hidden(tab, "[role=alert]", ".notices .bad li") == []
    for _ in range(2):
        tab.page.get_by_role("button", name="Close").first.click()
    expect(tab.page.locator(".notices .bad")).to_have_count(0)


def test_a_whole_empires_choices_are_in_sight_beside_a_refusal(game, serve):
    empty = [code for code in game.game.board.army_borders if code not in game.game.position.spaces]
    game.say("master", "".join(f"EDIT ADD France A {place}\n" for place in empty[:31]) + "RESUME")
    tab = serve(game)[1]("360x560").sign_in("france")
    for size in ("360x560", "740x360"):
        tab.page.set_viewport_size(SCREENS[size]["viewport"])
        tab.page.fill("textarea", "A Par - Mun")
        tab.press("Save orders")
        expect(tab.page.locator("#choices button")).to_have_count(34)
        assert hidden(tab, "[role=alert]", ".notices .bad li", "#prompt", "#choices button", ".save button") == []


def test_undo_after_a_hint_asks_nothing_and_its_orders_outlast_a_reload(office, serve):
    tab, questions = serve(office)[1]("phone").open("/"), []
    for words in ("Start a practice game", "Give me a hint"):
        tab.press(words)
    given = tab.page.input_value("textarea")
    tab.press("Save orders")
    tab.page.locator(".save a").click()
    tab.page.on("dialog", questions.append)
    for words in ("Give me a hint", "Undo my last phase"):
        tab.press(words)
    assert questions == []
    tab.page.reload()
    expect(tab.page.locator("textarea")).to_have_value(given)


def test_a_masters_tabs_fit_a_phone_with_unread_press(game, serve):
    game.say("england", "BROADCAST\nHello.\nENDPRESS")
    tab = serve(game)[1]("360x560").sign_in("master")
    expect(tab.page.locator(".tabs .badge")).to_be_visible()
    assert tab.page.locator(".tabs").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")


def test_an_old_tab_learns_that_the_phase_is_over_when_it_is_looked_at_or_tapped(game, serve):
    served, new_tab = serve(game)
    looked_at, tapped = (new_tab("360x560").sign_in(who) for who in ("france", "italy"))
    tapped.tap("ROM")
    expect(tapped.page.locator("#prompt")).to_contain_text("Army Rome")
    served.say("master", "PROCESS!")
    looked_at.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    tapped.tap("APU")
    for tab in (looked_at, tapped):
        expect(tab.page.locator("#moved-on")).to_be_visible()
