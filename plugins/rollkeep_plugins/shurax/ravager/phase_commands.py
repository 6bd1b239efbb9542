"""Setting up, and the moves of the Villain phase by name. The guide's buttons make the same moves."""

from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, Seat, command, listed
from rollkeep_plugins.shurax.ravager import abilities, ambitions, menu, mutants, phase, rings, rituals, setup, sheet
from rollkeep_plugins.shurax.ravager.augment import Heroes
from rollkeep_plugins.shurax.ravager.guide import guided
from rollkeep_plugins.shurax.ravager.state import ABILITIES, Ability, Ring
from rollkeep_plugins.shurax.ravager.suggestions import card_option, ritual_option
from rollkeep_plugins.shurax.state import Ctx


@command("ravager setup", joins=True)
def set_up(
    ctx: Ctx,
    heroes: Heroes,
    cards: Annotated[str | None, Option("The deck: a count of cards, or their names.", length=4_000)] = None,
    restart: Annotated[bool, "GM: drop the game in progress and begin anew."] = False,
) -> Reply:
    """Take the Ravager's seat and set up One vs. All."""
    return guided(ctx, setup.set_up(ctx, heroes, cards, restart=restart))


@command("ravager seat")
def hand_over(ctx: Ctx, player: Annotated[Seat, "Who plays the Ravager from now on."]) -> Reply:
    """Hand the Ravager, with its cards, to another player."""
    return guided(ctx, setup.hand_over(ctx, player))


@command("ravager phase")
def play_phase(ctx: Ctx) -> Reply:
    """Begin the Villain phase, or show its buttons again."""
    ravager = sheet.acting(ctx)
    if ravager.phase or ravager.battle or ravager.owed:
        return guided(ctx, Reply("The Ravager's move"))
    return guided(ctx, phase.begin(ctx))


@command("ravager emerge")
def emerge(ctx: Ctx, site: Annotated[abilities.Site | None, "Where, to check it against your rank."] = None) -> Reply:
    """Action: come up onto the map or, if there already, send out a heat wave."""
    sheet.acting(ctx)
    return guided(ctx, abilities.emerge(ctx, site))


@command("ravager submerge")
def submerge(ctx: Ctx) -> Reply:
    """Action: leave a Remnant and a Mutant or, if underground, look at the top of the deck."""
    sheet.acting(ctx)
    return guided(ctx, abilities.submerge(ctx))


@command("ravager rest")
def rest(ctx: Ctx) -> Reply:
    """Action: gain 1 RP."""
    sheet.acting(ctx)
    return guided(ctx, phase.rest(ctx))


@command("ravager ritual")
def ritual(
    ctx: Ctx,
    name: Annotated[str, ritual_option("A Ritual in a slot.")],
    use: Annotated[Literal["prepare", "perform", "augment", "costs"], "How to play it, or costs to enter those."],
) -> Reply:
    """Play a Ritual. One may be Performed during the heroes' turn too."""
    sheet.acting(ctx)
    chosen = rituals.slotted(ctx, name)
    if use == "costs" or not chosen.costs:
        return guided(ctx, rituals.ask_costs(chosen))
    return guided(ctx, rituals.play(ctx, chosen, rituals.augmenting(ctx, chosen) if use == "augment" else use))


@command("ravager slot")
def slot(
    ctx: Ctx,
    card: Annotated[str | None, card_option("The Ritual from your hand.", "ritual")] = None,
    replace: Annotated[str, ritual_option("The Ritual that it replaces.")] = "",
) -> Reply:
    """Open a Ritual slot for 15 RP, or replace a Ritual for 10."""
    sheet.acting(ctx)
    return guided(ctx, rituals.fill_slot(ctx, card, replace) if card else menu.slot_question(replace))


@command("ravager ambition")
def ambition(
    ctx: Ctx,
    card: Annotated[str, card_option("The Ambition from your hand.", "ambition")],
    ability: Annotated[Ability | None, "The Ability that it raises."] = None,
    aggression: Annotated[bool, "Whether it has Unbridled Aggression."] = False,
) -> Reply:
    """Play an Ambition, once a Game Turn."""
    sheet.acting(ctx)
    if aggression and ability is None:
        raise Refusal(f"Say which die Unbridled Aggression rolls, with ability: {listed(ABILITIES, 'or')}.")
    return guided(ctx, ambitions.play_ambition(ctx, card, ability, aggression=aggression))


@command("ravager mutant")
def mutant(
    ctx: Ctx,
    encounter: Annotated[str | None, card_option("The Encounter, from your hand or pile.", "encounter")] = None,
    second: Annotated[str | None, card_option("From Prowess 6: another, for the Monstrosity.", "encounter")] = None,
) -> Reply:
    """A Mutant meets the heroes: choose what they fight."""
    sheet.acting(ctx)
    chosen = [card for card in (encounter, second) if card]
    return guided(ctx, mutants.meet(ctx, chosen) if chosen else menu.MEET)


@command("ravager nuke")
def nuke(
    ctx: Ctx, encounter: Annotated[str | None, card_option("The Encounter to lose.", "encounter")] = None
) -> Reply:
    """Give up a Mutant and an Encounter to destroy a location, once a phase."""
    sheet.acting(ctx)
    return guided(ctx, mutants.nuke(ctx, encounter) if encounter else menu.NUKE)


@command("ravager upgrade")
def upgrade(ctx: Ctx, ring: Annotated[Ring, "What to upgrade."]) -> Reply:
    """Discard cards for an upgrade, once a Game Turn."""
    sheet.acting(ctx)
    return guided(ctx, rings.choose_ring(ctx, ring))


@command("ravager end")
def end(ctx: Ctx) -> Reply:
    """End the Villain phase."""
    sheet.acting(ctx)
    return guided(ctx, phase.end(ctx))
