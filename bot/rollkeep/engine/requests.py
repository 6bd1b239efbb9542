"""What a front end asks of the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    admin: bool = False


@dataclass(frozen=True)
class Origin:
    interaction: str
    """Unique to this request, and the same if it is delivered again."""
    server: int
    channel: int
    person: Person


@dataclass(frozen=True)
class Invoke:
    """A command. An option's value is text, a number, a bool, a Person, a Channel or a File."""

    origin: Origin
    path: str
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Press:
    """An answer to an Offer (the indexes of the labels picked) or to a Dialog (the fields filled in)."""

    origin: Origin
    control: str
    picks: tuple[int, ...] = ()
    fields: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Suggest:
    """Autocomplete for one option. `options` holds what has been typed so far, that option's text included."""

    origin: Origin
    path: str
    option: str
    options: Mapping[str, str]


Request = Invoke | Press | Suggest
