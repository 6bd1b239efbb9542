"""The eight faction stacks, each with its top unit showing. One that nobody has listed stays on the group's table."""

from rollkeep.api import KEEPER, Card, CardFace, Deck, Picture, fold, listed, read_cards, tableau_picture
from rollkeep_plugins.hoplomachus.card_kinds import FACTION, UNIT
from rollkeep_plugins.hoplomachus.rules import bag
from rollkeep_plugins.hoplomachus.state import REGIONS, Ctx

IN_BAG = "the bag"


def dealt(ctx: Ctx) -> dict[str, Deck]:
    """The stacks that are kept here, by region."""
    decks = {region: ctx.deck(f"{region} stack") for region in REGIONS if f"{region} stack" in ctx.decks}
    return {region: deck for region, deck in decks.items() if any(map(deck.count, deck.places()))}


def deal_known(ctx: Ctx) -> None:
    for region, units in in_library(ctx).items():
        _deal(ctx, region, units)
    if firsts := [stack.cards(IN_BAG)[0] for stack in dealt(ctx).values()]:
        ctx.changed(f"From the faction stacks into the bag: {listed(firsts)}")


def name_bag_units(ctx: Ctx) -> None:
    """Each stack's first unit belongs in the bag, where a placeholder has stood for it so far."""
    chips = ctx.deck("bag")
    for region, stack in dealt(ctx).items():
        for place in chips.places():
            if f"{region} unit" in chips.cards(place):
                chips.destroy(f"{region} unit", place)
                chips.add(stack.cards(IN_BAG), to=place)


def ask_for(ctx: Ctx, region: str) -> Deck:
    """In a step, a region's stack. The first time, the keeper is asked what it holds."""
    if region not in dealt(ctx):
        if not (units := in_library(ctx).get(region)):
            prompt = f"Which units make up the {region} stack, without the hero? This server is asked only once."
            given = ctx.fill_in(f"{region} stack", prompt, "List the units", FACTION.fields, by=KEEPER)
            units = _listed_on(ctx.cards.remember(FACTION, region, **given))
        _deal(ctx, region, units)
        (first,) = dealt(ctx)[region].cards(IN_BAG)
        ctx.changed(f"The {region} stack is shuffled, and its {first} goes into the bag")
    return dealt(ctx)[region]


def return_drawn(ctx: Ctx) -> None:
    for region, stack in dealt(ctx).items():
        if units := [stack.stack(unit, bag.ARENA, bottom=True) for unit in stack.cards(bag.ARENA)]:
            ctx.changed(f"Under the {region} stack (our default): {listed(units)}")


def picture(ctx: Ctx) -> Picture:
    faces = [
        CardFace(
            stack.showing or "Empty", caption=f"{region}: {stack.count()}", photo=ctx.cards.photo(stack.showing or "")
        )
        for region, stack in dealt(ctx).items()
    ]
    return tableau_picture("The faction stacks", {"On top": faces})


def describe(region: str, stack: Deck) -> str:
    holds = f"holds {stack.count()}, with {stack.showing} on top" if stack.count() else "is empty"
    return f"The {region} stack {holds}."


def in_library(ctx: Ctx) -> dict[str, list[str]]:
    """A faction's own list, or else one of each unit that names it."""
    units, known = [ctx.cards.get(UNIT, name) for name in ctx.cards.names(UNIT)], {}
    for region in REGIONS:
        if "units" in (card := ctx.cards.get(FACTION, region)).fields:
            known[region] = _listed_on(card)
        elif own := [unit.name for unit in units if fold(str(unit.fields.get("faction", ""))) == fold(region)]:
            known[region] = own
    return known


def _listed_on(faction: Card) -> list[str]:
    return read_cards(str(faction.fields["units"]), f"{faction.name} unit")


def _deal(ctx: Ctx, region: str, units: list[str]) -> None:
    ctx.new_deck(f"{region} stack", units, face_up=True).draw(IN_BAG)
    name_bag_units(ctx)
