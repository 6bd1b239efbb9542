"""Seeded play of the heroes' commands, in any order and with choices answered late. A bug raises."""

import pytest

from rollkeep.testing import play_at_random
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.basics.cards import legendary_allies, legendary_items
from rollkeep_plugins.shurax.state.counters import STATS, VITALS
from tests.games.seeds import SEEDS

WORDS = {
    "hero": ["Kira", "Tam", "Oro"],
    "stat": STATS,
    "vital": [*VITALS, "both"],
    "n": range(1, 13),
    "kind": ["item", "treasure", "legendary"],
    "ware": ["Spice", "Explozinator", "Spyglass", "Potion", "Supplies", "Gauntlet", "Fez", "Jar", "Banner", "Map"],
    "boss": ["Idryil", "Banneki", "Astonal", "Monstrosity", "Kriq'itt", "Magnus Grim"],
    "ending": ["vanquished", "legion alive", "bribed", "surrendered", "fled or lost"],
    "city": ["Dria", "Tarri", "none"],
    "truth": ["true", "false"],
}
LINES = """
/party join hero:{hero}
/party join hero:{hero} health:{n} energy:{n}
/party leave hero:{hero}
/party adjust name:gold by:40
/party adjust name:platinum by:1
/hero ranks values:{n} 0 - 3 {n} - 2 1 {n} hero:{hero}
/hero test stat:{stat} everyone:true size:+
/hero skills hero:{hero}
/hero eat everyone:true
/hero damage amount:{n} vital:{vital} nonlethal:{truth} hero:{hero}
/hero drain amount:{n} hero:{hero}
/hero heal amount:{n}0 vital:{vital} everyone:true by:{hero}
/hero raise amount:{n} vital:{vital} everyone:true
/hero revive health:1 hero:{hero}
/hero mutation name:M{n} hero:{hero}
/hero trait take name:T meter:1 bonus_at_6:{stat} hero:{hero}
/hero trait point count:{n} hero:{hero}
/shurax loot kind:{kind}
/shurax loot kind:{kind} hero:{hero}
/shurax bazaar buy item:{ware} hero:{hero}
/shurax bazaar buy item:{ware} hero:{hero} fez:true
/shurax bazaar use item:{ware} hero:{hero}
/shurax idryil
/shurax banneki ambush distance:{n}
/shurax banneki infamy
/shurax boss face name:{boss}
/shurax boss result name:{boss} ending:{ending}
/shurax fame honor_grounds:{truth}
/shurax exalted with city:{city}
/shurax exalted test hero:{hero}
/shurax feilo hexes:{n}
/shurax ally adjust by:-{n}
/shurax wield item:Torque hero:{hero} bonus:attack ranks:1
/shurax turn
""".strip().splitlines()


def check_bounds(table):
    ctx = table.context("shurax")
    unique = [*legendary_items(ctx), *legendary_allies(ctx), *(row.name for row in ctx.table("treasure").rows)]
    assert all(ctx.party.all_items().count(card) <= 1 for card in unique)
    assert not any(map(ctx.party.holds, ctx.state.dead_allies))
    assert all(value >= 0 for sheet in (ctx.party, *ctx.party.heroes) for value in sheet.values.values())


def any_line(table, chance):
    return chance.choice(LINES).format(**{key: chance.choice(pool) for key, pool in WORDS.items()})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_heroes_commands_in_any_order(seed):
    setup = ["as ann", "/party join hero:Kira", "/party adjust name:gold by:40", "as bo", "/party join hero:Tam"]
    play_at_random(shurax, seed=seed, setup=setup, typed=any_line, check=check_bounds, moves=200)
