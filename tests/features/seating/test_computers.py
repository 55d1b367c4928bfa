import re

import pytest

from judge.orders.writing import notation
from tests.support.answers import obeyed
from tests.support.bot_play import easy_orders
from tests.support.office import POWERS, address
from tests.support.scenes import VARIANTS

NEW = "new@example.org"


def start_practice(office, words=""):
    answer = office.ask(NEW, f"PRACTICE {words}")
    sign_on = re.search(r"^SIGNON .(\S+) \S+$", answer, re.MULTILINE)
    return sign_on[0], sign_on[1]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_practice_game_runs_as_soon_as_the_orders_are_in(office, variant):
    sign_on, name = start_practice(office, variant)
    for _ in range(3):
        game = office.store.games.load(name)
        [seat] = game.audience
        orders = [*map(notation, easy_orders(game.rules, game.position, seat.power, "x"))] or ["RELIGION HEATHEN"]
        mails = office.send(NEW, "\n".join([sign_on, *orders]))
        assert {mail.to for mail in mails} == {NEW} and mails[1].subject.endswith(f"{name} {game.position.name}")


@pytest.mark.parametrize("chosen", ["", "my-secret", "Columbia", "!?!?!?"])
@pytest.mark.parametrize(
    ("words", "power"), [("British Columbia", "BC"), ("new york", "NEW_YORK"), ("NewYork", "NEW_YORK"), ("B", "BC")]
)
def test_a_power_to_practise_may_have_two_words(office, words, power, chosen):
    sign_on, name = start_practice(office, f"empire {words} {chosen}")
    assert [seat.power for seat in office.store.games.load(name).audience] == [power]
    assert sign_on.endswith(" yourpassword") == bool(chosen)
    obeyed(office.ask(NEW, sign_on.replace("yourpassword", chosen)), "Still unordered")


def test_the_second_word_of_a_power_is_not_hidden_as_a_password(office):
    answer = office.ask(NEW, "PRACTICE empire New York my-secret\nA New York City - Atlantis")
    assert "A New York City - Atlantis" in answer and "my-secret" not in answer


@pytest.mark.parametrize("words", ["empire New York", "empire Peru", "France", "nowhere New York"])
def test_a_practice_password_with_a_space_is_refused_and_not_repeated(office, words):
    answer = office.ask(NEW, f"PRACTICE {words} hushed whisper")
    assert "no space in the password" in answer and "hushed" not in answer and "whisper" not in answer


def test_a_practice_game_is_private_and_an_address_has_three(office):
    sign_on, name = start_practice(office, "France")
    assert sign_on.startswith("SIGNON F") and name not in office.ask("x@example.org", "LIST")
    assert all("no game named" in office.ask("x@example.org", f"{word} {name}") for word in ("LIST", "OBSERVE"))
    for line in (f"SIGNON M{name}", f"SIGNON O{name}", f"TAKEOVER master@{name}", f"TAKEOVER I{name}", f"PURGE {name}"):
        assert "not accepted" in office.ask("x@example.org", f"{line} secret1")
    start_practice(office)
    start_practice(office)
    assert "which is the limit" in office.ask(NEW, "PRACTICE")
    office.send(NEW, f"{sign_on}\nRESIGN")
    assert start_practice(office)[1] != name and office.store.games.load(name) is None


def test_a_practice_games_name_does_not_follow_from_the_address(office, game):
    assert start_practice(office)[1] != start_practice(game)[1]


def test_practice_games_count_whatever_their_names(office):
    """An older release made them from the address."""
    for number in "123":
        name = start_practice(office, "France")[1]
        with office.store.transaction():
            (game := office.store.games.load(name)).name = f"try855c94{number}"
        office.store.games.save(game)
    assert "Ftry855c941, Ftry855c942, Ftry855c943" in office.ask(NEW, "PRACTICE")
    assert "SIGNON Ftry855c942" in office.ask(NEW, "MY GAMES")


def test_the_master_fills_a_game_and_everyone_is_told_which_seats(office):
    office.create()
    office.send(address("france"), "JOIN france@demo secret1")
    start = next(mail.text for mail in office.mail_as("master", "BOT Italy\nBOT") if "starting" in mail.subject)
    assert "The computer plays Austria, England, Germany, Italy, Russia and Turkey." in start
    assert "not vacant" in office.ask(NEW, "TAKEOVER Idemo secret1")
    assert "It ended in a draw" in office.send(address("france"), "SIGNON Fdemo secret1\nSET DRAW")[-1].text


def test_the_computer_stands_in_until_somebody_takes_over(game):
    assert "EJECT first" in game.say("master", "BOT Turkey")
    game.say("turkey", "RESIGN")
    assert "plays Turkey in 'demo' until somebody takes over" in game.mail_as("master", "BOT Turkey")[-1].text
    assert len(game.orders("turkey")) == 3 and len(game.game.owing) == len(POWERS) - 1
    game.send(NEW, "TAKEOVER Tdemo secret1")
    assert (game.orders("turkey"), len(game.game.owing)) == ([], len(POWERS))


def test_the_computers_orders_do_not_keep_a_dead_game_going(game):
    game.say("master", "EJECT Turkey\nBOT")
    while game.game.status == "active":
        game.pass_deadline()
        assert game.game.position.phase.year < 1903
    assert game.game.status == "paused"


@pytest.mark.parametrize("then", ["REVIVE Turkey", "EJECT Turkey", "DUMMY Turkey"])
def test_the_computers_orders_go_when_it_leaves_a_seat(game, then):
    game.say("master", f"EJECT Turkey\nBOT Turkey\n{then}")
    assert (game.orders("turkey"), len(game.game.owing), game.game.clock.early) == ([], len(POWERS), None)


@pytest.mark.parametrize("words", ["stacked France", "France stacked"])
def test_practice_takes_its_variant_and_power_in_either_order(office, words):
    sign_on, name = start_practice(office, words)
    assert (sign_on[:8], office.store.games.load(name).variant) == ("SIGNON F", "stacked")


def test_a_practice_winter_waits_for_a_choice_of_religion(office):
    sign_on, name = start_practice(office, "bad_taste Turkey")
    while office.store.games.load(name).position.name != "W1901A":
        assert office.store.games.load(name).position.phase.year == 1901
        mails = office.send(NEW, f"{sign_on}\nA Con H, A Smy H, F Ank H")
    assert "RELIGION CHRISTIAN, to stay as you are\nAdjustments for Winter of 1901 waits for" in mails[-1].text
    office.send(NEW, f"{sign_on}\nRELIGION CHRISTIAN")
    assert office.store.games.load(name).position.name == "S1902M"
