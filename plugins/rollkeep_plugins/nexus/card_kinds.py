"""The kinds of card. The rulebook lists none, and names three in passing."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import get_args

from rollkeep.api import Card, CardKind, Field
from rollkeep_plugins.nexus.state import Fate, Speed

OTHER_GOAL = "other"
BLIGHTED_GATE = "The Blighted Gate"
"""The rulebook's example of a Dungeon that asks for more than its Monsters."""

_HP = Field("hp", "Hit points", low=1, high=999, example="6")
_COPIES = Field("copies", "Copies", required=False, low=1, high=99, example="1")
_TIMING = Field("timing", "Played as", choices=("action", "reaction"), example="action")
_DAMAGE = Field("damage", "Damage", "0", required=False, low=0, high=999, example="2")
_HEALING = Field("healing", "Healing", "0", required=False, low=0, high=999, example="0")
_PREVENTS = Field("prevents", "Damage prevented", "0", required=False, low=0, high=999, example="1")
_DRAWS = Field("draws", "Cards drawn", required=False, low=0, high=10, example="0")
_EFFECTS = (_DAMAGE, _HEALING, _PREVENTS, _DRAWS)
_FATE = Field("fate", "Once resolved", "discard", choices=("discard", "lasting"), example="discard")
_GUARD = Field("guard", "Guard", "no", required=False, choices=("yes", "no"), example="no")
_HIDDEN = Field("hidden", "Hidden", "no", required=False, choices=("yes", "no"), example="no")
_SPREAD = Field("spread", "Spread", "no", required=False, choices=("yes", "no"), example="no")
_SPEED = Field("speed", "Speed", choices=get_args(Speed), example="fast")
_OF_HERO = Field("hero", "Hero", required=False, example="Toa")
_OF_LORD = Field("lord", "Blight Lord", required=False, example="standard")
_SPELL_FATE = replace(_FATE, choices=get_args(Fate))
_RELIC_TIMING = Field("timing", "Used as", choices=("passive", "action", "reaction"), example="passive")

_CAPTIONS: dict[str, str | dict[str, str]] = {
    "timing": {"reaction": "Reaction", "passive": "Passive"},
    "fate": {"lasting": "Lasting", "summon": "Summon"},
    "speed": "{}",
    "gems": "gems of {} HP",
    "hp": "{} HP",
    "damage": "{} damage",
    "healing": "heals {}",
    "prevents": "prevents {}",
    "draws": "draws {}",
    "spread": {"yes": "Spread"},
    "guard": {"yes": "Guard"},
    "hidden": {"yes": "Hidden"},
    "relics": {"no": "no Relics"},
    "goal": {OTHER_GOAL: "a goal of its own"},
}


def caption(card: Card, *, without: Collection[str] = ()) -> str:
    """Such as "Reaction, prevents 2". What a card does not do is left out."""
    values = {**card.fields, **card.varying}
    known = ((words, values.get(column)) for column, words in _CAPTIONS.items() if column not in without)
    parts = (
        words.format(value) if isinstance(words, str) else words.get(str(value)) for words, value in known if value
    )
    return ", ".join(filter(None, parts))


_kind = partial(CardKind, caption=caption, synonyms={"persistent": "lasting"})
HERO = _kind("hero", [_SPEED], ["Baatar", "Toa"])
ABILITY = _kind("ability", [_OF_HERO, _TIMING, _FATE, *_EFFECTS, _SPREAD, _COPIES], deck_field="hero")
BLIGHT_LORD = _kind("blight lord", [Field("gems", "Hit points of each gem, from the top", example="8, 8, 8")])
SPELL = _kind(
    "spell",
    [_OF_LORD, _TIMING, _SPELL_FATE, *_EFFECTS, _SPREAD, replace(_HP, required=False), _GUARD, _HIDDEN, _COPIES],
    deck_field="lord",
)
MONSTER = _kind("monster", [_HP, _DAMAGE, _HEALING, _SPREAD, _GUARD, _HIDDEN, _COPIES])
RELIC = _kind("relic", [_RELIC_TIMING, *_EFFECTS, _COPIES])
DUNGEON = _kind(
    "dungeon",
    [
        Field("monsters", "Monsters to draw", low=0, high=34, example="2"),
        Field("per_hero", "More Monsters for each Hero", "0", required=False, low=0, high=5, example="0"),
        Field("relics", "Relics afterwards", "yes", choices=("yes", "no"), example="yes"),
        Field("goal", "Goal", "monsters", required=False, choices=("monsters", OTHER_GOAL), example="monsters"),
        _COPIES,
    ],
    [BLIGHTED_GATE],
)
KINDS = (HERO, ABILITY, BLIGHT_LORD, SPELL, MONSTER, RELIC, DUNGEON)
