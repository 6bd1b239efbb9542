"""The GM may correct any value, so a question can come up in a state that play would never reach."""

from typing import get_args

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.ravager.state import Question


@pytest.mark.parametrize("question", get_args(Question))
def test_a_question_out_of_its_place_can_still_be_answered(question):
    with Playtest(shurax, seed=1) as table:
        table.do("/ravager setup heroes:1 cards:20")
        table.do("/campaign correct name:shurax.ravager.rituals value:[]")
        table.do(f'/campaign correct name:shurax.ravager.owed value:[{{"question": "{question}"}}]')
        table.do("/ravager phase")
        for _ in range(4):
            if table.context("shurax").state.ravager.owed:
                assert table.answer_at_random(table.open_choices()[-1]).ok
        assert not table.context("shurax").state.ravager.owed
