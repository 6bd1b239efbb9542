"""The moves of the Villain phase by name, as shortcuts to its buttons."""

from typing import Annotated, Literal

from rollkeep.api import Refusal, Reply, command, listed
from rollkeep_plugins.shurax.commands.ravager_options import card_option, ritual_option
from rollkeep_plugins.shurax.rules.ravager import (
    abilities,
    ambitions,
    cards,
    mutants,
    phase,
    questions,
    rings,
    rituals,
    sheet,
)
from rollkeep_plugins.shurax.rules.world.calling import awaits_the_pyramid
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, Ability, Ring


@command("ravager phase", kind="action")
def play_phase(ctx: Ctx) -> Reply:
    """Begin the Villain phase, or show its buttons again."""
    ravager = sheet.acting(ctx)
    if ravager.phase or ravager.battle or ctx.running(*questions.OWED):
        ctx.show_questions()
        return Reply("It is the Ravager's move.")
    if awaits_the_pyramid(ctx):
        raise Refusal("In the Black Pyramid, a Villain phase comes only when a Chamber or a camp calls for one.")
    return ctx.answer(phase.call_or_begin, "begin")


@command("ravager emerge", kind="action")
def emerge(ctx: Ctx, site: Annotated[abilities.Site | None, "Where, to check it against your rank."] = None) -> Reply:
    """Action: come up onto the map or, if there already, send out a heat wave."""
    questions.require_free(ctx)
    if site:
        abilities.check_site(ctx, site)
    return ctx.act(abilities.emerge, answers={"site": site})


@command("ravager submerge", kind="action")
def submerge(ctx: Ctx) -> Reply:
    """Action: leave a Remnant and a Mutant or, if underground, look at the top of the deck."""
    questions.require_free(ctx)
    return ctx.act(abilities.submerge)


@command("ravager rest", kind="action")
def rest(ctx: Ctx) -> Reply:
    """Action: gain 1 RP."""
    questions.require_free(ctx)
    return ctx.act(phase.rest)


@command("ravager ritual", kind="action")
def ritual(
    ctx: Ctx,
    name: Annotated[str, ritual_option("A Ritual in a slot.")],
    use: Annotated[Literal["prepare", "perform", "augment", "costs"], "How to play it, or costs to enter those."],
) -> Reply:
    """Play a Ritual. One may be Performed during the heroes' turn too."""
    questions.require_free(ctx)
    chosen = rituals.slotted(ctx, name)
    if use == "costs" or not chosen.costs:
        return ctx.act(rituals.enter_costs, chosen)
    way = rituals.augmenting(ctx, chosen) if use == "augment" else use
    rituals.check_use(ctx, chosen, way)  # A way that the card lacks has no action to give the reason.
    return ctx.act(rituals.play, chosen, way)


@command("ravager slot", kind="action")
def slot(
    ctx: Ctx,
    card: Annotated[str | None, card_option("The Ritual from your hand.", "ritual")] = None,
    replace: Annotated[str, ritual_option("The Ritual that it replaces.")] = "",
) -> Reply:
    """Open a Ritual slot for 15 RP, or replace a Ritual for 10."""
    questions.require_free(ctx)
    old = replace and rituals.slotted(ctx, replace).name
    return ctx.act(rituals.fill_slot, old, answers={"card": card and cards.in_hand(ctx, card, "ritual")})


@command("ravager ambition", kind="action")
def ambition(
    ctx: Ctx,
    card: Annotated[str, card_option("The Ambition from your hand.", "ambition")],
    ability: Annotated[Ability | None, "The Ability that it raises."] = None,
    aggression: Annotated[bool, "Whether it has Unbridled Aggression."] = False,
) -> Reply:
    """Play an Ambition, once a Game Turn."""
    questions.require_free(ctx)
    if aggression and ability is None:
        raise Refusal(f"Say which die Unbridled Aggression rolls, with ability: {listed(ABILITIES, 'or')}.")
    way = ability and ambitions.way_of(ability, aggression=aggression)
    return ctx.act(ambitions.play_ambition, answers={"card": cards.in_hand(ctx, card, "ambition"), "way": way})


@command("ravager mutant", kind="action")
def mutant(
    ctx: Ctx,
    encounter: Annotated[str | None, card_option("The Encounter, from your hand or pile.", "encounter")] = None,
    second: Annotated[str | None, card_option("From Prowess 6: another, for the Monstrosity.", "encounter")] = None,
) -> Reply:
    """A Mutant meets the heroes: choose what they fight."""
    questions.require_free(ctx)
    offered, prowess, picked = mutants.encounter_options(ctx), ctx.state.ravager.prowess, []
    if encounter and second and prowess < mutants.MONSTROSITY_RANK:
        raise Refusal(f"Two Encounters at once take Prowess {mutants.MONSTROSITY_RANK}, and the Ravager has {prowess}.")
    for card in (mutants.encounter_named(ctx, typed) for typed in (encounter, second) if typed):
        copy = next((option for option, name in offered.items() if name == card and option not in picked), None)
        if copy is None:
            raise Refusal(f"No further {card} is on offer. Leave the names out, and pick from the menu.")
        picked.append(copy)
    answer = picked if prowess >= mutants.MONSTROSITY_RANK else next(iter(picked), None)
    return ctx.act(mutants.choose_encounters, answers={"cards": answer})


@command("ravager nuke", kind="action")
def nuke(
    ctx: Ctx, encounter: Annotated[str | None, card_option("The Encounter to lose.", "encounter")] = None
) -> Reply:
    """Give up a Mutant and an Encounter to destroy a location, once a phase."""
    questions.require_free(ctx)
    return ctx.act(mutants.nuke, answers={"card": encounter and mutants.encounter_named(ctx, encounter)})


@command("ravager upgrade", kind="action")
def upgrade(ctx: Ctx, ring: Annotated[Ring, "What to upgrade."]) -> Reply:
    """Discard cards for an upgrade, once a Game Turn."""
    questions.require_free(ctx)
    return ctx.act(rings.upgrade, ring)


@command("ravager end", kind="action")
def end(ctx: Ctx) -> Reply:
    """End the Villain phase."""
    questions.require_free(ctx)
    return ctx.act(phase.end)
