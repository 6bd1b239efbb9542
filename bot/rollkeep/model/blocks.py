"""What replies and boards are made of. Blocks are values: Discord draws them as components, and each flattens to
lines for the terminal, the log and alt text."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeAlias, TypeVar, cast

from rollkeep.model.text import bold
from rollkeep.model.values import File, Seat

T = TypeVar("T")
METER_WIDTH = 10
LONGEST_LABEL = 38
"""What a phone shows of a button."""


@dataclass(frozen=True)
class Button:
    """Runs a command with these options, as whoever presses it. Nothing is stored, so it never goes stale."""

    label: str
    command: str
    options: Mapping[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Facts:
    """Short labelled values, side by side. One that is None is left out."""

    values: Mapping[str, object]
    title: str = ""

    @property
    def lines(self) -> list[str]:
        known = [f"{label} {value}" for label, value in self.values.items() if value is not None]
        return [" · ".join([bold(self.title), *known] if self.title else known)]


@dataclass(frozen=True)
class Meter:
    """A number out of a maximum, with a bar."""

    label: str
    value: int
    maximum: int

    @property
    def lines(self) -> list[str]:
        width = min(self.maximum, METER_WIDTH)
        filled = max(min(-(-self.value * width // max(self.maximum, 1)), width), 0)
        return [f"{self.label} {self.value}/{self.maximum} {'▰' * filled}{'▱' * (width - filled)}"]


@dataclass(frozen=True)
class Grid:
    """Rows of short cells under headings."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def lines(self) -> list[str]:
        """A phone is too narrow for columns, so each row names its own cells."""
        return [
            Facts(dict(zip(self.headings[1:], cells, strict=True)), str(first)).lines[0] for first, *cells in self.rows
        ]


@dataclass(frozen=True)
class Picture:
    """A picture, which is drawn after the command has committed. `lines` say the same in text.

    Get one from `map_picture`, `tableau_picture`, `hand_picture` or `meter_picture`.
    """

    drawing: Any
    alt: str
    lines: Sequence[str] = ()
    name: str = "picture"
    file: File | None = field(default=None, repr=False)
    """The PNG, once it has been drawn."""


@dataclass(frozen=True)
class Section:
    """A few lines with a button beside them."""

    lines: Sequence[str]
    action: Button


@dataclass(frozen=True)
class Secret:
    """Blocks that only one seat is shown."""

    seat: Seat
    blocks: "Sequence[Block]"


Visible: TypeAlias = str | Facts | Meter | Grid | Picture | Section
Block: TypeAlias = Visible | Secret


def visible_to(viewers: Collection[Seat], blocks: Iterable[Block]) -> Iterator[Visible]:
    """The one filter for secret blocks."""
    for block in blocks:
        if not isinstance(block, Secret):
            yield block
        elif block.seat in viewers:
            yield from visible_to(viewers, block.blocks)


def flatten(blocks: Iterable[Visible]) -> list[str]:
    return [line for block in blocks for line in ((block,) if isinstance(block, str) else block.lines) if line]


def map_text(value: T, change: Callable[[str], str]) -> T:
    """A copy of a block with `change` applied to all the text in it, however deep."""
    if isinstance(value, (str, Seat)):
        return cast(T, change(str(value)))
    if value is None or isinstance(value, (int, float)):  # A drawing has many, and the checks below are slow.
        return value
    if isinstance(value, (list, tuple)):
        items = [map_text(item, change) for item in value]
        return cast(T, type(value)(*items) if hasattr(value, "_fields") else type(value)(items))
    if isinstance(value, Mapping):
        return cast(T, {map_text(key, change): map_text(item, change) for key, item in value.items()})
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{part.name: map_text(getattr(value, part.name), change) for part in fields(value)})
    return value
