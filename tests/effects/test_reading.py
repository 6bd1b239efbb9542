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
    areas=("space",),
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
WORDINGS = [
    ("Add Gold +2", "Gain 2 Gold."),
    ("Start with six Gold", "Set Gold to 6."),
    ("Deal 2 damage twice", "Deal 2 Health damage 2 times."),
    ("Recovers 2 HP", "Heal 2 Health."),
    ("Gain Gold equal to your Strength", "Gain Gold equal to Strength."),
    ("Gain 2 Food for each hero", "Gain 2 Food for each player."),
    ("Draw a card from wares", "Draw 1 card from wares."),
    ("Gain a Salve", "Gain 1 Salve card into your discard pile."),
    ("Trash up to two cards from your hand", "Destroy up to 2 cards."),
    ("Look at the top card of wares", "Look at the top card of wares."),
    ("Reveal your hand", "Reveal your hand."),
    ("Draw until you have 5 cards in hand", "Draw until you have 5 cards in hand."),
    ("Shuffle your discard pile into your deck", "Shuffle your discard pile into your deck."),
    ("Discard a card at random", "Discard 1 random card."),
    ("Choose one: draw a card and heal 1; or gain 2 Gold", "Choose one: draw 1 card and heal 1 Health; gain 2 Gold."),
    ("If you are in last place, heal 1", "If you are in last place, heal 1 Health."),
    ("Reroll 2d6", "Roll 2d6."),
    ("Another hero heals 2", "Another player heals 2 Health."),
    ("You may trash this for +2 Gold", "You may destroy this card. If you do, gain 2 Gold."),
    ("Roll 1d6. On a 4+, gain 1 Gold", "Roll 1d6. On 4 or more, gain 1 Gold."),
    ("Make a Strength test. Those who fail take 2 damage", "Test Strength. If you fail, take 2 Health damage."),
    ("Take 2 damage and 1 Energy damage", "Take 2 Health damage. Take 1 Energy damage."),
    ("Take 1 Food and 1 damage", "Gain 1 Food. Take 1 Health damage."),
    ("Take 2 damage or 1 Energy damage", "Choose one: take 2 Health damage; take 1 Energy damage."),
    ("Your enemies lose 2 Gold", "Each opponent loses 2 Gold."),
    ("Each hero draws a card and may discard a card", "Each player draws 1 card and may discard 1 card."),
    ("Add 2 Gold but lose 1 Food", "Gain 2 Gold. Lose 1 Food."),
    ("Gain an extra 2 Gold, then draw another card", "Gain 2 Gold. Draw 1 card."),
    ("Deal 1 extra damage this turn", "Get +1 Damage until end of turn."),
    ("Until end of turn, you get +2 Strength", "Get +2 Strength until end of turn."),
    ("Gain 1 Gold, 1 Food or 2 Strength", "Choose one: gain 1 Gold; gain 1 Food; gain 2 Strength."),
    ("Gain 1 Gold or Food", "Choose one: gain 1 Gold; gain 1 Food."),
    ("Discard a Salve or two cards", "Choose one: discard 1 Salve card; discard 2 cards."),
    ("Heal 1 or each enemy loses 1 Gold", "Choose one: heal 1 Health; each opponent loses 1 Gold."),
    ("Heal 1.\n-OR-\nDraw a card. Lose 1 Food.", "Choose one: heal 1 Health; draw 1 card and lose 1 Food."),
    ("Pick one —\n• Heal 1.\n• Gain 2 Food.", "Choose one: heal 1 Health; gain 2 Food."),
    ("Draw up to 2 cards", "Choose one: draw 2 cards; draw 1 card; do nothing."),
    ("Draw 2 wares cards", "Draw 2 cards from wares."),
    ("Discard a card: heal 2", "You may discard 1 card. If you do, heal 2 Health."),
    ("Heal 2 unless you are Poisoned", "If you are Poisoned, do nothing. Otherwise, heal 2 Health."),
    ("Gain 1 Food; if you have no Gold, heal 1", "Gain 1 Food. If Gold is at most 0, heal 1 Health."),
    ("Each hero rolls a d6. On a 1 or 2, they lose 1 Food", "Each player rolls d6. On 1-2, they lose 1 Food."),
    ("Heal 1 at the start of your next turn", "At the start of your next turn: heal 1 Health."),
    (
        "After combat - Heal 1.\nYou may pay 1 Gold. If you do, heal 2.",
        "After combat: heal 1 Health. You may pay 1 Gold. If you do, heal 2 Health.",
    ),
    ("Make a Strength check and gain 2 Gold if you pass", "Test Strength. If you succeed, gain 2 Gold."),
    ("Heal 1. Afterwards, you get + Gold equal to your Food", "Heal 1 Health. Gain Gold equal to Food."),
    ("Discard up to 3 cards for +1 Gold each", "Discard up to 3 cards. Gain 1 Gold for each card discarded."),
    ("Pick one: +3 Gold or Food", "Choose one: gain 3 Gold; gain 3 Food."),
    ("Heal 1.\n----\nIt does not rust.", "Heal 1 Health. By hand"),
    ("Each hero suffers 2 Health & 1 Energy", "Each player takes 2 Health damage and takes 1 Energy damage."),
    ("Suffer 2 Health and Energy damage", "Take 2 Health damage. Take 2 Energy damage."),
    ("Regain all Energy and all Health now", "Heal all Energy. Heal all Health."),
    ("You find 1d4x5 gold pieces", "Gain 1d4 × 5 Gold."),
    ("Everybody loses all but 3 Food", "Each player loses all but 3 Food."),
    ("Take a -1 penalty to your Strength for the rest of this round", "Get -1 Strength until end of round."),
    ("Pick a hero to heal 3 points of Energy", "A player heals 3 Energy."),
    ("Choose a hero at random. That hero is now Poisoned", "A random player becomes Poisoned."),
    ("Use 1 Food -> heal 2", "You may pay 1 Food. If you do, heal 2 Health."),
    ("You can sell 1 Food for 3 Gold", "You may pay 1 Food. If you do, gain 3 Gold."),
    ("Unless you drop a Food, your Gold goes down by 2", "You may lose 1 Food. If you don't, lose 2 Gold."),
    ("Give the player on your left 2 Gold", "Pay 2 Gold to the player to your left."),
    ("If you are out of Food, take 1 damage", "If Food is at most 0, take 1 Health damage."),
    ("Roll 1d8: 1-4 lose 1 Food, 5+ heal 1", "Roll 1d8. On 1-4, lose 1 Food. On 5 or more, heal 1 Health."),
    (
        "Make a Strength roll:\n3+ Heal 1.\n0 Lose 1 Food.",
        "Test Strength. On 3 or more, heal 1 Health. On 0, lose 1 Food.",
    ),
    (
        "Each hero tests Strength and loses 1 Food if she fails. If any hero fails, lose 1 Gold",
        "Each player tests Strength. If they fail, they lose 1 Food. If any player fails, lose 1 Gold.",
    ),
    (
        "After combat (melee): Put a Salve from your hand into play",
        "After combat: put 1 Salve card from your hand into play.",
    ),
]


