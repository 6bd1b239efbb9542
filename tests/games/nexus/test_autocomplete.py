import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from rollkeep_plugins.nexus.commands.options import my_cards

SPELLS = ["Spell 1", "Spell 10", "Spell 11"]
ABILITIES = ["Toa card 1", "Toa card 10", "Toa card 11"]


@pytest.mark.parametrize("typed", [{}, {"hero": "Toa"}])
@pytest.mark.parametrize(("member", "offered"), [("lea admin", SPELLS), ("ann", ABILITIES), ("onlooker", [])])
def test_cards_are_suggested_from_ones_own_hand_alone(member, offered, typed):
    with Playtest(nexus) as table:
        for line in ("as lea admin", "/campaign start", "/nexus setup", "as ann", "/nexus hero name:Toa speed:fast"):
            table.do(line)
        table.do("click Deal")
        table.do(f"as {member}")
        assert list(my_cards(table.context("nexus"), typed)) == offered
