"""Completing an encounter, and the decisions before the next: Relics for the Heroes, new Spells for the Lord."""

from typing import Annotated

from rollkeep.api import ANYONE, Refusal, Reply, command, continuation, listed, look_up
from rollkeep_plugins.nexus import flow
from rollkeep_plugins.nexus.commands import options
from rollkeep_plugins.nexus.rules import decks, encounters, pieces, sides
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, LORD, Game

KEEP, SWAP = "Keep my hand", "Swap Spells"


@command("nexus complete")
@flow.move("fight")
def complete(
    ctx: Game, relics: Annotated[bool | None, "Whether the Dungeon yields Relics. Left out, as it was started."] = None
) -> Reply:
    """End the first or second encounter, once the Dungeon's conditions are met."""
    state = ctx.state
    if state.encounter == FINAL_ENCOUNTER:
        raise Refusal("The final encounter ends only when every gem, or every Hero, is at 0 hit points.")
    if pieces.monsters(ctx):
        sides.require_player_or_gm(ctx, LORD, "end an encounter while Monsters are in play")
    if relics is not None:
        sides.require_player_or_gm(ctx, LORD, "say whether the Dungeon yields Relics")
        state.relics_forbidden = not relics
    encounters.complete(ctx)
    return Reply(f"The Heroes complete encounter {state.encounter}.")


@flow.prompts("fight")
def offer_completion(ctx: Game) -> None:
    """Some Dungeons ask for more than a clear table, so the players say when it is over."""
    if ctx.state.encounter < FINAL_ENCOUNTER and not (pieces.monsters(ctx) or ctx.state.stack):
        prompt = "No Monster is left. If the Dungeon card asks for nothing more, the encounter is over."
        ctx.ask(confirm_completion, prompt, ["Complete the encounter"], by=ANYONE)


@continuation
def confirm_completion(ctx: Game, _: str) -> Reply:
    return complete(ctx)


@flow.prompts("between")
def offer_interlude(ctx: Game) -> None:
    interlude, relics, takers = ctx.state.interlude, encounters.relics_on_offer(ctx), encounters.claimants(ctx)
    seats = [hero.seat for hero in takers] if relics else []
    if relics and not interlude.relic_discarded:
        ctx.ask(discard_relic, "Which Relic do you discard? You share the rest.", relics, by=seats)
    elif relics:
        rest = f" Still to share: {listed(relics[1:])}." if relics[1:] else ""
        ctx.ask(take_relic, f"Who takes {relics[0]}?{rest}", map(str, takers), by=seats, relic=relics[0])
    if not interlude.spells_settled:
        lord = sides.lord(ctx)
        prompt = "You may discard any Spells and draw as many."
        ctx.ask(keep_or_swap, prompt, [KEEP, SWAP] if lord.cards else [KEEP], by=lord.seat)
        seats.append(lord.seat)
    flow.call(ctx, seats, f"get ready for encounter {ctx.state.encounter + 1}")


@continuation
@flow.move("between")
def discard_relic(ctx: Game, relic: str) -> Reply:
    decks.RELICS.deck(ctx).move(relic, decks.OFFER, decks.DISCARD)
    ctx.state.interlude.relic_discarded = True
    return Reply(f"The Heroes discard {relic}.")


@continuation
@flow.move("between")
def take_relic(ctx: Game, name: str, relic: str) -> Reply:
    return Reply(encounters.give_relic(ctx, relic, look_up(name, encounters.claimants(ctx), "among the survivors")))


@continuation
@flow.move("between")
def keep_or_swap(ctx: Game, answer: str) -> Reply:
    lord = sides.own(ctx, LORD)
    if answer == KEEP or not lord.cards:
        ctx.state.interlude.spells_settled = True
        return Reply("The Blight Lord swaps no Spells.")
    ctx.ask(swap_spells, "Which do you swap?", options.each_copy(lord), secret=True, picks=(1, len(lord.cards)))
    ctx.ask(keep_or_swap, "Or, after all:", [KEEP])
    return Reply(sides.hand_line(lord), private=True)


@continuation
@flow.move("between")
def swap_spells(ctx: Game, values: list[str]) -> Reply:
    lord = sides.own(ctx, LORD)
    discarded = sides.discard(lord, options.picked(lord, values))
    sides.draw(ctx, lord, len(values))
    ctx.state.interlude.spells_settled = True
    return Reply(discarded)
