from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest

from judge import config
from judge.mail.letter import Letter
from judge.mail.sending import Outage
from judge.runtime.sender import Sender
from tests.support.bounces import report
from tests.support.command_line import judge, judge_in_process
from tests.support.office import JUDGE, MASTER, Office, letter, password
from tests.support.servers import LOOPBACK, Relay, eventually, free_port


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path, config.Config(JUDGE, relay=config.Relay(LOOPBACK, free_port(), "none")))
    yield office
    office.close()


def test_mail_waits_out_a_relay_that_is_down(office):
    with pytest.raises(Outage):
        office.send("a@example.org", "HELP")
    with Relay(office.config.relay.port) as relay:
        office.collect()
        office.collect()
    assert [mail.to for mail in relay.mails] == ["a@example.org"]


def test_a_deferred_mail_is_retried_and_holds_up_no_other(office):
    with Relay(office.config.relay.port) as relay:
        relay.refusals = {"busy@example.org": "451 try later", "gone@example.org": "550 no such user"}
        for name in ("busy", "gone", "fine"):
            office.intake.keep(letter(f"{name}@example.org", "HELP"))
        office.queue.handle_mail()
        office.collect()
        relay.refusals = {}
        office.collect()
        assert [mail.to for mail in relay.mails] == ["fine@example.org"]
        office.now += timedelta(minutes=1)
        office.collect()
        assert [mail.to for mail in relay.mails] == ["fine@example.org", "busy@example.org"]


def test_a_relay_that_wants_a_login_loses_no_mail(office):
    with Relay(office.config.relay.port) as relay:
        relay.refusals = {"a@example.org": "530 5.7.0 Authentication required"}
        with pytest.raises(Outage, match="530"):
            office.send("a@example.org", "HELP")
        relay.refusals = {}
        office.collect()
    assert len(relay.mails) == 1


def queue(office, *names):
    office.store.outbox.add([Letter(f"{name}@example.org", "News", "Hello") for name in names], office.now, None)


def test_an_address_on_which_the_relay_hangs_up_holds_up_no_other(office):
    queue(office, "cursed", "fine")
    with Relay(office.config.relay.port) as relay:
        relay.refusals = {"cursed@example.org": "421 closing"}
        office.collect()
        queue(office, "later")
        office.collect()
    assert [mail.to for mail in relay.mails] == ["fine@example.org", "later@example.org"]


def test_a_letter_that_cannot_be_composed_holds_up_no_other(office):
    queue(office, "b\u00e4d", "fine")
    with Relay(office.config.relay.port) as relay:
        office.collect()
    assert (len(relay.mails), len(office.store.outbox.undelivered())) == (1, 1)


def test_the_sending_rate_holds_across_processes(tmp_path):
    with Relay() as relay:
        settings = config.Config(
            JUDGE, relay=config.Relay(LOOPBACK, relay.port, "none", mails_per_minute=2, mails_per_day=5)
        )
        sent = []
        for later in (0, 59, 60, 120, 180, 86400):
            with closing(Office(tmp_path, settings)) as office:
                queue(office, "a", "b", "c")
                office.tick(seconds=later)
            sent.append(len(relay.mails))
    assert sent == [2, 2, 4, 5, 5, 7]


@pytest.mark.slow
def test_an_address_that_the_relay_refuses_is_reported_to_the_master(tmp_path):
    with Relay() as relay, closing(Office(tmp_path)) as office:
        office.start()
        relay.refusals = {"italy@example.org": "550 5.1.1 no such user"}
        (tmp_path / "judge.toml").write_text(f'[relay]\nhost = "{LOOPBACK}"\nport = {relay.port}\nsecurity = "none"')
        judge_in_process(tmp_path, "--now", office.game.deadline.isoformat(), "tick")
    assert [mail.to for mail in relay.mails if "unreachable" in mail.text] == [MASTER]


