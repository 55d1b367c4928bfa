"""Bargaining with the computer, by mail and on the web."""

import re
from contextlib import closing

import pytest

from judge.bots import Level
from judge.bots.meeting import MOST_HEARD
from tests.support.answers import obeyed
from tests.support.office import MASTER, Office, address, letter
from tests.support.site import Site

LEARNER, CHANNEL = address("ann"), "Shall we both stay out of the English Channel?"
AGREED = "It is a deal: we both stay out of the English Channel until the end of Fall 1901."
HOLDS = "Everything holds"


class Practice:
    def __init__(self, office, words="standard France"):
        self.office, self.first = office, office.send(LEARNER, f"PRACTICE {words} secret1")
        self.handle = re.search(r"SIGNON (\S+)", self.first[0].text)[1]

    @property
    def game(self):
        return self.office.store.games.load(self.handle[1:])

    def send(self, lines):
        return self.office.send(LEARNER, f"SIGNON {self.handle} secret1\n{lines}")

    def tell(self, power, text):
        return said_by(power, self.send(f"PRESS TO {power}\n{text}\nENDPRESS"))


def said_by(power, mails):
    return " ".join(" ".join(m.text.split()[7:]) for m in mails if m.text.startswith(f"Message from {power} to"))


@pytest.fixture
def practice(office):
    return Practice(office)


@pytest.fixture
def among_people(office):
    office.create()
    for power in ("france", "germany"):
        office.send(address(power), f"JOIN {power}@demo {power[::-1]}-Pw")
    return office


def test_it_agrees_and_keeps_its_word(practice):
    assert practice.tell("England", CHANNEL) == AGREED
    assert "already agreed" in practice.tell("England", "dmz eng")
    for _ in range(2):
        assert not any(order.endswith("- ENG") for order in practice.game.seat_of("ENGLAND").this_phase.orders)
        assert "We had agreed" not in said_by("England", practice.send(HOLDS))
    assert not practice.game.talks.deals and practice.game.talks.words["FRANCE"]["ENGLAND"].kept == 2


def test_a_deal_and_orders_in_one_mail_are_answered_before_the_phase_runs(practice):
    mails = practice.send(f"{HOLDS}\nPRESS TO England\n{CHANNEL}\nENDPRESS")
    assert AGREED in said_by("England", mails) and practice.game.talks.words["ENGLAND"]["FRANCE"].kept == 1


def test_a_stab_is_warned_of_and_remembered_until_it_is_undone(practice):
    practice.tell("England", CHANNEL)
    before = practice.game.seat_of("ENGLAND").this_phase.orders
    mails = practice.send("F Bre - Eng, A Par H, A Mar H")
    assert "This breaks your word to England" in mails[0].text
    assert "Fleet Brest -> English Channel. Our deals are off" in said_by("England", mails)
    assert practice.game.talks.memory_of("ENGLAND").trust("FRANCE") < 0.5 and not practice.game.talks.deals
    practice.send("UNDO")
    game = practice.game
    assert (len(game.talks.deals), game.talks.words, game.seat_of("ENGLAND").this_phase.orders) == (1, {}, before)


def test_a_deal_that_is_called_off_openly_is_not_held_against_anyone(practice):
    practice.tell("England", CHANNEL)
    assert "We no longer agree" in practice.tell("England", "Sorry. The deal is off.")
    assert "We had agreed" not in said_by("England", practice.send("F Bre - Eng, A Par H, A Mar H"))


def test_to_anything_else_it_says_once_a_phase_what_it_understands(practice):
    assert "peace" in practice.tell("England", "Lovely weather for ducks.")
    assert practice.tell("England", "And for geese.") == ""
    practice.send(HOLDS)
    assert "peace" in practice.tell("England", "And for swans.")


def test_it_declines_with_a_reason(practice):
    answer = practice.tell("Turkey", "Let's both stay out of Bulgaria, Greece and the Black Sea.")
    assert answer.startswith("You propose that we both stay out of the Black Sea, Bulgaria and Greece")
    assert "I must say no. I need to be free to move there." in answer and not practice.game.talks.deals


def test_a_person_gets_one_proposal_a_phase_and_may_accept_it(practice):
    assert not any("I propose that" in mail.text for mail in practice.first)
    [proposal] = [mail for mail in practice.send(HOLDS) if "I propose that" in mail.text]
    power, terms = re.search(r"from (\w+) to[\s\S]*propose that (.*?)\.", proposal.text).groups()
    assert practice.tell(power, "Yes.") == f"It is a deal: {terms}."
    assert "No offer of mine is open" in practice.tell(power, "Yes.")


