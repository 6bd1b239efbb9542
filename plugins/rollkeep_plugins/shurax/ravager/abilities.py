"""Emerge and Submerge. Each does one thing on the map, and another underground."""

from typing import Literal

from rollkeep.api import Field, Hero, Refusal, Reply, counted, listed
from rollkeep_plugins.shurax.ravager import cards, phase, sheet
from rollkeep_plugins.shurax.ravager.prompts import Prompt, card_of, card_options
from rollkeep_plugins.shurax.settings import half
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import drain

Site = Literal["hottile", "hextile", "quadrant", "city-state"]
_MAX_SINGLED_OUT = 100
_SITES: dict[Site, tuple[int, str]] = {
    "hottile": (1, "on a HOTtile"),
    "hextile": (5, "on a HEXtile"),
    "quadrant": (5, "on a quadrant"),
    "city-state": (10, "over a City-State"),
}


def emerge(ctx: Ctx, site: Site | None = None) -> Reply:
    phase.take_action(ctx, "emerge").surfaced = True
    ravager = ctx.state.ravager
    if ravager.on_map:
        if site:
            raise Refusal("The Ravager is on the map already, where Emerge sends out heat instead. Leave out site:.")
        return _heat_wave(ctx)
    if site and ravager.supremacy < _SITES[site][0]:
        rank, place = _SITES[site]
        raise Refusal(f"Emerging {place} takes Supremacy {rank}, and the Ravager has {ravager.supremacy}.")
    ravager.on_map = True
    if site:
        return Reply(f"The Ravager Emerges {_SITES[site][1]}")
    further = listed((place for rank, place in _SITES.values() if 1 < rank <= ravager.supremacy), "or")
    return Reply(
        "The Ravager Emerges",
        "Stand it on a Ravager Node of a HOTtile next to one with a Remnant or the heroes' start, "
        "or of a HOTtile that you reveal now.",
        further and f"With Supremacy {ravager.supremacy} it may also appear {further}.",
    )


def _heat_wave(ctx: Ctx) -> Reply:
    ravager = ctx.state.ravager
    amount, reach = half(ctx, ravager.remnants), half(ctx, ravager.supremacy)
    if amount and ctx.party.heroes:
        sheet.owe(ctx, "heat")
    where = f"within {counted(reach, 'hex', 'hexes')} of a Remnant" if reach else "on a Remnant"
    return Reply(
        f"Heat wave: {amount} Energy Drain to each hero {where}",
        f"The Drain is half of {counted(ravager.remnants, 'Remnant')}, and the reach half of Supremacy.",
        data={"drain": amount, "reach": reach},
    )


def who_is_in_reach(ctx: Ctx) -> Prompt:
    def settle(who: str) -> Reply:
        if who == "some":
            sheet.owe(ctx, "heat_heroes")
            return Reply("The heat reaches only some of the heroes")
        return _scorch(ctx, ctx.party.heroes if who == "all" else [])

    options = {"all": "Every hero", "none": "Nobody"} | ({"some": "Some heroes"} if len(ctx.party.heroes) > 1 else {})
    return Prompt("Who is in reach?", settle, options)


def which_heroes(ctx: Ctx) -> Prompt:
    def settle(picked: list[str]) -> Reply:
        return _scorch(ctx, [ctx.party.hero(card_of(option)) for option in picked])

    options = card_options(hero.name for hero in ctx.party.heroes)
    return Prompt("Which heroes?", settle, options, picks=len(options)) if options else who_is_in_reach(ctx)


def _scorch(ctx: Ctx, heroes: list[Hero]) -> Reply:
    amount = half(ctx, ctx.state.ravager.remnants)
    for hero in heroes:
        drain(ctx, hero, amount)
    return Reply(f"{amount} Energy Drain to {listed(heroes)}" if heroes else "The heat reaches nobody")