@pytest.mark.slow
@pytest.mark.parametrize(
    "refusal",
    [
        "554 5.2.2 mailbox full",
        "554 5.2.0 Outbound spam",
        "550 5.7.1 Daily limit reached",
        "550 5.4.6 Unusual activity",
        "554 Sending paused",
        "451 4.7.0 Try again tomorrow",
    ],
)
def test_mail_outlasts_a_refusal_that_may_be_about_our_account(office, refusal):
    queue(office, "a", "b")
    with Relay(office.config.relay.port) as relay:
        relay.refusal_of_content = refusal
        for _ in range(8):
            office.tick(days=1)
        relay.refusal_of_content = None
        office.tick(hours=1)
    assert [mail.to for mail in relay.mails] == ["a@example.org", "b@example.org"]


@pytest.mark.parametrize(
    ("refusal", "days"),
    [("550 5.1.1 Gone", 0), ("550 Unknown user", 0), ("450 4.2.0 Busy", 6), ("554 5.7.1 Relay access denied", 6)],
)
def test_a_refused_address_holds_up_no_other_and_is_given_up_in_the_end(office, refusal, days):
    queue(office, "odd", "fine")
    with Relay(office.config.relay.port) as relay:
        relay.refusals = {"odd@example.org": refusal}
        office.collect()
        assert [mail.to for mail in relay.mails] == ["fine@example.org"]
        for _ in range(days):
            assert not office.store.outbox.undelivered()
            office.tick(days=1)
    assert len(office.store.outbox.undelivered()) == 1


def test_a_letter_that_is_too_large_holds_up_no_other(office):
    office.store.outbox.add([Letter("large@example.org", "News", "Hello\n" * 2000)], office.now, None)
    queue(office, "fine")
    with Relay(office.config.relay.port, data_size_limit=5000) as relay:
        office.collect()
    assert ([mail.to for mail in relay.mails], len(office.store.outbox.undelivered())) == (["fine@example.org"], 1)


def test_refusals_do_not_spend_the_days_quota(tmp_path):
    with Relay() as relay:
        settings = config.Config(JUDGE, relay=config.Relay(LOOPBACK, relay.port, "none", mails_per_day=2))
        relay.refusals = {"busy@example.org": "451 try later"}
        with closing(Office(tmp_path, settings)) as office:
            queue(office, "busy", "a", "b", "c")
            office.collect()
    assert [mail.to for mail in relay.mails] == ["a@example.org", "b@example.org"]


@pytest.mark.slow
def test_deliver_tells_a_mail_server_nothing_of_other_players(tmp_path):
    with Relay() as relay:
        relay.refusals = {"busy@example.org": "451 try later"}
        (tmp_path / "judge.toml").write_text(f'[relay]\nhost = "{LOOPBACK}"\nport = {relay.port}\nsecurity = "none"')
        assert judge("--home", tmp_path, "deliver", stdin=letter("busy@example.org", "HELP")) == (0, "", "")
    assert "letter 1: put off, as it was refused with 451" in (tmp_path / "judge.log").read_text()


@pytest.mark.slow
def test_the_log_has_no_address_and_trace_finds_a_persons_numbers(tmp_path):
    with Relay() as relay:
        relay.refusals = {
            "busy@example.org": "451 <busy@example.org>: later",
            "gone@example.org": "550 5.1.1 gone@example.org",
        }
        (tmp_path / "judge.toml").write_text(f'[relay]\nhost = "{LOOPBACK}"\nport = {relay.port}\nsecurity = "none"')
        for name in ("ann", "gone", "busy"):
            judge("--home", tmp_path, "deliver", stdin=letter(f"{name}@example.org", "HELP"))
    log = (tmp_path / "judge.log").read_text()
    assert "@" not in log and "letter 2: given up" in log and "451 <address>: later" in log
    traced = judge("--home", tmp_path, "trace", "Gone@example.org")[1]
    assert [line.split()[3:] for line in traced.splitlines()] == [["mail", "2", "done"], ["letter", "2", "failed"]]
    assert "no record" in judge_in_process(tmp_path, "trace", "nobody@example.org")[1]