def test_a_yes_from_before_the_phase_accepts_nothing(practice):
    practice.send(HOLDS)
    [(power, _)] = [
        (power, one) for power, own in practice.game.talks.exchanges.items() for one in own.values() if one.offer
    ]
    body = f"SIGNON {practice.handle} secret1\nPRESS TO {power}\nYes.\nENDPRESS"
    mails = practice.office.deliver(letter(LEARNER, body, "Date: Mon, 2 Mar 2026 23:00:00 +0000\n"))
    assert "before this turn began" in said_by(power.title(), mails) and not practice.game.talks.deals


def test_it_reads_only_so_much(practice):
    practice.send("PRESS TO England\nHello.\nENDPRESS\n" * MOST_HEARD)
    assert (
        f"reads only {MOST_HEARD} of your messages" in practice.send(f"PRESS TO England\n{CHANNEL}\nENDPRESS")[0].text
    )


def test_a_practice_game_ends_in_a_draw_only_when_the_computer_would_accept_one(practice):
    assert "I would not accept a draw. It is too early" in practice.tell("Italy", "A draw?")
    assert "will not accept a draw" in practice.send("SET DRAW")[0].text and not practice.game.ending
    game = practice.game
    game.set_position(
        type(game.position)(game.position.phase.parse("S1905M"), game.position.units, game.position.owners)
    )
    practice.office.store.games.save(game)
    assert "I would accept a draw. Vote for one" in practice.tell("Russia", "A draw?")
    practice.send("SET DRAW")
    assert practice.game.ending.how == "draw"


def test_practice_starts_easy_and_offers_strong(office):
    practice = Practice(office)
    assert practice.game.level is Level.EASY and "SET LEVEL STRONG" in practice.first[0].text
    assert "EASY or STRONG" in practice.send("SET LEVEL hard")[0].text
    assert Practice(office, "france_austria Strong France").game.level is Level.STRONG


@pytest.mark.slow
def test_among_people_it_is_strong_and_a_mail_waits_for_it_twice_at_most(office, monkeypatch):
    monkeypatch.undo()
    office.create("france_austria")
    office.send(address("france"), "JOIN france@demo secret1")
    office.say("master", "BOT")
    assert "wait for the orders of strong computer players 2 times" in office.say("master", "PROCESS!\n" * 4)
    assert (office.game.level, office.game.phases_played) == (Level.STRONG, 3)


def test_among_people_it_has_no_vote_and_a_stand_in_promises_only_this_turn(game):
    game.say("england", "RESIGN")
    game.say("master", "BOT England")
    assert "I have no vote" in said_by("England", game.mail_as("france", "PRESS TO E\nA draw?\nENDPRESS"))
    answer = said_by("England", game.mail_as("france", f"PRESS TO E\n{CHANNEL}\nENDPRESS"))
    assert "until the end of Spring 1901. I only stand in here" in answer
    game.send(address("new"), "TAKEOVER Edemo secret1")
    assert not game.game.talks.deals


@pytest.mark.parametrize("rule", ["NO_PRESS", "PUBLIC_PRESS", "GREY_PRESS"])
def test_it_keeps_to_the_rules_of_press(among_people, rule):
    mails = among_people.mail_as("master", f"RULE {rule}\nBOT") + among_people.mail_as("master", "PROCESS!")
    mails += among_people.mail_as("france", f"PRESS TO E\n{CHANNEL}\nENDPRESS")
    assert among_people.game.phases_played == 1 and not any(mail.text.startswith("Message") for mail in mails)


def test_its_dealings_with_one_person_are_hidden_from_the_others(among_people):
    office = among_people
    office.say("master", "BOT")
    site, looks = Site(office), "STATUS\nLIST\nMESSAGES\nHISTORY"
    germany = site.seated("germany")

    def seen():
        pages = [germany.get(f"/games/demo{end}").text for end in ("", "/press?with=ENGLAND")]
        return pages, [mail.text for who in ("germany", "master") for mail in office.mail_as(who, looks)]

    before, mails = seen(), office.mail_as("france", f"PRESS TO E\n{CHANNEL}\nENDPRESS")
    assert AGREED in said_by("England", mails) and {mail.to for mail in mails} == {address("france")}
    assert seen() == before