def submerge(ctx: Ctx) -> Reply:
    phase.take_action(ctx, "submerge")
    ravager = ctx.state.ravager
    if not ravager.on_map:
        return _look(ctx)
    ravager.on_map = False
    sheet.change(ctx, "remnants", 1)
    sheet.change(ctx, "mutants", 1)
    sheet.owe(ctx, "circumstance")
    return Reply("The Ravager Submerges", "Lay a Remnant where it stood, with a Mutant token on one of its hexes.")


def which_circumstance(ctx: Ctx) -> Prompt:
    def settle(kind: str) -> Reply:
        if kind == "other":
            return Reply("The Circumstance is discarded")
        sheet.owe(ctx, "encounter")
        return Reply("The Circumstance is an Encounter, so the Ravager keeps it")

    options = {"encounter": "An Encounter", "other": "Something else"}
    return Prompt("Roll for a Circumstance and take that card off the bar. What is it?", settle, options)


def which_encounter(ctx: Ctx) -> Prompt:
    def settle(values: dict[str, str]) -> Reply:
        pile = ctx.state.ravager.encounters
        pile.append(values["name"])
        return Reply(f"{values['name']} joins the Encounter pile", f"The pile: {'; '.join(pile)}.")

    return Prompt("Which Encounter?", settle, fields=[Field("name", "The Encounter's name")], button="Name it")


def _look(ctx: Ctx) -> Reply:
    seen = cards.deck(ctx).draw(cards.LOOKED_AT, 2 * ctx.state.ravager.prowess)
    if not seen:
        return Reply("The Ravager stays underground, with no cards in its deck to look at")
    ctx.whisper(sheet.seat(ctx), f"From the top: {'; '.join(seen)}.")
    sheet.owe(ctx, "keep")
    return Reply(f"Underground, the Ravager looks at the top {counted(len(seen), 'card')} of its deck")


def which_to_keep(ctx: Ctx) -> Prompt:
    deck = cards.deck(ctx)

    def settle(option: str) -> Reply:
        if option != "none":
            deck.move(card_of(option), cards.LOOKED_AT, cards.own_hand(ctx))
            ctx.whisper(sheet.seat(ctx), f"You take {card_of(option)}.")
            cards.report_hand(ctx, 1)
        if deck.count(cards.LOOKED_AT):
            sheet.owe(ctx, "arrange")
        return Reply(f"The Ravager takes {'no' if option == 'none' else 'an'} Ambition")

    ambitions = dict.fromkeys(cards.fitting(ctx, deck.cards(cards.LOOKED_AT), "ambition"))
    options = card_options(ambitions) | {"none": "None"}
    return Prompt("Take one of them, if it is an Ambition?", settle, options, secret=True)


def where_to_put(ctx: Ctx) -> Prompt:
    deck = cards.deck(ctx)
    left = deck.cards(cards.LOOKED_AT)

    def settle(option: str) -> Reply:
        bottom, chosen = option.startswith("bottom"), [card_of(option)] if card_of(option) else left
        for card in chosen if bottom else reversed(chosen):
            deck.stack(card, cards.LOOKED_AT, bottom=bottom)
        ctx.whisper(sheet.seat(ctx), f"{'Under the deck' if bottom else 'On top'}: {'; '.join(chosen)}.")
        if len(chosen) == len(left):
            return Reply("The Ravager has put the cards back")
        sheet.owe(ctx, "arrange")
        return Reply(f"{counted(len(left) - 1, 'card')} to go", private=True)

    options = {"top": "All on top", "bottom": "All under"}
    if len(left) > 1:
        for end, word in (("top", "Top"), ("bottom", "Under")):
            options |= {f"{end} {card}": f"{word}: {card}" for card in left[:_MAX_SINGLED_OUT]}
    text = f"Put back {'; '.join(left)}: all in that order, or one at a time. The last one put on top is drawn first."
    return Prompt(text, settle, options, secret=True)
