"""Joining a Caravan."""

from rollkeep.api import KEEPER, Field, Reply, named
from rollkeep_plugins.shurax.card_kinds import CARAVAN_MASTER
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.bazaar.using import SPYGLASS, look_ahead
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import Caravan

_ANOTHER, _MOST_NAMES = "Another Master", 100


def join_caravan(ctx: Ctx) -> Reply:
    """In a step. A Master counts towards Infamy when first met."""
    overland = ctx.state.overland
    known = dict.fromkeys([*overland.masters, *ctx.cards.names(CARAVAN_MASTER)[:_MOST_NAMES], _ANOTHER])
    name = ctx.choose("master", "Who is the Caravan Master?", list(known), by=KEEPER)
    if name == _ANOTHER:
        box = Field("name", "The Caravan Master's name", example="Melhin")
        name = ctx.fill_in("new master", "Who is the Caravan Master?", "Name them", [box], by=KEEPER)["name"]
    if not named(name, overland.masters):
        overland.masters = [*overland.masters, name][-_MOST_NAMES:]
        ctx.state.caravan_masters += 1
    overland.turn.caravan = Caravan(name)
    ctx.cards.show(name, kind=CARAVAN_MASTER)
    for hero in living(ctx):
        if hero.count(SPYGLASS):
            ctx.then(look_ahead, hero=hero)
    return Reply(f"The party joins {name}'s Caravan.")
