"""What a Discord message is made of, as plain values, and how much one message holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rollkeep.discord_bot.markdown import MAX_CONTENT, length
from rollkeep.model.values import File

MOST_ROWS, MOST_COMPONENTS, MAX_V2_TEXT, MOST_FILES, MAX_UPLOADS = 5, 40, 4_000, 10, 10 << 20
INDEX = "|"
"""Separates a control from the index of its button, or the number of its menu, in a `custom_id`."""


class Button(NamedTuple):
    custom_id: str
    label: str


class ButtonRow(NamedTuple):
    buttons: tuple[Button, ...]


class Menu(NamedTuple):
    custom_id: str
    hint: str
    labels: tuple[str, ...]
    first: int
    """The index of its first label among all of its question's."""
    picks: tuple[int, int]


class TextWithButton(NamedTuple):
    text: str
    button: Button


class Image(NamedTuple):
    file: File
    alt: str
    text: tuple[str, ...]
    """The same in Markdown, in case Discord refuses the file."""
    attachment: int | None = None
    """Its id, if it is read back from a message. Its file then has only a name."""

    @property
    def is_kept(self) -> bool:
        return not self.file.data


Row: TypeAlias = ButtonRow | Menu
Part: TypeAlias = str | Row | TextWithButton | Image
"""Text is in Markdown."""


@dataclass
class Post:
    """One Discord message. A classic one is a text with rows and files under it; Components v2 mixes any parts."""

    parts: list[Part]
    private: bool
    is_v2: bool = False
    pings: Sequence[int] = ()
    files: Sequence[File] = field(default_factory=list)

    @property
    def uploads(self) -> list[File]:
        return [*(part.file for part in self.parts if isinstance(part, Image)), *self.files]

    @property
    def is_heavy(self) -> bool:
        """An upload counts against the three seconds, and a picture that the message has already does not."""
        return any(file.data for file in self.uploads)

    @property
    def controls(self) -> set[str]:
        """Those of its rows."""
        buttons = [each for part in self.parts if isinstance(part, ButtonRow) for each in part.buttons]
        menus = [part for part in self.parts if isinstance(part, Menu)]
        return {control_of(each.custom_id) for some in (buttons, menus) for each in some}


def control_of(custom_id: str) -> str:
    return custom_id.partition(INDEX)[0]


def text_length(parts: Iterable[Part]) -> int:
    texts = (part.text if isinstance(part, TextWithButton) else part for part in parts)
    return sum(length(text) for text in texts if isinstance(text, str))


def joined(parts: Iterable[Part]) -> list[Part]:
    """With neighbouring texts as one."""
    out: list[Part] = []
    for part in parts:
        if out and isinstance(part, str) and isinstance(out[-1], str):
            out[-1] += f"\n{part}"
        else:
            out.append(part)
    return out


def fits(parts: Sequence[Part], *, is_v2: bool) -> bool:
    """Whether one message holds these joined parts."""
    if not is_v2:
        return text_length(parts) <= MAX_CONTENT and sum(not isinstance(part, str) for part in parts) <= MOST_ROWS
    return (
        text_length(parts) <= MAX_V2_TEXT
        and sum(map(_components, parts)) <= MOST_COMPONENTS
        and can_upload([part.file for part in parts if isinstance(part, Image)])
    )


def can_upload(files: Sequence[File]) -> bool:
    """Whether one message takes them all."""
    return len(files) <= MOST_FILES and sum(len(file.data) for file in files) <= MAX_UPLOADS


def _components(part: Part) -> int:
    """Discord also counts the row or section that holds the others."""
    if isinstance(part, ButtonRow):
        return 1 + len(part.buttons)
    return {Menu: 2, TextWithButton: 3}.get(type(part), 1)
