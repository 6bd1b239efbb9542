"""A library of made-up cards. No real card has these names or numbers."""

import csv
from pathlib import Path

FIGURES = dict.fromkeys(("attack", "defend", "first_mastery", "second_mastery", "navigate", "explore", "survival"), 3)
QUIET = {
    "Dune Song": "none",
    "Lost Purse": "+3 Gold",
    "Date Palm": "+1d4 Food",
    "Cool Wind": "+1 Health; +1 Energy",
    "Hot Wind": "1 Energy Drain",
    "Old Hoard": "+10 Platinum",
    "Bright Seam": "+10 Platinum; +1 Crystal",
    "Mirage": "wander",
}
ROWS = [
    {"kind": "role", "name": "Dune Guard", "health": 8, "energy": 5, **FIGURES},
    {"kind": "race", "name": "Sandling", "health": 4, "energy": 1, "food_rating": 1, **dict.fromkeys(FIGURES, 2)},
    {"kind": "trait", "name": "Headstrong", "meter": 3, "per_turn": 1, "modifiers": "+1 Attack, -1 Energy"},
    *(
        {"kind": "circumstance", "name": name, "avoidable": "no", "effects": effects, "text": f"Made-up {name}."}
        for name, effects in QUIET.items()
    ),
    {"kind": "event", "name": "Toll Gate", "deck": "Caravan", "food": 2, "effects": "-1 Gold"},
    {"kind": "event", "name": "Street Fair", "deck": "Dria", "text": "Each hero Heals 1 Health. Made-up fair."},
    {"kind": "item", "name": "Poultice", "gold": 2, "heals_health": 3, "heals_energy": 0},
    {"kind": "item", "name": "Food", "gold": 1},
]


def library(folder, rows=ROWS):
    path = Path(folder, "cards.csv")
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(column for row in rows for column in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path
