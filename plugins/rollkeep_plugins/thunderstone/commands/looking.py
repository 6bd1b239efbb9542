"""Looking at the hall, the claims, the village and the decks."""

from rollkeep.api import DISCARD, Refusal, Reply, bold, command, counted, tally
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import decks, views
from rollkeep_plugins.thunderstone.state import Ctx, require_phase


@command("thunderstone hall", kind="view")
def show_hall(ctx: Ctx) -> Reply:
    """Show the hall, its hoards and the piles in use."""
    require_phase(ctx, "dungeon", "scoring", "over")
    return Reply("The dungeon hall", *views.hall_lines(ctx), *views.setup_lines(ctx))


@command("thunderstone claims", kind="view")
def claims(ctx: Ctx) -> Reply:
    """Show who has claimed which monsters and treasures, and what is lost."""
    require_phase(ctx, "dungeon", "scoring", "over")
    return Reply("What each player has won", *views.claim_lines(ctx))


@command("thunderstone village", kind="view")
def read_village(ctx: Ctx) -> Reply:
    """Read the whole text of the cards that are for sale."""
    _require_decks(ctx)
    cards = card_kinds.cards(ctx, decks.for_sale(ctx))
    unknown = ", ".join(card.name for card in cards if not card.entered)
    lines = [line for card in cards if card.entered for line in card.face]
    return Reply("For sale", *lines, f"Nobody has entered these yet: {unknown}" if unknown else "", private=True)


@command("thunderstone decks", kind="view")
def look_through(ctx: Ctx) -> Reply:
    """List all the cards that you own, and everyone's discards."""
    _require_decks(ctx)
    lines = []
    if ctx.seat in ctx.state.order:
        owned = decks.owned(ctx, ctx.seat)
        lines.append(f"{bold('You own')} {counted(len(owned), 'card')}: {tally(owned) or 'none'}")
    for seat in ctx.state.order:
        lines.append(f"{bold(seat)} has discarded: {tally(decks.own(ctx, seat).cards(DISCARD)) or 'nothing'}")
    return Reply("The decks", *lines, private=True)


def _require_decks(ctx: Ctx) -> None:
    require_phase(ctx, "dungeon", "scoring", "over")
    if not ctx.keeps_board:
        raise Refusal("In this game the village and the decks are on your table.")
