"""An opponent whose card has no fixed Health."""

from rollkeep.testing import Playtest
from tests.games.shurax.combat import skirmish


def test_health_that_varies_is_asked_for_in_the_fight_and_not_kept():
    with Playtest(skirmish, seed=1) as table:
        table.do("/party join hero:Kira health:30 energy:8")
        table.do("/campaign set name:shurax.combat value:here")
        table.do("/cards set game:shurax kind:encounter name:Hag field:health value:4 per Hero")
        table.do("/card name:Hag actions:1-6 Bite: 1 health")
        assert "Hag has Health “4 per Hero”." in table.do("/skirmish foes:Hag").text
        table.do("click Enter it for this time")
        assert not table.send("submit health:0").ok
        table.do("submit health:4")
        assert [each["health"] for each in table.context("shurax").fight.fighters if each.name == "Hag"] == [4]
        assert table.do("/cards show name:Hag").data["fields"]["health"] == "4 per Hero"
