"""Games from elsewhere: POSITION, and `judge import`."""

import json
import re
from contextlib import closing
from random import Random

import pytest

from judge.board.mapfile import load_board
from judge.board.phases import Phase
from judge.club.scoring import score_saved_game
from judge.game import endings
from judge.game.positions import read_position
from judge.orders.writing import notation
from judge.rules.replay import replay
from judge.rules.saved import write_state
from judge.rules.variants import rulebook_for
from judge.views.export import saved_game
from tests.support.answers import obeyed
from tests.support.bot_play import easy_orders
from tests.support.command_line import judge_in_process
from tests.support.office import MASTER, Office, address

TYPED = (
    "France: A Mun, F Eng, F Spa/sc\ngermany: army berlin // home\nFrance owns Par, Brest,\n Mun\nGermany owns BER KIE"
)
NJUDGE = """\
Movement results for Fall of 1903.  (old.009)

Austria: Army Vienna -> Galicia.
Austria: Army Budapest SUPPORT Army Vienna -> Galicia.
Austria: Fleet Trieste, No Order Processed.

Russia: Army Galicia SUPPORT Turkish Army Rumania ->
Budapest. (*cut, dislodged*)
Russia: Fleet St Petersburg (south coast) -> Gulf of Bothnia. (*bounce*)

The following units were dislodged:

The Russian Army in Galicia can retreat to Ukraine or
Warsaw.

The next phase of 'old' will be Retreats for Fall of 1903.
The deadline for orders will be Thu Dec 31 2026 23:30:00 +0000.
Austria owns Vie, Bud, Tri
Russia owns Stp, War
"""


def state_of(office):
    state = write_state(office.game.rules, office.game.position)
    return state["name"], *({power: own for power, own in state[key].items() if own} for key in ("units", "centers"))


def test_a_typed_position_seats_only_its_powers(office):
    assert "for 2 powers" in office.create(settings=f"POSITION F1905M\n{TYPED}\nEND")
    for who in "ab":
        mails = office.send(address(who), "JOIN demo secret1")
    units = {"FRANCE": ["A MUN", "F ENG", "F SPA/SC"], "GERMANY": ["A BER"]}
    assert state_of(office) == ("F1905M", units, {"FRANCE": ["BRE", "MUN", "PAR"], "GERMANY": ["BER", "KIE"]})
    assert "Starting position for Fall of 1905" in mails[-1].text and len(office.game.players) == 2
    office.say("master", "PROCESS!\nPROCESS!\nUNSTART\nFORCE BEGIN\nPROCESS!")
    exported = saved_game(office.game, office.store.games.history(office.game))
    assert replay(exported, load_board)["phases"][-1]["state"] == exported["phases"][-1]["state"]


@pytest.mark.parametrize("mark", ["", "> "])
def test_njudges_result_with_its_wrapped_lines(office, mark):
    office.create(
        settings="POSITION\n" + "".join(f"{mark}{line}\n" for line in NJUDGE.splitlines()) + "END\nFORCE BEGIN"
    )
    units = {"AUSTRIA": ["A BUD", "A GAL", "F TRI"], "RUSSIA": ["*A GAL", "F STP/SC"]}
    assert state_of(office)[:2] == ("F1903R", units) and office.game.position.dislodged[0].retreats == ("UKR", "WAR")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "postmodern", "stacked"])
