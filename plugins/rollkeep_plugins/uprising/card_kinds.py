"""The kinds of card, tile and token. The rulebook is an expansion's, and names few of them."""

from dataclasses import replace
from functools import partial

from rollkeep.api import DIE_KIND, CardKind, Field


def _number(name: str, label: str, example: int, *, low: int = 0, required: bool = True) -> Field:
    return Field(name, label, required=required, low=low, high=99, example=str(example))


def _dice_by(strength: str) -> list[Field]:
    """A line for each strength, from 1 up. The last holds for any that is higher."""
    return [
        Field("archery", f"Archery dice (at {strength} 1; 2; 3…)", multiline=True, example="none; none; 1 white"),
        Field("clash", f"Clash dice (at {strength} 1; 2; 3…)", multiline=True, example="1 white; 1 red; 1 red 1 white"),
    ]


_claim = partial(Field, choices=("yes", "no"), example="yes")
_Piece = partial(CardKind, prompt="What are the figures for {name}?")
"""For a tile, a token or a line of a board, which has no text to say."""
_PRICE = [_number("salt", "Salt cost", 1), _number("plunder", "Plunder cost", 1), _number("food", "Food cost", 0)]
_PRODUCE = [replace(each, label=f"{each.name.title()} produced") for each in _PRICE]
_DICE = [Field("archery", "Archery dice", example="none"), Field("clash", "Clash dice", example="1 red 1 white")]
_ENEMY = [
    _number("threat", "Starting Threat", 4, low=1),
    _number("max_threat", "Highest Threat", 7, low=1),
    _number("initiative", "Initiative", 10, required=False),
    *_dice_by("Threat"),
    _number("vp", "VP reward, for destroying it", 4),
]

FACTION = _Piece(
    "faction",
    [
        Field("rules", "Rules", required=False, choices=("standard", "titans", "pirates"), example="standard"),
        _number("threat", "Starting Threat, for a Titan", 3, required=False),
        *_dice_by("Threat"),
    ],
    lambda ctx: [row.name for row in ctx.table("faction").rows],
)
_DEVOURED = _number("vp", "VP (for a Titan's devoured hexes)", 0, required=False)
PRODUCTION = CardKind("production", [*_PRODUCE, _DEVOURED], prompt="What does the faction board give to {name}?")
"""A step of a faction's board, named like "Krowh with 2 Havens"."""
UNIT = CardKind("unit", [Field("faction", "Faction", required=False, example="Nethersea Pirates"), *_PRICE, *_DICE])
BUILDING = _Piece("building", [*_PRICE, *_DICE], ["Haven", "Wall", "Tower", "Bladeship"])
ACTION = CardKind("action", _PRICE, ["Command"], prompt="What does the {name} action cost?")
MERCENARY = CardKind("mercenary", [*_PRICE, *_DICE])
LEGION = CardKind("legion", _ENEMY, not_zero=["initiative"])
HORDE = CardKind("horde", _ENEMY, ["Siren"], not_zero=["initiative"])
TROOP = _Piece(
    "troop", [*_dice_by("strength"), _number("vp", "VP reward, for each one destroyed", 1)], ["Garrison", "Skeleton"]
)
HEX = _Piece(
    "hex",
    [
        Field("use", "Use", required=False, choices=("regular", "sea tower", "home", "other"), example="regular"),
        Field("terrain", "Terrain", example="Ice Waste"),
        _claim("haven", "Haven allowed"),
        *_PRODUCE,
        _number("vp", "Bonus VP", 0),
    ],
)
CAPITAL = CardKind("capital", names=lambda ctx: [row.name for row in ctx.table("capital").rows])
DRUID = CardKind("druid", [Field("produces", "Makes Æther when", required=False, example="A Horde is in play")])
BANE = CardKind(
    "bane", [Field("side", "Side", choices=("empire", "chaos"), example="chaos")], ["Blitz", "Nethersea Ambush"]
)
ITEM = CardKind("item", _PRICE, ["Horn of Brotherhood"])
FEAT = CardKind("feat", [Field("faction", "Faction", required=False, example="Nethersea Pirates")])
QUEST = CardKind("quest", [_number("vp", "VP reward, for a success", 1)])
EVENT = CardKind("event", [_number("chapter", "Chapter", 1, low=1, required=False)])
CORE_RULEBOOK = "Core rulebook"
RULES = CardKind(
    "rules",
    [
        _claim("shields", "Each Shield stops a Skull"),
        _claim("bolts", "Each Bolt cancels a Shield"),
        _claim("havens_fall", "Enemies destroy a Haven with no Units"),
        _claim("lowest_first", "The lowest initiative activates first"),
        _claim("leaves_garrison", "An activated Legion leaves a Garrison"),
        _claim("leaves_curse", "An activated Horde leaves a Curse"),
        _number("activations", "Activation Tokens an enemy gets a chapter", 1),
        _number("haven_vp", "VP for a Haven, besides Bonus VP", 2),
        _number("hex_vp", "Enemy VP for a Garrison hex or a Curse", 1),
        _number("enemy_vp", "Enemy VP for a Legion or Horde in play", 1),
        _number("graveyard_vp", "Enemy VP for a faction in the Graveyard", 2),
    ],
    [CORE_RULEBOOK],
    varies=False,
)
KINDS = (
    *(RULES, FACTION, PRODUCTION, UNIT, BUILDING, ACTION, MERCENARY, LEGION, HORDE, TROOP),
    *(HEX, CAPITAL, DRUID, BANE, ITEM, FEAT, QUEST, EVENT, DIE_KIND),
)
