import pytest

from judge.config import load_config
from judge.errors import Refusal
from judge.mail.credentials import secret


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('adress = "a@example.org"', "no key `adress`"),
        ('[relay]\nhost = "h"\nprot = 25', "no key `prot` in `relay`"),
        ('[imap]\nhost = "h"\nuser = "u"', "exactly one of `password`"),
        ('[relay]\nhost = "h"\nport = "25"', "`relay.port`"),
        ('[smtp]\nlisten = "8025"', "HOST:PORT"),
        ('address = "Judge <a@example.org>"', "bare mail address"),
        ("address = \u201ca@example.org\u201d", "curly quotes"),
    ],
)
def test_a_bad_config_names_the_cause(tmp_path, text, cause):
    (tmp_path / "judge.toml").write_text(text, "utf-8")
    with pytest.raises(Refusal, match=cause):
        load_config(tmp_path)


def test_a_password_can_come_from_the_environment_or_a_command(tmp_path, monkeypatch):
    monkeypatch.setenv("MAIL_PW", "one")
    server = 'host = "h"\nuser = "u"\n'
    text = f'[imap]\n{server}password_env = "MAIL_PW"\n[relay]\n{server}password_command = "echo two"'
    (tmp_path / "judge.toml").write_text(text)
    config = load_config(tmp_path)
    assert (secret(config.imap), secret(config.relay)) == ("one", "two")
