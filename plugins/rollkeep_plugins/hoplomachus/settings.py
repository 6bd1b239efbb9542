"""What a group may change, where the book is silent or unclear."""

from typing import Any

from rollkeep.api import Setting

PRECEDENCE = Setting(
    "hoplomachus.precedence",
    "Which module decides primus lineups and empty capitals when The Rivals and Mercury's Boots are both on.",
    "rivals",
    choices=("rivals", "boots"),
)
BANES_TO_BAG = Setting("hoplomachus.banes_to_bag", "Whether a bane that is gained goes into the draw bag.", True)
SETTINGS: list[Setting[Any]] = [PRECEDENCE, BANES_TO_BAG]
