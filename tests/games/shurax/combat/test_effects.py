"""The words of cards."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep_plugins.shurax.rules.combat.effects import (
    EVERYONE,
    Effect,
    read_action,
    read_effect,
    read_key,
    read_keywords,
    with_ranks,
)

DOC = Path(__file__).parents[4] / "docs/games/shurax-combat.md"
RANKS = {"": 5, "attack": 4, "defend": 2}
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


@pytest.mark.parametrize(
    ("words", "effect"),
    [
        ("2 damage", Effect("damage", 2, "health")),
        ("3 Energy damage", Effect("damage", 3, "energy")),
        ("Piercing 2 corrosive health", Effect("damage", 2, "health", frozenset({"piercing", "corrosive"}))),
        ("4 Energy Drain", Effect("drain", 4)),
        ("Irradiated (3)", Effect("irradiated", 3)),
        ("Energetic: heal 2", Effect("heal", 2, "health", is_energetic=True)),
        ("Poisoned for 2 rounds", Effect("inflict", what="poisoned", rounds=2)),
        ("immune to piercing", Effect("immune", what="piercing")),
        ("2 health for 2 rounds", None),
        ("1d6 health", None),
        ("٣ health", None),
    ],
)
def test_an_effect(words, effect):
    assert read_effect(words) == effect


@pytest.mark.parametrize("words", ["block 2", "regen 1 energy", "immune outlast", "evasion 7", "immune poisoned"])
def test_a_lasting_defence_is_read_back_from_the_tracker(words):
    assert read_effect(str(read_effect(words))) == read_effect(words)


def test_group_means_the_enemy_unless_nothing_harms():
    assert (read_action("2 health, heal 1, group").helps, read_action("heal 1, group").helps) == (0, EVERYONE)


@pytest.mark.parametrize(("round_up", "total"), [(False, 10), (True, 11)])
def test_ranks_are_added_up(round_up, total):
    assert with_ranks("attack rank + half rank + 2x defend rank health", RANKS, round_up=round_up) == f"{total} health"


def test_an_action_key_takes_ranges_lists_and_the_hex():
    key = read_key("1, 3 Bite: 1 health\n\n4–Hex: 2 energy|2. Wait: nothing\nIt glows")
    assert [(sorted(line.faces), line.words) for line in key] == [
        ([1, 3], "1 health"),
        ([4, 5, 6], "2 energy"),
        ([2], "nothing"),
        ([], "It glows"),
    ]


@pytest.mark.parametrize(("heading", "read"), [("Actions", read_action), ("Keywords", read_keywords)])
def test_every_word_in_the_manual_is_known(heading, read):
    rows = re.findall(r"^\| (`.*?) \|", DOC.read_text().split(f"### {heading}\n")[1].split("\n#")[0], re.MULTILINE)
    examples = [example for row in rows for example in re.findall("`(.*?)`", row)]
    assert len(examples) > 8
    assert [example for example in examples if read(with_ranks(example, RANKS, round_up=False)).unknown] == []


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_without_a_fault(text):
    assert all(line.faces <= {1, 2, 3, 4, 5, 6} for line in read_key(text))
    assert all(effect.amount >= 0 for effect in read_action(with_ranks(text, RANKS, round_up=True)).effects)
    assert all(amount >= 0 for _, amount, _ in read_keywords(text).vitals)
