"""Completing an encounter, and the decisions before the next: Relics for the Heroes, new Spells for the Lord."""

from collections.abc import Iterator

from rollkeep.api import DISCARD, Action, Question, Reply, listed, look_up, menu, step
from rollkeep_plugins.nexus.rules import decks, encounters, sides
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, Ctx

COMPLETE, YES, KEEP = "Complete the encounter", "Yes", "Keep my hand"


def ask_completion(ctx: Ctx) -> Iterator[Question]:
    """Some Dungeons ask for more than a clear table, so the players say when it is over."""
    if ctx.state.encounter == FINAL_ENCOUNTER or ctx.running(confirm_goal):
        return
    if ctx.state.other_goal:
        prompt = "This Dungeon has a goal of its own. Is it met?"
        yield Question(complete_encounter, prompt, [COMPLETE], waits=False, posted=encounters.is_cleared(ctx))
    elif encounters.is_cleared(ctx):
        prompt = "No Monster is left. If the Dungeon card asks for nothing more, the encounter is over."
        yield Question(complete_encounter, prompt, [COMPLETE], fact=True)


@step("encounter.complete")
def complete_encounter(ctx: Ctx, _: str) -> None:
    if sides.speaks_for_lord(ctx) or not ctx.state.other_goal:
        encounters.complete(ctx)
        return
    if not ctx.running(confirm_goal):
        ctx.then(confirm_goal)
    ctx.say(f"{ctx.seat} says that the Dungeon's goal is met.")


@step("encounter.confirm_goal")
def confirm_goal(ctx: Ctx) -> None:
    if ctx.state.phase != "fight":
        return
    prompt = "Have the Heroes met the Dungeon's goal?"
    if ctx.choose("met", prompt, [YES, "Not yet"], by=ctx.state.lord, fact=True, harmless=YES) == YES:
        encounters.complete(ctx)
    else:
        ctx.say("The Blight Lord says that the goal is not met yet.")


def questions(ctx: Ctx) -> Iterator[Question]:
    relics, takers, lord = encounters.relics_on_offer(ctx), encounters.claimants(ctx), sides.lord(ctx)
    if relics and not ctx.state.interlude.relic_discarded:
        yield sides.ask_party(takers, discard_relic, "Which Relic do you discard? You share the rest.", relics)
    elif relics:
        prompt = f"Who takes {relics[0]}?" + (f" Still to share: {listed(relics[1:])}." if relics[1:] else "")
        yield sides.ask_party(takers, take_relic, prompt, takers, relic=relics[0])
    if not ctx.state.interlude.spells_settled:
        yield Question(keep_or_swap, "You may discard any Spells and draw as many.", by=lord.seat)


@step("relics.discard")
def discard_relic(ctx: Ctx, relic: str) -> Reply:
    decks.RELICS.deck(ctx).move(relic, decks.OFFER, DISCARD)
    ctx.state.interlude.relic_discarded = True
    return Reply(f"The Heroes discard {relic}.")


@step("relics.take")
def take_relic(ctx: Ctx, name: str, relic: str) -> Reply:
    return Reply(encounters.give_relic(ctx, relic, look_up(name, encounters.claimants(ctx), "among the survivors")))


@menu("spells.swap")
def keep_or_swap(ctx: Ctx) -> Iterator[Action]:
    yield Action(KEEP, keep_spells, harmless=True)
    yield Action("Swap Spells", swap_spells, why_not="" if sides.lord(ctx).cards else "You hold no Spells.")


def keep_spells(ctx: Ctx) -> Reply:
    ctx.state.interlude.spells_settled = True
    return Reply("The Blight Lord swaps no Spells.")


def swap_spells(ctx: Ctx) -> Reply:
    lord = sides.lord(ctx)
    cards = sides.each_copy(lord)
    swap = Question("spells", "Which Spells do you swap?", cards, by=lord.seat, secret=True, picks=(1, len(cards)))
    _, picks = ctx.ask_any(swap, Question("keep", "You may still keep them all.", [KEEP], by=lord.seat, secret=True))
    if not isinstance(picks, list):
        return keep_spells(ctx)
    ctx.state.interlude.spells_settled = True
    discarded = sides.discard_picked(lord, picks, len(picks))
    sides.draw(ctx, lord, len(picks))
    return Reply(discarded)
