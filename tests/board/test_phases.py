import pytest

from judge.board.phases import Phase


@pytest.mark.parametrize(
    ("text", "code"),
    [("s1901m", "S1901M"), ("F1901B", "W1901A"), ("Fall 1905 Retreats", "F1905R"), ("Winter of 1902", "W1902A")],
)
def test_phases_are_read_in_both_judges_spellings(text, code):
    assert str(Phase.parse(text)) == code
