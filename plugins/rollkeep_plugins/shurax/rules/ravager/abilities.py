"""Emerge and Submerge. Each does one thing on the map, and another underground."""

from typing import Literal

from rollkeep.api import DISCARD, KEEPER, REMOVED, Action, Field, Refusal, Reply, counted, listed, step
from rollkeep_plugins.shurax.rules.basics.dice import D6, half
from rollkeep_plugins.shurax.rules.basics.vitals import drain
from rollkeep_plugins.shurax.rules.events import decks
from rollkeep_plugins.shurax.rules.ravager import cards, phase, sheet, tokens
from rollkeep_plugins.shurax.settings import SLOTS
from rollkeep_plugins.shurax.state import Ctx

Site = Literal["hottile", "hextile", "quadrant", "city-state"]
_MAX_SINGLED_OUT = 100
_SITES: dict[Site, tuple[int, str]] = {
    "hottile": (1, "on a HOTtile"),
    "hextile": (5, "on a HEXtile"),
    "quadrant": (5, "on a quadrant"),
    "city-state": (10, "over a City-State"),
}


def check_site(ctx: Ctx, site: Site) -> None:
    ravager, (rank, place) = ctx.state.ravager, _SITES[site]
    if ravager.on_map:
        raise Refusal("The Ravager is on the map already, where Emerge sends out heat instead. Leave out site:.")
    if ravager.supremacy < rank:
        raise Refusal(f"Emerging {place} takes Supremacy {rank}, and the Ravager has {ravager.supremacy}.")


def emerge(ctx: Ctx) -> Reply:
    phase.take_action(ctx, "emerge").surfaced = True
    ravager = ctx.state.ravager
    if ravager.on_map:
        return _heat_wave(ctx)
    ravager.on_map = True
    if site := ctx.given("site"):
        return Reply(ctx.recap(f"The Ravager Emerges {_SITES[site][1]}."))
    further = listed((place for rank, place in _SITES.values() if 1 < rank <= ravager.supremacy), "or")
    return Reply(
        ctx.recap("The Ravager Emerges."),
        "Stand it on a Ravager Node. Its HOTtile must be newly revealed, or border a Remnant's or the starting one.",
        further and f"With Supremacy {ravager.supremacy} it may also appear {further}.",
    )


def _heat_wave(ctx: Ctx) -> Reply:
    ravager = ctx.state.ravager
    amount, reach = half(ctx, ravager.remnants), half(ctx, ravager.supremacy)
    if amount and ctx.party.heroes:
        ctx.then(scorch)
    where = f"within {counted(reach, 'hex', 'hexes')} of a Remnant" if reach else "on a Remnant"
    return Reply(
        ctx.recap(f"The Ravager's heat wave deals {amount} Energy Drain to each hero {where}."),
        f"The Drain is half of its {counted(ravager.remnants, 'Remnant')}, and the reach is half of its Supremacy.",
        data={"drain": amount, "reach": reach},
    )


@step("ravager.heat")
def scorch(ctx: Ctx) -> Reply:
    heroes, seat = ctx.party.heroes, sheet.seat(ctx)
    options = {"all": "Every hero", "none": "Nobody"} | ({"some": "Some heroes"} if len(heroes) > 1 else {})
    is_mapped = ctx.state.ravager.remnant_hexes
    prompt, says = "Whom does the heat reach?", "{} are in reach of the heat."
    who = _in_reach(ctx) if is_mapped else ctx.choose("who", prompt, options, by=seat, fact=True, says=says)
    if who == "some":
        names = cards.options(hero.name for hero in heroes)
        picked = ctx.choose("heroes", "Which heroes are in reach?", names, by=seat, picks=(1, len(names)), fact=True)
        heroes = [ctx.party.hero(names[option]) for option in picked]
    if who == "none" or not heroes:
        return Reply(ctx.recap("The heat reaches nobody."))
    amount = half(ctx, ctx.state.ravager.remnants)
    for hero in heroes:
        drain(ctx, hero, amount)
    return Reply(ctx.recap(f"The heat reaches {listed(heroes)}, for {amount} Energy Drain."))


def _in_reach(ctx: Ctx) -> str:
    """The map has only the middle of each Remnant, so a party beyond reach of that may still be within its edge's."""
    ravager = ctx.state.ravager
    nearest = min(tokens.distance(ctx, cell) for cell in ravager.remnant_hexes)
    if nearest <= ravager.supremacy // 2:
        return "all"
    gap = f" The middle of the nearest is {counted(nearest, 'hex', 'hexes')} away."
    prompt, options = f"Is the party in reach of a Remnant?{gap}", {"all": "In reach", "none": "Out of reach"}
    return str(ctx.choose("who", prompt, options, by=KEEPER))


