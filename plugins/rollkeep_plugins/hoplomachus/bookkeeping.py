"""Commands for what the core rules and the cards do to the pad, the camp and the primuses."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command, listed, look_up, read_cards
from rollkeep_plugins.hoplomachus import events, pad, primuses, views
from rollkeep_plugins.hoplomachus.prompts import go_on
from rollkeep_plugins.hoplomachus.state import (
    CAPACITY,
    INFLUENCE,
    NAVIGATION,
    STAT,
    Game,
    require_journey,
    require_owner,
    require_playing,
)

Stat = Annotated[int | None, Option("Its new value.", STAT.low, STAT.high)]


@command("hoplomachus show")
def show(ctx: Game) -> Reply:
    """Show the tracking pad, the camp, the primuses and the decks."""
    if ctx.state.phase in ("new", "setup"):
        require_journey(ctx)
    return Reply(views.matchup(ctx), *views.position(ctx), *views.details(ctx), data=views.data(ctx))


@command("hoplomachus pad")
def write_pad(
    ctx: Game,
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
    return go_on(ctx, Reply("The pad is updated"))


@command("hoplomachus adjust")
def adjust(
    ctx: Game,
    name: Annotated[pad.Number, "A number on the tracking pad."],
    by: Annotated[int, Option("How much to add. Negative takes away.", low=-99, high=99)],
) -> Reply:
    """Spend blessings, gain influence, or change another number on the pad."""
    require_playing(ctx)
    pad.add(ctx, name, by)
    return go_on(ctx, Reply(f"{pad.LABELS[name]} {by:+}"))


@command("hoplomachus camp")
def camp(
    ctx: Game,
    gain: Annotated[str | None, Option("Units, tactics or prowesses, parted by commas.", length=500)] = None,
    lose: Annotated[str | None, Option("One that is spent or lost.", suggest=lambda ctx, _: ctx.state.camp)] = None,
) -> Reply:
    """Show or change the units, tactics and prowesses in your camp."""
    require_journey(ctx)
    if gain or lose:
        require_owner(ctx)
    things = ctx.state.camp
    if lose:
        lost = look_up(lose, things, "in your camp")
        things.remove(lost)
        ctx.changed(f"Out of camp: {lost}")
    if gain:
        pad.gain(ctx, read_cards(gain, "Unit"))
    return Reply("Your camp", listed(things) or "It lists nothing yet.", data={"camp": things})


@command("hoplomachus discard")
def discard(ctx: Game, card: Annotated[str, Option("The card.", suggest=lambda ctx, _: events.held(ctx))]) -> Reply:
    """Discard an Opportunity from your camp, with no other effect."""
    require_playing(ctx)
    return go_on(ctx, Reply(f"{events.spend_opportunity(ctx, card)} leaves your camp"))


@command("hoplomachus primuses", access="gm")
def name_primuses(
    ctx: Game,
    names: Annotated[str | None, Option("This campaign's primuses, in their present order.", length=600)] = None,
    unused: Annotated[str | None, Option("Those from other boxes that it does not use.", length=2_000)] = None,
) -> Reply:
    """Name the primuses."""
    require_playing(ctx)
    if names:
        if ctx.state.combat and ctx.state.combat.kind == "primus":
            raise Refusal("Finish the primus combat before you rename the primuses.")
        primuses.name_all(ctx, names)
    if unused:
        primuses.name_unused(ctx, unused)
    return Reply("The primuses", *views.primus_lines(ctx))


@command("hoplomachus random_primus")
def random_primus(ctx: Game) -> Reply:
    """Pick the random primus that an event calls for."""
    require_playing(ctx)
    return primuses.pick(ctx)
