"""A tournament's director and entrants on the web, from board to board."""

import csv
import re

import pytest

from tests.support.answers import obeyed
from tests.support.club import confirmed, enter
from tests.support.office import MASTER, address, password
from tests.support.site import Site

SECRET = password("master")
DIRECT = f"TOURNAMENT cup {SECRET}\n"
PAGE = "/tournaments/cup"


@pytest.fixture
def site(office):
    office.send(MASTER, f"TOURNAMENT cup {SECRET} france_austria")
    enter(office, ["Bob"])
    return Site(office)


@pytest.fixture
def ann(site):
    return site.visitor().prove(address("ann"), PAGE).press("Enter", own_name="Ann", password=password("ann")).visitor


@pytest.fixture
def director(site):
    return site.visitor().sign_in("Mcup", SECRET).visitor


def known_as(visitor, number=1):
    return visitor.get(f"/games/cup-r{number}b1").texts(".who")[0]


def power_of(office, who, number=1):
    board = office.store.games.load(f"cup-r{number}b1")
    return next(board.title_of(seat) for seat in board.players if seat.is_at(address(who)))


def finish(office, number, lines="DECLARE DRAW"):
    obeyed(office.ask(MASTER, f"SIGNON Mcup-r{number}b1 {SECRET}\n{lines}"))


def test_the_director_and_an_entrant_are_known_on_every_board_and_nobody_else_is(office, site, ann, director):
    office.send(MASTER, f"{DIRECT}ROUND 1")
    office.tick(days=2)  # The proof of the address has lapsed.
    office.send(MASTER, f"{DIRECT}ROUND 2")
    for number in (1, 2):
        power = power_of(office, "ann", number)
        assert [known_as(one, number) for one in (director, ann, site.visitor())] == ["The Master", power, "Sign in"]
        assert re.search(rf"cup-r{number}b1 You are {power}", ann.get(PAGE).text)
        assert re.search(rf"cup-r{number}b1 [^·]*as {power}", ann.get("/").text)
    assert not re.search("You are (Austria|France)", site.visitor().get(PAGE).text + director.get(PAGE).text)
    assert ann.get("/games/cup-r1b1/master").status == ann.forge(PAGE, do="close").status == 403
    assert "paused" in director.get("/games/cup-r2b1/master").press("Pause").text
    ann.get("/games/cup-r1b1/seat").press("Sign out")
    assert known_as(ann) == known_as(ann, 2) == "Sign in"


@pytest.mark.parametrize("way", ["a link", "a link before entering", "a board's password"])
def test_whoever_entered_by_mail_is_known_on_later_boards(office, site, way):
    visitor = site.visitor()
    if way == "a link before entering":
        visitor.prove(address("cyd"))
    enter(office, ["Cyd"])
    office.send(MASTER, f"{DIRECT}ROUND 1")
    if way == "a link":
        visitor.prove(address("cyd"))
    elif way == "a board's password":
        visitor.sign_in(f"{power_of(office, 'cyd')}@cup-r1b1", password("cyd"))
    office.send(MASTER, f"{DIRECT}ROUND 2")
    assert known_as(visitor, 2) == power_of(office, "cyd", 2)


@pytest.mark.parametrize(
    ("who", "lines"),
    [
        ("ann", "SIGNON {power}@cup-r1b1 {own}\nSET PASSWORD another"),
        ("ann", "WITHDRAW cup {own}"),
        ("master", DIRECT + "EJECT Ann"),
        ("master", f"SIGNON Mcup-r1b1 {SECRET}\n" + "EJECT {power}\nREVIVE {power}"),
        ("ann", "RESIGN {power}@cup-r1b1 {own}"),
    ],
)
def test_what_ends_an_entrants_sign_in(office, ann, who, lines):
    office.send(MASTER, f"{DIRECT}ROUND 1")
    obeyed(office.ask(address(who), lines.format(power=power_of(office, "ann"), own=password("ann"))))
    assert known_as(ann) == "Sign in" and "You are" not in ann.get(PAGE).text


def test_entering_with_a_new_password_signs_other_browsers_out(office, ann):
    office.collect()
    confirmed(office, "ann", "ENTER cup another")
    office.send(MASTER, f"{DIRECT}ROUND 1")
    assert known_as(ann) == "Sign in"


def test_a_substitute_on_one_board_is_not_the_entrant(office, site, ann):
    office.send(MASTER, f"{DIRECT}ROUND 1")
    mails = office.send(address("ann"), f"SIGNON cup-r1b1 {password('ann')}\nSET ADDRESS {address('sub')}")
    office.send(address("sub"), re.search("CONFIRM .*", mails[-1].text)[0])
    substitute = site.visitor().prove(address("sub")).visitor
    office.send(MASTER, f"{DIRECT}ROUND 2")
    assert (known_as(substitute), known_as(substitute, 2)) == (power_of(office, "sub"), "Sign in")