def test_every_list_and_run_of_results_of_ours_gives_back_its_position(office, variant):
    office.start(variant)
    chance, pasted, steps = Random(1), "", set()
    for _ in range(12):
        game = office.game
        for seat in game.players:
            seat.this_phase.orders = [
                *map(notation, easy_orders(game.rules, game.position, seat.power, str(chance.random())))
            ]
        office.store.games.save(game)
        results = office.mail_as("master", "PROCESS!")[1].text
        pasted = (pasted if "Movement results" not in results else pasted.partition("Movement")[0]) + results
        game, listing = office.game, office.ask(address("fan"), "LIST demo")
        wanted = write_state(game.rules, game.position)
        owners = "".join(f"{power} owns {', '.join(own)}\n" for power, own in wanted["centers"].items() if own)
        for text in (listing, pasted + owners):
            opening = read_position(game.rules, None, [" ".join(line.split()) for line in text.splitlines()])
            found = {key: {p: sorted(own) for p, own in opening.state[key].items()} for key in ("units", "centers")}
            assert (opening.phase, found) == (wanted["name"], {key: wanted[key] for key in found})
            assert {power: own for power, own in opening.state["retreats"].items() if own} == wanted["retreats"]
        steps.add(game.phase_name[-1])
    assert steps == {"M", "R", "A"}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        *(("France: F Par", "cannot stand"), ("Spain: A Spa", "not a power"), ("France: A Ber", "cannot share")),
        *(("France owns Bur", "not a supply"), ("Italy owns Par", "another owner"), ("France: Par", "type")),
        *(("and so on", "Write lines like"), ("France: Q Par", "not a unit")),
        ("France: A Pra", "'Pra' is not a place"),
        ("Russia: F Stp", "Name the coast: Stp/nc or Stp/sc."),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_applied(office, line, why):
    answer = office.create(settings=f"POSITION F1905M\n{TYPED}\n{line}\nEND")
    assert f"The line '{line}'" in answer and why in " ".join(answer.split())
    assert (office.game.terms.opening, office.game.status) == (None, "preparing")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((f"POSITION\n{TYPED}", "Name the phase"), ("POSITION F1905M\nFrance: A Par\nItaly: A Rom", "who owns")),
        *((f"POSITION S1904M\n{NJUDGE}", "for F1903R"), (f"POSITION F1905R\n{TYPED}", "dislodged")),
        ("POSITION\nAdjustment orders for Winter of 1901.\n\nFrance: Builds an army in Paris.", "result of the moves"),
    ],
)
def test_what_is_missing_is_named(office, text, why):
    assert why in office.create(settings=f"{text}\nEND")


def imported(tmp_path, document, *flags):
    (tmp_path / "game.json").write_text(json.dumps(document), "utf-16")
    return judge_in_process(tmp_path / "other", "import", "demo", tmp_path / "game.json", *flags)


def test_an_export_comes_back_with_its_history_for_a_master_to_fill(game, tmp_path):
    game.play(france="A Par - Bur\nA Mar - Spa", germany="A Mun - Bur")
    game.say("master", "EDIT MOVE A Mos - Ukr\nPROCESS!")
    document = saved_game(game.game, game.store.games.history(game.game))
    status, output, _ = imported(tmp_path, document)
    with closing(Office(tmp_path / "other")) as other:
        assert status == 0 and saved_game(other.game, other.store.games.history(other.game)) == json.loads(
            json.dumps(document)
        )
        line = re.search("TAKEOVER .*", output)[0]
        assert "now the Master" in other.ask(MASTER, f"{line}\nINVITE France {address('ann')}\nBOT E\nRESUME")
        assert "Army Paris -> Burgundy.  (*bounce*)" in other.ask(address("fan"), "HISTORY demo")
        assert "Builds an army" in other.ask(address("ann"), "TAKEOVER Fdemo secret1\nBuild A Mar")
        assert "Spring of 1901" in other.ask(MASTER, f"SIGNON Mdemo {line.split()[-1]}\nROLLBACK RESTORE S1901M")
        assert "A PAR - BUR" in other.orders("france")


def test_a_state_that_another_judge_reached_is_taken_as_given_and_said_so(tmp_path):
    state = write_state(rules := rulebook_for(load_board("standard")), rules.opening())
    phases = [
        {"name": "S1901M", "orders": {"FRANCE": ["A PAR - BUR", "A MAR - MUN"]}},
        {"name": "F1901M", "state": state},
    ]
    status, output, errors = imported(tmp_path, {"phases": phases}, "--master", MASTER)
    assert status == 0 and "SIGNON Mdemo" in output and "A MAR - MUN is void" in errors and "F1901M is taken" in errors
    assert "already a game" in imported(tmp_path, {"phases": phases})[2]


def test_a_line_that_is_no_order_stops_an_import_whole(tmp_path):
    phases = [{"name": "S1901M", "orders": {"FRANCE": ["A PAR H"]}}, {"name": "F1901M", "orders": {"ITALY": ["lunch"]}}]
    status, _, errors = imported(tmp_path, {"phases": phases})
    with closing(Office(tmp_path / "other")) as other:
        assert (status, other.game) == (1, None) and "F1901M, ITALY: 'lunch'" in errors


def test_ten_bad_lines_are_named_and_no_good_one(office):
    bad = ["Italy: A Ber", *(f"Italy: A Nowhere{letter}" for letter in "abcdefghijk")]
    lines = "\n".join([bad[0], "Germany: F Kie", *bad[1:]])
    answer = office.create(settings=f"POSITION F1905M\n{TYPED}\n{lines}\nEND")
    assert re.findall("\n      The line '(.*?)'", answer) == bad[:10] and "2 more such lines" in answer


