"""The tutorial, hints and undoing, on the web."""

import pytest

from judge.features.learning.lessons import lessons
from tests.support.site import Site

PLAY = "Play these orders"


@pytest.fixture
def guest(office):
    return Site(office).visitor()


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_each_lesson_can_be_failed_and_then_solved(guest, lesson):
    page = guest.get(f"/tutorial/{lesson.name}")
    assert lesson.task in page.text and guest.get(page.soup.select_one("#orders")["data-choices"]).response.json
    page = page.press(PLAY, orders="\n".join(lesson.mistake))
    assert "Not quite" in page.text and lesson.hint in page.text
    page = page.press("Try again")
    assert page.box == "\n".join(lesson.mistake)
    page = page.press(PLAY, orders="\n".join(lesson.solution))
    assert "That is right" in page.text and (f"Next: {lesson.next.title}" in page.text if lesson.next else True)


def test_press_has_a_box_of_its_own_and_leads_into_a_game(guest):
    page = guest.get("/tutorial/press").press(PLAY, orders="A Pic - Bel", message="<b>Hello</b>")
    assert "Not quite" in page.text and "I found no proposal in that" in page.text
    page = guest.get("/tutorial/press").press(PLAY, orders="A Pic - Bel", message="Will you help?")
    assert "It is a deal: my fleet in Holland supports your army in Picardy into Belgium." in page.text
    assert "That is right" in page.text
    assert "Save orders" in page.press("Play a game against the computer").text


def test_the_contents_lead_to_every_lesson(guest):
    assert len(guest.get("/tutorial").texts(".games a")) == len(lessons())
    assert guest.get("/tutorial/nothing").status == 404
    assert "no orders yet" in guest.get("/tutorial/1").press(PLAY).text


def test_a_hint_fills_the_box_and_undo_goes_back(guest):
    page = guest.get("/variants/standard").press("Practise", power="FRANCE")
    path = page.path
    assert "Undo" not in page.text
    page = page.press("Give me a hint")
    assert len(page.box.splitlines()) == 3 and "It can take the centre in Spain" in page.text
    assert "not saved" in page.text and guest.get(path).box == ""
    page.press("Save orders")
    guest.site.office.tick()
    assert "Fall" in guest.get(path).texts("h1")[0]
    page = guest.get(path).press("Undo my last phase")
    assert "Spring" in page.texts("h1")[0] and "A MAR - SPA" in page.box.splitlines()
    assert page.texts("#state") == ["Not saved yet"] and len(page.soup.select("#map .move")) == 3


@pytest.mark.parametrize("button", ["hint", "undo"])
def test_a_game_with_people_has_neither(game, france, button):
    game.play(france="A Par H")
    assert "hint" not in france.get("/games/demo").text
    assert "only in a practice game" in france.forge("/games/demo", do=button).text
    assert game.game.phase_name == "F1901M"
