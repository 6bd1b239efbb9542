"""The campaign's settings, which the GM can change."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import SETTINGS
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Reply
from rollkeep.model.settings import PASS_AT_DEADLINE, Setting
from rollkeep.model.text import bold, did_you_mean
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


def _settings(ctx: CoreContext) -> dict[str, Setting[Any]]:
    expansions = (ctx.installed.core, *ctx.expansions.values())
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
