"""The language itself: the manual's examples, wordings that must not be misread, limits and fuzzing."""

import random
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from rollkeep.api import Clause, Effects, Verb, Vocabulary, read_effect, worded
from rollkeep.engine.effects.playing import _JOINERS
from rollkeep.model.effects.clauses import walk

WORDS = Vocabulary(
    counters=("gold", "food", "strength"),
    vitals=("health", "energy"),
    values=("player|hero",),
    modifiers=("damage",),
    conditions=("Poisoned",),
    tests=("strength",),
    names=("Kira",),
    foes=("Goblin",),
    cards=("Salve",),
    decks=("wares",),
    tables=("finds",),
    triggers=("start of turn",),
    timings=("after combat",),
    times=("end of turn", "end of round"),
)
SHORTHAND = replace(
    WORDS,
    values=("rank", "attack rank"),
    kinds=("piercing", "energetic"),
    bare=("health", "energy", "gold"),
    verbs=(
        Verb("block", amount=True, lasts=True),
        Verb("drain|energy drain", amount=True, harms=True),
        Verb("immune", nouns=("energy", "piercing")),
        Verb("wander", shared=True),
    ),
)
MANUAL = (Path(__file__).parents[2] / "docs/effects.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `(.+)` \| (.+) \|$", MANUAL, re.MULTILINE)


HEROES = Vocabulary(
    counters=("attack", "strength"),
    cards=("hero|heroes",),
    holders=("hero|heroes",),
    own_words=("hero", "heroes"),
    timings=("dungeon", "battle"),
)


def read_as(text, words=WORDS):
    return " ".join(worded(each.clauses) or "By hand" for each in read_effect(text, words).sentences)


@pytest.mark.parametrize(("text", "meaning"), EXAMPLES)
def test_the_manuals_examples_and_their_wording_back(text, meaning):
    assert read_as(text) == meaning
    clauses = read_effect(text, WORDS).clauses
    assert read_effect(worded(clauses), WORDS).clauses == clauses


@pytest.mark.parametrize(
    "text",
    [
        "Gain 2 Gold unless you are Poisoned.",
        "Gain 2 Gold. Draw a card. At night, gain 4 Gold instead.",
        "Deal 3 damage. This cannot be blocked.",
        "Discard a trophy. If you do, gain 3 Gold.",
        "Gain 3 Gold. You cannot gain Gold at night.",
        "Choose two: heal 1; draw a card; gain 1 Gold. You may pick the same one.",
        "If you do, gain 3 Gold.",
        "Gain 1 Gold. If you do, draw a card.",
        "Choose a path:\nGain 1 Gold.\nDraw a card.",
        "If the moon is full, howl. Gain 2 Gold.",
        "If the moon is full, howl; gain 2 Gold.",
        "Each other player loses Gold equal to your Strength.",
        "Each other player discards a card, then draw a card.",
        "Each other player may discard a card. If they do, draw a card.",
        "Deal 4 damage and inflict Poisoned on all enemies.",
        "Gain 1 Gold and 1 Food for each hero.",
        "+1 Gold and +1 Strength this turn.",
        "Gain 1 Gold and heal 1 or draw a card.",
        "You may discard up to 2 cards. If you do, gain 1 Gold.",
        "Test Strength. Gain 2 Gold.",
        "Put a Salve from your deck into your hand.",
        "Draw a Salve.",
        "Take 2 Health.",
        "2 Gold",
        "Move 3 spaces.",
        "Gain 1.5 Gold.",
        "Gain 1,000 Gold.",
        "Gain 1-3 Gold.",
        "Gain 2 Gold?",
        "Deal 1 damage 11 times.",
        "Gain 1 Gold. " * 21,
        "Gain 1 Gold" + " and 1 Food" * 14,
        "Gain 1 Gold." + " " * 1_000,
    ],
)
def test_what_could_be_misread_is_all_left_to_the_players(text):
    reading = read_effect(text, WORDS)
    assert reading.by_hand
    assert not reading.clauses


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("3 health and Poisoned", "Deal 3 Health damage. Inflict Poisoned."),
        ("2 piercing health", "Deal 2 piercing Health damage."),
        ("attack rank + half rank health", "Deal Health damage equal to Attack Rank+half Rank."),
        ("energetic 2 energy", "Deal 2 energetic Energy damage."),
        ("block 2x rank for 3 rounds", "Block 2 × Rank for 3 rounds."),
        ("+3 Gold; -1d4 Health; 3 Energy Drain; wander", "Gain 3 Gold. Take 1d4 Health damage. Drain 3. Wander."),
        ("immune to piercing", "Immune Piercing."),
        ("14 Gold", "Gain 14 Gold."),
        ("Deals 3 Energy Drain to each hero", "Drain 3 to each player."),
        ("Deal 3 block", "By hand"),
        ("wander 3", "By hand"),
        ("block", "By hand"),
    ],
)
def test_a_games_shorthand_and_own_verbs(text, meaning):
    assert read_as(text, SHORTHAND) == meaning


def test_a_reading_is_plain_values_and_keeps_the_words_as_typed():
    reading = read_effect("take TWO damage!  Sing,  loudly.", WORDS)
    assert reading.clauses == (Clause("damage", "2", "health"),)
    assert reading.by_hand == ["Sing,  loudly."]


def test_a_heading_holds_the_sentences_after_it():
    (when,) = read_effect("After combat: Draw a card. Gain 1 Gold.", WORDS).clauses
    assert (when.what, [each.verb for each in when.then]) == ("after combat", ["draw", "gain"])


def test_fuzzed_words_never_fail_lose_no_text_and_give_only_verbs_that_can_be_played():
    chance, understood = random.Random(23), 0
    known = [word for text, _ in EXAMPLES for word in text.split()] + list("(){}*:;\n−²٣\0")
    for _ in range(250):
        words = chance.choice(EXAMPLES)[0].split()
        for _ in range(chance.randint(0, 2)):
            at = chance.randrange(len(words) + 1)
            words[at : at + chance.randint(0, 1)] = chance.choice([[], [chance.choice(known)]])
        text = " ".join(words) + chance.choice(["", "", ". ", " and ", " or "])
        text += chance.choice(EXAMPLES)[0] if text.endswith(" ") else ""
        reading = read_effect(text, WORDS)
        assert re.findall(r"\w", "".join(each.text for each in reading.sentences)) == re.findall(r"\w", text)
        for clause in walk(reading.clauses):
            assert clause.verb in (*_JOINERS, "all") or hasattr(Effects, f"do_{clause.verb}"), text
        understood += bool(worded(reading.clauses))
    assert understood > 60


def test_the_bot_starts_without_loading_the_grammar():
    check = "import sys, rollkeep.api, rollkeep.builtin; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Add Attack +2", "Gain 2 Attack."),
        ("Suffer Attack -1", "Lose 1 Attack."),
        ("Add Attack equal to 6 minus Strength", "Gain Attack equal to 6-Strength."),
        ("Add Strength +2 to 1 hero", "Add Strength +2 to one hero."),
        ("All heroes suffer Strength -2", "Add Strength -2 to each hero."),
        ("Add Strength +2 to 2 heroes", "By hand"),
        ("Each hero gains Strength +2 and Attack +1", "By hand"),
        ("Each hero draws a card", "By hand"),
        ("Dungeon: Attack +1. Battle: Sing instead.", "Dungeon: gain 1 Attack. Battle: do this by hand: “Battle: Sing"),
    ],
)
def test_a_game_whose_heroes_are_cards(text, meaning):
    assert read_as(text, HEROES).startswith(meaning)
