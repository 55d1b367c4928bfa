import shutil

import pytest

from judge.config import Config
from judge.demo.rehearsal import template_faults
from judge.resources import search_path
from tests.support.homes import add_template

OURS = search_path("mail_templates", None)[0]


def test_copies_of_our_own_templates_are_sound(tmp_path):
    shutil.copytree(OURS, tmp_path / "mail_templates")
    assert template_faults(tmp_path, Config()) == []


@pytest.mark.slow
def test_a_misspelt_name_is_found_in_every_template(tmp_path):
    """One template's fault hides those in what it includes, so each is mended once it is found."""
    broken = {}
    for file in OURS.iterdir():
        copy = add_template(tmp_path, file.name, "\n{{ gmae.name }}" + file.read_text())
        broken[f"mail_templates/{file.name}, line 2: 'gmae' is undefined"] = copy
    while found := template_faults(tmp_path, Config()):
        for fault in found:
            broken.pop(fault).unlink()
    assert list(broken) == []


def test_a_template_in_another_encoding_is_named(tmp_path):
    add_template(tmp_path, "notice.txt", "").write_text("Re\u00e7u", "cp1252")
    [fault] = template_faults(tmp_path, Config())
    assert "notice.txt" in fault and "UTF-8" in fault
