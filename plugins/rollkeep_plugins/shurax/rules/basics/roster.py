"""Finding heroes by the names that a step or the state has stored. Some may have left the party since."""

from collections.abc import Collection, Sequence

from rollkeep.api import ANYONE, KEEPER, Hero, Seat
from rollkeep_plugins.shurax.state import Ctx


def heroes_called(ctx: Ctx, names: Collection[str | None]) -> list[Hero]:
    return [hero for hero in ctx.party.heroes if hero.name in names]


def hero_called(ctx: Ctx, name: str | None) -> Hero | None:
    return next(iter(heroes_called(ctx, [name])), None)


def party_seats(ctx: Ctx) -> Sequence[Seat]:
    """Who decides for the party: those who play a hero. With no heroes, anyone but the Ravager's player does."""
    ravager = ctx.state.ravager
    if ctx.party.heroes:
        return sorted({hero.seat for hero in ctx.party.heroes})
    return [seat for seat in ctx.players if seat != ravager.seat] if ravager.playing else ANYONE


def box_seats(ctx: Ctx) -> Sequence[Seat]:
    """Who is asked what is in the box. Where no game was chosen there is no keeper, and the party is."""
    return KEEPER if ctx.keeper else party_seats(ctx)
