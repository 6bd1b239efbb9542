"""Finding a field of a game's state that would not come back as it was saved, before any game depends on it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from enum import Enum
from itertools import product
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import TypeAdapter

from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

_SAMPLES: dict[Any, object] = {
    NoneType: None,
    bool: True,
    int: 1,
    float: 1.5,
    str: "text",
    bytes: b"text",
    Seat: Seat(1),
    date: date(2000, 1, 1),
    datetime: datetime(2000, 1, 1, 12),
}


def check_state(state: type) -> None:
    """Save and read back made-up values of each field's type, since an empty default proves nothing."""
    for record in _records(state, set()):
        for name, hint in _hints(record).items():
            if not _is_plain(hint) and not _survives(hint):
                raise Refusal(
                    f"its state field {record.__name__}.{name} would not come back from JSON as it was saved. "
                    "Key a dict by one of str, int or Seat, and keep a union's types distinct in JSON"
                )


def _is_plain(hint: Any) -> bool:
    """Most fields are of these types, and a trial of each would slow every start. A record has a check of its own."""
    origin, parts = get_origin(hint), [part for part in get_args(hint) if part is not NoneType]
    if origin is dict:
        return get_args(hint)[0] in (str, int, Seat) and _is_plain(get_args(hint)[1])
    if origin in (list, Union, UnionType):
        return len(parts) == 1 and _is_plain(parts[0])
    if origin is Annotated:
        return parts[0] is int or (all(isinstance(part, str) for part in parts[1:]) and _is_plain(parts[0]))
    if origin is Literal:
        return all(type(part) in (str, int) for part in parts)
    return hint in (bool, int, str, Seat) or _is_record(hint)


def _survives(hint: Any) -> bool:
    try:
        adapter = TypeAdapter(hint)
    except Exception:  # Only its record's own pydantic settings can say how it is stored.
        return True
    for sample in _samples(hint, ()):
        try:
            value = adapter.validate_python(sample)
        except Exception:  # The made-up value is not one that the field may hold.
            continue
        try:
            back = adapter.validate_json(adapter.dump_json(value, warnings="error"))
        except (ValueError, TypeError):
            return False
        if back != value and repr(back) != repr(value):
            return False
    return True


def _records(hint: Any, seen: set[type]) -> Iterator[type]:
    """The dataclasses, typed dicts and named tuples within a type."""
    if _is_record(hint) and hint not in seen:
        seen.add(hint)
        yield hint
        inner = tuple(_hints(hint).values())
    else:
        inner = get_args(hint)
    for part in inner:
        yield from _records(part, seen)


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and (is_dataclass(hint) or is_typeddict(hint) or hasattr(hint, "_fields"))


def _hints(record: type) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in fields(record)} if is_dataclass(record) else hints


def _samples(hint: Any, within: tuple[type, ...]) -> list[Any]:
    """A value for each branch of a type, with no collection empty. None are made for a type that is unknown here."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _samples(arguments[0], within)
    if origin is Literal:
        return list(arguments)
    if origin is None:
        if isinstance(hint, type) and issubclass(hint, Enum):
            return list(hint)
        if _is_record(hint):
            return [] if hint in within else _record_samples(hint, (*within, hint))
        return [_SAMPLES[hint]] if hint in _SAMPLES else []
    parts = [_samples(argument, within) for argument in arguments if argument is not ...]
    if origin in (Union, UnionType):
        return [sample for part in parts for sample in part]
    with suppress(TypeError, ValueError):  # It is no collection, or cannot hold these.
        if issubclass(origin, Mapping):
            keys, values = parts
            return [{key: value} for key, value in product(keys, values or [None])]
        return [(origin if origin in (tuple, set, frozenset) else list)(row) for row in _rows(parts)]
    return []


def _record_samples(record: type, within: tuple[type, ...]) -> list[Any]:
    hints = _hints(record)
    if is_dataclass(record):
        hints = {f.name: hints[f.name] for f in fields(record) if f.default is f.default_factory is MISSING}
    with suppress(Exception):  # Its own checks may refuse made-up values.
        given = {name: _samples(hint, within)[0] for name, hint in hints.items()}
        return [TypeAdapter(record).validate_python(given)]
    return []


def _rows(parts: list[list[Any]]) -> list[list[Any]]:
    """Each sample of each part at least once, without trying every combination."""
    count = max(map(len, parts)) if all(parts) else 0
    return [[part[index % len(part)] for part in parts] for index in range(count)]
