"""/expansions add and remove: the expansions that belong to one server."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.added import Examined
from rollkeep.engine.loading.command_limits import MAX_ROOTS
from rollkeep.model.cards import PLAIN
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, did_you_mean, listed
from rollkeep.model.values import File
from rollkeep_storage import added_expansions
from rollkeep_storage.added_expansions import AddedRow
from rollkeep_tables.errors import Refusal

MAX_EXPANSIONS, MAX_BYTES = 10, 16 << 20
"""For one server. The bytes are fewer than the cache holds, so that its expansions never push each other out."""


@command("expansions add", access="admin", costly=True)
def add(ctx: CoreContext, file: Annotated[File, "A zip or one YAML file."]) -> Reply:
    """Add your own expansion to this server, or a newer version of it."""
    new = ctx.examine(file)
    stored, games = added_expansions.on_server(ctx.db, ctx.server), added_expansions.games(ctx.db, ctx.server)
    _check_names(ctx, new, [row for row in stored if row.name != new.name])
    _check_room(ctx, new, stored)
    row = AddedRow(new.name, new.version, True, " ".join(sorted(new.roots)), new.size)
    ctx.write(added_expansions.add, server=ctx.server, row=row, data=new.archive, checked_against=stored)
    ctx.effects.resync = True
    if ctx.started.game == new.name:
        offer_newest(ctx, new.version)
    else:
        ctx.button(Button("Start it here", "start", {"game": new.name}))
    before = ctx.current_versions.get(new.name)
    outcome = "added" if before is None else "unchanged" if before == new.version else "updated"
    older = sum(games[each.version] for each in stored if each.name == new.name and each.version != new.version)
    commands = f" Its commands are under {listed(f'/{root}' for root in sorted(new.roots))}." if new.roots else ""
    return Reply(
        f"{new.title} is {outcome}, and is on in this server.",
        *new.sentences,
        f"Begin it in any channel with /start.{commands}",
        f"An earlier version goes on in {counted(older, 'game')} that began with it." if older else "",
        data={"name": new.name, "files": new.files},
        private=True,  # It may quote what the players are yet to find.
    )


def _own(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return dict.fromkeys(row.name for row in added_expansions.on_server(ctx.db, ctx.server))


@command("expansions remove", access="admin")
def remove(ctx: CoreContext, name: Annotated[str, Option("One that was added here.", suggest=_own)]) -> Reply:
    """Remove an expansion that was added to this server. Games in progress play on."""
    wanted = name.lower()
    versions = [row.version for row in added_expansions.on_server(ctx.db, ctx.server) if row.name == wanted]
    if not versions and wanted in ctx.installed.expansions:
        raise Refusal(f"The bot's host installed {ctx.title(wanted)}. To hide it: /expansions disable name:{wanted}")
    if not versions:
        raise Refusal(f"No expansion called “{name}” was added to this server.{did_you_mean(name, _own(ctx, {}))}")
    games = added_expansions.games(ctx.db, ctx.server)
    playing = sum(games[version] for version in versions)
    ctx.write(added_expansions.remove, server=ctx.server, name=wanted)
    ctx.effects.resync = True
    return Reply(
        f"{ctx.title(wanted)} is removed from this server, and no new game of it can begin.",
        f"It goes on in {counted(playing, 'game')} that began with it, and its commands stay meanwhile."
        if playing
        else "Sheets and logs from its games are kept.",
        data={"name": wanted},
    )


def offer_newest(ctx: CoreContext, newest: str) -> None:
    """A plain game's pieces are the group's own, so it can take a newer version as it goes. No other game can."""
    if ctx.is_plain and ctx.started.version not in ("", newest):
        ctx.button(Button("Use the newest version here", "_newest_version"))


@command("_newest_version", access="gm")
def use_newest(ctx: CoreContext) -> Reply:
    """Go on with the current version of this channel's expansion."""
    name = ctx.started.game
    if not ctx.is_plain or ctx.current_versions.get(name, ctx.started.version) == ctx.started.version:
        raise Refusal("There is no newer version for this channel's game to take.")
    ctx.require_consent(f"go on with the newest version of {ctx.title(name)}")
    ctx.play_newest()
    if not ctx.is_plain:
        raise Refusal("The newest version has turns of its own, so it takes a new game: use /start with restart:true.")
    return Reply(
        f"This channel now plays the newest version of {ctx.title(name)}.",
        "Its sheets, decks and maps stay as they are. /undo goes back to the earlier version.",
    )


def _check_names(ctx: CoreContext, new: Examined, others: list[AddedRow]) -> None:
    """/start takes a game's title as well as its name, so neither may be another game's."""
    installed = ctx.installed
    if new.name in (*installed.expansions, *installed.failures) and new.name not in ctx.current_versions:
        raise _taken("name", new.name, "belongs to an expansion that the bot's host has installed")
    if roots := new.roots & {*installed.roots, *(root for row in others for root in row.roots.split())}:
        raise _taken("name", new.name, f"would need the command /{min(roots)}, which this server has already")
    for other in {PLAIN, *ctx.catalog.expansions} - {new.name}:
        for key, value in (("name", new.name), ("title", new.title)):
            if fold(value) in (other, fold(ctx.title(other))):
                raise _taken(key, value, f"is taken by the game {other}")


def _taken(key: str, value: str, why: str) -> Refusal:
    return Refusal(f"The {key} “{value}” {why}. Nothing was changed. Give another after “{key}:” in expansion.yaml.")


def _check_room(ctx: CoreContext, new: Examined, stored: list[AddedRow]) -> None:
    played = added_expansions.games(ctx.db, ctx.server, finished_too=True)
    staying = [row for row in stored if row.version in played or (row.is_current and row.name != new.name)]
    advice = "Nothing was changed. Make room with /expansions remove."
    if len({new.name, *ctx.current_versions}) > MAX_EXPANSIONS:
        raise Refusal(f"A server may have {MAX_EXPANSIONS} expansions of its own. {advice}")
    if len(new.roots.union(*(row.roots.split() for row in staying))) > ctx.installed.free_roots:
        raise Refusal(f"That would take this server past Discord's {MAX_ROOTS} top-level commands. {advice}")
    if new.size + sum(row.size for row in staying if row.version != new.version) > MAX_BYTES:
        raise Refusal(
            f"A server's own expansions may take {MAX_BYTES >> 20} MiB once they are read, counting the earlier "
            f"versions that its games still play. {advice}"
        )
