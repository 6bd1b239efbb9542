"""Where the party is, and how far its Game Turn has got."""

from collections.abc import Iterator

from rollkeep.api import Block, Meter, bold, map_picture
from rollkeep_plugins.shurax.rules.basics.food import describe_hunger, starving
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.events import decks
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.ending import ENDINGS
from rollkeep_plugins.shurax.settings import PLATINUM_TO_WIN
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import PLATINUM

_PHASES = ("movement", "skill", "circumstance", "event", "villain")


def board(ctx: Ctx) -> Iterator[Block]:
    state, overland = ctx.state, ctx.state.overland
    if overland.ending:
        yield bold(ENDINGS[overland.ending])
    if not land.has_map(ctx) or state.has_ended:
        return
    yield from (f"{hero}: {describe_hunger(hero)}" for hero in living(ctx) if starving(hero))
    if (goal := ctx.setting(PLATINUM_TO_WIN)) and state.ravager.seat is None:
        yield Meter("Platinum", min(ctx.party[PLATINUM] or 0, goal), goal)
    if state.pyramid.route:
        return
    yield " › ".join(bold(phase.title()) if phase == overland.turn.phase else phase.title() for phase in _PHASES)
    if overland.deals:
        yield "Circumstances: " + " · ".join(f"{slot} {card}" for slot, card in decks.bar(ctx).items())
    if (card := overland.turn.card) and card.name:
        yield from ctx.cards.get(decks.KINDS[card.kind], card.name).lines
    if not ctx.in_fight:
        yield map_picture(ctx.map(land.MAP), near=land.party_hex(ctx), brief=True)