def test_a_bounces_status_is_logged_without_its_words(tmp_path, caplog):
    with closing(Office(tmp_path)) as office:
        [sent] = office.send("a@example.org", "HELP")
        report = (
            "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
            "Final-Recipient: rfc822; a@example.org\nAction: failed\nStatus: 5.7.26\nDiagnostic-Code: smtp; private\n\n"
            f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {sent.message['Message-ID']}\n\n--b--\n"
        )
        head = (
            "From: mailer-daemon@example.org\nContent-Type: multipart/report; report-type=delivery-status; boundary=b"
        )
        office.deliver(f"{head}\n\n{report}".encode())
    assert "status 5.7.26" in caplog.text and "SPF" in caplog.text and "private" not in caplog.text


def test_an_unsubscribe_button_works_though_it_marks_its_mail_automatic(tmp_path):
    with closing(Office(tmp_path)) as office:
        office.start()
        office.send("fan@example.org", "OBSERVE demo")
        subject = f"UNSUBSCRIBE demo {office.game.observers[0].unsubscribe_code}"
        office.deliver(f"From: fan@example.org\nAuto-Submitted: auto-replied\nSubject: {subject}\n\nStop.\n".encode())
        assert not office.game.observers


@pytest.mark.parametrize("refusal", ["554 5.7.1 Access denied", "450 4.1.2 No domain", "550 Mailbox unavailable"])
def test_what_is_refused_to_everybody_is_never_given_up(office, refusal):
    with Relay(office.config.relay.port) as relay:
        queue(office, "earlier")
        office.collect()
        queue(office, "a", "b")
        relay.refusal_of_all = refusal
        for _ in range(5):
            office.tick(days=10)
        relay.refusal_of_all = None
        office.tick(hours=1)
    assert [mail.to[0] for mail in relay.mails] == ["e", "a", "b"]


def test_one_letter_that_goes_after_an_outage_takes_the_rest_with_it(office):
    with Relay(office.config.relay.port) as relay:
        relay.refusal_of_content = "554 Sending paused"
        queue(office, "a")
        for _ in range(12):
            office.tick(hours=1)
        queue(office, "b")
        office.collect()
        relay.refusal_of_content = None
        office.tick(seconds=5)
    assert len(relay.mails) == 2


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_others_go_while_the_relay_hangs_on_one_and_its_mail_is_not_doubled(office, command, monkeypatch):
    monkeypatch.setattr("judge.mail.lanes.PATIENCE_SECONDS", 0.05)
    queue(office, "slow", "slow", "slow", "slow", "fine")
    with Relay(office.config.relay.port) as relay, ThreadPoolExecutor(1) as pool:
        relay.hangs = {"slow@example.org": command}
        sending = pool.submit(office.collect)
        eventually(lambda: relay.mails, seconds=20)
        relay.stop_hanging()
        sending.result()
    assert [mail.to[0] for mail in relay.mails] == ["f", "s", "s", "s", "s"]


@pytest.mark.slow
def test_one_silence_puts_off_all_of_a_recipients_letters(office, monkeypatch, caplog):
    monkeypatch.setattr("judge.mail.relay.TIMEOUT_SECONDS", 2)
    queue(office, "fine", "slow", "slow", "slow")
    with Relay(office.config.relay.port) as relay:
        relay.hangs = {"slow@example.org": "RCPT"}
        office.collect()
        relay.stop_hanging()
        assert caplog.text.count("put off") == 1
        office.tick(minutes=1)
    assert len(relay.mails) == 4


