"""Where the party is, and how far its Game Turn has got."""

from collections.abc import Iterator
from typing import get_args

from rollkeep.api import Block, Meter, bold, listed, map_picture
from rollkeep_plugins.shurax.rules.basics.food import starving
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.events import decks
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.ending import ENDINGS
from rollkeep_plugins.shurax.settings import PLATINUM_TO_WIN
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import PLATINUM
from rollkeep_plugins.shurax.state.overland import Phase

_PHASES = get_args(Phase)


def board(ctx: Ctx) -> Iterator[Block]:
    state, overland = ctx.state, ctx.state.overland
    if overland.ending:
        yield bold(ENDINGS[overland.ending])
    if not land.has_map(ctx) or state.has_ended:
        return
    if hungry := [hero for hero in living(ctx) if starving(hero)]:
        yield f"Starving: {listed(hungry)}"
    if (goal := ctx.setting(PLATINUM_TO_WIN)) and state.ravager.seat is None:
        yield Meter("Platinum", min(ctx.party[PLATINUM] or 0, goal), goal)
    if state.pyramid.route:
        return
    yield "Phase: " + " › ".join(
        bold(phase.title()) if phase == overland.turn.phase else phase.title() for phase in _PHASES
    )
    if overland.deals:
        yield "Circumstances: " + " · ".join(f"{slot} {card}" for slot, card in decks.bar(ctx).items())
    if (card := overland.turn.card) and card.name:
        yield from ctx.cards.get(decks.KINDS[card.kind], card.name).face
    if not ctx.in_fight:
        yield map_picture(ctx.map(land.MAP), near=land.party_hex(ctx), brief=True)
