"""The game's nouns and verbs in the language of effects. `rules/effects.py` and `combat/` say what they do."""

import re
from dataclasses import replace

from rollkeep.api import Verb, Vocabulary
from rollkeep_plugins.shurax.rules.basics.loot import Kind
from rollkeep_plugins.shurax.state.counters import CRYSTALS, FOOD, GOLD, PLATINUM, RANKS, STATS, VITALS

THE_RAVAGER, ANY_ENCOUNTER, OUTLAST = "the Ravager", "Encounter", "outlast"
START_OF_TURN, END_OF_TURN, END_OF_ROUND, END_OF_FIGHT = "start of turn", "end of turn", "end of round", "end of fight"
PURSE = (GOLD, FOOD, PLATINUM, CRYSTALS)
FULL_VITALS = {f"full {vital}": vital for vital in VITALS}
LOOT: dict[str, Kind] = {"Random item": "item", "Random Treasure": "treasure", "Random Legendary": "legendary"}
CONDITIONS = ("Bleeding", "Burned", "Cursed", "Drained", "Fatigued", "Poisoned", "Surrounded", "Vulnerable", "Wounded")
KINDS_OF_DAMAGE = ("piercing", "corrosive", "nonlethal")
DEFENCES = ("evasion", "immune", "negate", "reflect", "block", "defend", "counterattack")

_VITALS = (*VITALS, OUTLAST)
_DRAIN = Verb("drain|energy drain", amount=True, harms=True)
_IMMUNITIES = (*_VITALS, _DRAIN.name, "conditions", *KINDS_OF_DAMAGE, *map(str.lower, CONDITIONS))
_NO_NAME = (
    "all|any|each|every|or|then|this|until|if|unless|when|while|instead|twice|you|your|yourself|conditions?|inflict"
    "|cure|hero|heroes|players?|party|targets?|enemy|enemies|foes?|opponents?|ally|allies|(?:on|to) (?:the|an?)"
)
_NAME = r"\b(?:inflict|cure)s? ((?:(?!(?:%s)\b)[a-z][a-z'-]*\b ?){1,8})"
_NAMED = re.compile(_NAME % f"{_NO_NAME}|and|for|on|to|damage", re.IGNORECASE)
_NAMED_IN_FULL = re.compile(
    _NAME % rf"{_NO_NAME}|for (?:\d+|this)|and (?:{'|'.join(CONDITIONS)})"
    + r"(?=$|[.,;]|(?:for )?(?:\d+ round|this fight))",
    re.IGNORECASE,
)
"""In an action's list, all up to the next comma is the name, as in “inflict Marked for Death”."""

ACTION_WORDS = Vocabulary(
    vitals=_VITALS,
    bare=_VITALS,
    values=("rank|mastery rank", "attack rank", "defend rank", "player|hero"),
    conditions=CONDITIONS,
    kinds=(*KINDS_OF_DAMAGE, "energetic|energetic:"),
    times=(END_OF_ROUND, f"{END_OF_FIGHT}|for this fight"),
    verbs=(
        _DRAIN,
        Verb("raise", amount=True, nouns=("", *_VITALS)),
        Verb("irradiated", amount=True, harms=True),
        Verb("regen", amount=True, nouns=("", *_VITALS), lasts=True),
        Verb("immune", nouns=_IMMUNITIES, lasts=True),
        *(Verb(name, amount=True, lasts=True) for name in DEFENCES if name != "immune"),
    ),
)
"""For an action in a round of combat, where "2 health" is damage."""

_PURSE = (GOLD, FOOD, PLATINUM, f"{CRYSTALS}|crystals")
SPOILS_WORDS = Vocabulary(counters=_PURSE, bare=_PURSE, values=("player|hero",))

CARD_WORDS = Vocabulary(
    counters=(
        *_PURSE,
        *(f"{rank}|{rank} rank" for rank in RANKS),
        *(f"{full}|{vital} rank|permanent {vital}|maximum {vital}" for full, vital in FULL_VITALS.items()),
    ),
    vitals=VITALS,
    bare=(*PURSE, *RANKS),
    modifiers=("damage", *RANKS),
    conditions=CONDITIONS,
    kinds=KINDS_OF_DAMAGE,
    tests=STATS,
    foes=(ANY_ENCOUNTER,),
    triggers=(START_OF_TURN,),
    timings=(f"{START_OF_TURN}|at the start of each game turn",),
    times=(f"{END_OF_TURN}|this game turn|for the game turn", *ACTION_WORDS.times),
    verbs=(
        *ACTION_WORDS.verbs[:2],
        *(Verb(name, shared=True) for name in ("wander", "roam", "boss")),
        *(Verb(f"{kind}|{name}", shared=True) for name, kind in LOOT.items()),
    ),
    lacks=("set", "move", "discard", "destroy", "put", "take", "buy", "look", "reveal", "shuffle"),
)
"""For every other card, before the names that are in play are added."""


def with_conditions(words: Vocabulary, text: str) -> Vocabulary:
    """A card may inflict or cure a Condition that the bot does not play."""
    found = _NAMED.findall(text) + (_NAMED_IN_FULL.findall(text) if words is ACTION_WORDS else [])
    names = [name.strip().title() for name in found]
    return replace(words, conditions=tuple(dict.fromkeys((*words.conditions, *names))))
