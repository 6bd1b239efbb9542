"""The two sides of One vs. All, and passing the move between them."""

from rollkeep.api import Refusal, Seat
from rollkeep_plugins.shurax.state import Ctx

PYRAMID_TASK = "answer the Black Pyramid's question (/pending)"


def hero_seats(ctx: Ctx) -> list[Seat]:
    seats = [hero.seat for hero in ctx.party.heroes] or ctx.players
    return [seat for seat in seats if seat != ctx.state.ravager.seat]


def require_heroes(ctx: Ctx, what: str) -> None:
    """Refuse the Ravager's player, unless they play a hero too, play alone or are the GM."""
    ravager = ctx.state.ravager
    has_hero = any(hero.seat == ctx.seat for hero in ctx.party.heroes)
    if ravager.playing and ctx.seat == ravager.seat and hero_seats(ctx) and not (has_hero or ctx.seat in ctx.gms):
        raise Refusal(f"Only the heroes can {what}.")


def call_ravager(ctx: Ctx) -> bool:
    """Hand the Ravager its phase. False, with nothing done, if no game of One vs. All is under way."""
    ravager = ctx.state.ravager
    if ravager.playing and ravager.seat is not None:
        ctx.turns.hand_to(ravager.seat, task="play the Villain phase with /ravager phase")
    return ravager.playing


def pass_the_move(ctx: Ctx) -> None:
    """To the Ravager if it has a phase to play, and otherwise to the heroes."""
    if ctx.state.ravager.phase or ctx.state.pyramid.villain_phases:
        call_ravager(ctx)
    else:
        outside = f"play Game Turn {ctx.state.turn}, then press Villain phase"
        ctx.turns.hand_to(*hero_seats(ctx), task=PYRAMID_TASK if ctx.state.pyramid.route else outside)


def awaits_the_pyramid(ctx: Ctx) -> bool:
    """Whether the Ravager must wait until a Chamber or a camp calls for its phase."""
    pyramid, ravager = ctx.state.pyramid, ctx.state.ravager
    return ravager.playing and bool(pyramid.route) and not (pyramid.villain_phases or ravager.phase or ravager.battle)
