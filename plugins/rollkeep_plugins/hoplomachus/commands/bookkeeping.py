"""Commands that show the journey, and record what the core rules and the cards do to it."""

from typing import Annotated

from rollkeep.api import Option, Reply, command, look_up, read_cards
from rollkeep_plugins.hoplomachus import board
from rollkeep_plugins.hoplomachus.rules import events, more, pad, views
from rollkeep_plugins.hoplomachus.state import (
    CAPACITY,
    INFLUENCE,
    NAVIGATION,
    STAT,
    Ctx,
    require_journey,
    require_playing,
)

Stat = Annotated[int | None, Option("Its new value.", STAT.low, STAT.high)]


@command("hoplomachus show", kind="view")
def show(ctx: Ctx) -> Reply:
    """Show the tracking pad, the camp, the primuses and the decks."""
    if ctx.state.phase in ("new", "setup"):
        require_journey(ctx)
    return views.whole_pad(ctx)


@command("hoplomachus next", kind="view")
def next_move(ctx: Ctx) -> Reply:
    """Offer the next move again, as the game now stands."""
    if ctx.state.phase != "setup":
        require_journey(ctx)
    ctx.show_questions()
    return Reply("Your next move", *board.board(ctx))


@command("hoplomachus pad", kind="correction")
def write_pad(
    ctx: Ctx,
    blessings: Stat = None,
    attack: Annotated[str | None, "Your hero's dice, such as 2 red 1 white."] = None,
    health: Stat = None,
    hp: Annotated[int | None, Option("The HP that your hero has left.", STAT.low, STAT.high)] = None,
    leadership: Stat = None,
    movement: Stat = None,
    range: Stat = None,
    navigation: Annotated[int | None, Option("Its new value.", NAVIGATION.low, NAVIGATION.high)] = None,
    capacity: Annotated[int | None, Option("Opportunity Capacity.", CAPACITY.low, CAPACITY.high)] = None,
    influence: Annotated[int | None, Option("Scion influence.", INFLUENCE.low, INFLUENCE.high)] = None,
    hero: Annotated[str | None, "Your hero's name."] = None,
    hero_class: Annotated[str | None, "Your hero's class."] = None,
) -> Reply:
    """Write values on the tracking pad, as for Hero Elevation."""
    given = {name: value for name, value in locals().items() if name in pad.LABELS and value is not None}
    if not given:
        return show(ctx)
    require_playing(ctx)
    for name, value in given.items():
        pad.write(ctx, name, value)
    return Reply("The pad is updated")


@command("hoplomachus adjust", kind="correction")
def adjust(
    ctx: Ctx,
    name: Annotated[pad.Number, "A number on the tracking pad."],
    by: Annotated[int, Option("How much to add. Negative takes away.", low=-99, high=99)],
) -> Reply:
    """Spend blessings, gain influence, or change another number on the pad."""
    require_playing(ctx)
    pad.add(ctx, name, by)
    return Reply(f"{pad.LABELS[name]} {by:+}")


@command("hoplomachus camp", kind="correction")
def camp(
    ctx: Ctx,
    gain: Annotated[str | None, Option("Units, tactics or prowesses, with commas between.", length=500)] = None,
    lose: Annotated[str | None, Option("One that is spent or lost.", suggest=lambda ctx, _: ctx.state.camp)] = None,
) -> Reply:
    """Show or change the units, tactics and prowesses in your camp."""
    require_journey(ctx)
    if gain or lose:
        require_playing(ctx)
    if lose:
        pad.lose(ctx, look_up(lose, ctx.state.camp, "in your camp"))
    if gain:
        pad.gain(ctx, read_cards(gain, "Unit"))
    return views.camp(ctx)


@command("hoplomachus discard", kind="action")
def discard(ctx: Ctx, card: Annotated[str, Option("The card.", suggest=lambda ctx, _: events.held(ctx))]) -> Reply:
    """Discard an Opportunity from your camp, with no other effect."""
    require_playing(ctx)
    return ctx.act(more.discard, look_up(card, events.held(ctx), "an Opportunity in your camp"))
