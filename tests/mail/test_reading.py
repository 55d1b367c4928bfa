import base64

import pytest

from judge.mail.headers import LARGEST_MAIL
from judge.office.allowances import MOST_ANSWERS_TO_A_STRANGER
from tests.support.homes import add_template
from tests.support.mime import AS_HTML, parts
from tests.support.office import JUDGE, address, letter, password

FRANCE = address("france")
SIGNON = f"SIGNON Fdemo {password('france')}"
NEW, OLD = f"{SIGNON}\nA Par - Bur\nF Bre H\n", f"{SIGNON}\nA Par - Pic\nA Mar H\n"
HTML, OLD_HTML = NEW.replace("\n", "<br>"), OLD.replace("\n", "<br>")


FORMS = {
    "bare CR": (NEW.replace("\n", "\r"), ""),
    "UTF-16": (NEW.encode("utf-16"), "Content-Type: text/plain; charset=utf-16\n"),
    "cp1252 called ASCII": (
        NEW.replace(" - ", " \u2013 ").encode("cp1252"),
        "Content-Type: text/plain; charset=ascii\n",
    ),
    "unknown charset": (NEW, "Content-Type: text/plain; charset=x-martian\n"),
    "base64": (base64.encodebytes(NEW.encode()), "Content-Transfer-Encoding: base64\n"),
    "odd spaces": (NEW.replace(" ", "\u00a0").replace("Par", "P\u200bar"), ""),
    "bullets": (f"{SIGNON}\n\u2022 A Par - Bur\n2) F Bre H", ""),
    "flowed": (f"{SIGNON}\nA Par - Bu \nr\nF Bre H", "Content-Type: text/plain; format=flowed; delsp=yes\n"),
    "quoted between": (f"On 2 March 2026, Judge wrote:\n> A Mar H\n{NEW}> A Par - Pic", ""),
    "unmarked old mail": (f"{NEW}\nOn 2 March 2026, Judge <{JUDGE}>\nwrote:\n\n{OLD}", ""),
    "header block": (f"{NEW}\nVon: Judge\nGesendet: Montag\nAn: France\n\n{OLD}", ""),
    "banner": (f"{NEW}-----Original Message-----\n{OLD}", ""),
    "blockquote": (f"{HTML}<blockquote>{OLD_HTML}</blockquote>", AS_HTML),
    "list and table": (f"<p>{SIGNON}<ol><li>A Par - Bur</ol><table><tr><td>F Bre<td>H</table>", AS_HTML),
    "Wingdings": (HTML.replace(" - ", ' <font face="Wingdings">\u00e8</font> '), AS_HTML),
    "HTML over plain": parts("alternative", f"\n{NEW.replace(chr(10), '')}", f"{AS_HTML}\n{HTML}"),
    "attachment": parts("mixed", "\n", f"Content-Disposition: attachment; filename=o.txt\n\n{NEW}"),
    "attached mail": parts("mixed", f"\n{NEW}", f"Content-Type: message/rfc822\n\nFrom: {FRANCE}\n\n{OLD}"),
}


@pytest.mark.parametrize(("body", "headers"), FORMS.values(), ids=FORMS)
def test_every_form_reads_like_clean_text(game, body, headers):
    [answer] = game.deliver(letter(FRANCE, body, headers))
    assert "not accepted" not in answer.text
    assert game.orders("france") == ["A PAR - BUR", "F BRE H"]


@pytest.mark.parametrize(
    ("sender", "headers"),
    [
        (FRANCE, "Auto-Submitted: auto-replied; x=y\n"),
        (FRANCE, "Return-Path: <>\n"),
        (FRANCE, "Precedence: bulk\n"),
        (FRANCE, "List-Id: <news.example.org>\n"),
        (FRANCE, "Content-Type: multipart/report; boundary=x\n"),
        ("MAILER-DAEMON@example.org", ""),
        (JUDGE, ""),
        ("nobody@", ""),
    ],
)
def test_robots_are_neither_obeyed_nor_answered(game, sender, headers):
    assert game.deliver(letter(sender, NEW, headers)) == []
    assert game.orders("france") == []


def test_our_own_letter_is_known_even_with_its_sender_and_marks_changed(office):
    [ours] = office.send(FRANCE, "HELP")
    assert office.deliver(f"From: {FRANCE}\nMessage-ID: {ours.message['Message-ID']}\n\n{ours.text}".encode()) == []


def test_an_unrecognised_robot_cannot_loop_for_ever(office):
    answers = [office.send("robot@example.org", "I am away.") for _ in range(MOST_ANSWERS_TO_A_STRANGER + 1)]
    assert all(answers[:-1]) and not answers[-1]


def test_the_same_mail_twice_acts_once(game):
    first = letter(FRANCE, NEW)
    game.deliver(first)
    game.say("france", "A Par - Gas")
    assert game.deliver(b"Received: by another route\r\n" + first) == []
    assert "A PAR - GAS" in game.orders("france")


def test_an_answer_is_threaded_and_marked_automatic(office):
    raw = letter('"Martin, C." <c@example.org>', "HELP", "References: <first@example.org>\n")
    [answer] = office.deliver(raw)
    assert (answer.to, answer.message["Auto-Submitted"]) == ("c@example.org", "auto-replied")
    assert f"Message-ID: {answer.message['In-Reply-To']}".encode() in raw
    assert answer.message["References"].split() == ["<first@example.org>", answer.message["In-Reply-To"]]


def test_mail_past_a_limit_gets_a_refusal(office):
    assert "larger than 10 MB" in office.ask(FRANCE, "x" * LARGEST_MAIL)
    nested = "".join(f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(30))
    [answer] = office.deliver(letter(FRANCE, nested, "Content-Type: multipart/mixed; boundary=0\n"))
    assert "too many parts" in answer.text


def test_a_mail_that_makes_the_judge_fail_changes_nothing_and_stops_no_other(game):
    add_template(game.home, "games.txt", "{{ 1 // 0 }}")
    assert "set it aside" in game.ask(FRANCE, f"LIST\n{NEW}")
    assert game.orders("france") == []
    assert "Army Paris HOLD" in game.say("france", "A Par H")