HEROES = Vocabulary(
    counters=("attack", "strength"),
    cards=("hero|heroes",),
    holders=("hero|heroes",),
    own_words=("hero", "heroes"),
    timings=("dungeon", "battle"),
)


def read_as(text, words=WORDS):
    return " ".join(worded(each.clauses) or "By hand" for each in read_effect(text, words).sentences)


@pytest.mark.parametrize(("text", "meaning"), EXAMPLES + WORDINGS)
def test_the_manuals_examples_and_others_and_their_wording_back(text, meaning):
    assert read_as(text) == meaning
    clauses = read_effect(text, WORDS).clauses
    assert read_effect(worded(clauses), WORDS).clauses == clauses


@pytest.mark.parametrize(
    "text",
    [
        "Gain 2 Gold unless the moon is full.",
        "Gain 2 Gold.\n----\nIn winter, gain 5 instead.",
        "Gain 2 Gold. After combat: Gain 5 instead.",
        "Sing.\nOR\nGain 1 Gold.",
        "Sing\nor\nGain 1 Gold.",
        "Choose one:\n• Gain 2 Gold.\n• Draw a card. Heal 1.",
        "Gain 1 Gold; draw a card; heal 1 (choose one).",
        "Deal 1 extra damage.",
        "Pay 1 extra Gold.",
        "Deal 3 damage. Draw a card. Deal 2 additional damage.",
        "Lose 1 Gold and 2 damage.",
        "An opponent discards a card or gain 2 Gold.",
        "Look at the top 3 cards of your deck, and you may discard any Salves.",
        "Gain 3 Gold or Food.",
        "Each player draws a card, then choose one: gain 1 Gold; heal 1.",
        "Each player loses 2 Gold unless you discard a card.",
        "Look at an opponent's hand. Choose a card and discard it.",
        "Choose an opponent. Swap hats with them.",
        "Draw 2 cards, then put one on top of your deck.",
        "Roll 1d6. 4+: gain 1 Gold. 6: draw a card.",
        "Roll 1d6. 1-3: Lose 1 Gold. 4-6: Sing.",
        "Roll 1d6. On a 6, gain 1 Gold. Draw a card.",
        "Discard a card, then draw a card. If it is a Salve, heal 1.",
        "Gain 2 Gold. Draw a card. At night, gain 4 Gold instead.",
        "Deal 3 damage. This cannot be blocked.",
        "Discard a trophy. If you do, gain 3 Gold.",
        "Gain 3 Gold. You cannot gain Gold at night.",
        "You get +5 Health.",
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
        "Put a Salve into play.",
        "Put a random card on top of your deck.",
        "Take Energy damage.",
        "Suffer 1 Food.",
        "Remove 2 Health.",
        "Give each hero 2 Gold.",
        "Each player gives 1 Gold to the player on your left.",
        "Choose a hero who is Poisoned.",
        "Choose an opponent to deal 2 damage.",
        "Choose a hero to lose 1 Gold and draw a card.",
        "Pay 1 Gold → Draw a card. Heal 1.",
        "After combat (once a day): Heal 1.",
        "Gain a +1 bonus to Strength.",
        "Test Strength. If all heroes pass, heal 1.",
        "Each hero tests Strength and loses 1 Gold if you fail.",
        "Each hero tests Strength. Those who fail discard a card. If any hero passes, heal 1.",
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


@pytest.mark.parametrize("text", ["+1 damage", "you may discard this from your hand"])
def test_what_a_lasting_trigger_cannot_hold_is_shown_at_its_moment(text):
    for pause in ",:":
        assert read_effect(f"At the start of your turn{pause} {text}", WORDS).by_hand


def test_sentences_that_are_left_together_keep_what_parted_them():
    text = "Gain 1 Gold; draw a card\nSing twice instead"
    assert read_effect(text, WORDS).by_hand == [text]


def test_icons_and_synonyms():
    words = Vocabulary(counters=("gold|[coin]",), tests=("luck|[clover]",), synonyms=("d6|die", "player|knight"))
    assert read_as("Gain [coin][coin]. Gain 1 extra [coin]", words) == "Gain 2 Gold. Gain 1 Gold."
    assert read_as("Each knight rolls a die. Test [clover] (3)", words) == "Each player rolls d6. Test Luck (3)."


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Advance 2 Laps, then go back 1 Lap and lose 1 Gas", "Gain 2 Laps. Lose 1 Lap. Lose 1 Gas."),
        ("You may discard a Gas to move 3 Laps ahead", "You may lose 1 Gas. If you do, gain 3 Laps."),
        ("Discard an Action", "Discard 1 Action card."),
        ("Find a Map, 2 Gas and a Lap", "Gain 1 Map. Gain 2 Gas. Gain 1 Lap."),
        ("Each race driver heals 1 Health", "Each player heals 1 HP."),
        ("+1 Gas until the end of the leg", "Get +1 Gas until end of the leg."),
        ("At the beginning of the leg, +1 Gas", "Start of the leg: gain 1 Gas."),
        ("Forced - At the end of the round: -1 Gas", "Forced: at the end of each round: lose 1 Gas."),
        ("At the end of the round: -1 Gas", "By hand"),
        ("Roll 1d6. Lose 2 Gas, on a 1.", "Roll 1d6. By hand"),
        ("Roll 1d6. 1-2 Gas", "Roll 1d6. By hand"),
    ],
)
def test_a_groups_own_race(text, meaning):
    words = Vocabulary(
        counters=("laps", "gas", "actions"),
        vitals=("HP",),
        cards=("Action",),
        items=("Map",),
        times=("end of the leg",),
        triggers=("start of the leg", "end of round"),
        timings=("forced",),
        synonyms=("player|race driver",),
    )
    assert read_as(text, words) == meaning


