"""Which side a seat is on, and going on without one."""

from rollkeep.api import Action, Refusal, Reply, Seat, listed
from rollkeep_plugins.shurax.state import Ctx


def side(ctx: Ctx, seat: Seat) -> str:
    return "Ravager" if seat in (ctx.state.ravager.seat, ctx.state.overland.ravager_seat) else "heroes"


def retire(ctx: Ctx, seat: Seat) -> Action:
    if heroes := ctx.heroes_of(seat):
        label = f"The party loses {listed(heroes)}, and keeps what they carried."
    elif side(ctx, seat) == "Ravager":
        label = "The heroes play together, with nobody as the Ravager."
    else:
        label = "That seat has no hero, so the party stays as it is."
    return Action(label, _withdraw, seat, check=_check_spared)


def _check_spared(ctx: Ctx, seat: Seat) -> None:
    if ctx.state.ravager.playing and seat == ctx.state.ravager.seat:
        raise Refusal("One vs. All cannot go on without the Ravager.")
    if {hero.seat for hero in ctx.party.heroes} == {seat}:
        raise Refusal("The party would have no hero left.")


def _withdraw(ctx: Ctx, seat: Seat) -> Reply:
    """A fight or a Chamber that is under way goes on with whoever is left."""
    news = retire(ctx, seat).label
    if seat == ctx.state.overland.ravager_seat:
        ctx.state.overland.ravager_seat = None
    for hero in ctx.heroes_of(seat):
        for item, count in hero.items.items():
            ctx.party.give(item, count)
        ctx.party.heroes.remove(hero)
    return Reply(news)
