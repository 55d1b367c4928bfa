"""A phase's page begins with what became of the reader's own orders."""

from tests.support.office import address, password
from tests.support.site import Site


def story(visitor, phase, game="demo"):
    return visitor.get(f"/games/{game}/{phase}").texts(".own-story :is(li, p)")


def test_each_order_has_its_fate_and_its_reason_before_anything_else(game, france):
    game.play(france="A Par - Bur, A Mar - Spa", germany="A Mun - Bur")
    page = france.get("/games/demo/S1901M")
    assert page.texts(".own-story li") == [
        "Went wrong: Fleet Brest holds You gave it no order.",
        "Worked: Army Marseilles → Spain",
        "Went wrong: Army Paris → Burgundy Paris → Burgundy (strength 1) was stood off by Munich (strength 1).",
    ]
    assert page.texts(".side h2")[0] == "France: your orders" and "A strength is a unit's own" in page.text
    assert page.texts(".heading p") == ["1 of your 3 orders worked."]


def test_the_centres_won_and_lost_are_named(game, site, france):
    game.play(france="A Mar - Spa, F Bre - Mao", italy="A Ven - Pie")
    game.play(france="F Mao - Por", italy="A Pie - Mar")
    assert story(france, "F1901M")[-1] == (
        "You won Portugal and Spain. You lost Marseilles to Italy. You have 4 centres, and may build 1 unit."
    )
    assert story(site.seated("italy"), "F1901M")[-1].startswith("You won Marseilles from France.")
    assert story(site.visitor(), "F1901M") == story(site.seated("master"), "F1901M") == []


def test_a_rival_is_named_only_with_the_centres_that_were_its_own(game, france):
    game.play(france="A Mar - Pie, F Bre - Mao, A Par - Gas", italy="A Ven - Tyr")
    game.play(france="A Pie - Ven, F Mao - Por, A Gas - Spa")
    assert story(france, "F1901M")[-1].startswith("You won Portugal and Spain. You won Venice from Italy. You have 6")


def test_only_its_owner_sees_what_a_struck_unit_had_been_ordered_and_nobody_who_struck(office):
    office.start("bad_taste")
    office.order("france", "A Par - Gas")
    office.order("germany", "SCHIZO A Par - Pic")
    mails, site = office.pass_deadline(), Site(office)
    assert "Went wrong: Army Paris → Picardy You had ordered: Army Paris → Gascony." in "".join(
        story(site.seated("france"), "S1901M")
    )
    assert "struck" not in site.seated("france").get("/games/demo/S1901M").text
    assert not [mail.to for mail in mails if "Gascony" in mail.text]
    for other in (site.visitor(), site.seated("germany"), site.seated("italy")):
        assert "Paris → Gascony" not in other.get("/games/demo/S1901M").text


def test_whoever_takes_a_power_over_is_not_told_what_it_had_ordered(office):
    office.start("bad_taste")
    office.play(france="A Par - Gas", germany="SCHIZO A Par - Pic")
    office.say("master", "EJECT France")
    office.send(address("heir"), f"TAKEOVER Fdemo {password('france')}")
    told = story(Site(office).seated("france"), "S1901M")
    assert any("Paris → Picardy" in line for line in told) and not any("Gascony" in line for line in told)


def test_a_practice_game_says_why_an_order_changed(office):
    guest = Site(office).visitor()
    name = guest.get("/variants/bad_taste").press("Practise", power="FRANCE").path.rpartition("/")[2]
    office.queue.computers.run_all()
    with office.store.transaction():
        game = office.store.games.load(name)
        game.seat_of("GERMANY").this_phase.orders.append("SCHIZO A PAR - PIC")
        office.store.games.save(game)
    guest.get(f"/games/{name}").press("Save orders", orders="A Par - Gas, A Mar H, F Bre H")
    assert (
        "You had ordered: Army Paris → Gascony. Germany struck: Army Paris → Picardy. Once a year, each power may"
    ) in "".join(story(guest, "S1901M", name))
