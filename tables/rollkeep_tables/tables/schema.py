"""The keys of the YAML format: what the reader accepts, and the JSON Schema that editors use."""

from copy import deepcopy
from typing import Any

from rollkeep_tables.tables.limits import MAX_COLUMNS, MAX_LINKS, MAX_NAME, MAX_OPTIONS, MAX_ROWS, MAX_TABLES, MAX_TEXT

_TEXT = {"$ref": "#/$defs/text"}
_FLAG = {"type": "boolean"}


def _texts(most: int) -> dict[str, Any]:
    return {"type": "array", "items": _TEXT, "maxItems": most}


ROW_KEYS: dict[str, dict[str, Any]] = {
    "roll": {
        "description": "The row's totals: 3, 4-6, hex-7, 41+, 2 or less, or a list: 1, 8-9.",
        "type": ["string", "integer"],
    },
    "weight": {"description": "How often the row comes up, in place of roll.", "type": "number", "exclusiveMinimum": 0},
    "name": {"description": "The result. Dice such as 2d6 and links such as [[item]] in it are rolled.", **_TEXT},
    "note": {"description": "Longer wording. Nothing in it is rolled.", **_TEXT},
    "effect": {"description": "What the result does, in the words of a card: Gain 1d6 Gold.", **_TEXT},
    "cells": {"description": "The columns after the first.", **_texts(MAX_COLUMNS - 1)},
    "links": {"description": "The tables to roll next, all of them.", "anyOf": [_TEXT, _texts(MAX_LINKS)]},
    "choose": {
        "description": "The player picks: among the other rows (true), or among this list.",
        "anyOf": [_FLAG, _texts(MAX_OPTIONS)],
    },
    "reroll": {"description": "The row has no result: the table is rolled again.", **_FLAG},
    "data": {"description": "Plain values for a plugin.", "type": "object"},
}

TABLE_KEYS: dict[str, dict[str, Any]] = {
    "name": {"description": "What commands and links call the table.", **_TEXT, "maxLength": MAX_NAME},
    "alias": {"description": "The end of the name, by which commands also find the table.", **_TEXT},
    "title": {"description": "What replies call the table.", **_TEXT},
    "description": {"description": "What the table is for.", **_TEXT},
    "die": {"description": "Such as 1d10, 2d6, d66 or 4dF. Worked out from the rows if left out.", "type": "string"},
    "lookup": {"description": "The table is read by number, and has no die.", **_FLAG},
    "faces": {
        "description": "Named faces of a single die, such as {hex: 1}.",
        "type": "object",
        "additionalProperties": {"type": "integer", "minimum": 1},
    },
    "columns": {"description": "A heading for the name, then one for each cell.", **_texts(MAX_COLUMNS)},
    "unique": {"description": "Roll again on a result that is already owned.", **_FLAG},
    "fallback": {"description": "The table to roll when this one is used up.", **_TEXT},
    "rows": {
        "description": "A list of rows, or a mapping from ranges to rows.",
        "type": ["array", "object"],
        "items": {"$ref": "#/$defs/row"},
        "additionalProperties": {"$ref": "#/$defs/row"},
        "maxItems": MAX_ROWS,
    },
}


def json_schema() -> dict[str, Any]:
    """The shape of a table file. Gaps, overlaps and links are beyond a schema."""
    table = {"$ref": "#/$defs/table"}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Rollkeep tables",
        "anyOf": [table, {"type": "array", "items": table, "minItems": 1, "maxItems": MAX_TABLES}],
        "$defs": {
            "table": {"type": "object", "properties": TABLE_KEYS, "required": ["rows"], "additionalProperties": False},
            "row": {"anyOf": [_TEXT, {"type": "object", "properties": ROW_KEYS, "additionalProperties": False}]},
            "text": {"type": ["string", "number", "boolean"], "maxLength": MAX_TEXT},
        },
    }
    return deepcopy(schema)
