"""/deck: making and deleting decks."""

import re
from typing import Annotated

from rollkeep.builtin.authors import note_author, require_author
from rollkeep.builtin.decks.access import DeckName, find_deck
from rollkeep.builtin.decks.views import public_data
from rollkeep.builtin.decks.wording import supply_line
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import clean, counted, tally
from rollkeep.model.values import File
from rollkeep_tables.card_lists import STANDARD_52, read_cards
from rollkeep_tables.decks import SUPPLY, Layout, holder
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.naming import as_name
from rollkeep_tables.tables.text import shorten

MAX_DECKS = 25


@command("deck create")
def create(
    ctx: CoreContext,
    name: Annotated[str, Option("What to call it.", length=32)],
    cards: Annotated[
        str | None, Option("Such as Sword, 3x Potion, or a count. Left out, the standard 52.", length=6_000)
    ] = None,
    file: Annotated[File | None, "A text file with one card on each line."] = None,
    face_up: Annotated[bool, "Keep the top card showing."] = False,
    reshuffle: Annotated[bool, "Shuffle the discards back in whenever the pile runs out."] = False,
    each: Annotated[
        str | None, Option("Give each player a deck of their own, such as 7x Copper, 3x Estate.", length=6_000)
    ] = None,
    supply: Annotated[
        str | None, Option("Face-up piles to gain cards from, such as 10x Silver, 8x Smithy.", length=6_000)
    ] = None,
) -> Reply:
    """Make a shuffled deck or bag."""
    name = fold(name)
    ctx.require_player()
    if "/" in name:
        raise Refusal("Only an expansion's decks have a / in their names. Choose another name.")
    if name in ctx.layouts:
        raise Refusal(f"There is already a deck called {name}. Choose another name, or /deck delete it first.")
    if sum("/" not in other for other in ctx.layouts) >= MAX_DECKS:
        raise Refusal(f"A campaign has at most {MAX_DECKS} decks of its own. Drop one with /deck delete.")
    listed = [] if (each or supply) and not (cards or file) else _cards_given(cards, file)
    starting = read_cards(each) if each else []
    ctx.layouts[name] = Layout(face_up=face_up, refills=reshuffle, starting=starting)
    note_author(ctx, "deck", [name])
    deck = ctx.any_deck(name)
    deck.add(listed)
    deck.add(read_cards(supply) if supply else (), SUPPLY)
    if listed or starting:
        ctx.button(Button("Draw", "deck draw", {"deck": name}))
    return Reply(
        f"The deck “{name}” " + (f"has {counted(len(listed), 'card')}, shuffled." if listed else "is ready."),
        shorten(tally(listed), 600) if cards or file or not listed else "The standard 52, with no jokers.",
        f"Each player starts with {shorten(tally(starting), 600)}." if starting else "",
        supply_line(deck),
        _copies_hint([*listed, *starting, *deck.cards(SUPPLY)]),
        f"Top card: {deck.showing}" if deck.showing else "",
        data=public_data(ctx, deck),
    )


@command("deck delete", access="gm")
def delete(ctx: CoreContext, deck: DeckName = None) -> Reply:
    """Delete a deck, with all of its cards."""
    name = find_deck(ctx, deck).name
    if "/" in name:
        raise Refusal(f"{name} belongs to an expansion, whose game needs it. Setting that game up again replaces it.")
    found = ctx.any_deck(name)
    if {*found.owners, *map(holder, found.places())} - {None, ctx.seat}:
        ctx.require_consent(f"delete the deck “{name}”, with the cards that other players hold")
    require_author(ctx, "delete", "deck", [name])
    del ctx.layouts[name]
    return Reply(f"The deck {as_name(name)} is deleted.", "/undo brings it back.")


def _cards_given(cards: str | None, file: File | None) -> list[str]:
    if cards and file:
        raise Refusal("Give cards: or file:, but not both.")
    if file:
        return read_cards("\n".join(map(clean, decode(file.data, Origin(file.name)).splitlines())))
    return read_cards(cards) if cards else list(STANDARD_52)


def _copies_hint(cards: list[str]) -> str:
    """`5 red` may be a name, like `10 gold`, or may have been meant as five cards."""
    for card in cards:
        if (found := re.fullmatch(r"([0-9]+) (?!of )(\D+)", card)) and cards.count(card) == 1:
            return f"“{card}” is one card. For copies, /undo and write “{found[1]}x {found[2]}”."
    return ""
