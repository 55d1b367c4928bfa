"""Creating, joining, a seat's own page, and the Master's."""

from datetime import UTC, datetime, timedelta

import pytest

from judge.game.game import Status
from tests.support.office import MASTER, POWERS, address, letter
from tests.support.site import Site

SEAT, CONTROLS = "/games/demo/seat", "/games/demo/master"


@pytest.mark.slow
def test_a_game_is_created_and_joined_on_the_web_and_played_by_mail(office):
    site = Site(office)
    choices = {
        "variant": "stacked",
        "move": "2D",
        "at": "18:00",
        "zone": "Europe/Paris",
        "rule": "POWER_CHOICE",
        "word": "sesame",
    }
    page = site.visitor().prove(MASTER, "/new").press("Create the game", name="Demo", password="gm-secret", **choices)
    game = office.game
    assert (game.status, game.rule_names) == (Status.FORMING, ["CIVIL_DISORDER", "POWER_CHOICE", "STACKED"])
    assert str(game.timing).startswith("Move 2D Retreat 1D Adjust 1D At 18:00") and game.zone_name == "Europe/Paris"
    assert page.soup.select_one("[data-select]")["value"] == "http://127.0.0.1:8080/games/demo"
    form = site.visitor().prove(address("ann"), "/games/demo/join")
    assert "is private" in form.press("Join", password="ann-secret", word="wrong").text
    assert form.press("Join", password="ann-secret", word="sesame", power="ITALY").texts(".who") == ["Italy"]
    assert "SIGNON Idemo" in next(mail.text for mail in office.collect() if mail.to == address("ann"))
    page.visitor.get(page.path).press("Fill empty seats with computers").press("Yes, do it")
    office.queue.computers.run_all()
    office.collect()
    assert "Army Rome -> Apulia" in office.ask(address("ann"), "SIGNON Idemo ann-secret\nA Rom - Apu")


@pytest.mark.slow
@pytest.mark.parametrize("fault", [{"name": "demo"}, {"zone": "Mars"}, {"password": "short"}, {"rule": "SHARP_HAVEN"}])
def test_a_form_that_is_refused_creates_nothing_and_keeps_what_was_typed(site, game, fault):
    typed = {"name": "second", "password": "gm-secret", "description": "For friends", "move": "1W", **fault}
    page = site.visitor().prove(address("ann"), "/new").press("Create the game", **typed)
    kept = page.fields(page.soup.select_one("main form"))
    assert (page.status, kept["description"], kept["move"], kept["password"]) == (422, ["For friends"], ["1W"], [""])
    assert list(game.store.games.statuses()) == ["demo"] and game.collect() == []


def test_nobody_is_seated_at_an_address_that_they_have_not_proved(site, game, france):
    game.say("turkey", "RESIGN")
    for path in ("/new", "/games/demo/join"):
        assert "First show" in france.forge(path, name="mine", password="secret1", power="TURKEY").text


def test_taking_over_observing_and_resigning(site, game, france):
    france.get(SEAT).press("Resign")
    assert game.game.seat_of("FRANCE").is_taken
    assert "You have left" in france.get(SEAT).press("Resign").press("Yes, do it").text
    heir = site.visitor().prove(address("heir"), "/games/demo/join").press("Take over", password="secret1")
    assert heir.texts(".who") == ["France"] and game.game.seat_of("FRANCE").address == address("heir")
    fan = site.visitor().prove(address("fan"), "/games/demo/join").press("Observe").visitor
    assert address("fan") in [mail.to for mail in game.pass_deadline()]
    fan.get(SEAT).press("Stop observing").press("Yes, do it")
    assert game.game.observers == []


def test_votes_by_web_and_mail_add_up_but_not_from_a_stale_page(game, france):
    page = france.get(SEAT)
    game.pass_deadline()
    for power in set(POWERS) - {"france"}:
        game.say(power, "SET DRAW")
    assert "moved on" in page.press("Vote", vote="draw").text and not game.game.ending
    france.get(SEAT).press("Vote", vote="RUSSIA")
    assert game.game.seat_of("FRANCE").this_phase.vote.concession
    france.get(SEAT).press("Vote", vote="draw")
    assert "Drawn among" in france.get("/games/demo").text


