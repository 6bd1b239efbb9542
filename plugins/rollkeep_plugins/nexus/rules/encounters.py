"""The three encounters, from the first deal to the end of the game."""

from rollkeep.api import DISCARD, PLAY, counted, face_down, listed
from rollkeep_plugins.nexus.card_kinds import RELIC
from rollkeep_plugins.nexus.rules import decks, library, pieces, roster, sides, stack, stocking, targets
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, Ctx, Interlude, Piece

FULL_HP, RETURNING_HP, STARTING_HAND = 12, 6, 3
DOORS = ("Left", "Middle", "Right")
"""Where the three face-down Dungeons lie."""


def deal(ctx: Ctx) -> None:
    stocking.stock_decks(ctx)
    for record in ctx.state.heroes:
        decks.abilities(record.name).gather(ctx)
    ctx.state.named_decks = [kind.name for kind in decks.dealt(ctx) if kind.names(ctx) == kind.cards(ctx)]
    for hero in sides.heroes(ctx):
        hero.sheet.set(HEALTH, FULL_HP, maximum=FULL_HP)
        targets.set_hidden(ctx, hero, False)
        sides.draw(ctx, hero, STARTING_HAND)
    sides.refill_spells(ctx)
    _begin(ctx, 1)


def is_cleared(ctx: Ctx) -> bool:
    """Whether a Dungeon has no Monster left, nor any on its way."""
    is_summoning = any(play.fate == "summon" for play in ctx.state.stack)
    return ctx.state.encounter < FINAL_ENCOUNTER and not (pieces.monsters(ctx) or is_summoning)


def complete(ctx: Ctx) -> None:
    """Clear the table, and take the steps between encounters that need no decision."""
    stack.resolve(ctx)
    ctx.state.last_words = []
    roster.catch_up(ctx)
    survivors = sides.standing(ctx)
    if not survivors:
        return
    ctx.tell(ctx.recap(f"The Heroes complete encounter {ctx.state.encounter}.", major=True))
    _clear_table(ctx)
    ctx.state.phase, ctx.state.interlude = "between", Interlude([hero.name for hero in survivors])
    for hero in sides.heroes(ctx):
        if hero.record.fallen:
            hero.record.fallen = False
            hero.sheet.adjust(HEALTH, RETURNING_HP)
            ctx.note(ctx.recap(f"{hero} returns with an empty hand, and gets no Relic.", major=True))
        else:
            sides.draw(ctx, hero, 1)
    sides.refill_spells(ctx)
    if ctx.state.relics_forbidden:
        ctx.note("This Dungeon yields no Relics.")
    elif found := decks.draw(ctx, decks.RELICS.deck(ctx), decks.OFFER, len(survivors) + 1):
        ctx.note(f"The Heroes find {listed(found)}.")
        ctx.cards.show(*found, kind=RELIC)


def relics_on_offer(ctx: Ctx) -> list[str]:
    return decks.RELICS.deck(ctx).cards(decks.OFFER)


def claimants(ctx: Ctx) -> list[HeroSide]:
    return [hero for hero in sides.standing(ctx) if hero.name in ctx.state.interlude.survivors]


def give_relic(ctx: Ctx, relic: str, hero: HeroSide) -> str:
    """Hand over a Relic on offer, and say so."""
    decks.RELICS.deck(ctx).move(relic, decks.OFFER, PLAY)
    return ctx.recap(f"{hero} gains {pieces.place(ctx, Piece(relic, 'relic', hero.name, relic))}.")


def advance_interlude(ctx: Ctx) -> None:
    """Between encounters: hand out Relics that only one Hero can take, and go on once both sides are ready."""
    takers = claimants(ctx)
    if not takers:
        decks.RELICS.deck(ctx).move_all(decks.OFFER, DISCARD)
    elif len(takers) == 1 and ctx.state.interlude.relic_discarded:
        for relic in relics_on_offer(ctx):
            ctx.note(give_relic(ctx, relic, takers[0]))
    if ctx.state.interlude.spells_settled and not relics_on_offer(ctx):
        _begin(ctx, min(ctx.state.encounter + 1, FINAL_ENCOUNTER))


def _begin(ctx: Ctx, encounter: int) -> None:
    state = ctx.state
    state.encounter, state.dungeon, state.relics_forbidden = encounter, None, False
    if encounter < FINAL_ENCOUNTER:
        state.phase = "dungeon"
        for door in DOORS:
            decks.DUNGEONS.deck(ctx).draw(face_down(door))
        ctx.note(f"Encounter {encounter} of {FINAL_ENCOUNTER}: three Dungeons lie face down.")
        return
    state.phase = "arranging"
    printed = iter(library.gems(ctx))
    for number in range(1, len(state.heroes) + 1):
        pieces.place(ctx, Piece(f"Gem {number}", "gem"), next(printed, None))
    gems = counted(len(state.heroes), "gem")
    ctx.note(ctx.recap(f"The final encounter comes. The Blight Lord turns to its Monster side, with {gems}."))


def _clear_table(ctx: Ctx) -> None:
    state = ctx.state
    for hero in sides.heroes(ctx):
        targets.set_hidden(ctx, hero, False)
    if leaving := [piece for piece in state.pieces if piece.kind != "relic"]:
        ctx.changed(f"Discarded from play: {listed(leaving)}")
    for piece in leaving:
        pieces.remove(ctx, piece)
    decks.DUNGEONS.deck(ctx).move_all(PLAY, DISCARD)
    state.round, state.acted, state.turn, state.last_resolved = 1, [], None, []
    state.landed, state.extra_actions, state.other_goal = {}, [], False