def test_results_too_large_for_the_relay_go_as_text(tmp_path):
    with Relay(data_size_limit=30_000) as relay:
        settings = config.Config(JUDGE, relay=config.Relay(LOOPBACK, relay.port, "none"))
        with closing(Office(tmp_path)) as office:
            office.start()
        with closing(Office(tmp_path, settings, painter=lambda job: b"png" * 20_000)) as office:
            office.pass_deadline()
            assert not office.store.db.execute("SELECT 1 FROM pictures").fetchall()
    results = relay.with_subject("Diplomacy results demo S1901M")
    assert len(results) == 8 and all("Army Paris HOLD" in m.text and not m.message.is_multipart() for m in results)


@pytest.mark.parametrize(("quota", "expected"), [(8, [8, 0, 0]), (10, [8, 2, 0]), (13, [8, 3, 2]), (60, [8, 3, 20])])
def test_a_short_quota_goes_to_results_first_and_to_strangers_last(game, quota, expected):
    for number in range(20):
        game.intake.keep(letter(f"stranger{number}@example.net", "HELP"))
    for power in ("france", "italy", "turkey"):
        game.intake.keep(letter(f"{power}@example.org", f"SIGNON {power}@demo {password(power)}"))
    game.now = game.game.deadline
    game.queue.run_deadlines(game.now)
    game.store.db.execute("UPDATE outbox SET picture = NULL")
    with Relay() as relay:
        settings = config.Config(JUDGE, relay=config.Relay(LOOPBACK, relay.port, "none", mails_per_day=quota))
        Sender(game.store, settings, game.clock).send_ready()
    subjects = ("Diplomacy results demo S1901M", "Diplomacy e-mail reply (demo)", "Diplomacy e-mail reply")
    assert [len(relay.with_subject(subject)) for subject in subjects] == expected


def test_a_letter_is_known_by_the_id_that_the_relay_gave_it(office):
    new_id = "0100018c2f6a1b2c-11111111-2222-3333-4444-555555555555-000000"
    queue(office, "italy")
    with Relay(office.config.relay.port) as relay:
        relay.acceptance = lambda: f"250 Ok {new_id}"
        office.collect()
    assert office.store.outbox.answered((f"<{new_id}@email.amazonses.com>", "<reply@example.org>"))
    office.deliver(report(f"Message-ID: <{new_id}@email.amazonses.com>\n"))
    assert len(office.store.outbox.undelivered()) == 1


def test_strangers_cannot_spend_what_the_games_will_need(game):
    with Relay() as relay:
        settings = config.Config(JUDGE, relay=config.Relay(LOOPBACK, relay.port, "none", mails_per_day=40))
        with closing(Office(game.home, settings)) as office:
            office.now = office.game.deadline
            queue(office, *map(str, range(40)))
            office.collect()
            office.mail_as("france", "A Par - Bur")
            office.pass_deadline()
    assert [mail.to[0].isdigit() for mail in relay.mails] == [True] * 16 + [False] * 9


def test_microsofts_daily_limit_loses_no_mail_whether_it_refuses_or_returns_it(tmp_path):
    settings = config.Config(
        "judge@club.onmicrosoft.com", relay=config.Relay(LOOPBACK, free_port(), "none", mails_per_day=1)
    )
    with closing(Office(tmp_path, settings)) as office, Relay(settings.relay.port) as relay:
        relay.refusals = {"a@example.org": "550 5.7.236 Your message can't be sent"}
        queue(office, "a")
        with pytest.raises(Outage):
            office.collect()
        relay.refusals = {}
        office.whole_round(minutes=1)
        office.intake.keep(report(relay.mails[0].message.as_string(), "a@example.org", status="5.7.236"))
        office.whole_round(minutes=1)
        office.whole_round(minutes=50)
        assert len(relay.mails) == 1
        office.whole_round(minutes=11)
        assert [mail.text.strip() for mail in relay.mails] == ["Hello"] * 2 and not office.store.outbox.undelivered()
        office.whole_round(hours=25)
        assert office.store.db.execute("SELECT letter FROM outbox").fetchall() == [(None,)]
