"""Going on with a procedure after a question that one of the shared helpers asked."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rollkeep.api import Hero, Reply
from rollkeep_plugins.shurax.state import Ctx, Later

F = TypeVar("F", bound=Callable[..., Reply])
_STEPS: dict[str, Callable[..., Reply]] = {}


def resumable(step: F) -> F:
    """Declare `step(ctx, **arguments) -> Reply` as something to go on with. Its name is stored, so keep it."""
    if _STEPS.setdefault(step.__name__, step).__module__ != step.__module__:
        raise TypeError(f"two resumable steps are called {step.__name__}")
    return step


def later(step: Callable[..., Reply], **arguments: Any) -> Later:
    """A step with its arguments, which must be JSON values: give a hero by name."""
    if step.__name__ not in _STEPS:
        raise TypeError(f"{step.__name__} is not @resumable")
    return Later(step.__name__, arguments)


def resume(ctx: Ctx, then: Later) -> Reply:
    step = _STEPS.get(then.step)
    return step(ctx, **then.arguments) if step else Reply("What was waiting for this is no longer part of the game.")


def named(ctx: Ctx, names: Sequence[str | None]) -> list[Hero]:
    """Those of a step's heroes who are still in the party."""
    return [hero for hero in ctx.party.heroes if hero.name in names]


def still_here(ctx: Ctx, name: str | None) -> Hero | None:
    return next(iter(named(ctx, [name])), None)


def combined(replies: Sequence[Reply]) -> Reply:
    """Several replies as one, under the first's headline. Their `gained` and `cursed` add up."""
    first, *others = replies
    data = {key: value for reply in replies for key, value in reply.data.items()}
    if "gained" in data:
        data["gained"] = [name for reply in replies for name in reply.data.get("gained", ())]
    if "cursed" in data:
        data["cursed"] = any(reply.data.get("cursed") for reply in replies)
    lines = [line for reply in others for line in (reply.headline, *reply.lines)]
    files = [file for reply in replies for file in reply.files]
    return Reply(first.headline, *first.lines, *lines, data=data, files=files)
