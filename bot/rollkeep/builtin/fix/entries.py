"""What the Fix menu is made of: folders, and the entries in them that can be changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.names import fold
from rollkeep.model.replies import Field
from rollkeep.model.text import capitalized, unmarked
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

T = TypeVar("T")
Typed = int | str | None
VALUE, NOT_SET = "value", "not set"
MOST_CHOICES = 25
"""What a form's menu holds in Discord."""
_SPELLED = {"ap": "AP", "hp": "HP", "rp": "RP", "vp": "VP", "xp": "XP", "max": "maximum"}


class Change(NamedTuple):
    """What a fix did, in words that everyone may read."""

    proposed: str
    """Completes "Ann proposes to …"."""
    done: str
    """Completes "Ann …"."""
    is_own: bool = False
    """Whether it touches only the caller's own hero or open cards."""


@dataclass(frozen=True)
class Entry:
    """`change(title, typed)` is given what was put in the `box`, and a title such as "Krowh › Salt"."""

    name: str
    now: str
    box: Field
    change: Callable[[str, Typed], Change]

    @property
    def label(self) -> str:
        return f"{self.name}: {self.now}" if self.now else self.name


@dataclass(frozen=True)
class Folder:
    label: str
    contents: "Callable[[], Iterable[Node]]"
    prompt: str = "Which one is wrong?"


Node = Entry | Folder


def folder(label: str, contents: Sequence[Node]) -> list[Node]:
    """One folder, or none if it would be empty."""
    return [Folder(label, lambda: contents)] if contents else []


def from_to(title: str, old: object, new: object, *, is_own: bool = False) -> Change:
    if old == new:
        raise Refusal(f"{title} is {old} already, so nothing was changed.")
    return Change(f"fix {title}: {old} → {new}", f"fixed {title}: {old} → {new}", is_own)


def in_secret(ctx: CoreContext, change: Change, what: str) -> Change:
    """Only the caller is told the figures."""
    ctx.whisper(ctx.member.seat, f"You {change.done}")
    return Change(f"fix {what}", f"fixed {what}.")


def in_words(name: str) -> str:
    """A program's name for something, such as max_hp, as a label."""
    return capitalized(" ".join(_SPELLED.get(word, word) for word in name.replace("_", " ").split()))


def plain(ctx: CoreContext, label: str) -> str:
    """For a button or a form, which shows a seat by its member's name."""
    return shorten(unmarked(ctx.named([label])[0]), 70)


def told_apart(labelled: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By their labels. One that is met again is numbered."""
    found: dict[str, T] = {}
    times: dict[str, int] = {}
    for label, value in labelled:
        count = times[fold(label)] = times.get(fold(label), 0) + 1
        found[label if count == 1 else f"{label} ({count})"] = value
    return found
