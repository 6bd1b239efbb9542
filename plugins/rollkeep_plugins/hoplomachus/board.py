"""How far the journey has come, its board in /play, and its data."""

from collections.abc import Iterator
from typing import Any

from rollkeep.api import Block, Progress, counted
from rollkeep_plugins.hoplomachus.card_kinds import EVENT_KINDS
from rollkeep_plugins.hoplomachus.rules import arena, events, stacks, views, world_pictures
from rollkeep_plugins.hoplomachus.state import Ctx


def progress(ctx: Ctx) -> Progress | None:
    phase = ctx.state.phase
    return None if phase == "new" else Progress(0 if phase == "setup" else ctx.state.week, phase in ("won", "lost"))


def turn(ctx: Ctx) -> str:
    state = ctx.state
    if state.phase != "playing":
        return "Set-up" if state.phase == "setup" else ""
    part = f", combat round {ctx.fight.round}" if ctx.in_fight else ", rewards" if state.owed else ""
    return f"Week {state.week}{part}"


def board(ctx: Ctx) -> Iterator[Block]:
    state = ctx.state
    if state.phase == "setup":
        yield f"The set-up has {counted(len(state.questions), 'question')} to go."
    elif state.phase in ("won", "lost"):
        yield f"{views.matchup(ctx)}: the campaign is {state.phase}."
    if state.phase != "playing":
        return
    yield from views.position(ctx)
    for deck, name in events.in_play(ctx) if state.combat else events.showing(ctx).items():
        if (card := ctx.cards.get(EVENT_KINDS[deck], name)).fields:
            yield from card.lines
    if state.region and (stack := stacks.dealt(ctx).get(state.region)):
        yield stacks.describe(state.region, stack)
    if state.combat:
        yield from filter(None, [views.arena_rules(ctx), *arena.rival_lines(ctx)])
    if ctx.in_fight:
        yield arena.picture(ctx)
    elif not (state.combat or state.owed):
        yield from world_pictures.around_hero(ctx)
        if ctx.keeps_board and not state.spot:
            yield world_pictures.regions(ctx)


def data(ctx: Ctx) -> dict[str, Any]:
    state = ctx.state
    return {
        "phase": state.phase,
        "week": state.week,
        "act": state.act,
        "blessings": state.pad.blessings,
        "influence": state.pad.influence,
        "primuses_beaten": len(state.beaten),
        "opportunities": events.held(ctx),
        "showing": events.showing(ctx),
    }