def submerge(ctx: Ctx) -> Reply:
    phase.take_action(ctx, "submerge")
    ravager = ctx.state.ravager
    if not ravager.on_map:
        return _look(ctx)
    ravager.on_map = False
    sheet.change(ctx, "remnants", 1)
    sheet.change(ctx, "mutants", 1)
    tokens.sink(ctx)
    ctx.then(roll_for_circumstance)
    news = ctx.recap("The Ravager Submerges, and leaves a Remnant and a Mutant.")
    return Reply(news, "Lay the Remnant where it stood, with the Mutant's token on one of its hexes.")


@step("ravager.circumstance_die")
def roll_for_circumstance(ctx: Ctx) -> None:
    slot = ctx.roll(D6, "Circumstance")
    if ctx.state.overland.deals:
        ctx.tell(_take_from_the_bar(ctx, slot))
    else:
        ctx.then(take_circumstance, where=f"in slot {slot}" if slot <= ctx.setting(SLOTS) else "on top of the deck")


@step("ravager.circumstance")
def take_circumstance(ctx: Ctx, where: str) -> Reply:
    pile = ctx.state.ravager.encounters
    prompt = f"The Ravager takes the Circumstance {where}. What kind of card is it?"
    kinds = {"encounter": "An Encounter", "other": "Something else"}
    if ctx.choose("kind", prompt, kinds, by=KEEPER, says="{} goes to the Ravager.") == "other":
        return Reply("The Circumstance is discarded.")
    box = Field("name", "The Encounter's name", example="Dune Stalker")
    pile.append(ctx.fill_in("card", "Which Encounter does the Ravager keep?", "Name it", [box], by=KEEPER)["name"])
    return Reply(ctx.recap(f"{pile[-1]} joins the Ravager's Encounter pile."))


def _take_from_the_bar(ctx: Ctx, slot: int) -> str:
    name = decks.take_circumstance(ctx, slot)
    if not (name and decks.is_encounter(ctx, name)):
        return f"{name or 'Nothing'} is discarded from the Circumstance bar."
    bar = ctx.deck(decks.CIRCUMSTANCES)
    if name in bar.cards(DISCARD):  # Unless replacing it shuffled the discards in.
        bar.move(name, DISCARD, REMOVED)
    ctx.state.ravager.encounters.append(name)
    return ctx.recap(f"{name} leaves the Circumstance bar for the Ravager's Encounter pile.")


def _look(ctx: Ctx) -> Reply:
    seen = cards.deck(ctx).draw(cards.LOOKED_AT, 2 * ctx.state.ravager.prowess)
    if not seen:
        return Reply("The Ravager stays underground, with no cards in its deck to look at.")
    ctx.whisper(sheet.seat(ctx), f"From the top down, you see: {'; '.join(seen)}.")
    cards.show(ctx, *seen, to=sheet.seat(ctx))
    ctx.then(keep_ambition)
    return Reply(ctx.recap(f"Underground, the Ravager looks at the top {counted(len(seen), 'card')} of its deck."))


@step("ravager.keep")
def keep_ambition(ctx: Ctx) -> Reply:
    deck, seat = cards.deck(ctx), sheet.seat(ctx)
    ambitions = cards.options(dict.fromkeys(cards.fitting(ctx, deck.cards(cards.LOOKED_AT), "ambition")))
    prompt, options = "You may keep one, if it is an Ambition. Which?", ambitions | {"none": "None"}
    card = ambitions.get(ctx.choose("card", prompt, options, by=seat, secret=True, harmless="none"))
    if card:
        deck.move(card, cards.LOOKED_AT, cards.own_hand(ctx))
        ctx.whisper(seat, f"You take {card}.")
        cards.report_hand(ctx, 1)
    return Reply(f"The Ravager takes {'an' if card else 'no'} Ambition.")


@step("ravager.arrange")
def put_back(ctx: Ctx) -> Reply | None:
    left = cards.deck(ctx).cards(cards.LOOKED_AT)
    ways = [Action("All on top", _stack, False, harmless=True), Action("All under", _stack, True)]
    for bottom, word in ((False, "Top"), (True, "Under")) if len(left) > 1 else ():
        ways += [Action(f"{word}: {card}", _stack, bottom, card) for card in left[:_MAX_SINGLED_OUT]]
    prompt = f"Where do these go back, together or one by one: {'; '.join(left)}? The last put on top is drawn first."
    return ctx.choose_action("where", prompt, ways, by=sheet.seat(ctx), secret=True)


def _stack(ctx: Ctx, bottom: bool, only: str = "") -> Reply:
    deck = cards.deck(ctx)
    chosen = [only] if only else deck.cards(cards.LOOKED_AT)
    for card in chosen if bottom else reversed(chosen):
        deck.stack(card, cards.LOOKED_AT, bottom=bottom)
    ctx.whisper(sheet.seat(ctx), f"You put {'; '.join(chosen)} {'under' if bottom else 'on top of'} the deck.")
    if only:
        return Reply(f"You have {counted(deck.count(cards.LOOKED_AT), 'card')} left to put back.", private=True)
    return Reply("The Ravager has put the cards back.")
