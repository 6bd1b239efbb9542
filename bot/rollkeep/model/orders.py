"""A standing order: how one player answers a kind of question before it is asked."""

import operator
import re
from dataclasses import dataclass
from typing import Literal

from rollkeep.model.names import fold
from rollkeep_tables.errors import Refusal

MAX_ORDERS = 10
PASS = "Pass"
"""The label of the option that an order to pass takes."""
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}


@dataclass
class Order:
    does: Literal["pass", "follow", "pick"]
    words: str
    """What it does, as its owner is told."""
    kind: str = ""
    """For "pick", the kind of question."""
    value: str = ""
    rounds: int | None = None
    """How many rounds it has left, the present one included."""
    round: int = 0
    condition: str = ""
    stopped: str = ""
    """Why it switched itself off, if it has."""
    game: str = ""
    """The game that it was given for, in a channel that may hold several."""


@dataclass(frozen=True)
class Condition:
    """It reads only the sheets, which everyone sees, so an order's answer or silence tells nothing of a hand."""

    counter: str
    comparison: str
    number: int

    @classmethod
    def read(cls, text: str) -> "Condition":
        found = re.fullmatch(r"(.+?) *(>=|<=|>|<|=) *(-?[0-9]{1,9})", text.replace("≥", ">=").replace("≤", "<="))
        if found is None:
            raise Refusal(f"A condition is a counter, a sign and a number, such as “health > 3”, not “{text}”.")
        return cls(fold(found[1]), found[2], int(found[3]))

    def holds(self, value: int) -> bool:
        return bool(_COMPARISONS[self.comparison](value, self.number))