def test_neither_its_orders_nor_its_press_depend_on_filed_orders_or_on_what_fog_hides(tmp_path):

    def conduct(name, secrets):
        with closing(Office(tmp_path / name)) as office:
            office.create("fog")
            for power in ("france", "turkey", "russia", "austria", "italy", "germany"):
                office.send(address(power), f"JOIN {power}@demo {power[::-1]}-Pw")
            obeyed(office.say("master", "SET LEVEL STRONG\nBOT"))
            obeyed(office.say("master", f"EDIT MOVE A Smy - {secrets[0]}"))
            office.order("france", secrets[1])
            said = said_by("England", office.mail_as("france", "PRESS TO E\nPeace, and stay out of Iri?\nENDPRESS"))
            return said, office.orders("england")

    first = conduct("one", ["Arm", "F Bre - Eng"])
    assert first == conduct("two", ["Syr", "F Bre - Mao"]) and all(first)


def test_a_rollback_restores_its_memory(among_people):
    office = among_people
    office.say("master", "BOT")
    office.mail_as("france", f"PRESS TO E\n{CHANNEL}\nENDPRESS")
    office.play(france="F Bre - Eng")
    for line, broken in (("ROLLBACK", {}), ("ROLLFORWARD", {"FRANCE": 1})):
        office.send(MASTER, f"SIGNON Mdemo retsam-Pw\n{line}")
        assert {p: word.broken for p, word in office.game.talks.memory_of("ENGLAND").words.items()} == broken


def test_going_back_and_forth_gives_a_new_player_none_of_the_last_ones_deals(among_people):
    office = among_people
    office.say("master", "BOT")
    for who, question in (("france", CHANNEL), ("germany", "Peace?")):
        assert "It is a deal" in said_by("England", office.mail_as(who, f"PRESS TO E\n{question}\nENDPRESS"))
    office.play(france="F Bre H", germany="A Mun H")
    office.mail_as("france", "RESIGN")
    office.send(address("new"), "TAKEOVER Fdemo secret1")
    for line, phase in (("ROLLBACK", "S1901M"), ("ROLLFORWARD", "F1901M"), ("ROLLBACK", "S1901M")):
        office.mail_as("master", line)
        talks = office.game.talks
        assert office.game.phase_name == phase and "FRANCE" not in talks.words
        assert not talks.known_to("FRANCE").deals and talks.known_to("GERMANY").deals


def test_after_a_practice_phase_it_says_what_would_have_done_better(practice):
    practice.send("A Mar - Gas, A Par H, F Bre H")
    results = next(mail.text for mail in practice.send(HOLDS) if "results" in mail.subject)
    assert "With hindsight:\n  This would have taken Spain: Army Gascony -> Spain." in results


def test_on_the_web_proposals_are_buttons(office):
    guest = Site(office).visitor()
    board = guest.get("/variants/standard").press("Practise", power="FRANCE")
    office.queue.computers.run_all()
    assert "Turkey" in guest.get(f"{board.path}/press").texts(".talks a")
    page = guest.get(f"{board.path}/press?with=ENGLAND")
    [channel] = [one["value"] for one in page.soup.select("option") if one.text == "English Channel"]
    page = page.press("Propose: We both stay out of", text=channel)
    assert AGREED in page.text and "What you have agreed We both stay out of the English Channel" in page.text
    guest.get(board.path).press("Save orders", orders=HOLDS)
    office.queue.computers.run_all()
    assert re.search(r"Press \d", guest.get(board.path).text)
    [power] = [
        power for power, own in office.store.games.load(board.path[7:]).talks.exchanges.items() if own["FRANCE"].offer
    ]
    assert "It is a deal" in guest.get(f"{board.path}/press?with={power}").press("Agree").text
    assert "The computer plays at the strong level." in guest.get(board.path).press("Make the computer strong").text


def test_a_flood_of_press_is_answered_in_order_a_little_at_a_time(practice):
    mails = practice.send("PRESS TO ALL BUT F\nA draw?\nENDPRESS\n" * 3)
    assert [mail.subject.split()[3] for mail in mails if "would not accept" in mail.text] == [
        "Austria",
        "England",
        "Germany",
        "Italy",
        "Russia",
        "Turkey",
    ] * 3
