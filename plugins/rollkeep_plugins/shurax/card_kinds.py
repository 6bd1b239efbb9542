"""The kinds of card and placard, with the names that the expansion's rulebook gives."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rollkeep.api import Card, CardKind, Context, Field


def _number(name: str, label: str, example: int, *, low: int = 0, required: bool = True) -> Field:
    return Field(name, label, required=required, low=low, high=999, example=str(example))


def _words(name: str, label: str, example: str) -> Field:
    return Field(name, label, required=False, example=example)


def _rows(*tables: str, also: tuple[str, ...] = ()) -> Callable[[Context[Any]], list[str]]:
    return lambda ctx: [*(row.name for name in tables for row in ctx.table(name).rows if not row.choose), *also]


def _opponent_caption(card: Card) -> str:
    """Its actions are typed on separate lines, which the caption would run together."""
    actions = "; ".join(filter(None, map(str.strip, str(card.fields.get("actions", "")).splitlines())))
    fields = {**card.fields, "actions": actions}
    return replace(card, fields={name: value for name, value in fields.items() if value not in ("", "none")}).summary


def _circumstance_caption(card: Card) -> str:
    avoidable = "Can be avoided" * (card.fields.get("avoidable") == "yes")
    effects = f"Effects: {words}" if (words := card.fields.get("effects")) else ""
    return " · ".join(filter(None, (str(card.fields.get("type", "")), avoidable, effects)))


def _trait_caption(card: Card) -> str:
    limit = f", and at most {most} in a Game Turn" if (most := card.fields.get("per_turn")) else ""
    meter = f"{points} Trait Points for each rank{limit}" if (points := card.fields.get("meter")) else ""
    bonuses = (f"+1 {stat} at rank {rank}" for rank in (3, 6) if (stat := card.fields.get(f"rank_{rank}")))
    return " · ".join(filter(None, (str(card.fields.get("modifiers", "")), meter, *bonuses)))


def _ravager_caption(card: Card) -> str:
    figures = {name: value for name, value in card.fields.items() if name != "copies" and value != "no"}
    return replace(card, fields=figures).summary


_VITALS = [_number("health", "Health", 10), _number("energy", "Energy", 5)]
_ACTIONS = Field(
    "actions", "Actions, by the action die", multiline=True, example="1-3 Bite: 2 health\n4-6 Sting: 3 energy"
)
_OPPONENT = [
    *_VITALS,
    _number("outlast", "Outlast", 0, required=False),
    _ACTIONS,
    _words("reward", "Reward", "4 Gold"),
    _number("level", "Level", 1, low=1, required=False),
    _words("type", "Type", "Undead"),
    _words("keywords", "Keywords", "Swarm"),
    _words("outlast_tests", "Outlast tests", "Explore, Survival"),
    _words("bribe", "Bribe", "5 Gold"),
]
_RANKS = [
    _number(name, label, 2, low=-9)
    for name, label in {
        "health": "Health",
        "energy": "Energy",
        "attack": "Attack",
        "defend": "Defend",
        "first_mastery": "First Mastery",
        "second_mastery": "Second Mastery",
        "navigate": "Navigate",
        "explore": "Explore",
        "survival": "Survival",
    }.items()
]

_EFFECTS = _words("effects", "Effects", "+3 Gold; -2 Health")

ROLE = CardKind("role", _RANKS, ["Crystal Mage"])
RACE = CardKind(
    "race", [*_RANKS, _number("food_rating", "Food Rating", 1), _words("favored", "Favored Opponent", "Undead")]
)
TRAIT = CardKind(
    "trait",
    [
        _number("meter", "TP for each rank", 3, low=1),
        _number("per_turn", "Most TP in a Game Turn, or 0 for no limit", 0, required=False),
        _words("modifiers", "Stat modifiers", "+1 Second Mastery, -1 Attack"),
        _words("rank_3", "Stat raised at rank 3", "Second Mastery"),
        _words("rank_6", "Stat raised at rank 6", "Energy"),
    ],
    caption=_trait_caption,
)
ENCOUNTER = CardKind(
    "encounter",
    _OPPONENT,
    [
        *("Amber Scorpion", "Breath Stealer", "Clockwork Scyrpene!", "Desert Harpies", "Guards", "Hanta Guards"),
        *("Sand Corpses", "Scarabs!", "Skeletal Dragon", "Tar Jelly!", "Vagabonds!"),
    ],
    caption=_opponent_caption,
)
BOSS = CardKind(
    "boss",
    _OPPONENT,
    [
        *("Ahm'hinachep", "Amon Zu", "Astonal", "Astonal's Legion", "Banneki", "Idryil", "Kriq'itt", "Magnus Grim"),
        *("Phoenix", "Pilenkiknay", "The Monstrosity"),
    ],
    caption=_opponent_caption,
)
ALLY = CardKind("ally", [*_VITALS, _ACTIONS], _rows("legendary-ally"), caption=_opponent_caption)
MUTATION = CardKind("mutation", [Field("gives", "Gives an opponent", example="+4 Health, Regen 1")])
LEGENDARY_ITEM = CardKind(
    "legendary item", [_words("bonus", "Wielder Bonus", "+1 Attack")], _rows("legendary-treasure")
)
TREASURE = CardKind("treasure", names=_rows("treasure"))
ITEM = CardKind(
    "item",
    [
        _number("gold", "Price in Gold", 3),
        _number("heals_health", "Heals Health", 0, required=False),
        _number("heals_energy", "Heals Energy", 0, required=False),
        _words("in_combat", "In combat", "heal 3 health"),
    ],
    _rows("bazaar", "item", also=("Belt of Many Pouches", "Living Rope", "Survival Kit", "Food")),
    not_zero=["gold"],
)
CIRCUMSTANCE = CardKind(
    "circumstance",
    [
        _words("type", "Type", "Discovery"),
        Field("avoidable", "Avoidable", choices=("yes", "no"), example="no"),
        _EFFECTS,
    ],
    ["Well of Sorrow"],
    caption=_circumstance_caption,
)
EVENT = CardKind(
    "event",
    [_words("deck", "Deck", "Caravan"), _number("food", "Food cost", 1, required=False), _EFFECTS],
    ["Astonal's Camp", "Drian Danger", "Harrowing Trial"],
)
CARAVAN_MASTER = CardKind(
    "caravan master",
    [
        *_VITALS,
        _words("specialties", "Stat Specialties", "Navigate, Survival"),
        _words("home", "Home", "The Wastes"),
        _words("reward", "Reward", "4 Gold"),
    ],
)
POWER_UP = CardKind("power up", [_words("stat", "Stat", "Attack"), _number("bonus", "Bonus", 1)], ["Evolve"])
MISSION = CardKind("mission", [_words("place", "Place", "Oasis"), _words("reward", "Reward", "4 Gold")])
CHAMBER_MAP = CardKind(
    "chamber map",
    [
        Field("layout", "Chambers, in order", multiline=True, example=" ".join("?" * 26)),
        _words("vault_reward", "Vault reward", "5 Gold, 1 Platinum"),
    ],
    ["Magnus Grim's Map", "Pilenkiknay's Map"],
)
GALLERY = CardKind("gallery", [_words("reward", "Reward", "5 Gold")], _rows("gallery"))
RAVAGER = CardKind(
    "ravager",
    [
        Field("type", "Type", choices=("ambition", "anytime", "encounter", "ritual", "remnant"), example="anytime"),
        _number("remnants", "Remnants needed", 0, required=False),
        _number("prepare", "RP to Prepare", 1, required=False),
        _number("perform", "RP to Perform", 2, required=False),
        _number("emerge", "RP to Augment Emerge", 1, required=False),
        _number("submerge", "RP to Augment Submerge", 1, required=False),
        _words("ability", "Ability", "Might"),
        Field("aggression", "Unbridled Aggression", required=False, choices=("yes", "no"), example="no"),
        _words("location", "Location", "Oasis"),
        _EFFECTS,
        _number("copies", "Copies", 1, low=1, required=False),
    ],
    _rows("initial-ritual"),
    not_zero=["prepare", "perform", "emerge", "submerge"],
    caption=_ravager_caption,
)
KINDS = (
    *(ROLE, RACE, TRAIT, ENCOUNTER, BOSS, ALLY, LEGENDARY_ITEM, TREASURE, ITEM, CIRCUMSTANCE, EVENT),
    *(CARAVAN_MASTER, POWER_UP, MISSION, CHAMBER_MAP, GALLERY, RAVAGER, MUTATION),
)