@pytest.mark.parametrize(
    ("who", "lines"),
    [
        ("master", DIRECT + "SET PASSWORD another"),
        ("master", f"SIGNON Mcup-r1b1 {SECRET}\nSET PASSWORD another"),
        ("heir", f"TAKEOVER master@cup {SECRET}"),
        ("heir", f"TAKEOVER master@cup-r1b1 {SECRET}"),
    ],
)
def test_what_ends_the_directors(office, ann, director, who, lines):
    office.send(MASTER, f"{DIRECT}ROUND 1")
    obeyed(office.ask(address(who), lines))
    assert known_as(director) == "Sign in"


def test_the_directors_new_password_is_that_of_the_boards_and_an_heir_has_only_later_ones(office, site, ann, director):
    office.send(MASTER, f"{DIRECT}ROUND 1")
    director.get("/games/cup/seat").press("Change password", password="another")
    assert known_as(director) == "The Master" and site.visitor().sign_in("Mcup-r1b1", SECRET).status == 422
    office.send(address("heir"), "TAKEOVER master@cup another\nROUND 2")
    heir = site.visitor().sign_in("Mcup", "another").visitor
    assert (known_as(heir), known_as(heir, 2)) == ("Sign in", "The Master")


def test_a_director_who_wants_to_play_is_entered_and_is_only_a_player_on_the_board(office):
    form = Site(office).visitor().prove(MASTER, "/new")
    page = form.press("Create the game", name="cup", password=SECRET, tournament="yes", rule="NO_MASTER")
    page = page.press("Save name", new_name="Dee")
    assert "entered as Dee" in page.press("Start it with computers").press("Yes, do it").text
    assert known_as(page.visitor) == power_of(office, "master")
    assert page.visitor.get("/games/cup-r1b1/master").status == 403
    office.queue.computers.run_all()
    office.collect()
    assert "cannot be dropped" in office.ask(MASTER, f"{DIRECT}RULE !NO_MASTER")


def test_withdrawing_asks_first_and_only_for_whom_the_page_showed(office, ann, director):
    def active():
        return [one.name for one in office.store.tournaments.load("cup").roster.active]

    own, directors = ann.get(PAGE).press("Withdraw"), director.get(PAGE).press("Withdraw this entrant", subject="Ann")
    assert "Withdraw Ann" in own.text and "Withdraw Ann" in directors.text and active() == ["Bob", "Ann"]
    ann.prove(address("bob"))
    assert "since you opened that page" in own.press("Yes, do it").text and active() == ["Bob", "Ann"]
    directors.press("Yes, do it")
    ann.get(PAGE).press("Withdraw").press("Yes, do it")
    assert not active()


def test_a_tournament_to_its_end(office, site, ann, director):
    assert "ROUND" not in director.forge(PAGE, do="top", confirmed="yes").texts(".notice")[0]
    for number, words in enumerate(("Start round 1", "Start it with computers", "Start the top board"), 1):
        page = director.get(PAGE).press(words).press("Yes, do it")
        assert "finished tournament" not in page.text
        office.collect()
        finish(office, number, f"DECLARE WINNER {power_of(office, 'ann' if number == 3 else 'bob', number)}")
    assert re.findall("ROUND.*", office.ask(MASTER, f"{DIRECT}LOG")) == ["ROUND 1", "ROUND 2 BOT", "ROUND 3 TOP"]

    said = "Round 3 is the top board, which decides the champion"
    mailed = office.ask(address("fan"), "STANDINGS cup")
    assert said in mailed and "tournament is finished" in mailed and said in ann.get(PAGE).text
    first, second = csv.DictReader(director.get(f"{PAGE}.csv").response.data.decode("utf-8-sig").splitlines())
    assert [*first][:7] == ["Rank", "Name", "Total", "Round 1", "Round 2", "Round 3", "Withdrawn"]
    assert (first["Name"], first["Champion"], second["Champion"]) == ("Ann", "yes", "") and said in first["Note"]

    assert "Ann is the champion" in ann.get(PAGE).text
    buttons = [one.get(PAGE).texts("main button") for one in (site.visitor(), ann, director)]
    assert buttons == [[], [], ["Send to the entrants"]]
    assert "A finished tournament" in site.visitor().get("/").text and "It is finished" in ann.get("/me").text
    for who, line in (("fan", "LIST"), ("bob", "MY GAMES"), ("master", "MY GAMES")):
        assert re.search("cup.*finished", answer := office.ask(address(who), line)) and "ENTER" not in answer
    assert "no round to come" in office.ask(address("late"), "ENTER cup secret1")
    assert "not accepted" in office.ask(MASTER, f"{DIRECT}OPEN ENTRY")

    office.send(MASTER, f"SIGNON Mcup-r3b1 {SECRET}\nROLLBACK FORMING")
    assert "in its last round" in site.visitor().get("/").text


def test_the_director_sets_extensions_and_quiet_hours_for_the_rounds_to_come(office, ann, director):
    assert "Set extensions" not in ann.get(PAGE).text
    director.get(PAGE).press("Set extensions", extensions="2")
    director.get(PAGE).press("Set quiet hours", quiet_from="22:00", quiet_to="08:00")
    office.send(MASTER, f"{DIRECT}ROUND")
    board = office.store.games.load("cup-r1b1")
    assert board.terms.extensions == 2 and board.timing.quiet.begin.hour == 22
