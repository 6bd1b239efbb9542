"""The two sides of One vs. All, and when the Ravager's phase comes."""

from rollkeep.api import Seat
from rollkeep_plugins.shurax.state import Ctx


def hero_seats(ctx: Ctx) -> list[Seat]:
    seats = [hero.seat for hero in ctx.party.heroes] or ctx.players
    return [seat for seat in dict.fromkeys(seats) if seat != ctx.state.ravager.seat]


def ravager_plays_heroes(ctx: Ctx) -> bool:
    """Whether the Ravager's player speaks for the heroes too: they play one, play alone or are the GM."""
    seat = ctx.state.ravager.seat
    return seat is not None and bool(ctx.heroes_of(seat) or seat in ctx.gms or not hero_seats(ctx))


def is_rival(ctx: Ctx) -> bool:
    """Whether the caller plays the Ravager, and no part of the heroes' side."""
    ravager = ctx.state.ravager
    return ravager.playing and ctx.seat == ravager.seat and not ravager_plays_heroes(ctx)


def require_heroes_side(ctx: Ctx, what: str) -> None:
    """The Ravager's player changes the heroes' side of the game only with consent."""
    if is_rival(ctx):
        ctx.require_consent(what)


def call_ravager(ctx: Ctx) -> bool:
    """Give the Ravager its phase. False, with nothing done, if no game of One vs. All is under way."""
    ravager = ctx.state.ravager
    ravager.called = ravager.playing
    return ravager.called


def awaits_the_pyramid(ctx: Ctx) -> bool:
    """Whether the Ravager must wait until a Chamber or a camp calls for its phase."""
    pyramid, ravager = ctx.state.pyramid, ctx.state.ravager
    return ravager.playing and bool(pyramid.route) and not (pyramid.villain_phases or ravager.phase or ravager.battle)
