"""A table as it was written, before it is checked. Every reader makes these, and `build` makes tables of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rollkeep_tables.errors import Refusal


class Repair(StrEnum):
    """A way past a slip in a file."""

    GAPS = "gaps"  # A total that no row has is rolled again.
    OVERLAPS = "overlaps"  # A total that several rows have goes to the first.
    REACH = "reach"  # Rows beyond the die are kept for rolls with a modifier.
    REST = "rest"  # The tables with faults are left out.


class Slip(Refusal):
    """A fault that these repairs would get past."""

    def __init__(self, message: str, repairs: Iterable[Repair] = ()) -> None:
        super().__init__(message)
        self.repairs = frozenset(repairs)


@dataclass(slots=True)
class DraftRow:
    """A row that `wins` takes its totals from any other that has them."""

    where: str
    roll: str = ""
    weight: str = ""
    name: str = ""
    note: str = ""
    cells: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    choose: bool | list[str] = False
    data: dict[str, Any] = field(default_factory=dict)
    effect: str = ""
    reroll: bool = False
    wins: bool = False


@dataclass(slots=True)
class Draft:
    """With `shares`, rows that have the same total all come up. `notes` say which `repairs` were needed."""

    where: str
    name: str = ""
    title: str = ""
    description: str = ""
    die: str = ""
    lookup: bool = False
    faces: dict[str, int] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    unique: bool = False
    fallback: str = ""
    rows: list[DraftRow] = field(default_factory=list)
    alias: str = ""
    shares: bool = False
    repairs: set[Repair] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def repair(self, repair: Repair, where: str, slip: str, advice: str, done: str) -> None:
        """Note the repair if it is allowed, or else refuse."""
        if repair not in self.repairs:
            raise Slip(f"{where}: {slip}. {advice}", [repair])
        self.notes.append(f"{where}: {slip}, so {done}.")


def fault(where: str, message: str) -> Refusal:
    return Refusal(f"{where}: {message}")
