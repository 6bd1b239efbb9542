import pytest

from rollkeep.testing import Playtest, transcripts
from tests.core import toy


@pytest.mark.parametrize(
    ("dice", "complaint"),
    [
        ("d8=1", "a d6 was rolled where"),
        ("d6=7", "a d6 was rolled where"),
        ("d6=1 d6=1", "never used"),
        ("", "not scripted"),
    ],
)
def test_scripted_dice_fail_on_a_wrong_size_or_count(dice, complaint):
    with Playtest(toy) as table, pytest.raises(AssertionError, match=complaint):
        table.send("/roll dice:d6", dice=dice)


@pytest.mark.parametrize(
    "expected",
    ["Sword", "Rope\nParty", "not: Rope", "refused: Rope", "secret: Rope", "choices: A", 'data: {"a": 1}', ""],
)
def test_a_transcript_fails_where_it_does_not_hold(tmp_path, expected):
    (tmp_path / "case.txt").write_text(f"> /party give item:Rope\n{expected}\n")
    with pytest.raises(AssertionError, match="case"):
        transcripts(tmp_path)[0].play(toy)
