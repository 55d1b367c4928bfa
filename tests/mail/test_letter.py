import email
from email import policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.mail.letter import Letter, compose
from tests.support.office import JUDGE, MASTER, TUESDAY


@given(st.text(st.characters(max_codepoint=127)))
def test_plain_text_is_written_as_the_library_would_write_it(text):
    message = EmailMessage(policy.SMTP)
    message.set_content(text, cte="7bit")
    assert compose(Letter(MASTER, "News", text), JUDGE, "<a@b>", TUESDAY).endswith(b"News\r\n" + message.as_bytes())


@pytest.mark.parametrize("subject", ["News", "caf\u00e9", "long " * 30 + "one", "a\r\nBcc: x@example.org"])
def test_a_subject_stays_one_header(subject):
    raw = compose(Letter(MASTER, subject, "Hello"), JUDGE, "<a@b>", TUESDAY)
    message = email.message_from_bytes(raw, policy=policy.default)
    assert (message["Subject"].strip(), message["Bcc"]) == (" ".join(subject.split()), None)
    assert raw.isascii() and max(map(len, raw.splitlines())) <= 78


def test_a_recipient_cannot_add_a_header():
    with pytest.raises(ValueError, match="To header"):
        compose(Letter(f"{MASTER}\r\nBcc: x@example.org", "News", "Hello"), JUDGE, "<a@b>", TUESDAY)
