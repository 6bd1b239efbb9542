"""What the engine gives a front end to show. Lines are marked text, with seats already turned into names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rollkeep.model.blocks import Picture, Visible, flatten
from rollkeep.model.replies import Field
from rollkeep.model.text import mark
from rollkeep.model.values import File

PROMPT, WAITING = "prompt", "waiting"
"""The marks that start a line which tells no result, so that a front end may take it away once it no longer holds."""
AS_PROMPT, AS_WAITING = mark(PROMPT, ""), mark(WAITING, "")


@dataclass(frozen=True)
class Offer:
    """One button, or the options of one question."""

    control: str
    labels: tuple[str, ...]
    picks: tuple[int, int] | None = None
    """The fewest and most labels to pick, if not exactly one."""
    owners: tuple[int, ...] = ()
    """The users that it waits for, if not just anyone."""
    for_caller: bool = True
    """Whether the member who made the request may press it."""
    few: tuple[tuple[int, str], ...] = ()
    """The places and labels of the buttons that a small screen shows instead, some of which lead to the others."""


@dataclass
class Message:
    blocks: list[Visible]
    private: bool = False
    offers: list[Offer] = field(default_factory=list)
    files: list[File] = field(default_factory=list)

    @property
    def lines(self) -> Sequence[str]:
        return flatten(self.blocks)

    @property
    def attachments(self) -> list[File]:
        """The pictures that have been drawn, then the other files."""
        return [*(block.file for block in self.blocks if isinstance(block, Picture) and block.file), *self.files]


@dataclass(frozen=True)
class Dialog:
    control: str
    title: str
    fields: tuple[Field, ...]
    prompt: str = ""
    """For a form that opens before its question has been seen."""


@dataclass(frozen=True)
class Board:
    """A pinned status message."""

    channel: int
    message: int


@dataclass
class Effects:
    """What a front end should do besides answering."""

    resync: bool = False
    """The server's expansions changed."""
    pin: bool = False
    """The public message is to become the campaign's board."""
    post_board: bool = False
    """The campaign's status is to be posted and pinned as its board."""
    stale_board: Board | None = None
    dropped_board: Board | None = None
    repeated: bool = False
    """The request was applied before, and this is its answer again."""
    withdrawn: list[str] = field(default_factory=list)
    """The controls of the questions that have closed, and of any button that is spent, wherever they were posted."""
    campaign: int = 0
    follows: int = 0
    """The campaign's latest event before this request."""
    in_play: bool = False
    """Whether its public part is a move of the game, which may share a message with the moves before it."""
    reworded: dict[str, list[str]] = field(default_factory=dict)
    """For such a message: by control, the prompts of open questions that now read otherwise."""
    waiting: str = ""
    """For such a message: who is still awaited, if neither this response nor a posted question says so."""


@dataclass
class Response:
    messages: list[Message] = field(default_factory=list)
    ok: bool = True
    event: int | None = None
    dice: list[tuple[int, int]] = field(default_factory=list)
    """The sides and value of each die that the caller may see."""
    data: dict[str, Any] = field(default_factory=dict)
    dialog: Dialog | None = None
    """A form to open. Any messages offer it by a button, for where it cannot be opened at once."""
    suggestions: list[str] = field(default_factory=list)
    effects: Effects = field(default_factory=Effects)


def refusal(text: str, *files: File) -> Response:
    return Response([Message([*text.split("\n")], private=True, files=list(files))], ok=False)
