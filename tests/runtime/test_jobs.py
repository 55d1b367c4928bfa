"""Computer players and pictures are jobs."""

import sys
from contextlib import closing

import pytest

from judge.game.computers import Question, questions
from judge.runtime.worker import Worker
from tests.support.office import MASTER, Office, address, letter, password
from tests.support.site import Site

ALONE = f"CREATE demo {password('master')}\nFORM\nBOT\nFORCE BEGIN"


@pytest.fixture
def asked(office, monkeypatch):
    """For each time that the computer chooses orders, whether a transaction was open."""
    times, answer = [], Question.answer
    monkeypatch.setattr(Question, "answer", lambda self: times.append(office.store.db.in_transaction) or answer(self))
    return times


def handle_only(office, sender, body):
    office.intake.keep(letter(sender, body))
    office.queue.handle_next()


def test_a_mail_is_answered_before_the_computer_orders(office, asked):
    handle_only(office, MASTER, ALONE)
    assert "has started" in office.collect()[0].text and (asked, office.orders("france")) == ([], [])
    office.queue.computers.run_all()
    assert (asked, len(office.orders("france"))) == ([False] * 7, 3)


def test_a_mail_that_runs_phases_waits_for_the_computer_outside_its_transaction(office, asked):
    mails = office.send(MASTER, f"{ALONE}\nPREVIEW\nPROCESS\nPROCESS")
    assert asked == [False] * 21
    results = [mail for mail in mails if "results" in mail.subject]
    assert len(results) == 2 and all(mail.text.count("->") > 8 for mail in results)
    assert results[0].text in next(mail.text for mail in mails if "preview" in mail.subject)
    assert office.say("master", "LOG").count("started the game") == 1


def test_a_mail_waits_for_the_computer_only_so_often(office):
    assert "computer's orders 10 times at most" in office.ask(MASTER, ALONE + "\nPROCESS!" * 12)
    assert office.game.phases_played == 10


def test_a_deadline_waits_for_the_computer_and_nobody_is_called_late(office):
    handle_only(office, MASTER, ALONE)
    office.collect()
    office.now = office.game.deadline
    office.queue.run_deadlines(office.now, between=lambda: True)
    assert (office.collect(), office.game.phases_played) == ([], 0)
    assert "->" in office.tick()[0].text


def test_orders_for_a_position_that_has_changed_meanwhile_are_thrown_away(office, monkeypatch):
    handle_only(office, MASTER, ALONE)
    answer, edits = Question.answer, ["EDIT MOVE A Par - Spa"]

    def answer_while_the_master_edits(question):
        if edits:
            handle_only(office, MASTER, f"SIGNON Mdemo {password('master')}\n{edits.pop()}")
        return answer(question)

    monkeypatch.setattr(Question, "answer", answer_while_the_master_edits)
    office.queue.computers.run_all()
    assert [order[:5] for order in office.orders("france")] == ["A MAR", "A SPA", "F BRE"]


def test_a_computer_that_fails_pauses_its_game_until_it_is_resumed(office, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Question, "answer", None)
        assert office.send(MASTER, ALONE)[-1].subject == "Diplomacy game demo paused"
    office.say("master", "RESUME")
    assert len(office.orders("france")) == 3


def test_a_practice_phase_that_waited_for_the_computer_runs_as_soon_as_it_has_ordered(office):
    handle_only(office, address("ann"), "PRACTICE standard France secret1\nA Par H, A Mar H, F Bre H")
    assert not any("results" in mail.subject for mail in office.collect())
    office.queue.computers.run_all()
    assert [mail.subject[-6:] for mail in office.collect() if "press" not in mail.subject] == ["S1901M"]


def test_a_game_with_many_pictures_takes_turns_with_the_others(game):
    drawn = []
    game.sender.pictures.painter = lambda job: drawn.append(job.scene.heading.partition(":")[0]) or b""
    handle_only(game, MASTER, f"SIGNON Mdemo {password('master')}" + "\nPROCESS!" * 4)
    for name in ("two", "three"):
        handle_only(game, MASTER, f"CREATE {name} secret1\nFORCE BEGIN\nPROCESS!")
    game.collect()
    assert drawn == ["demo", "two", "three"] * 2 + ["demo"] * 2


def test_a_mail_that_is_killed_while_it_waits_is_not_run_again_and_its_sender_is_told(office, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Question, "answer", sys.exit)
        handle_only(office, MASTER, f"{ALONE}\nPROCESS!")
    mails = office.tick(minutes=20)
    assert [mail.subject for mail in mails].count("Diplomacy game demo starting") == 1
    assert "only its first lines were run" in mails[0].text and "PROCESS" not in office.say("master", "LOG")


@pytest.mark.parametrize(("deed", "is_run"), [("Save statement", True), ("Resign", False)])
def test_what_is_done_on_the_web_while_a_mail_waits_is_not_lost(office, monkeypatch, deed, is_run):
    office.create()
    office.send(address("france"), f"JOIN france@demo {password('france')}")
    with closing(Office(office.home)) as other:
        visitor, answer, deeds = Site(other).seated("france"), Question.answer, [deed]

        def answer_meanwhile(question):
            if deeds:
                page = visitor.get("/games/demo/seat")
                page.press(deeds.pop(), text="Alas") if is_run else page.press(deeds.pop()).press("Yes, do it")
            return answer(question)

        monkeypatch.setattr(Question, "answer", answer_meanwhile)
        assert ("has been run" in office.say("master", "BOT\nFORCE BEGIN\nPROCESS!")) == is_run
    france = office.game.seat_of("FRANCE")
    assert (office.game.phases_played, france.statement, france.is_taken) == (
        (1, "Alas", True) if is_run else (0, "", False)
    )


def test_the_worker_chooses_the_same_orders(office):
    handle_only(office, MASTER, ALONE)
    question = questions(office.game)[0]
    with closing(Worker()) as worker:
        assert worker(question.answer) == question.answer() != []
