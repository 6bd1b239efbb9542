"""/expansions: which games a server has on."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, did_you_mean, listed
from rollkeep_storage import servers
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


def _off(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [name for name in ctx.catalog.expansions if name not in ctx.enabled]


@command("expansions list", access="admin")
def list_expansions(ctx: CoreContext) -> Reply:
    """Show the installed games, and which are on here."""
    catalog, on = ctx.catalog, ctx.enabled
    lines = [
        f"{'✅' if name in on else '⬜'} {bold(name)}: {expansion.title}"
        for name, expansion in catalog.expansions.items()
    ]
    lines += [f"⚠ {bold(name)} could not be loaded: {shorten(why, 300)}" for name, why in catalog.failures.items()]
    data = {"enabled": list(on), "installed": list(catalog.expansions), "failed": list(catalog.failures)}
    return Reply(f"Expansions: {len(on)} of {len(catalog.expansions)} on", *lines, data=data, private=True)


@command("expansions enable", access="admin")
def enable(ctx: CoreContext, name: Annotated[str, Option("The game to turn on.", suggest=_off)]) -> Reply:
    """Turn a game on for this server."""
    expansion = switch(ctx, name, enabled=True)
    ctx.button(Button("Start it here", "start", {"game": expansion.name}))
    offered = listed(f"/{root}" for root in sorted(expansion.roots)) or "/table list"
    return Reply(f"{expansion.title} is on.", f"Begin it in any channel with /start. Its commands are under {offered}.")


@command("expansions disable", access="admin")
def disable(
    ctx: CoreContext, name: Annotated[str, Option("The game to turn off.", suggest=lambda ctx, _: ctx.enabled)]
) -> Reply:
    """Turn a game off for this server. Its campaigns are kept."""
    return Reply(f"{switch(ctx, name, enabled=False).title} is off.", "Its data is kept for when it is on again.")


def switch(ctx: CoreContext, name: str, *, enabled: bool) -> LoadedExpansion:
    catalog = ctx.catalog
    if name.lower() in catalog.failures:
        raise Refusal(
            f"{name} could not be loaded: {shorten(catalog.failures[name.lower()], 300)}. Tell the bot's host."
        )
    expansion = catalog.expansions.get(name.lower())
    if expansion is None:
        raise Refusal(f"No expansion called “{name}” is installed.{did_you_mean(name, catalog.expansions)}")
    ctx.write(servers.switch, server=ctx.server, name=expansion.name, enabled=enabled)
    ctx.effects.resync = True
    return expansion
