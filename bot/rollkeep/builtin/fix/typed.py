"""/campaign correct: the typed way to any value of a game's state, by its dotted path."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from rollkeep.builtin.fix.saving import replace_state, settle_fix, state_as_json
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.parsing import LARGEST
from rollkeep.model.replies import Reply
from rollkeep.model.text import clean, did_you_mean
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


def _states(ctx: CoreContext) -> dict[str, Any]:
    return {name: state_as_json(ctx, game) for name, game in ctx.expansions.items() if game.state_type}


def _places(value: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Every value inside `value`: its dotted path, what holds it, and its key there. Lists count from 1."""
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        name = f"{path}.{key + 1 if isinstance(key, int) else key}".lstrip(".")
        if path:
            yield name, value, key
        yield from _places(value[key], name)


def _paths(ctx: CoreContext, _: Mapping[str, str]) -> list[str]:
    return [path for path, _, _ in _places(_states(ctx))]


@command("campaign correct", kind="correction", access="gm")
def correct(
    ctx: CoreContext,
    name: Annotated[str, Option("Which value of a game's state.", suggest=_paths)],
    value: Annotated[
        str | None, Option("Its right value: text, a number or JSON. Left out, it is shown.", length=2_000)
    ] = None,
) -> Reply:
    """Look at or correct a game's value by its path. /fix does it by taps."""
    states = _states(ctx)
    place = next((place for place in _places(states) if place[0].casefold() == name.casefold()), None)
    if place is None:
        advice = did_you_mean(name, _paths(ctx, {})) or " /fix lists the values in plain words."
        raise Refusal(f"No game here keeps “{name}”.{advice}")
    path, holder, key = place
    old = _as_typed(holder[key])
    if value is None:
        return Reply(f"{path} is {old}", private=True)
    game = path.partition(".")[0]
    holder[key] = value if isinstance(holder[key], str) and value != "null" else _from_typed(value)
    replace_state(ctx, ctx.expansions[game], states[game], f"{path} cannot be {shorten(value, 60)}")
    ctx.started.results.pop(game, None)  # The game's own state now says whether it is over.
    old, new = shorten(old, 300), shorten(_as_typed(holder[key]), 300)
    reply = Reply(f"{ctx.member.seat} corrected {path}", f"{old} → {new}")
    return settle_fix(ctx, f"correct {path}, which is now {old}", reply)


def _as_typed(value: Any) -> str:
    return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)


def _from_typed(text: str) -> Any:
    try:
        return _cleaned(json.loads(text))
    except (ValueError, RecursionError):
        return text


def _cleaned(value: Any) -> Any:
    """JSON can spell control characters that the gate never saw."""
    if isinstance(value, dict):
        return {clean(key): _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, int | float) and not abs(value) <= LARGEST:
        raise Refusal(f"A number must be within {LARGEST:,} of zero.")
    return clean(value) if isinstance(value, str) else value
