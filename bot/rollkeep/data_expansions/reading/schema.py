"""The keys of expansion.yaml: what the reader accepts, and the JSON Schema that editors use."""

from typing import Any

from rollkeep_tables.tables import json_schema as table_schema

Keys = dict[str, dict[str, Any]]


def _key(description: str, *types: str, **more: Any) -> dict[str, Any]:
    return {"description": description, "type": list(types), **more}


def _of(description: str, keys: Keys, *other_types: str, **more: Any) -> dict[str, Any]:
    return _key(description, "object", *other_types, properties=keys, additionalProperties=False, **more)


def _named(description: str, each: dict[str, Any]) -> dict[str, Any]:
    return _key(description, "object", additionalProperties=each)


def _effect(description: str) -> dict[str, Any]:
    return _key(f"{description}, in the words of a card: Gain 1d6 Gold.", "string")


def _cards(description: str) -> dict[str, Any]:
    ways = "a sheet such as wares.csv, a list such as 3x Salve, or each card's name and fields"
    return _key(f"{description}: {ways}.", "string", "array", "object")


_COUNTER = _key("Its first value, such as 2, or 8/8 for a value and its maximum.", "integer", "string")
_CELLS = _key("Such as C4, D5 or the block A1-C3, or all.", "string", "array")
_ACTIONS = _named("The buttons, by their labels.", _effect("What it does"))

COUNTERS: Keys = {"party": _named("Those that all share.", _COUNTER), "each": _named("Every player's.", _COUNTER)}
DECK: Keys = {
    "cards": _cards("Its cards"),
    "market": _key("How many cards lie face up to be bought, or all.", "integer", "string"),
    "currency": _key("The counter in which a bare cost such as 3 is paid.", "string"),
    "keep": _key("A card that is bought or drawn is kept, and is not played at once.", "boolean"),
    "hand": _key("How many cards each player is dealt.", "integer"),
    "each": _key("Every player has these cards as a deck of their own.", "boolean"),
    "reshuffle": _key("The discards go back in when it runs out. They do, unless it has a market.", "boolean"),
    "face_up": _key("Its top card always shows.", "boolean"),
    "supply": _cards("Face-up piles to gain cards from, in place of a market"),
    "piles": _named("Face-up piles for a plain game.", _key("Whose it is.", "string", enum=["shared", "each"])),
}
TOKEN: Keys = {
    "at": _key("Its cell.", "string"),
    "count": _key("How many pieces are in the stack.", "integer"),
    "side": _key("Any word. Each side has its own shape and colour.", "string"),
}
MAP: Keys = {
    "title": _key("What its picture is headed.", "string"),
    "grid": _key("Its cells, columns and rows: hex 7x5, or square 8x8.", "string"),
    "diagonals": _key("Squares that share a corner are neighbours.", "boolean"),
    "holes": {**_CELLS, "description": "Cells that the grid lacks."},
    "spaces": _key("In place of a grid, chains of linked spaces: Gate - Hall - Vault.", "string", "array"),
    "terrain": _named("The cells of each kind of terrain.", _CELLS),
    "blocked": _key("The kinds of terrain that bar the way.", "string", "array"),
    "labels": _named("What is written on cells.", _key("The label.", "string", "number")),
    "tokens": _named("Pieces besides the players' own.", _of("Its cell, or these keys.", TOKEN, "string")),
    "fog": {**_CELLS, "description": "Cells that are hidden until a player comes next to them, or all."},
    "start": _key("The cell on which each player's token begins.", "string"),
    "enter": _named("By cell or terrain.", _effect("What happens to whoever moves there")),
    "explore": _named("By cell or terrain.", _effect("What happens to the first who moves there")),
}
FIGHT: Keys = {
    "foes": _cards("Whom “Fight a Ghoul” can name, with health, attack and reward"),
    "actions": _ACTIONS,
    "lost": _effect("What happens to a player whose Health is 0 when it ends"),
}
COMMAND: Keys = {"help": _key("What Discord shows beside it.", "string"), "effect": _effect("What it does")}
PHASE: Keys = {
    "phase": _key("Its name.", "string"),
    "effect": _effect("What happens to the player as it begins"),
    "actions": _ACTIONS,
    "repeat": _key("The player takes as many actions as they like, and not just one.", "boolean"),
    "together": _key("Everyone plays it at once, once a round.", "boolean"),
}
END: Keys = {
    "when": _key("Such as Torches = 0, Fame >= 10 or every Health = 0. Of several, any ends it.", "string", "array"),
    "rounds": _key("It ends after so many rounds.", "integer"),
    "winner": _key("Such as: most Relics, then fewest Wounds. Or everyone.", "string"),
    "lost": _key("As for when, but everyone loses.", "string", "array"),
}
TOP: Keys = {
    "name": _key("Its slash command: up to 32 letters, digits, - or _.", "string"),
    "title": _key("What players read.", "string"),
    "help": _key("A few sentences on how it is played.", "string"),
    "players": _key("How many can play, such as 2-4.", "string", "integer"),
    "counters": _of("Numbers on the sheets.", COUNTERS),
    "items": _key("The things that “Gain a Rope” can name.", "string", "array"),
    "conditions": _key("Those that “Become Poisoned” can name.", "string", "array"),
    "tables": _named("Tables besides those in files.", {"$ref": "#/$defs/table"}),
    "cards": _cards("Cards that are in no deck"),
    "decks": _named("By name.", _of("Its cards, or these keys.", DECK, "string", "array")),
    "dice": _named("Dice with symbols.", _key("Its faces: hit, 2 hit, blank.", "string", "array")),
    "maps": _named("By name.", _of("A grid, or named spaces.", MAP)),
    "fight": _of("How foes are fought.", FIGHT, required=["foes", "actions"]),
    "commands": _named("Slash commands, by name.", _of("Its effect, or these keys.", COMMAND, "string")),
    "setup": _effect("What happens to each player as the game begins"),
    "turns": _key("The phases of a round.", "array", items=_of("A phase.", PHASE, required=["phase"])),
    "end": _of("When the game is over, and who wins.", END),
}


def json_schema() -> dict[str, Any]:
    """The shape of expansion.yaml. Whether its words are understood is beyond a schema."""
    tables = table_schema()
    whole = _of("A Rollkeep expansion.", TOP, required=["name"])
    return {"$schema": tables["$schema"], "title": "Rollkeep expansion", **whole, "$defs": tables["$defs"]}
