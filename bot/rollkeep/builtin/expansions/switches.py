"""/expansions list, enable and disable: which games and toolkits a server has on."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.loading.toolkits import TOOLKITS, Toolkit
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, did_you_mean, listed
from rollkeep_storage import servers
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


def _off(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    games = (name for name in ctx.catalog.expansions if name not in ctx.enabled)
    return [*games, *(f"{toolkit.name} toolkit" for toolkit in ctx.toolkits_off)]


def _on(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [*ctx.enabled, *(f"{toolkit.name} toolkit" for toolkit in TOOLKITS if toolkit not in ctx.toolkits_off)]


@command("expansions list", access="admin")
def list_expansions(ctx: CoreContext) -> Reply:
    """Show the games and toolkits, and which are on here."""
    catalog, on = ctx.catalog, ctx.enabled
    lines = [
        f"{'✅' if name in on else '⬜'} {bold(name)}: {expansion.title}{_origin(ctx, name)}"
        for name, expansion in catalog.expansions.items()
    ]
    lines += [f"⚠ {bold(name)} could not be loaded: {shorten(why, 300)}" for name, why in catalog.failures.items()]
    toolkits = {toolkit.name: toolkit not in ctx.toolkits_off for toolkit in TOOLKITS}
    lines += ["Toolkits: " + " · ".join(f"{'✅' if is_on else '⬜'} {name}" for name, is_on in toolkits.items())]
    for name, is_on in toolkits.items():
        verb, path = ("off", "expansions disable") if is_on else ("on", "expansions enable")
        ctx.button(Button(f"Turn {verb} {name}", path, {"name": f"{name} toolkit"}))
    data = {
        "enabled": list(on),
        "installed": list(catalog.expansions),
        "failed": list(catalog.failures),
        "added": sorted(ctx.current_versions),
        "toolkits": toolkits,
    }
    return Reply(f"Expansions: {len(on)} of {len(catalog.expansions)} on", *lines, data=data, private=True)


@command("expansions enable", access="admin")
def enable(ctx: CoreContext, name: Annotated[str, Option("The game or toolkit to turn on.", suggest=_off)]) -> Reply:
    """Turn a game or toolkit on for this server."""
    if toolkit := _toolkit(ctx, name):
        _write(ctx, toolkit.switch, enabled=True)
        return Reply(f"The {toolkit.name} toolkit is on.", f"Members can type {_paths(toolkit)}.")
    expansion = switch(ctx, name, enabled=True)
    ctx.button(Button("Start it here", "start", {"game": expansion.name}))
    offered = listed(f"/{root}" for root in sorted(expansion.roots)) or "/table list"
    return Reply(f"{expansion.title} is on.", f"Begin it in any channel with /start. Its commands are under {offered}.")


@command("expansions disable", access="admin")
def disable(ctx: CoreContext, name: Annotated[str, Option("The game or toolkit to turn off.", suggest=_on)]) -> Reply:
    """Turn a game or toolkit off for this server. Its data is kept."""
    if toolkit := _toolkit(ctx, name):
        _write(ctx, toolkit.switch, enabled=False)
        return Reply(
            f"The {toolkit.name} toolkit is off.",
            f"Members no longer see {_paths(toolkit)}. Its data is kept, and games that use it keep their buttons.",
        )
    return Reply(f"{switch(ctx, name, enabled=False).title} is off.", "Its data is kept for when it is on again.")


def switch(ctx: CoreContext, name: str, *, enabled: bool) -> LoadedExpansion:
    catalog = ctx.catalog
    if name.lower() in catalog.failures:
        advice = "Mend it and add it again." if name.lower() in ctx.current_versions else "Tell the bot's host."
        raise Refusal(f"{name} could not be loaded: {shorten(catalog.failures[name.lower()], 300)}. {advice}")
    expansion = catalog.expansions.get(name.lower())
    if expansion is None:
        known = [*catalog.expansions, *(toolkit.name for toolkit in TOOLKITS)]
        raise Refusal(f"No expansion called “{name}” is installed.{did_you_mean(name, known)}")
    _write(ctx, expansion.name, enabled=enabled)
    return expansion


def is_removed(ctx: CoreContext, name: str) -> bool:
    """Whether the catalog has it only because this channel is still playing it."""
    game = ctx.catalog.expansions.get(name)
    return bool(game and game.version and name not in ctx.current_versions)


def _origin(ctx: CoreContext, name: str) -> str:
    if is_removed(ctx, name):
        return " (removed, but this channel still plays it)"
    return " (this server's own)" if name in ctx.current_versions else ""


def _write(ctx: CoreContext, name: str, *, enabled: bool) -> None:
    ctx.write(servers.switch, server=ctx.server, name=name, enabled=enabled)
    ctx.effects.resync = True


def _toolkit(ctx: CoreContext, name: str) -> Toolkit | None:
    """By its name or its command's. An expansion that is called the same comes first, unless “toolkit” follows."""
    if name.lower() in ctx.catalog.expansions:
        return None
    wanted = fold(name.replace("-", " ").replace("_", " ")).removeprefix("/").removesuffix(" toolkit")
    return next((each for each in TOOLKITS if wanted == each.name or wanted in each.paths), None)


def _paths(toolkit: Toolkit) -> str:
    return listed(f"/{path}" for path in toolkit.paths)
