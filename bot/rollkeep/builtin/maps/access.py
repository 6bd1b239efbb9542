"""Which map, cells and token a command means, who may change them, and keeping the fog's secrets."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import MAPS
from rollkeep.model.blocks import Picture
from rollkeep.model.commands import Option
from rollkeep.model.maps import MAX_NAME, Map
from rollkeep.model.names import look_up, named
from rollkeep.model.replies import Reply
from rollkeep.model.text import names_a_seat
from rollkeep.pictures.maps import map_picture
from rollkeep_tables.errors import Refusal


def live_maps(ctx: CoreContext) -> dict[str, Map]:
    """The group's maps and those of the expansions that are on, the newest last."""
    maps = ctx.documents.open(MAPS)
    return {name: board for name, board in maps.items() if "/" not in name or name.partition("/")[0] in ctx.expansions}


def map_blocks(ctx: CoreContext) -> list[Picture]:
    """The group's newest map, for a status board or a panel. A game shows its own maps on its own board."""
    return [map_picture(found[1], brief=True)] if (found := own_map(ctx)) else []


def own_map(ctx: CoreContext) -> tuple[str, Map] | None:
    """The group's newest, with its name."""
    return next((each for each in reversed(live_maps(ctx).items()) if "/" not in each[0]), None)


def find_map(ctx: CoreContext, name: str | None, token: str = "") -> tuple[str, Map]:
    """The map named. Left out, it is the newest that shows the token, or else the newest."""
    maps = live_maps(ctx)
    if not maps:
        raise Refusal("There is no map here. Make one with /map new grid:hex width:8 height:6, or /map spaces.")
    holding = [other for other, board in maps.items() if named(token, board.seen().tokens)]
    name = look_up(name, maps, "a map here", loosely=True) if name else (holding or list(maps))[-1]
    return name, maps[name]


def map_to_change(ctx: CoreContext, name: str | None, token: str = "") -> tuple[str, Map]:
    name, board = find_map(ctx, name, token)
    ctx.require_player()
    if "/" in name and not ctx.member.gm:
        title = ctx.expansions[name.partition("/")[0]].title
        raise Refusal(f"{title}'s own commands change this map. Only a GM can correct it with /map.")
    return name, board


def token_name(ctx: CoreContext, board: Map, typed: str) -> str:
    """A token that a game placed for a player with no hero goes by their seat, as their sheet does."""
    return sheet if (sheet := ctx.party._sheet_name(typed)) in board.tokens and names_a_seat(sheet) else typed


def find_token(ctx: CoreContext, board: Map, typed: str) -> str:
    """Only the GM can name a token under the fog, and no refusal tells of one."""
    typed = token_name(ctx, board, typed)
    exact = named(typed, board.tokens) if ctx.member.gm else None
    if not (exact or board.seen().tokens):
        raise Refusal("No token is in sight on this map. Put one there with /map place.")
    return exact or look_up(typed, board.seen().tokens, "a token on this map", loosely=True)


def shown(board: Map, headline: str, near: str | None = None, marked: Iterable[str] = ()) -> Reply:
    return Reply(headline, map_picture(board, near=near, brief=True, marked=marked), data=public_data(board))


def unseen(ctx: CoreContext, headline: str) -> Reply:
    """The reply to a change under the fog. What was typed is sealed with the event's other secrets."""
    ctx.event.secret_input |= ctx.event.input
    ctx.event.input = {}
    ctx.whisper(ctx.member.seat, headline)
    return Reply(f"{ctx.member.seat} changed something under the fog.")


def public_data(board: Map) -> dict[str, Any]:
    seen = board.seen()
    return {
        "tokens": {name: token.at for name, token in seen.tokens.items()},
        "counts": {name: token.count for name, token in seen.tokens.items()},
        "terrain": seen.terrain,
        "labels": seen.labels,
        "fog": seen.fog,
    }


def _typed_map(ctx: CoreContext, given: Mapping[str, str]) -> list[Map]:
    try:
        return [find_map(ctx, given.get("map"), given.get("name", ""))[1].seen()]
    except Refusal:
        return []


def token_names(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    boards = _typed_map(ctx, given) if given.get("map") else [board.seen() for board in live_maps(ctx).values()]
    return [name for board in reversed(boards) for name in board.tokens]


def cell_names(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    """Those next to the token come first."""
    for board in _typed_map(ctx, given):
        if token := named(given.get("name", ""), board.tokens):
            yield from board.reach(board.tokens[token].at)
        yield from board.cells


def terrain_names(ctx: CoreContext, given: Mapping[str, str]) -> list[str]:
    return [kind for board in _typed_map(ctx, given) for kind in board.terrain.values()]


MapName = Annotated[str | None, Option("Which map, if not the newest.", suggest=lambda ctx, _: live_maps(ctx))]
TokenName = Annotated[str, Option("The token.", length=MAX_NAME, suggest=token_names)]
Cell = Annotated[str, Option("A cell such as C4, or a space's name.", suggest=cell_names)]
Cells = Annotated[str, Option("Such as C4, D5 or the block A1-C3, or all.", length=1_000)]