def test_an_imported_game_takes_a_last_year_and_scoring_until_it_has_had_a_player(tmp_path):
    state = write_state(rules := rulebook_for(load_board("standard")), rules.opening())

    def without(*powers):
        return {key: {**state[key], **{power: [] for power in powers}} for key in ("units", "centers")}

    phases = [{"name": "F1901M", "state": without()}, {"name": "S1902M", "state": without("ITALY")}]
    phases += [{"name": "F1902M"}, {"name": "S1903M", "state": without("ITALY", "TURKEY")}]
    status, output, errors = imported(tmp_path, {"phases": phases}, "--master", MASTER)
    assert status == 0, errors
    sign_on = re.search(r"SIGNON Mdemo \S+", output)[0]
    with closing(Office(tmp_path / "other")) as other:
        assert "must be after 1902" in other.ask(MASTER, f"{sign_on}\nSET LAST YEAR 1902")
        obeyed(other.ask(MASTER, f"{sign_on}\nSET LAST YEAR 1903\nSET SCORING carnage"), "1903", "arnage")
        assert "only before" in other.ask(MASTER, f"{sign_on}\nRESUME\nSET SCORING tribute\nPAUSE")
        other.send(address("ann"), "TAKEOVER Fdemo secret1\nRESIGN")
        assert "only before" in other.ask(MASTER, f"{sign_on}\nSET LAST YEAR 1910")
        other.send(MASTER, f"{sign_on}\nRESUME\nPROCESS!\nPROCESS!")
        scores = endings.scores(other.game)
        assert (other.game.ending.why, scores["ITALY"], scores["TURKEY"]) == ("last year", 1000, 2000)


@pytest.mark.parametrize("heading", ["", "Status of the Movement phase for Spring of 1903.  (old.008)\n\n"])
def test_a_line_may_be_wrapped_anywhere_inside_a_name(heading):
    text = (
        "England: Fleet Mid-~Atlantic_Ocean.\nEngland: Fleet Gulf_of_Bothnia.\n"
        "Russia: Fleet St._Petersburg_(south_coast).\n\n"
        "Ownership of supply centers:\n\nEngland: London.\nRussia: Moscow, St._Petersburg, Warsaw."
    )
    rules = rulebook_for(load_board("standard"))
    for gap in re.finditer("[_~]", text):
        wrapped = f"{heading}{text[: gap.start()]}\n    {text[gap.end() :]}".replace("_", " ").replace("~", "")
        state = read_position(rules, Phase.parse("S1903M"), wrapped.splitlines()).state
        assert state["units"]["ENGLAND"] + state["units"]["RUSSIA"] == ["F MAO", "F BOT", "F STP/SC"]
        assert state["centers"]["RUSSIA"] == ["MOS", "STP", "WAR"]


def test_a_retreat_that_is_wrapped_after_an_abbreviation_is_not_cut_short():
    text = NJUDGE.replace(
        "Galicia can retreat to Ukraine or\nWarsaw.", "Livonia can retreat to Warsaw or St.\nPetersburg."
    )
    text = text.replace("Russia: Army Galicia", "Russia: Army Livonia").replace("St Petersburg (south coast)", "Sweden")
    state = read_position(rulebook_for(load_board("standard")), None, text.splitlines()).state
    assert state["retreats"]["RUSSIA"] == {"A LVN": ["WAR", "STP"]}


def test_the_records_of_a_game_begin_with_its_given_position(office):
    scenes = []
    office.sender.pictures.painter = lambda job: scenes.append(job.scene) or b"png"
    office.create(settings=f"SET SCORING bangkok\nPOSITION F1905M\n{TYPED}\nEND")
    office.say("master", "FORCE BEGIN")
    start = {"FRANCE": 3, "GERMANY": 2}
    assert scenes[-1].centers == {1904: start}
    office.say("master", "BECOME France\nF Eng - Bel\nBECOME MASTER\nPROCESS!")
    assert scenes[-1].centers == {1904: start, 1905: {"FRANCE": 5, "GERMANY": 2}}
    summary = office.say("master", "SUMMARY")
    assert "Power     1904 '05\n" in summary and re.search(r"^France +3 +5$", summary, re.MULTILINE)
    assert "run from F1905M to W1905A" in office.say("master", "MAP demo S1903M")
    office.say("master", "DECLARE DRAW")
    saved = saved_game(office.game, office.store.games.history(office.game))
    scores = endings.scores(office.game)
    assert scores["ITALY"] == 0 and scores == score_saved_game(saved, load_board, "bangkok")
