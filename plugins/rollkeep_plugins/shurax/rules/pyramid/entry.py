"""Going into the Black Pyramid, for the first time or by a Secret Exit."""

from rollkeep.api import Reply, step
from rollkeep_plugins.shurax.rules.basics.party_size import mention_size
from rollkeep_plugins.shurax.rules.pyramid.journey import arrive
from rollkeep_plugins.shurax.rules.pyramid.known_maps import choose_map
from rollkeep_plugins.shurax.rules.pyramid.layout import drafted, prepare_map
from rollkeep_plugins.shurax.rules.pyramid.picture import KEY, route_picture
from rollkeep_plugins.shurax.rules.pyramid.play import ask_party
from rollkeep_plugins.shurax.rules.world.villain import catch_up
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Expedition, Route


@step("pyramid.enter")
def enter_pyramid(ctx: Ctx) -> None:
    """The party has camped on the Pyramid's hex, and goes in."""
    if expedition := ctx.state.pyramid.expedition:
        reenter(ctx, ask_party(ctx, "door", "By which Secret Exit does the party go back in?", doors(expedition)))
    else:
        prepare_map(ctx, choose_map(ctx, "Draw a Chamber Map. Which is it?"), then=ctx.step_name(descend))


@step("pyramid.descend")
def descend(ctx: Ctx, card: str, codes: str) -> Reply | None:
    route = drafted(ctx, card, codes)
    begin_expedition(ctx, route)
    return Reply("", route_picture(route, card), KEY) if any(chamber.kind for chamber in route.chambers) else None


def begin_expedition(ctx: Ctx, route: Route) -> None:
    ctx.state.pyramid.expedition, ctx.state.pyramid.vaults_unpaid = Expedition(route), 0
    ctx.tell(ctx.recap("The party enters the Black Pyramid."))
    mention_size(ctx)
    arrive(ctx, route)


def doors(expedition: Expedition) -> dict[str, str]:
    return {str(number): f"Re-enter at {number}" for number in reversed(expedition.route.exits or [1])}


@step("pyramid.reenter")
def reenter(ctx: Ctx, picked: str) -> None:
    expedition = ctx.state.pyramid.expedition
    if not (expedition and catch_up(ctx)):
        return
    route, door, expedition.inside = expedition.route, int(picked), True
    route.move_to(door)
    route.stuck = door > route.reached
    ctx.tell(ctx.recap(f"The party is back in the Black Pyramid, in Chamber {door}."))
    if door < route.reached:
        ctx.tell(f"Forward leads on to Chamber {route.reached}, replaying the Treacherous Halls in between.")
