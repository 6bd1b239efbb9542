from pathlib import Path

import pytest

from rollkeep.testing import Playtest, transcripts
from rollkeep_plugins import hoplomachus, uprising


@pytest.mark.parametrize("transcript", transcripts(Path(__file__).with_name("transcripts")), ids=str)
def test_transcript(transcript):
    transcript.play(hoplomachus)


def test_another_games_dice_are_not_borrowed():
    with Playtest(hoplomachus, uprising, seed=0) as table:
        table.do("/hoplomachus setup difficulty:chosen hero:Kira scion:Set boots:true")
        for line in ["click Enter the stats", "submit", "click List the piles", "submit"]:
            table.do(line)
        assert "The red die has no faces yet" in table.send("/hoplomachus roll dice:2 red").text
