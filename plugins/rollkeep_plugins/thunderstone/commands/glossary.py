"""Looking up a card or a term."""

from typing import Annotated

from rollkeep.api import Option, Reply, bold, command, look_up, tally
from rollkeep_plugins.thunderstone.state import Ctx
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import exactly, key


def _names(ctx: Ctx) -> list[str]:
    return list(dict.fromkeys([*box.rows(ctx, "glossary"), *box.all_piles(ctx), *box.dungeon_cards(ctx)]))


@command("thunderstone glossary", kind="view")
def glossary(
    ctx: Ctx,
    card: Annotated[
        str | None, Option("A card or a term. Left out, the index.", suggest=lambda c, _: _names(c))
    ] = None,
) -> Reply:
    """Look up the book's clarification of a card or a term."""
    entries = box.rows(ctx, "glossary")
    if card is None:
        return Reply(
            "The glossary", ", ".join(entries), "Look one up with the card: option.", data={"entries": list(entries)}
        )
    exact = exactly(card, entries)
    if found := [exact] if exact else [name for name in entries if key(card) in key(name)]:
        lines = [f"{bold(name)}: {entries[name].note}" for name in found]
        return Reply("From the glossary", *lines, data={"entries": found})
    name = look_up(card, _names(ctx), "a card or term that this book lists", loosely=True)
    if cards := box.listed_monsters(ctx, name):
        return Reply(name, tally(cards), data={"entries": []})
    line = entries["Treasures"].note if name in box.treasures(ctx) else "Go by the text on the card."
    return Reply(f"{name} has no glossary entry.", line, data={"entries": []})