def test_an_absence_is_in_the_browsers_zone(game, france):
    days = {"first": "2026-04-01", "last": "2026-04-03"}
    france.get(SEAT).press("Set absence", browser_zone="Asia/Tokyo", **days)
    span = datetime(2026, 3, 31, 15, tzinfo=UTC), datetime(2026, 4, 3, 14, 59, tzinfo=UTC)
    assert game.game.seat_of("FRANCE").absences == [span] and len(game.collect()) == 7
    france.get(SEAT).press("Cancel my absences")
    refused = france.get(SEAT).press("Set absence", first="2026-04-01", last="2026-05-03")
    assert "14 days" in refused.text and "2026-05-03" in refused.html and game.game.seat_of("FRANCE").absences == []


def test_a_fixed_zone_is_taken_from_a_browser_and_kept_if_stored_but_not_typed(game, france):
    france.get(SEAT).press("Set absence", browser_zone="Etc/GMT+5", first="2026-04-01", last="2026-04-03")
    stored = game.game
    assert stored.seat_of("FRANCE").absences[0][0] == datetime(2026, 4, 1, 5, tzinfo=UTC)
    assert "America/New_York" in france.get(SEAT).press("Save", zone="EST").text
    stored.seat_of("FRANCE").zone = "EST"
    game.store.games.save(stored)
    assert "settings are saved" in france.get(SEAT).press("Save").text


def test_mail_settings(game, france):
    france.get(SEAT).press("Save", addresses=f"{address('france')}, b@example.net", zone="asia/tokyo", pictures=[])
    seat = game.game.seat_of("FRANCE")
    assert (seat.addresses, seat.zone, seat.text_only) == ([address("france")], "Asia/Tokyo", True)
    assert [mail.to for mail in game.collect()] == ["b@example.net"]


def test_preferences_before_the_start(office):
    office.create(settings="")
    page = Site(office).visitor().prove(address("ann"), "/games/demo/join").press("Join", password="secret1")
    assert "England, then France and Italy" in page.visitor.get(SEAT).press("Save preferences", preference="e[fi]").text


def test_the_master_sees_who_has_ordered_and_moves_the_clock(game, master):
    game.say("france", "A Par H, A Mar H, F Bre H\nSET WAIT")
    page, deadline = master.get(CONTROLS), game.game.deadline
    assert page.texts("tbody td:first-of-type")[1:3] == ["missing", "in, waiting"] and "PAR" not in page.text
    page = page.press("Extend by a day")
    assert game.game.deadline == deadline + timedelta(days=1)
    page = page.press("Move deadline", subject="2026-04-01T18:00", browser_zone="America/New_York")
    assert game.game.deadline == datetime(2026, 4, 1, 22, tzinfo=UTC) and len(game.collect()) == 14
    paused = page.press("Pause")
    assert game.game.status is Status.PAUSED and "Spring 1901." in paused.press("Resume").text
    assert "SET DEADLINE 2026-04-01T18:00" in game.mail_as("master", "LOG")[-1].text


def test_processing_asks_first_waits_for_the_mail_and_runs_one_phase_only(game, master):
    asking = master.get(CONTROLS).press("Process now")
    assert "Orders are missing from Austria" in asking.text
    game.intake.keep(letter(address("x"), "HELP"))
    assert "still reading mail" in asking.press("Yes, do it").text and game.game.phases_played == 0
    game.queue.handle_mail()
    assert [asking.press("Yes, do it").status for _ in range(2)] == [200, 200] and game.game.phases_played == 1


def test_ejecting_rolling_back_and_ending_ask_first(game, master):
    game.play(france="A Par - Bur")
    questions = [master.get(CONTROLS).press(words) for words in ("Eject Italy", "Roll back", "End the game")]
    assert game.collect() == []
    for question in questions[:2]:
        question.press("Yes, do it")
    assert game.game.seat_of("ITALY").wants_player and game.orders("france") == ["A PAR - BUR"]
    master.get(CONTROLS).press("End the game").press("Yes, do it")
    assert game.game.ending


def test_a_phase_that_waits_for_computers_runs_once_they_have_ordered(game, master):
    game.say("turkey", "RESIGN")
    master.get(CONTROLS).press("Fill empty seats with computers").press("Yes, do it")
    assert game.game.thinking
    master.get(CONTROLS).press("Process now").press("Yes, do it")
    assert "Army Constantinople -> Bulgaria" in game.collect()[-1].text


def test_only_the_master_has_the_controls(site, game, france):
    for visitor in (site.visitor(), france):
        assert visitor.get(CONTROLS).status == visitor.forge(CONTROLS, do="pause").status == 403
    assert game.game.status is Status.ACTIVE
