"""A table as it was written, before it is checked. Every reader makes these, and `build` makes tables of them."""

from dataclasses import dataclass, field
from typing import Any

from rollkeep_tables.errors import Refusal


@dataclass(slots=True)
class DraftRow:
    where: str
    roll: str = ""
    weight: str = ""
    name: str = ""
    note: str = ""
    cells: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    choose: bool | list[str] = False
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Draft:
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


def fault(where: str, message: str) -> Refusal:
    return Refusal(f"{where}: {message}")
