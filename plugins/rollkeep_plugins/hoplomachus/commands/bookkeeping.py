"""Commands that show the journey, and record what the core rules and the cards do to the pad, the camp and the bag."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command, counted, listed, look_up, named, read_cards
from rollkeep_plugins.hoplomachus import board
from rollkeep_plugins.hoplomachus.rules import bag, effects, events, more, pad, views
from rollkeep_plugins.hoplomachus.state import Ctx, require_journey, require_playing


def _number(name: str, description: str = "Its new value.") -> Option:
    return Option(description, pad.BOUNDS[name].low, pad.BOUNDS[name].high)


Stat = Annotated[int | None, _number("health")]
Count = Annotated[int, Option("How many. Left out, one.", low=1, high=20)]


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
    return Reply("This is how the journey stands.", *board.board(ctx))


@command("hoplomachus pad", kind="correction")
def write_pad(
    ctx: Ctx,
    blessings: Stat = None,
    attack: Annotated[str | None, "Your hero's dice, such as 2 red 1 white."] = None,
    health: Stat = None,
    hp: Annotated[int | None, _number("hp", "The HP that your hero has left.")] = None,
    leadership: Stat = None,
    movement: Stat = None,
    range: Stat = None,
    navigation: Annotated[int | None, _number("navigation")] = None,
    capacity: Annotated[int | None, _number("capacity", "Opportunity Capacity.")] = None,
    influence: Annotated[int | None, _number("influence", "Scion influence.")] = None,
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
    return Reply("The pad is updated.")


@command("hoplomachus adjust", kind="correction")
def adjust(
    ctx: Ctx,
    name: Annotated[pad.Number, "A number on the tracking pad."],
    by: Annotated[int, Option("How much to add. Negative takes away.", low=-99, high=99)],
) -> Reply:
    """Spend blessings, gain influence, or change another number on the pad."""
    require_playing(ctx)
    pad.add(ctx, name, by)
    return Reply("The pad is updated.")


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
    return Reply(f"The camp holds {listed(ctx.state.camp) or 'nothing'}.", data={"camp": ctx.state.camp})


@command("hoplomachus discard", kind="action")
def discard(ctx: Ctx, card: Annotated[str, Option("The card.", suggest=lambda ctx, _: events.held(ctx))]) -> Reply:
    """Discard an Opportunity from your camp, with no other effect."""
    require_playing(ctx)
    return ctx.act(effects.discard, look_up(card, events.held(ctx), "an Opportunity in your camp"))


@command("hoplomachus bag draw", kind="action")
def draw_from_bag(ctx: Ctx, count: Count = 1) -> Reply:
    """Draw chips from the bag. They go back when the week ends, unless recruited."""
    require_playing(ctx)
    return ctx.act(more.draw_from_bag, answers={"count": count})


@command("hoplomachus bag add", kind="action")
def add_to_bag(ctx: Ctx, chips: Annotated[str, Option("Their names, with commas between.", length=500)]) -> Reply:
    """Put new chips into the bag."""
    require_playing(ctx)
    return ctx.act(more.add_to_bag, answers={"chips": {"chips": chips}})


@command("hoplomachus bag remove", kind="action")
def remove_from_bag(ctx: Ctx, chip: Annotated[str, "A chip in the bag, or drawn this week."]) -> Reply:
    """Take a chip out of the game."""
    require_playing(ctx)
    if not (name := named(chip, bag.chips(ctx))):
        raise Refusal(f"The bag has no “{chip}”. /hoplomachus show lists its chips.")
    return ctx.act(more.remove_from_bag, name)


@command("hoplomachus bane", kind="correction")
def bane(ctx: Ctx, count: Count = 1) -> Reply:
    """Gain banes from the face-down stack."""
    require_playing(ctx)
    if "banes" not in ctx.state.supplies:
        raise Refusal("The banes are on your table. To draw here, list them: /hoplomachus cards of:banes list:…")
    banes = bag.gain_banes(ctx, count)
    return Reply(f"You gain {counted(len(banes), 'bane')}.", data={"drawn": banes})
