"""Looking at the table, and at one's own hand."""

from rollkeep.api import Button, Reply, Section, command
from rollkeep_plugins.nexus import board
from rollkeep_plugins.nexus.rules import decks, library, phases, sides
from rollkeep_plugins.nexus.state import Ctx

NAME_A_CARD = Section(["A numbered card can be given its real name."], Button("Name a card", "cards rename"))


@command("nexus table", kind="view")
def table(ctx: Ctx) -> Reply:
    """Show the table, with the buttons for whatever comes next."""
    phases.require(ctx)
    ctx.show_questions()
    return Reply(board.position(ctx), *board.table(ctx))


@command("nexus hand", kind="view")
def show_hand(ctx: Ctx) -> Reply:
    """Look at your hand, in private."""
    phases.require(ctx)
    ctx.show_questions()
    own = [block for side in sides.mine(ctx) for block in board.hand(ctx, side)]
    for side in sides.mine(ctx):
        for card in (library.hand_card(ctx, side.name, name) for name in dict.fromkeys(side.cards)):
            if not card.text:  # It may have a photo in its place.
                ctx.cards.show(card.name, kind=card.kind)
    own += [NAME_A_CARD] * any(decks.is_placeholder(card) for side in sides.mine(ctx) for card in side.cards)
    return Reply("Your cards" if own else "You hold no cards in this game.", *own, private=True)
