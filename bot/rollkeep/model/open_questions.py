"""An open question as it is stored, so that its buttons outlive the process."""

import re
from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.orders import PASS
from rollkeep.model.replies import Field
from rollkeep.model.values import Seat

MAX_OPEN, MAX_OPTIONS, MAX_PICKS = 100, 1_000, 25
PLAIN_MENUS = ("plain.hand", "plain.table")
FORM = "form"
"""The value of a form's one option."""
CHANCE = " · "
"""Stands between an option's label and its odds."""


def without_chance(label: str) -> str:
    return re.sub(f"{CHANCE}[^·]*%$", "", label)


@dataclass
class OpenQuestion:
    id: str
    """The number of the event that asked it and its place there, so that it is never used again after an undo."""
    expansion: str
    then: str
    """The step or continuation that takes the answer."""
    arguments: dict[str, Any]
    prompt: str
    options: dict[str, str]
    """Each legal value and its label."""
    owners: list[Seat]
    """Who may answer. Empty means any player."""
    each: bool = False
    secret: bool = False
    picks: tuple[int, int] | None = None
    fields: list[Field] = field(default_factory=list)
    key: str = ""
    """Which derived question this is."""
    procedure: str = ""
    """The ids of the procedures that wait for it, with spaces between."""
    slot: str = ""
    """The name under which that procedure takes the answer, if it does not go to `then`."""
    follows_up: bool = False
    """Whether it asks more about another question's answer, and so can be backed out of."""
    sealed: bool = False
    waits: bool = True
    posted: bool = True
    fact: bool = False
    since: int = 0
    due: int | None = None
    votes: dict[Seat, Any] = field(default_factory=dict)
    """In the order they were cast."""
    closes: int | None = None
    """The deadline of its vote."""
    harmless: str = ""
    """The value that may be given for an owner who is absent. A menu's may be none of its options."""
    is_inherited: bool = False
    """Whether an earlier version of its game asked it. A question with the same options takes over its buttons."""
    for_keeper: bool = False
    """Whether its owner is whoever has the box."""
    holds_up: Seat | None = None
    """The seat whose step waits for the keeper."""
    picture: str = ""
    """The name of what its expansion draws when it is shown."""
    says: dict[str, str] = field(default_factory=dict)
    """The sentence for an answer of which its step says nothing, by label. The one under "" is for any other."""

    @property
    def event(self) -> int:
        return int(self.id.partition(".")[0])

    @property
    def kind(self) -> str:
        """What questions have in common that one standing order answers."""
        return f"{self.expansion}:{self.then}:{'' if self.slot == self.then else self.slot}"

    @property
    def is_hidden(self) -> bool:
        """Whether its answers are kept from the channel."""
        return self.secret or self.sealed

    @property
    def is_plain_menu(self) -> bool:
        """Whether it holds one member's buttons for a plain game. Nothing waits for it, but a turn takes many taps."""
        return self.then.startswith(PLAIN_MENUS) and not self.slot

    @property
    def is_open_to_all(self) -> bool:
        """Whether any player may answer for the keeper. What the keeper's own tap led to is still their business."""
        return self.for_keeper and (self.waits or not self.follows_up)

    def accepts(self, answer: Any) -> bool:
        if self.fields:
            return isinstance(answer, dict) and all(box.name in answer for box in self.fields)
        if self.picks is None:
            return isinstance(answer, str) and answer in self.options
        fewest, most = self.picks
        return isinstance(answer, list) and fewest <= len(answer) <= most and set(answer) <= self.options.keys()

    def label(self, answer: Any) -> str:
        """An answer in the words of its buttons."""
        values = [FORM] if self.fields else answer if self.picks else [answer]
        labels = {self.harmless: PASS} | self.options
        return ", ".join(without_chance(labels.get(value, value)) for value in values)

    def slot_of(self, seat: Seat) -> str:
        return f"{self.slot} {int(seat)}" if self.each else self.slot

    def looks_like(self, other: "OpenQuestion") -> bool:
        """Whether buttons posted for the one mean the same for the other."""
        return self._buttons() == other._buttons()

    def _buttons(self) -> object:
        return list(self.options.values()), self.picks, [box.name for box in self.fields], self.is_hidden
