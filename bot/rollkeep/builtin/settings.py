"""What the GM can change: the campaign's settings, and any value of a game's state."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import ValidationError

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import SETTINGS
from rollkeep.model.commands import Option, command
from rollkeep.model.parsing import LARGEST
from rollkeep.model.replies import Reply
from rollkeep.model.settings import PASS_AT_DEADLINE, Setting
from rollkeep.model.text import bold, clean, did_you_mean, listed
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


def _settings(ctx: CoreContext) -> dict[str, Setting[Any]]:
    expansions = (ctx.catalog.core, *ctx.expansions.values())
    return {name: setting for expansion in expansions for name, setting in expansion.settings.items()}


def _setting_values(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    setting = _settings(ctx).get(given.get("name", ""))
    if setting is None:
        return ()
    return ("on", "off") if isinstance(setting.default, bool) else setting.choices


def _shown(value: object) -> str:
    return "not set" if value is None else ("on" if value else "off") if isinstance(value, bool) else str(value)


@command("campaign settings")
def settings(ctx: CoreContext) -> Reply:
    """Show this campaign's settings."""
    known = _settings(ctx)
    lines = [f"{bold(name)}: {_shown(ctx.setting(setting))} · {setting.help}" for name, setting in known.items()]
    values = {name: ctx.setting(setting) for name, setting in known.items()}
    return Reply("Settings (change one with /campaign set)", *lines, data={"settings": values}, private=True)


@command("campaign set", access="gm")
def set_setting(
    ctx: CoreContext,
    name: Annotated[str, Option("The setting.", suggest=lambda ctx, _: _settings(ctx))],
    value: Annotated[
        str | None, Option("Its value. Left out, the default.", length=1_000, suggest=_setting_values)
    ] = None,
) -> Reply:
    """Change a setting of this campaign."""
    setting = _settings(ctx).get(name.lower())
    if setting is None:
        raise Refusal(f"There is no setting “{name}”.{did_you_mean(name, _settings(ctx))}")
    old = ctx.setting(setting)
    if value is None:
        ctx.documents.open(SETTINGS).pop(setting.name, None)
    else:
        ctx.configure(setting, value)
    if (new := ctx.setting(setting)) != old:
        require = ctx.require_consent if setting is PASS_AT_DEADLINE else ctx.require_consent_in_play
        require(f"change {setting.name} from {_shown(old)} to {shorten(_shown(new), 300)}")
    return Reply(f"{setting.name}: {_shown(old)} → {_shown(new)}", setting.help)


def _states(ctx: CoreContext) -> dict[str, Any]:
    """Each game's state as JSON."""
    kinds = {name: expansion.state_type for name, expansion in ctx.expansions.items() if expansion.state_type}
    return {name: json.loads(kind.encode(ctx.documents.open(kind)).body) for name, kind in kinds.items()}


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
    """Look at or correct any value that a game keeps."""
    states = _states(ctx)
    place = next((place for place in _places(states) if place[0].casefold() == name.casefold()), None)
    if place is None:
        raise Refusal(f"No game here keeps “{name}”.{did_you_mean(name, _paths(ctx, {}))}")
    path, holder, key = place
    old = _as_typed(holder[key])
    if value is None:
        return Reply(f"{path} is {old}", private=True)
    game = path.partition(".")[0]
    kind = ctx.expansions[game].state_type
    assert kind is not None
    holder[key] = value if isinstance(holder[key], str) and value != "null" else _from_typed(value)
    try:
        state = kind.adapter.validate_json(json.dumps(states[game]), context=partial(_require_seat, ctx))
    except ValidationError as error:
        raise Refusal(f"{path} cannot be {shorten(value, 60)}. {error.errors()[0]['msg']}.") from error
    ctx.require_consent(f"correct {path}, which is now {shorten(old, 300)}")
    ctx.documents.replace(kind, state)
    ctx.started.results.pop(game, None)  # The game's own state now says whether it is over.
    return Reply(f"{ctx.member.seat} corrected {path}", f"{shorten(old, 300)} → {shorten(_as_typed(holder[key]), 300)}")


def _require_seat(ctx: CoreContext, number: int) -> None:
    """A seat that nobody has yet would go to the next newcomer, with all its secrets."""
    campaign = ctx.campaign
    if number > campaign.meta.seats:
        seated = sorted({*campaign.players, *campaign.gms, ctx.member.seat})
        raise Refusal(f"Nobody has seat {number}. Give {listed((f'{int(seat)} for {seat}' for seat in seated), 'or')}.")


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
