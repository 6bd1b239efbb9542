"""The reply and the journal event, as they gather while a command runs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.blocks import Visible
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Button, Reply
from rollkeep.model.values import Seat
from rollkeep_storage.cards import CardKey, Difference, Value


@dataclass
class ReplyDraft:
    """What the core adds to the Reply that a command returns."""

    replies: list[tuple[Seat, Reply]] = field(default_factory=list)
    """What the command and each step that it led to gave, with the seat that each acted for."""
    steps: list[Visible] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    whispers: defaultdict[Seat, list[Visible]] = field(default_factory=lambda: defaultdict(list))
    offered: list[OpenQuestion] = field(default_factory=list)
    again: list[OpenQuestion] = field(default_factory=list)
    """Older questions that the caller alone is shown again."""
    column: Mapping[int, str] = field(default_factory=dict)
    """The cells, by their places among a question's options, that the caller is looking at."""
    buttons: list[Button] = field(default_factory=list)
    below: tuple[Sequence[Visible], Sequence[OpenQuestion], Sequence[Button]] = ((), (), ())
    """What the caller alone is shown under the questions: blocks, then menus and buttons that are seldom needed."""
    aside: list[Visible] = field(default_factory=list)
    """Lines for the caller alone, which are not journaled."""
    answered: tuple[OpenQuestion, str] | None = None
    """The question that the command answered, and the answer in words."""
    for_others: list[Button] = field(default_factory=list)
    """Those of the buttons that are not for the caller."""
    voted_on: set[str] = field(default_factory=set)
    shows_questions_of: str = ""
    is_private: bool = False
    """Whether the reply is private, whatever the command returns."""
    notices: list[str] = field(default_factory=list)
    """Lines that the channel is told even if the reply is private."""

    def end_step(self, seat: Seat) -> None:
        """A step's dice and notes stand under what it said, and above all that follows from it."""
        if self.steps:
            self.replies.append((seat, Reply("", *self.steps)))
            self.steps.clear()


@dataclass
class CardEdit:
    """A change to one card of a library."""

    key: CardKey
    name: str
    values: Mapping[str, Value | None]
    difference: Difference
    """From what the library has."""
    seat: Seat
    secret: bool | None
    """None if that depends on whether the card is hidden in the member's hand."""


@dataclass
class CardDraft:
    """What a command does to the card libraries. It is apart from `writes`, since a step may enter some and ask on."""

    edits: list[CardEdit] = field(default_factory=list)
    shown: set[CardKey] = field(default_factory=set)
    readings: list[Visible] = field(default_factory=list)
    """How the words that a form was given were read, for the caller alone."""
    is_by_form: bool = False
    """Whether a built-in command fills in blanks as a game's form does, which only the log tells."""


@dataclass
class EventDraft:
    """The event that a command becomes if it rolls a die, tells a secret or changes a document."""

    number: int
    seat: Seat
    """Whose it is: the caller's, or the proposer's of what the caller agreed to."""
    command: str = ""
    input: dict[str, Any] = field(default_factory=dict)
    secret_input: dict[str, Any] = field(default_factory=dict)
    typed_a_secret: bool = False
    facts: dict[str, Any] = field(default_factory=dict)
    """Further fields for the chained record."""
    asked: list[str] | None = None
    """The kind of question that it answered openly, the value, its label and the prompt, for /orders set."""
    recaps: list[str] = field(default_factory=list)
    """Its public results, for whoever comes back later."""
    logged: bool = False
    """Whether it is journaled even if it does none of those things."""
    undoable: bool = True
    restores: bool = False
    """Whether it puts back documents that were settled already, as an undo does."""
    is_free_undo: bool = False
    """Whether it is an undo that took nobody's consent, so that its redo takes none."""
    ids_used: int = 0

    def new_id(self) -> str:
        """For a question that this event opens."""
        self.ids_used += 1
        return f"{self.number}.{self.ids_used - 1}"
