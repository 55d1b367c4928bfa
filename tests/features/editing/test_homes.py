"""EDIT HOME."""

import json

import pytest

from judge.board.mapfile import load_board
from judge.rules.replay import replay
from judge.views.export import saved_game
from tests.support.answers import obeyed


def to_winter(game):
    """France has Belgium, Spain and three empty centres, but Paris is nobody's home."""
    edits = "EDIT HOME Bel France\nEDIT HOME Par NONE\nEDIT HOME Hol France\nEDIT OWNER Bel France\nEDIT REMOVE A Par"
    obeyed(game.say("master", edits), "made Belgium a home centre of France", "made Paris nobody's home")
    game.say("master", "PROCESS!")
    return game.play(england="F Lon H")


def test_builds_follow_the_homes_and_are_refused_with_the_reason(game):
    results = to_winter(game)
    assert "Belgium is now a home centre of France." in results and "Paris is no longer a home centre." in results
    assert "Paris is no longer a home centre of yours." in game.say("france", "Build A Par")
    assert "You do not own Holland." in game.say("france", "Build A Hol")
    assert "Builds an army in Belgium" in game.play(france="Build A Bel")


def test_an_export_replays_with_them(game):
    to_winter(game)
    game.play(france="Build A Bel")
    saved = json.loads(json.dumps(saved_game(game.game, game.store.games.history(game.game))))
    last = replay(saved, load_board)["phases"][-1]["state"]
    assert last == saved["phases"][-1]["state"] and "A BEL" in last["units"]["FRANCE"]
    assert last["new_homes"] == {"BEL": "FRANCE", "HOL": "FRANCE", "PAR": None}


def test_a_rollback_has_the_homes_of_its_time(game):
    game.say("master", "EDIT HOME Bel France\nPROCESS!")
    game.say("master", "EDIT HOME Ber France")
    assert "BER" not in game.game.rules.homes(game.game.position, "GERMANY")
    game.say("master", "ROLLBACK")
    assert game.game.position.state == {"new_homes": {"BEL": "FRANCE"}}


def test_changing_back_leaves_no_trace(game):
    before = game.game.snapshot
    obeyed(game.say("master", "EDIT HOME Par Germany\nEDIT HOME Bel Italy\nEDIT HOME Par France\nEDIT HOME Bel NONE"))
    assert game.game.snapshot == before
    assert "Paris is a home centre of France already." in game.say("master", "EDIT HOME Par France")
    assert "Burgundy is not a supply centre." in game.say("master", "EDIT HOME Bur France")


@pytest.mark.parametrize(("variant", "rule"), [("fog", "BUILD_ANY_HOME"), ("payola", "1971"), ("bad_taste", "1971")])
def test_they_last_under_other_rules(office, variant, rule):
    office.start(variant, f"RULE {rule}")
    obeyed(office.say("master", "EDIT HOME Bel France\nEDIT OWNER Bel France\nEDIT REMOVE A Mos\nPROCESS!"))
    assert "BEL" in office.game.rules.build_sites(office.game.position, "FRANCE")
    assert "Belgium is now a home centre of France." in office.say("italy", "LIST demo")


def test_where_names_the_homes_as_they_are_now(game):
    game.say("master", "EDIT HOME Bel France\nEDIT HOME Par NONE")
    answer = game.ask("anyone@example.org", "WHERE demo Bel\nWHERE demo Par\nWHERE standard Mun")
    assert "Belgium (BEL): coast, a home centre of France." in answer
    assert "Paris (PAR): land, a supply centre." in answer
    assert "Munich (MUN): land, a home centre of Germany." in answer
