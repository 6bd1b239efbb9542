"""A game's state as folders and entries, made from its type hints and named as a player would say it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from rollkeep.builtin.fix.entries import (
    NOT_SET,
    VALUE,
    Change,
    Entry,
    Node,
    Typed,
    folder,
    from_to,
    in_words,
    plain,
    told_apart,
)
from rollkeep.builtin.fix.saving import replace_state, state_as_json
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.parsing import LARGEST
from rollkeep.model.replies import Field
from rollkeep.model.text import clean
from rollkeep.model.values import Between, Seat

Path = tuple[str | int, ...]
"""The keys that lead to a value in the state's JSON."""
LONGEST_TEXT = 100
_hints: Callable[[Any], dict[str, Any]] = cache(partial(get_type_hints, include_extras=True))


class _Type(NamedTuple):
    kind: Any
    bounds: Between = Between()
    is_optional: bool = False


def states(ctx: CoreContext) -> list["State"]:
    """Those of the games that have been played here."""
    kinds = ((game, game.state_type) for game in ctx.expansions.values() if game.state_type)
    used = ((game, kind) for game, kind in kinds if game.name == ctx.started.game or ctx.documents.is_used(kind.name))
    return [State(ctx, game, ctx.documents.open(kind)) for game, kind in used]


@dataclass
class State:
    ctx: CoreContext
    game: LoadedExpansion
    value: Any

    def contents(self) -> list[Node]:
        """What belongs to a player comes first, and is not put under "Factions" or "Heroes"."""
        heroes = {hero.name for hero in self.ctx.party.heroes}
        players: list[Node] = []
        others: list[Node] = []
        for name, value, hint, path in _parts(self.value, type(self.value), ()):
            things = [] if is_dataclass(value) else list(_parts(value, hint, path))
            if things and all(_is_a_players(label, thing, heroes) for label, thing, _, _ in things):
                players += [node for thing in things for node in self._nodes(*thing)]
            else:
                others += self._nodes(name, value, hint, path)
        nodes = [*players, *sorted(others, key=_rank)]
        return nodes if self.ctx.started.game else folder(self.game.title, nodes)

    def pieces(self, value: Any, hint: Any, path: Path = ()) -> Iterator[Node]:
        """The things in its lists that say with `at` where they stand."""
        for _, part, its_hint, its_path in _parts(value, hint, path):
            if isinstance(value, list) and is_dataclass(part) and isinstance(at := getattr(part, "at", None), str):
                box = Field(VALUE, "Where does it stand?", default=at)
                yield Entry(_called(part), at or "off the map", box, partial(self._move, (*its_path, "at"), at))
            else:
                yield from self.pieces(part, its_hint, its_path)

    def _nodes(self, name: str, value: Any, hint: Any, path: Path) -> list[Node]:
        kind = _unwrapped(hint).kind
        if not (is_dataclass(value) or isinstance(value, list | dict)):
            return self._entry(name, value, hint, path)
        inside = [node for part in _parts(value, hint, path) for node in self._nodes(*part)]
        if isinstance(value, list) and get_args(kind):
            inside += self._entry("Add one", None, get_args(kind)[0], (*path, len(value)), is_new=True)
        return folder(name, sorted(inside, key=_rank) if is_dataclass(value) else inside)

    def _entry(self, name: str, value: Any, hint: Any, path: Path, *, is_new: bool = False) -> list[Node]:
        """One, or none if a form has no box for such a value."""
        kind, bounds, is_optional = _unwrapped(hint)
        choices = self._choices(kind, value)
        is_text = kind is str and (value is None or clean(value)[:LONGEST_TEXT] == value)
        if not (choices or kind is int or is_text):
            return []
        is_listed = isinstance(path[-1], int) and not (is_new or is_optional or kind in (int, bool))
        box = Field(
            VALUE,
            "New value" + (", or empty to remove it" if is_listed else _range(bounds)),
            default=next((k for k, v in choices.items() if v == value), "" if value is None else str(value)),
            required=is_new or not (is_optional or is_listed or is_text),
            low=(-LARGEST if bounds.low is None else bounds.low) if kind is int else None,
            high=bounds.high if kind is int else None,
            choices=tuple(choices),
        )

        def change(title: str, typed: Typed) -> Change:
            new = choices[typed] if isinstance(typed, str) and choices else typed
            new = "" if new is None and is_text and not is_optional else new
            is_removed = is_listed and typed is None
            title = title.removesuffix(f" › {name}") if is_new or is_removed else title
            self._put(path, new, f"{title} cannot be {_shown(new, kind)}", is_removed=is_removed)
            if is_new or is_removed:
                what = f"{title}: {_shown(new if is_new else value, kind)} is {'added' if is_new else 'removed'}"
                return Change(f"fix {what}", f"fixed {what}")
            return from_to(title, _shown(value, kind), _shown(new, kind))

        return [Entry(name, "" if is_new else _shown(value, kind), box, change)]

    def _choices(self, kind: Any, value: Any) -> dict[str, Any]:
        options = (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else ()
        if kind is Seat:
            seats = [*self.ctx.players, *self.ctx.gms, *[value] * (value is not None)]
            options = tuple(map(Seat, dict.fromkeys(seats)))
        return told_apart((plain(self.ctx, _shown(option, kind)), option) for option in options)

    def _move(self, path: Path, old: str, title: str, typed: Typed) -> Change:
        new = str(typed).upper() if re.fullmatch("[a-z][0-9]+", str(typed)) else typed
        self._put(path, new, f"{title} cannot stand at {new}")
        return from_to(title, old or "off the map", new)

    def _put(self, path: Path, new: Any, otherwise: str, *, is_removed: bool = False) -> None:
        holder = whole = state_as_json(self.ctx, self.game)
        for key in path[:-1]:
            holder = holder[key]
        if isinstance(last := path[-1], int):
            holder[last : last + 1] = [] if is_removed else [new]
        else:
            holder[last] = new
        replace_state(self.ctx, self.game, whole, otherwise)


def _parts(value: Any, hint: Any, path: Path) -> Iterator[tuple[str, Any, Any, Path]]:
    """The name, value, type hint and path of each thing directly inside a value."""
    inner = get_args(_unwrapped(hint).kind)
    if is_dataclass(value):
        for name in (field.name for field in fields(value) if field.init):
            its_hint = _hints(type(value))[name]
            if label := _label(name, its_hint):
                yield label, getattr(value, name), its_hint, (*path, name)
    elif isinstance(value, list) and inner:
        names = (_placed(each) if is_dataclass(each) else f"No. {place}" for place, each in enumerate(value, 1))
        for name, index in told_apart((name, index) for index, name in enumerate(names)).items():
            yield name, value[index], inner[0], (*path, index)
    elif isinstance(value, dict) and inner:
        keys = _unwrapped(inner[0]).kind
        for key in dict.fromkeys([*(get_args(keys) if get_origin(keys) is Literal else ()), *value]):
            if isinstance(key, str | int):
                yield _shown(key, keys), value.get(key), inner[1], (*path, key if isinstance(key, str) else f"{key:d}")


def _label(name: str, hint: Any) -> str:
    """The one in a field's type hint, which is empty if it is `Internal`, or else its name in words."""
    given = (each for each in getattr(hint, "__metadata__", ()) if isinstance(each, str))
    return next(given, {"at": "Place", "seat": "Player"}.get(name) or in_words(name))


def _unwrapped(hint: Any) -> _Type:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner = _unwrapped(arguments[0])
        return inner._replace(bounds=next((each for each in arguments if isinstance(each, Between)), inner.bounds))
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return _unwrapped(next(each for each in arguments if each is not NoneType))._replace(is_optional=True)
    return _Type(hint)


def _is_a_players(label: str, thing: Any, heroes: set[str]) -> bool:
    return is_dataclass(thing) and (label in heroes or (hasattr(thing, "seat") and hasattr(thing, "name")))


def _rank(node: Node) -> int:
    """Numbers are what most often goes wrong, so they come first, and then the folders that hold any."""
    if isinstance(node, Entry):
        return 4 if not node.now else 0 if node.box.low is not None else 2
    best = min(map(_rank, node.contents()))
    return best if best % 2 else best + 1


def _called(thing: Any) -> str:
    own = str(thing) if str(thing) != repr(thing) else getattr(thing, "name", "")
    owner = getattr(thing, "owner", "") or (not own and getattr(thing, "seat", ""))
    name = own or in_words(re.sub("(?<=[a-z])(?=[A-Z])", " ", type(thing).__name__))
    return f"{name} ({owner})" if owner else name


def _placed(thing: Any) -> str:
    return _called(thing) + (f" at {at}" if (at := getattr(thing, "at", "")) else "")


def _shown(value: Any, kind: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if value in (None, ""):
        return NOT_SET
    return in_words(str(value)) if get_origin(kind) is Literal else str(value)


def _range(bounds: Between) -> str:
    return "" if bounds.low is None or bounds.high is None else f" ({bounds.low:,} to {bounds.high:,})"
