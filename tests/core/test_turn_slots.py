import pytest

from rollkeep.engine.saved.documents import TURNS
from rollkeep_storage.campaigns import Document


@pytest.fixture
def table(table):
    for member, heroes in (("bo", ["Thorn"]), ("cy", ["Mira"]), ("ann", ["Goblin", "Ogre"])):
        table.do(f"as {member}")
        for hero in heroes:
            table.do(f"/party join hero:{hero}")
    assert "Goblin → Thorn → Ogre → Mira" in table.do("/turn start order:Goblin, Thorn, Ogre, Mira").text
    return table


def moves(table, count):
    """Plays that many moves, and gives the round, member and hero of each."""
    made = []
    for _ in range(count):
        turns, (member,) = table.context("toy").turns, table.do("/campaign status").data["waiting"]
        made.append(f"{turns.round} {member} {turns.hero}".strip())
        table.do(f"as {member}")
        table.do("/turn done")
    return made


def test_each_hero_has_a_move(table):
    assert "Waiting for ann (Goblin)" in table.do("/campaign status").text
    assert moves(table, 5) == ["1 ann Goblin", "1 bo Thorn", "1 ann Ogre", "1 cy Mira", "2 ann Goblin"]
    assert len(table.context("toy").turns.order) == 3


def test_someone_back_from_away_has_missed_only_the_moves_that_passed(table):
    table.do("/turn away")
    table.do("/turn away back:true")
    assert moves(table, 3) == ["1 bo Thorn", "1 ann Ogre", "1 cy Mira"]


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("/party assign hero:Ogre player:cy", ["1 bo Thorn", "1 cy Ogre", "1 cy Mira"]),
        ("/party assign hero:Goblin player:cy", ["1 bo Thorn", "1 ann Ogre", "1 cy Mira", "2 cy Goblin"]),
        ("/party leave hero:Goblin", ["1 bo Thorn", "1 ann Ogre", "1 cy Mira", "2 bo Thorn"]),
        ("/party leave hero:Thorn", ["1 bo", "1 ann Ogre"]),
        ("/campaign leave", ["1 bo Thorn", "1 cy Mira", "2 bo Thorn"]),
    ],
)
def test_the_order_follows_its_heroes(table, line, then):
    table.do("/turn done")
    if "proposal" in table.do(line).data:
        table.agree("bo")
    assert moves(table, len(then)) == then


def test_turns_stored_without_slots_go_on():
    assert TURNS.decode(Document(1, '{"order":[1,2,3],"round":1,"done":[1],"away":[2]}')).waiting == [3]
