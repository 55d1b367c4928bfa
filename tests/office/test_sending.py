from datetime import timedelta

import pytest

from judge import config
from judge.mail.sending import Outage
from tests.support.office import JUDGE, Office, letter
from tests.support.servers import LOOPBACK, Relay, free_port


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
        office.clerk.handle_mail()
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
