"""Joining a Caravan."""

from rollkeep.api import KEEPER, Reply, named
from rollkeep_plugins.shurax.card_kinds import CARAVAN_MASTER
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.bazaar.using import SPYGLASS, look_ahead
from rollkeep_plugins.shurax.rules.world.picking import pick_name
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import Caravan

_MOST_NAMES = 100


def join_caravan(ctx: Ctx) -> Reply:
    """In a step. A Master counts towards Infamy when first met."""
    overland = ctx.state.overland
    known = dict.fromkeys([*overland.masters, *ctx.cards.names(CARAVAN_MASTER)])
    name = pick_name(ctx, "master", "Who is the Caravan Master?", known, "Another Master", "Melhin", by=KEEPER)
    if not named(name, overland.masters):
        overland.masters = [*overland.masters, name][-_MOST_NAMES:]
        ctx.state.caravan_masters += 1
    overland.turn.caravan = Caravan(name)
    ctx.cards.show(name, kind=CARAVAN_MASTER)
    for hero in living(ctx):
        if hero.count(SPYGLASS):
            ctx.then(look_ahead, hero=hero)
    return Reply(ctx.recap(f"The party joins {name}'s Caravan."))
