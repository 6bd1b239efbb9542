"""The games' own questions for a hex, as a group meets them in play."""

import tempfile
from pathlib import Path

import pytest

from rollkeep.api import Picture
from rollkeep.engine.replies.question_pictures import ASKING
from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus, shurax, uprising
from tests.games.hoplomachus import made_up as hoplomachus_cards
from tests.games.hoplomachus.costs import Traveller
from tests.games.shurax.costs import Travellers
from tests.games.uprising import made_up as uprising_cards
from tests.games.uprising.costs import Rebels


def gladiator(table):
    with tempfile.TemporaryDirectory() as folder:
        hoplomachus_cards.import_into(table, Path(folder))
    return Traveller(table, arena=True)


def rebels(table):
    uprising_cards.import_into(table)
    return Rebels(table)


@pytest.mark.parametrize(
    ("plugin", "gather", "step", "badges"),
    [
        (shurax, lambda table: Travellers(table, "shurax"), "overland.move", 0),
        (uprising, rebels, "lobby.home", 0),
        (hoplomachus, gladiator, "arena.walk", 2),
    ],
)
def test_where_to_comes_with_its_hexes_marked_and_few_buttons(plugin, gather, step, badges):
    def asked(group):
        return [question for question in group.ctx._tx.questions if question.then == step and question.picture]

    with Playtest(plugin, seed=0) as table:
        group = gather(table).start()
        group.play(until=asked, most_waves=60)
        question, messages = asked(group)[0], table._session.send("/play").messages
        (message,) = [m for m in messages if any(offer.control.endswith(f":{question.id}") for offer in m.offers)]
        (picture,) = [block for m in messages for block in m.blocks if isinstance(block, Picture)]
        assert picture in message.blocks
        assert picture.name.endswith(ASKING)
        assert set(picture.drawing.marked) == set(question.options) & set(picture.drawing.board.cells) != set()
        assert len(message.offers[0].few or message.offers[0].labels) <= 12
        assert [badge.endswith(" HP") for badge in picture.drawing.badges.values()] == [True] * badges
