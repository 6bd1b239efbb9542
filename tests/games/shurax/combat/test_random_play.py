"""Seeded fights, with made-up cards that use every word, and corrections typed at any moment. A bug raises."""

import pytest

from rollkeep.testing import play_at_random
from tests.games.seeds import SEEDS
from tests.games.shurax.combat import skirmish

SETUP = """
as bo
/party join hero:Tam health:25 energy:6
as ann
/party join hero:Kira health:30 energy:8
/hero ranks values:4 2 3 2 5 3 4 2
/campaign set name:shurax.combat value:here
/party adjust name:gold by:9
/card name:Hag energy:3 type:Undead bribe:4 Gold actions:1-2 Hex: Poisoned, Bleeding for 2 rounds, Wounded|3-4 Glow: cost 2, irradiated 4, 2 targets|5 Cackle: who knows|6 Knit: heal 2, ally, regen 1
/cards set game:shurax kind:encounter name:Djinn field:energy value:2 per Hero
/card name:Djinn keywords:Evasion 9, Unyielding, Flying reward:random treasure, 2 Gold actions:1-3 Acid: 2 corrosive health, Vulnerable, 2 targets|4-5 Ward: reflect 1, block 2 for 2 rounds, allies|always Aura: 1 drain, group
/card name:Gnats health:0 outlast:2 outlast_tests:Explore keywords:Swarm, Explore test size - actions:1-6 Bite: 2 nonlethal health
/card kind:ally name:Feilo the Giant health:4 energy:1 actions:1-2 Stomp: cost 1, 3 health|3-6 Attack: 1 health
/card name:Wyrm actions:1-3 Breath: Deals 1d4 Energy Drain to each hero|4-5 Bite: 3 health and Poisoned|6 Coil: Heals 2 Health
/cards set game:shurax kind:treasure name:Lunar Blade field:text value:+1 damage. Pay 1 Energy to deal 1d4 damage.
/party give item:Lunar Blade hero:Kira
/skirmish foes:Hag, Djinn
""".strip().splitlines()  # noqa: E501
WORDS = {
    "hero": ["Kira", "Tam", "Oro"],
    "foe": ["Hag", "Djinn", "Gnats", "Wyrm", "?"],
    "kind": ["Encounter", "Mutant", "Guards", "Boss"],
    "item": ["Enhanced Potion", "Explozinator", "Physician's Supplies", "Poultice", "Canopic Jar", "Feilo the Giant"],
    "action": ["attack", "defend", "first mastery"],
    "boss": ["Astonal", "Monstrosity", "Banneki"],
    "n": range(1, 9),
}
LINES = """
/skirmish foes:{foe}
/skirmish foes:{foe}, {foe} like:{{"kind": "{kind}"}}
/skirmish foes:{foe} hook:true heroes:{hero}
/shurax boss face name:{boss}
/party give item:{item}
/party give item:{item}
/party take item:{item}
/party join hero:{hero} health:{n}
/party leave hero:{hero}
/party clear name:attack hero:{hero}
/hero plan action:{action} stop_at:{n} energy:{n} items:{item} hero:{hero}
/hero plan action:{action} stop_at:{n} energy:{n} bosses:true hero:{hero}
/hero revive health:9 hero:{hero}
/hero heal everyone:true vital:both
/shurax ally adjust by:-{n}
/effect words:Deal {n} damage and inflict Burned. Block {n}.
/effect words:Each hero gets +1 damage for 2 rounds. Cure all conditions.
/fight hit name:{hero} by:{n}
/fight hit name:{foe} by:{n}
/fight add name:{hero}
/fight add name:Imp health:3
/fight remove name:{foe}
/fight remove name:{hero}
""".strip().splitlines()


def any_line(table, chance):
    return chance.choice(LINES).format(**{key: chance.choice(pool) for key, pool in WORDS.items()})


def check(table):
    ctx = table.context("shurax")
    assert ctx.in_fight == bool(ctx.state.combat.owed)
    assert not ctx.in_fight or any(choice.waits for choice in ctx._tx.questions), "a fight waits for nobody"


@pytest.mark.parametrize("seed", SEEDS)
def test_fights_at_random(seed):
    play_at_random(skirmish, seed=seed, setup=SETUP, typed=any_line, weights={"Attack": 4}, check=check, moves=120)
