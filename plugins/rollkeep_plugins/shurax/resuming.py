"""Going on with a procedure after a question, which may be answered days later."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from rollkeep.api import Hero, Reply
from rollkeep_plugins.shurax.state import Ctx, Later

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Register(Generic[T]):
    """A decorator for functions that the state names. Their names and arguments are stored, so keep both."""

    def __init__(self) -> None:
        self._functions: dict[str, Callable[..., T]] = {}

    def __call__(self, function: F) -> F:
        if self._functions.setdefault(function.__name__, function).__module__ != function.__module__:
            raise TypeError(f"two steps are called {function.__name__}")
        return function

    def find(self, name: str, arguments: Mapping[str, Any]) -> Callable[..., T] | None:
        """The function of this name, unless a correction has left a name or arguments that do not fit."""
        try:
            inspect.signature(self._functions[name]).bind(None, **arguments)
        except (KeyError, TypeError):
            return None
        return self._functions[name]


resumable = Register[Reply]()
"""Declares `step(ctx, **arguments) -> Reply` as something to go on with."""


def later(step: Callable[..., Reply], **arguments: Any) -> Later:
    """A step with its arguments, which must be JSON values: give a hero by name."""
    if not resumable.find(step.__name__, arguments):
        raise TypeError(f"{step.__name__} is not @resumable with these arguments")
    return Later(step.__name__, arguments)


def resume(ctx: Ctx, then: Later) -> Reply:
    step = resumable.find(then.step, then.arguments)
    return step(ctx, **then.arguments) if step else Reply("What was waiting for this is no longer part of the game.")


def named(ctx: Ctx, names: Sequence[str | None]) -> list[Hero]:
    """Those of a step's heroes who are still in the party."""
    return [hero for hero in ctx.party.heroes if hero.name in names]


def still_here(ctx: Ctx, name: str | None) -> Hero | None:
    return next(iter(named(ctx, [name])), None)


def combined(replies: Sequence[Reply]) -> Reply:
    """Several replies as one, under the first's headline. Their `gained` adds up."""
    first, *others = replies
    data = {key: value for reply in replies for key, value in reply.data.items()}
    if "gained" in data:
        data["gained"] = [name for reply in replies for name in reply.data.get("gained", ())]
    lines = [line for reply in others for line in (reply.headline, *reply.lines)]
    files = [file for reply in replies for file in reply.files]
    return Reply(first.headline, *first.lines, *lines, data=data, files=files)
