"""Declaring commands: a typed function becomes a slash command, a terminal command and a line of /help."""

import inspect
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rollkeep.model.party import Hero
from rollkeep.model.values import Channel, File, Files, Seat

F = TypeVar("F", bound=Callable[..., Any])
Access = Literal["member", "gm", "seated_gm", "admin"]
Kind = Literal["action", "view", "roll", "correction", "setup"]
Suggester = Callable[[Any, Mapping[str, str]], Iterable[str]]

DECLARATION = "__rollkeep__"
_KINDS = (str, int, bool, Hero, Seat, File, Files, Channel)


@dataclass(frozen=True)
class Option:
    """Describes a parameter: `Annotated[int, Option("How many", low=1, high=6)]`. A bare string does for `help`.

    `length` bounds text. `suggest(ctx, other_options)` gives names to autocomplete from. A `secret` value stays out
    of the log and the channel. A Hero must be the member's own, or the GM's to act for, unless `any_hero`.
    An int with `dice` may also be typed as a roll, such as -1d6: the reply shows it, and the function gets its total.
    """

    help: str
    low: int | None = None
    high: int | None = None
    length: int = 100
    multiline: bool = False
    suggest: Suggester | None = None
    secret: bool = False
    any_hero: bool = False
    dice: bool = False


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: type
    option: Option
    required: bool
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Command:
    path: str
    description: str
    function: Callable[..., Any]
    parameters: tuple[Parameter, ...]
    access: Access
    joins: bool
    costly: bool
    kind: Kind | None = None

    @property
    def root(self) -> str:
        return self.path.partition(" ")[0]

    @property
    def listed(self) -> bool:
        """Whether members can type it. The others are run by buttons and by the front ends."""
        return not self.path.startswith("_")


@dataclass(frozen=True)
class Step:
    """A function that stored questions and procedures call by name: a `@step`, a `@menu` or a `@continuation`."""

    name: str
    function: Callable[..., Any]
    kinds: Mapping[str, Any]
    is_step: bool = False
    was: tuple[str, ...] = ()
    joins: bool = False
    is_menu: bool = False


def command(
    path: str, *, kind: Kind | None = None, access: Access = "member", joins: bool = False, costly: bool = False
) -> Callable[[F], F]:
    """Declare `function(ctx, **options) -> Reply` as a command. Its docstring's first line describes it.

    `kind`: an "action" only calls `ctx.act` or `ctx.answer`, and a "view" changes nothing; tests hold them to that. A
    "setup" begins or prepares a game. What a "correction" or a free "roll" changes in a game is marked as a correction.
    `access`: "gm" is the GM, or anyone while that seat is empty; "seated_gm" is the GM alone; "admin" needs Manage
    Server. `joins` makes the caller a player. A `costly` command may use `ctx.offload`, for a limited time.
    A command that returns a Button is short for what that button runs.
    """

    def declare(function: F) -> F:
        description = (inspect.getdoc(function) or "").partition("\n")[0]
        parameters = sorted(_parameters(function), key=lambda parameter: not parameter.required)
        declared = Command(path, description, function, tuple(parameters), access, joins, costly, kind)
        setattr(function, DECLARATION, declared)
        return function

    return declare


def step(name: str, *, was: str | Sequence[str] = (), joins: bool = False) -> Callable[[F], F]:
    """Declare a function that takes a Question's answer, as `function(ctx, answer, **arguments)`, or is part of a
    procedure, as `function(ctx, **arguments)`. It returns a Reply or None.

    Saved games hold its `name`, so list any earlier one in `was`. `joins` makes whoever answers a player.
    """

    def declare(function: F) -> F:
        earlier = (was,) if isinstance(was, str) else tuple(was)
        setattr(function, DECLARATION, Step(name, function, _kinds(function), True, earlier, joins))
        return function

    return declare


def menu(name: str) -> Callable[[F], F]:
    """Declare `function(ctx, **arguments)`, which yields Actions, for a Question to offer or an Action to open.

    It depends on the campaign and its arguments alone, not on `ctx.seat`. Saved games hold its `name`.
    """

    def declare(function: F) -> F:
        setattr(function, DECLARATION, Step(name, function, _kinds(function), is_step=True, is_menu=True))
        return function

    return declare


def continuation(function: F) -> F:
    """Declare `function(ctx, answer, **arguments) -> Reply` as what runs when a question of `ctx.ask` is answered.

    Open questions store its name and arguments, so both must outlive the release that asked.
    """
    setattr(function, DECLARATION, Step(function.__name__, function, _kinds(function)))
    return function


def modules_in(package: str) -> list[ModuleType]:
    """Import a package and every module under it, for an Expansion's `commands`: `modules_in(__name__)`."""
    root = import_module(package)
    return [root, *(import_module(found.name) for found in pkgutil.walk_packages(root.__path__, f"{package}."))]


def _kinds(function: Callable[..., Any]) -> dict[str, Any]:
    return {name: _without_none(kind) for name, kind in get_type_hints(function).items()}


def _parameters(function: Callable[..., Any]) -> Iterable[Parameter]:
    hints = get_type_hints(function, include_extras=True)
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        hint = _without_none(hints.get(name))
        if get_origin(hint) is not Annotated:
            raise TypeError(f'{function.__name__}: describe option {name}, as in Annotated[int, "What it is"]')
        kind, option = _without_none(get_args(hint)[0]), get_args(hint)[-1]
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        if not (all(isinstance(choice, str) for choice in choices) if choices else kind in _KINDS):
            raise TypeError(f"{function.__name__}: option {name} must be str, int, bool, Literal, Hero, Seat or File")
        described = option if isinstance(option, Option) else Option(str(option))
        yield Parameter(name, str if choices else kind, described, parameter.default is parameter.empty, choices)


def _without_none(hint: Any) -> Any:
    others = [part for part in get_args(hint) if part is not NoneType]
    return others[0] if get_origin(hint) in (Union, UnionType) and len(others) == 1 else hint