def test_a_verb_may_look_like_a_plural_noun():
    words = replace(WORDS, decks=("trash",))
    assert read_as("Kira draws a card and trashes a card", words) == "Kira draws 1 card and destroys 1 card."


def test_a_reading_is_plain_values_and_keeps_the_words_as_typed():
    reading = read_effect("take TWO damage!  Sing,  loudly.", WORDS)
    assert reading.clauses == (Clause("damage", "2", "health"),)
    assert reading.by_hand == ["Sing,  loudly."]


def test_a_heading_holds_the_sentences_after_it():
    (when,) = read_effect("After combat: Draw a card. Gain 1 Gold.", WORDS).clauses
    assert (when.what, [each.verb for each in when.then]) == ("after combat", ["draw", "gain"])


def test_fuzzed_words_never_fail_lose_no_text_and_give_only_verbs_that_can_be_played():
    chance, understood = random.Random(23), 0
    texts = [text for text, _ in EXAMPLES + WORDINGS]
    known = [word for text in texts for word in text.split()] + list("(){}*:;\n−²٣\0")
    for _ in range(250):
        words = chance.choice(texts).split(" ")
        for _ in range(chance.randint(0, 2)):
            at = chance.randrange(len(words) + 1)
            words[at : at + chance.randint(0, 1)] = chance.choice([[], [chance.choice(known)]])
        text = " ".join(words) + chance.choice(["", "", ". ", " and ", " or "])
        text += chance.choice(texts) if text.endswith(" ") else ""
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


def test_a_heading_plays_the_sentences_that_are_understood():
    assert read_as("After combat: Draw a card. Sing.") == "After combat: draw 1 card. Do this by hand: “Sing.”"
    for text in ("After combat: Sing. If you do, draw a card.", "After combat: Draw a card. At night, draw 2 instead."):
        assert not any(sentence.plays for sentence in read_effect(text, WORDS).sentences)


def test_one_of_a_counter_is_worded_in_the_singular():
    words = Vocabulary(counters=("actions", "torches", "chaos"))
    assert read_as("+1 Action. +2 Actions. +1 Chaos", words) == "Gain 1 Action. Gain 2 Actions. Gain 1 Chaos."
