"""The panel's More button: the views, the dice, the bag and the library."""

from collections.abc import Iterator

from rollkeep.api import PILE, REMOVED, Action, Field, Refusal, Reply, counted, listed, menu, read_cards
from rollkeep_plugins.hoplomachus.card_kinds import UNIT
from rollkeep_plugins.hoplomachus.rules import bag, events, pad, primuses, rolls, stacks, travel, views, world_pictures
from rollkeep_plugins.hoplomachus.state import REGIONS, Ctx

KEEP = Action("None of them", lambda _: Reply("Nothing changes."))
"""A lone option is taken without asking, so a menu that takes something away always has this one too."""


@menu("more")
def offer(ctx: Ctx) -> Iterator[Action]:
    yield Action("More", changes, prompt="What do you want to do?")


@menu("more.changes")
def changes(ctx: Ctx) -> Iterator[Action]:
    state = ctx.state
    yield Action("Show the pad", views.whole_pad)
    if ctx.keeps_board:
        yield Action("Show the world map", _show_world)
    yield Action("Roll dice", roll)
    yield Action("Draw from the bag", draw_from_bag, check=_require_chips)
    if ctx.keeps_board:
        yield Action("Draw from a stack", _draw_from_stack)
    yield Action("Add to the bag", add_to_bag, check=bag.tracked)
    if bag.is_tracked(ctx) and bag.chips(ctx):
        yield Action("Remove from the bag", chips_in_bag, prompt="Which chip leaves the game?")
    no_primuses = "" if state.primuses else "There are no primuses. Name them with /hoplomachus primuses."
    yield Action("Random primus", primuses.pick_at_random, why_not=no_primuses)
    if events.unread(ctx):
        yield Action("Enter a card", _enter_card)
    if not ctx.keeps_board:
        yield Action("Use the map and arena", _use_boards)
    if state.spot:
        yield Action("Leave the world map", leave_map)


def _show_world(ctx: Ctx) -> Reply:
    return Reply("This is the world, as far as this server has entered it.", *world_pictures.whole(ctx), private=True)


def roll(ctx: Ctx) -> Reply:
    box = Field("dice", "The dice", example=pad.ATTACK_EXAMPLE)
    pool = ctx.fill_in("dice", "Which dice do you roll?", "Name the dice", [box])["dice"]
    return rolls.roll(ctx, pool, ctx.given("who", pool))


def _require_chips(ctx: Ctx) -> None:
    if not bag.tracked(ctx).count():
        raise Refusal("The bag is empty. Put chips in with /hoplomachus bag add.")


def draw_from_bag(ctx: Ctx) -> Reply:
    chips = bag.draw(ctx, ctx.given("count", 1))
    ctx.cards.show(*chips)
    return Reply(f"You draw {listed(chips)} from the bag.", _chips_left(ctx), data={"drawn": chips})


def _draw_from_stack(ctx: Ctx) -> Reply:
    region = ctx.choose(
        "stack", "Which stack do you draw from?", sorted(REGIONS, key=lambda each: each != ctx.state.region)
    )
    stack = stacks.ask_for(ctx, region)
    if not (units := stack.draw(bag.ARENA)):
        return Reply(f"Nothing is left in the {region} stack.")
    ctx.cards.show(*units, kind=UNIT)
    return Reply(f"You draw {units[0]} from the {region} stack.", stacks.describe(region, stack))


def add_to_bag(ctx: Ctx) -> Reply:
    box = Field("chips", "Their names, with commas between", example="Archer")
    added = read_cards(ctx.fill_in("chips", "Which chips go in?", "Name them", [box])["chips"], "Chip")
    ctx.deck("bag").add(added)
    return Reply(f"You put {counted(len(added), 'chip')} into the bag.", _chips_left(ctx))


@menu("more.bag")
def chips_in_bag(ctx: Ctx) -> Iterator[Action]:
    yield from (Action(chip, remove_from_bag, chip) for chip in bag.chips(ctx))
    yield KEEP


def remove_from_bag(ctx: Ctx, chip: str) -> Reply:
    deck = ctx.deck("bag")
    deck.move(chip, bag.ARENA if chip in deck.cards(bag.ARENA) else PILE, REMOVED)
    return Reply(f"{chip} leaves the game.", _chips_left(ctx))


def _chips_left(ctx: Ctx) -> str:
    return f"The bag holds {counted(ctx.deck('bag').count(), 'chip')}."


def _enter_card(ctx: Ctx) -> Reply:
    unread = events.unread(ctx)
    name = ctx.choose("card", "Which card do you enter?", list(unread))
    return Reply("The server remembers this card.", *ctx.cards.ask(unread[name], name).lines)


def _use_boards(ctx: Ctx) -> Reply:
    ctx.keeps_board = True
    return Reply(f"Each week now offers “{travel.USE_MAP}”, and each combat offers its arena.")


def leave_map(ctx: Ctx) -> Reply:
    ctx.state.spot = ctx.state.came_from = None
    return Reply("The world map is on your table again.")
