"""The transcripts check what each row does. This checks that /table reaches every row of every shipped table."""

import pytest

from rollkeep.testing import Playtest
from rollkeep_tables.tables.table_die import plain_sides
from tests.surface.generate import games

TABLES = [table for game in games() for table in game.tables.values()]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_every_row_is_reached(table):
    with Playtest(seed=0) as playtest:
        playtest.do("/campaign set name:shurax.living_cards value:on")
        for row in table.rows:
            if table.die:
                answer = playtest.do(f"/table roll name:{table.name}", dice=f"d{plain_sides(table.die)}={row.low}")
            else:
                answer = playtest.do(f"/table show name:{table.name} number:{row.low}")
            linked = [other.title for other in TABLES if other.name in row.links]
            assert [text for text in (row.name, *linked) if text not in answer.text] == []
