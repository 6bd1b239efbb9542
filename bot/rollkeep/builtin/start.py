"""/start: choosing a channel's game, gathering its players, and beginning."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from rollkeep.builtin.expansions.adding import offer_newest
from rollkeep.builtin.expansions.switches import is_removed, switch
from rollkeep.engine import controls
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.outcome import JOIN
from rollkeep.model.cards import PLAIN
from rollkeep.model.commands import Option, command, step
from rollkeep.model.names import look_up, named
from rollkeep.model.questions import Question
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import listed
from rollkeep_tables.errors import Refusal

MOST_BUTTONS = 20
_ON_TABLE = {"table": "Begin, with the board on our table"}
_TURNS = {"order": "Begin, taking turns", "together": "Begin, all posting at once", "free": "Begin, with no turns"}


def _choosable(ctx: CoreContext, _: Mapping[str, str] | None = None) -> list[str]:
    """An admin may pick a game that is off, which turns it on."""
    games = ctx.catalog.expansions if ctx.person.admin else ctx.enabled
    return [*(name for name in games if not is_removed(ctx, name)), PLAIN]


@command("start")
def start(
    ctx: CoreContext,
    game: Annotated[str | None, Option("Which game, or plain for dice and tables.", suggest=_choosable)] = None,
    restart: Annotated[bool, "Abandon the game that is under way here."] = False,
) -> Reply:
    """Start a game in this channel or thread."""
    started = ctx.started
    if game is None:
        return _which_game(ctx, restart)
    titles = {ctx.title(name): name for name in (*ctx.catalog.expansions, PLAIN)}
    name = titles.get(named(game, titles) or "") or look_up(game, titles.values(), "a game here", loosely=True)
    ctx.require_player()
    progress = ctx.progress()
    if started.game == name and not (restart or (progress and progress.ended)):
        _offer_to_join(ctx)
        ctx.button(Button("Play", "play"))
        offer_newest(ctx, ctx.current_versions.get(name, started.version))
        return Reply(f"{ctx.title(name)} is under way here already.", data={"game": name}, private=True)
    if is_removed(ctx, name):
        raise Refusal(f"An admin has removed {ctx.title(name)} from this server, so no new game of it can begin.")
    goes_on = not (started.game or restart) and name in ctx.games_in_progress()
    ctx.guard_games(name if goes_on else "", restart)
    if name != PLAIN and name not in ctx.enabled:
        if not ctx.person.admin:
            ctx.require_expansion(name)
        switch(ctx, name, enabled=True)
    left_over = list(ctx.party.heroes) if started.game not in ("", PLAIN, name) else []
    if goes_on:
        ctx.keep_game(name)
        ctx.button(Button("Play", "play"))
        return Reply(f"{ctx.title(name)} goes on here, and is now this channel's only game.", data={"game": name})
    ctx.open_lobby(name)
    for seat in ctx.players:
        ctx.begin_step(_game(ctx), "join", seat)
    _offer_to_join(ctx)
    return Reply(
        f"{ctx.seat} starts {ctx.title(name)}.",
        f"From the last game, the party still has {listed(left_over)}. /party leave takes a hero out."
        if left_over
        else "",
        "To play too, tap Join.",
        data={"game": name},
    )


def _which_game(ctx: CoreContext, restart: bool) -> Reply:
    names = _choosable(ctx)
    options = {"restart": "on"} if restart else {}
    ctx.button(*(Button(ctx.title(name), "start", {"game": name, **options}) for name in names[-MOST_BUTTONS:]))
    more = (
        "An admin can turn more games on, with /expansions enable." if len(names) <= len(ctx.catalog.expansions) else ""
    )
    now = f"This channel plays {ctx.title(ctx.started.game)} now: see /play." if ctx.started.game else ""
    return Reply("What shall this channel play?", now, more, data={"game": ctx.started.game or None}, private=True)


def _game(ctx: CoreContext) -> LoadedExpansion | None:
    return ctx.expansions.get(ctx.started.game)


def _offer_to_join(ctx: CoreContext) -> None:
    if not ctx.why_closed():
        ctx.button(JOIN, for_others=ctx.member.player)


@command("_join")
def join(ctx: CoreContext) -> Reply:
    """Join the channel's game."""
    seat, turns = ctx.member.seat, ctx.turns
    if ctx.member.player:
        ctx.button(Button("Play", "play"))
        return Reply("You are in this game already.", private=True)
    ctx.add_player(seat)
    ctx.begin_step(_game(ctx), "join", seat)
    if ctx.is_plain and turns.order and not turns.slots and seat not in turns.order:
        turns.order.append(seat)
    return Reply(f"{seat} joins the {'game' if ctx.started.game else 'campaign'}.")


def questions(ctx: CoreContext) -> Iterator[Question]:
    """Whoever started the game says when everyone is in."""
    started, expansion = ctx.started, _game(ctx)
    if started.begun or not (expansion or started.game == PLAIN) or not ctx.players:
        return
    if expansion and (len(ctx.players) < expansion.declared.players[0] or ctx.for_expansion(expansion).running()):
        return
    by = [seat for seat in (*ctx.players, *ctx.gms) if seat == started.by] or ctx.players
    ways = {"begin": "Begin"} | (_ON_TABLE if expansion.declared.on_table else {}) if expansion else {}
    prompt = "Begin the game once everyone has joined."
    yield Question(begin, prompt, _TURNS if ctx.is_plain else ways, by=by, fact=True)


@step("start.begin")
def begin(ctx: CoreContext, how: str) -> Reply:
    ctx.started.begun, ctx.started.results = True, {}
    expansion = _game(ctx)
    if expansion:
        ctx.started.boards[expansion.name] = how not in _ON_TABLE
        ctx.begin_step(expansion, "start", ctx.seat)
    if ctx.is_plain and how != "free":
        ctx.turns.start(ctx.players, together=how == "together")
    ctx.effects.withdrawn.append(controls.of_button(ctx.campaign.id, JOIN))  # A latecomer finds it in /play.
    ctx.effects.post_board = ctx.campaign.meta.board is None
    return Reply(f"{ctx.title(ctx.started.game)} begins, with {listed(ctx.players)}.")


@command("_welcome")
def welcome(ctx: CoreContext) -> Reply:
    """Say hello to a server that has just added the bot."""
    off = [expansion for name, expansion in ctx.catalog.expansions.items() if name not in ctx.enabled][:MOST_BUTTONS]
    ctx.button(
        *(Button(f"Turn on {expansion.title}"[:80], "expansions enable", {"name": expansion.name}) for expansion in off)
    )
    return Reply(
        "Hello! I run board games by post, and roll dice and tables.",
        "In any channel, /start begins a game and /play shows your move.",
        "An admin chooses which games this server has:" if off else "",
    )
