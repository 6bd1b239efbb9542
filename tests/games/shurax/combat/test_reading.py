"""The words of cards."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep_plugins.shurax.rules.combat.reading import (
    EVERYONE,
    WHOLE_FIGHT,
    Action,
    Effect,
    Keywords,
    read_action,
    read_key,
    read_keywords,
    read_lasting,
)

DOC = Path(__file__).parents[4] / "docs/games/shurax-combat.md"
PIECES = [
    "1",
    "9999",
    "hex",
    "-",
    ",",
    ":",
    "|",
    "\n",
    " ",
    "+",
    "rank",
    "half ",
    "health",
    "heal ",
    "always",
    "İ",
    "٣",
]


def does(*effects, **how):
    return Action(tuple(effects), **how)


def damage(amount, vital="health", kinds="", **more):
    return Effect("damage", amount, vital, frozenset(kinds.split()), **more)


POISON = Effect("afflict", what="poisoned")
MANUAL = {
    **{f"2 {vital}": does(damage(2, vital)) for vital in ("health", "energy", "outlast")},
    **{f"2 {kind} health": does(damage(2, kinds=kind)) for kind in ("piercing", "corrosive", "nonlethal")},
    **{f"immune {what}": does(Effect("immune", what=what)) for what in ("energy", "piercing", "conditions")},
    **{f"{verb} 2": does(Effect(verb, 2)) for verb in ("reflect", "block", "defend", "counterattack")},
    "3 drain": does(Effect("drain", 3)),
    "irradiated 4": does(Effect("irradiated", 4)),
    "heal 3": does(Effect("heal", 3, "health")),
    "heal 3 energy": does(Effect("heal", 3, "energy")),
    "raise 3": does(Effect("raise", 3, "health")),
    "regen 1": does(Effect("regen", 1, "health")),
    "Poisoned": does(POISON),
    "inflict Cursed": does(Effect("afflict", what="cursed")),
    "cure": does(Effect("cure")),
    "cure Poisoned": does(Effect("cure", what="poisoned")),
    "evasion 7": does(Effect("evasion", 7)),
    "negate 1": does(Effect("negate", 1)),
    "cost 2": does(cost=2),
    "2 targets": does(reach=2),
    "group": does(reach=EVERYONE, helps=EVERYONE),
    "ally": does(helps=1),
    "allies": does(helps=EVERYONE),
    "block 2 for 3 rounds": does(Effect("block", 2, rounds=3)),
    "Burned this fight": does(Effect("afflict", what="burned", rounds=WHOLE_FIGHT)),
    "energetic 2 health": does(damage(2, is_energetic=True)),
    "rank health": does(damage(0, formula="{rank}")),
    "attack rank + half rank health": does(damage(0, formula="{attack rank}+{half rank}")),
    "block 2x rank": does(Effect("block", formula="2*{rank}")),
    "sustain": does(sustains=True),
}


def examples_under(heading):
    rows = re.findall(r"^\| (`.*?) \|", DOC.read_text().split(f"### {heading}\n")[1].split("\n#")[0], re.MULTILINE)
    return [example for row in rows for example in re.findall("`(.*?)`", row)]


def test_every_action_in_the_manual_keeps_its_meaning():
    assert {example: read_action(example, "mastery") for example in examples_under("Actions")} == MANUAL


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("Deal 3 Health damage", does(damage(3))),
        ("Heals 2 Health", does(Effect("heal", 2, "health"))),
        ("3 health and Poisoned", does(damage(3), POISON)),
        ("Deals two damage, and inflicts Poisoned.", does(damage(2), POISON)),
        ("Deal 2 damage. Block 1.", does(damage(2), Effect("block", 1))),
        ("Deals 3 Energy Drain to each hero", does(Effect("drain", 3), reach=EVERYONE)),
        ("Each hero suffers 1d4 Piercing damage", does(damage(0, kinds="piercing", formula="1d4"), reach=EVERYONE)),
        ("heal 2, 3 health", does(Effect("heal", 2, "health"), damage(3))),
        ("Piercing 2 corrosive health", does(damage(2, kinds="piercing corrosive"))),
        ("Irradiated (3)", does(Effect("irradiated", 3))),
        ("Energetic: heal 2", does(Effect("heal", 2, "health", is_energetic=True))),
        ("inflict Mark of Doom for 2 rounds", does(Effect("afflict", what="mark of doom", rounds=2))),
        ("inflict Curse of the Sands", does(Effect("afflict", what="curse of the sands"))),
        ("inflict the Shakes", does(Effect("afflict", what="the shakes"))),
        ("inflict a very bad head cold 2 rounds", does(Effect("afflict", what="a very bad head cold", rounds=2))),
        ("inflict Turned to Stone", does(Effect("afflict", what="turned to stone"))),
        ("inflict Fear and Poisoned", does(Effect("afflict", what="fear"), Effect("afflict", what="poisoned"))),
        ("inflict Fear and Heal 2", does(Effect("afflict", what="fear"), Effect("heal", 2, "health"))),
        ("cure the Shakes", does(Effect("cure", what="the shakes"))),
        ("cure on fire", does(Effect("cure", what="on fire"))),
        ("inflict fear and loathing for 2 rounds", does(Effect("afflict", what="fear and loathing", rounds=2))),
        ("cure all", does(Effect("cure"))),
        ("cure conditions", does(Effect("cure"))),
        ("block 2 for this fight", does(Effect("block", 2, rounds=WHOLE_FIGHT))),
        ("block 2 3 rounds", does(Effect("block", 2, rounds=3))),
        ("immune to piercing", does(Effect("immune", what="piercing"))),
        ("lose your nerve, 1 health", does(damage(1), unknown=("lose your nerve",))),
        ("Deal 1 damage to each hero. Poisoned", does(damage(1), reach=EVERYONE, unknown=("Poisoned",))),
    ],
)
def test_an_opponents_action_as_a_card_would_print_it(words, action):
    assert read_action(words) == action


@pytest.mark.parametrize(
    "words",
    [
        "2 health for 2 rounds",
        "block 2 after 3 rounds",
        "٣ health",
        "rank health",
        "Take 2 damage",
        "Heal 2 Health to each hero",
        "Deal 2 damage twice",
        "Deal 3 damage, or heal 2",
        "Deal 3 damage, if the target is Wounded",
        "Against Undead, deal 3 damage",
        "If the target is Poisoned, deal 3 damage",
        "Deal 3 damage, it cannot be blocked",
        "Deal 3 damage. At night, deal 5 instead",
        "Deal 3 damage to the hero with the most Gold",
        "inflict Poisoned on the weakest hero",
        "inflict Fear if wounded",
        "inflict Poisoned instead",
        "cure the party",
    ],
)
def test_what_a_round_could_get_wrong_is_left_as_it_was_typed(words):
    assert read_action(words) == does(unknown=(words,))


def test_each_hero_is_the_other_side_only_for_an_opponent():
    assert read_action("Deal 2 damage to each hero", "friend").unknown
    assert read_action("Each hero heals 2", "friend") == does(Effect("heal", 2, "health"), helps=EVERYONE)
    assert read_action("Deal 2 damage to all enemies", "friend") == does(damage(2), reach=EVERYONE)


@pytest.mark.parametrize("words", ["block 2", "regen 1 energy", "immune outlast", "evasion 7", "immune poisoned"])
def test_a_lasting_defence_is_read_back_from_the_tracker(words):
    assert read_lasting(str(read_lasting(words))) == read_action(words).effects[0]


def test_group_means_the_enemy_unless_nothing_harms():
    assert (read_action("2 health, heal 1, group").helps, read_action("heal 1, group").helps) == (0, EVERYONE)


def test_an_action_key_takes_ranges_lists_and_the_hex():
    key = read_key("1, 3 Bite: 1 health\n\n4–Hex: 2 energy|2. Wait: nothing\nIt glows")
    assert [(sorted(line.faces), line.words) for line in key] == [
        ([1, 3], "1 health"),
        ([4, 5, 6], "2 energy"),
        ([2], "nothing"),
        ([], "It glows"),
    ]


def test_every_keyword_in_the_manual_keeps_its_meaning():
    assert read_keywords(", ".join(examples_under("Keywords"))) == Keywords(
        {"swarm", "horde", "tenacious", "unyielding", "piercing", "corrosive", "nonlethal"},
        [Effect("block", 1), Effect("regen", 2, "health"), Effect("immune", what="outlast")],
        [("health", 4, False), ("outlast", 1, True)],
        {"explore": 1},
        {"survival": "-"},
    )


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_without_a_fault(text):
    assert all(line.faces <= {1, 2, 3, 4, 5, 6} for line in read_key(text))
    assert all(effect.amount >= 0 for effect in read_action(text, "mastery").effects)
    assert all(amount >= 0 for _, amount, _ in read_keywords(text).vitals)
