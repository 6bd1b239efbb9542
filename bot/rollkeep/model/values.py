"""Small values that options take and state holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, TypeVar

from annotated_types import GroupedMetadata, Interval
from pydantic_core import core_schema

from rollkeep.model.text import mark

T = TypeVar("T")
Internal: TypeAlias = Annotated[T, ""]
"""For a field of a game's state that the Fix menu leaves out: `Internal[bool]`. Any other text there is a label."""

MAX_UPLOAD, MAX_PHOTO_UPLOAD, MAX_FILES = 2 << 20, 10 << 20, 10
_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".heic", ".heif", ".pdf")


def upload_limit(filename: str) -> int:
    """It goes by the name, so that a front end can refuse a file before fetching it."""
    return MAX_PHOTO_UPLOAD if filename.lower().endswith(_PHOTO_SUFFIXES) else MAX_UPLOAD


class Seat(int):
    """A member's place in one campaign. In a reply it shows as their name, so it may go in any f-string."""

    __slots__ = ()

    def __str__(self) -> str:
        return mark("seat", int(self))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> Any:
        number = core_schema.int_schema(ge=0, le=1_000_000_000)
        as_int = core_schema.wrap_serializer_function_ser_schema(_as_int, schema=number)
        return core_schema.with_info_after_validator_function(cls._read, number, serialization=as_int)

    @classmethod
    def _read(cls, number: int, info: core_schema.ValidationInfo) -> "Seat":
        if info.context:  # Called with each seat, to check or collect them.
            info.context(number)
        return cls(number)


def _as_int(value: object, write: core_schema.SerializerFunctionWrapHandler) -> object:
    """As a dict's key, a Seat would be written by its `str`. In a union, other values pass through here too."""
    return write(int(value) if isinstance(value, Seat) else value)


class Channel(int):
    """A channel or thread of this server."""

    __slots__ = ()


@dataclass(frozen=True)
class File:
    """A file that a member uploads (2 MiB at most, or 10 for a photo or PDF) or a reply carries."""

    name: str
    data: bytes


class Files(tuple[File, ...]):
    """What was put in a form's box for files."""

    __slots__ = ()


@dataclass(frozen=True)
class Between(GroupedMetadata):
    """Bounds for a number in state, held on every save and correction: `Annotated[int, Between(0, 20)]`."""

    low: int | None = None
    high: int | None = None

    def __iter__(self) -> Iterator[object]:
        return iter(Interval(ge=self.low, le=self.high))
