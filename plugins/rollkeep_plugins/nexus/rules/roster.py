"""Keeping in step with the party, whose heroes can fall, leave or change hands through /party too."""

from rollkeep.api import Action, Seat, holder, listed, named
from rollkeep_plugins.nexus.rules import decks, health, pieces, sides, stack
from rollkeep_plugins.nexus.rules.sides import HEALTH, HeroSide, Side
from rollkeep_plugins.nexus.state import DEALT, Adventurer, Ctx


def catch_up(ctx: Ctx) -> None:
    """Apply whatever has happened to the heroes."""
    dealt = ctx.decks
    present = [hero.record for hero in sides.heroes(ctx) if decks.abilities(hero.name).name in dealt]
    for record in [record for record in ctx.state.heroes if record not in present]:
        _leave(ctx, record)
    for side in sides.everyone(ctx):
        if strays := [place for place in side.deck.places() if holder(place) not in (None, side.seat)]:
            _deal_afresh(ctx, side, strays)
    for monster in [piece for piece in pieces.monsters(ctx) if piece.hp == 0 and piece.kind != "gem"]:  # After a Fix.
        health.change_hp(ctx, monster, 0)
    ctx.state.last_words = [name for name in ctx.state.last_words if health.is_beaten(ctx, name)]
    for hero in sides.heroes(ctx):
        if hero.sheet[HEALTH] == 0 and not hero.record.fallen and hero.name not in ctx.state.last_words:
            _fall(ctx, hero)
        elif hero.sheet[HEALTH] != 0 and hero.record.fallen:
            hero.record.fallen = False
            ctx.note(f"{hero} has hit points again, and is back in the fight.")
    for play in ctx.state.stack:
        if play.stage != "by hand" and not named(play.by, sides.active(ctx)):
            play.stage = "declared"
    ctx.state.discards_owed = {
        side.name: owed for side in sides.active(ctx) if (owed := ctx.state.discards_owed.get(side.name)) and side.cards
    }


def retire(ctx: Ctx, seat: Seat) -> Action:
    """Before the deal any seat can go. After it, each side must keep someone."""
    heroes, why_not = listed(ctx.heroes_of(seat)), ""
    if ctx.state.phase in DEALT and seat == ctx.state.lord:
        why_not = "The game cannot go on without its Blight Lord."
    elif ctx.state.phase in DEALT and all(hero.seat == seat for hero in sides.standing(ctx) if hero.sheet[HEALTH]):
        why_not = "No Hero would be left standing."
    parts = [f"The party loses {heroes}, with any cards and Relics."] if heroes else []
    parts += ["Another player must become the Blight Lord."] if seat == ctx.state.lord else []
    return Action(" ".join(parts) or "They have no side in this game.", _retire, seat, why_not=why_not)


def _retire(ctx: Ctx, seat: Seat) -> None:
    for hero in ctx.heroes_of(seat):
        ctx.party.heroes.remove(hero)
    if seat == ctx.state.lord and ctx.state.phase == "setup":
        ctx.state.lord, ctx.state.lord_card = None, ""


def _fall(ctx: Ctx, hero: HeroSide) -> None:
    if ctx.state.turn and ctx.state.turn.of == hero.name:
        stack.resolve(ctx)
    hero.record.fallen = True
    hero.deck.move_all(hero.hand, decks.UNSEEN)
    for piece in pieces.owned(ctx, hero.name, "lasting"):
        pieces.remove(ctx, piece)
    ctx.note(
        ctx.recap(f"{hero} falls.", major=True)
        + " Their hand and lasting cards are discarded, and passive abilities stop."
    )


def _leave(ctx: Ctx, record: Adventurer) -> None:
    ctx.state.heroes.remove(record)
    ctx.state.charges.pop(record.name, None)
    for play in ctx.state.stack:
        if play.by == record.name:
            play.cancelled, play.fate = True, None  # Its card goes with the Hero.
    for piece in [piece for piece in ctx.state.pieces if piece.owner == record.name]:
        pieces.remove(ctx, piece)
    ctx.note(f"{record.name} has left the party, and no longer counts as a Hero in this game.")


def _deal_afresh(ctx: Ctx, side: Side, strays: list[str]) -> None:
    """A hand never passes to another seat, or the Blight Lord could read one by taking its Hero over."""
    held = sum(map(side.deck.count, strays))
    side.deck.reshuffle(*strays)
    ctx.note(f"{side} is now played by {side.seat}, so the old hand is shuffled back unseen and dealt afresh.")
    sides.draw(ctx, side, held)
