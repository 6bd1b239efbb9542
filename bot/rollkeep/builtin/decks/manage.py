"""/deck: making and deleting decks."""

import json
import re
from dataclasses import asdict
from typing import Annotated, NamedTuple

from rollkeep.builtin import kept_files
from rollkeep.builtin.authors import note_author, require_author
from rollkeep.builtin.cards.columns import kind_called
from rollkeep.builtin.cards.lookup import AnyKind, find_library, game_names
from rollkeep.builtin.decks.access import DeckName, find_deck
from rollkeep.builtin.decks.views import public_data
from rollkeep.builtin.decks.wording import supply_line
from rollkeep.card_files.decks import of_library, read_deck_file
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.model.cards import Card
from rollkeep.model.commands import Option, command
from rollkeep.model.names import UnknownName, fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, tally
from rollkeep.model.values import File
from rollkeep_tables.card_lists import STANDARD_52, read_cards
from rollkeep_tables.deck_lists import Reading
from rollkeep_tables.decks import SUPPLY, Layout, holder
from rollkeep_tables.errors import Refusal
from rollkeep_tables.naming import as_name
from rollkeep_tables.tables.text import shorten

MAX_DECKS = 25


class Plan(NamedTuple):
    """All of a new deck but its shared cards."""

    name: str
    face_up: bool
    reshuffle: bool
    starting: list[str]
    supply: list[str]


@command("deck create", costly=True)
def create(
    ctx: CoreContext,
    name: Annotated[str, Option("What to call it.", length=32)],
    cards: Annotated[
        str | None, Option("Such as Sword, 3x Potion, or a count. Left out, the standard 52.", length=6_000)
    ] = None,
    file: Annotated[File | None, "A deck list with a card on each line, or a spreadsheet."] = None,
    face_up: Annotated[bool, "Keep the top card showing."] = False,
    reshuffle: Annotated[bool, "Shuffle the discards back in whenever the pile runs out."] = False,
    each: Annotated[
        str | None, Option("Give each player a deck of their own, such as 7x Copper, 3x Estate.", length=6_000)
    ] = None,
    supply: Annotated[
        str | None, Option("Face-up piles to gain cards from, such as 10x Silver, 8x Smithy.", length=6_000)
    ] = None,
    library: Annotated[
        str | None, Option("Take this game's entered cards, with their copies.", suggest=lambda ctx, _: game_names(ctx))
    ] = None,
    kind: AnyKind = None,
) -> Reply:
    """Make a shuffled deck or bag."""
    _check_name(ctx, name := fold(name))
    if sum(map(bool, (cards, file, library))) > 1:
        raise Refusal("Give cards:, file: or library:, but only one of them.")
    if kind and not library:
        raise Refusal("kind: picks among a library's cards, so add library: too.")
    plan = Plan(name, face_up, reshuffle, read_cards(each) if each else [], read_cards(supply) if supply else [])
    if file:
        readings = ctx.offload(read_deck_file, file)
    elif library:
        readings = of_library(_in_library(ctx, library, kind))
    else:
        typed = read_cards(cards) if cards else [] if each or supply else list(STANDARD_52)
        readings = [Reading(typed, notes=[_copies_hint([*typed, *plan.starting, *plan.supply])])]
    if len(readings) > 1:
        raise _which_reading(ctx, plan, readings)
    return _make(ctx, plan, readings[0])


@command("_deck_create")
def create_as_read(
    ctx: CoreContext, upload: Annotated[str, "The kept readings."], reading: Annotated[int, Option("Which.", low=1)]
) -> Reply:
    """Make a deck, now that its maker has said how its file is meant."""
    kept, readings = json.loads(kept_files.take(ctx, upload))
    _check_name(ctx, (plan := Plan(*kept)).name)
    ctx.event.command, ctx.event.input = "deck create", {"name": plan.name}
    return _make(ctx, plan, Reading(**readings[reading - 1]))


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


def _check_name(ctx: CoreContext, name: str) -> None:
    ctx.require_player()
    if "/" in name:
        raise Refusal("Only an expansion's decks have a / in their names. Choose another name.")
    if name in ctx.layouts:
        raise Refusal(f"There is already a deck called {name}. Choose another name, or /deck delete it first.")
    if sum("/" not in other for other in ctx.layouts) >= MAX_DECKS:
        raise Refusal(f"A campaign has at most {MAX_DECKS} decks of its own. Drop one with /deck delete.")


def _in_library(ctx: CoreContext, game: str, kind: str | None) -> list[Card]:
    library = find_library(ctx, game)
    cards = library.from_rows(library.rows())
    kinds = list({card.kind.name: card.kind for card in cards}.values())
    if not cards:
        raise Refusal(f"The {library.game} library has no cards yet. /cards import fills it from a spreadsheet.")
    if kind and not (wanted := kind_called(kind, kinds)):
        raise UnknownName(
            f"The {library.game} library has no cards of the kind “{kind}”.", kind, (k.name for k in kinds)
        )
    return [card for card in cards if card.kind.name == wanted.name] if kind and wanted else cards


def _which_reading(ctx: CoreContext, plan: Plan, readings: list[Reading]) -> Refusal:
    name, keep = kept_files.keep(ctx, json.dumps([plan, list(map(asdict, readings))]))
    lines, buttons = ["I can read that in more than one way, so no deck is made yet. Which do you mean?"], []
    for number, reading in enumerate(readings, 1):
        size, how = counted(len(reading.cards), "card"), f" ({', '.join(reading.how)})" if reading.how else ""
        lines.append(f"{number}. {size}{how}: {shorten(tally(reading.cards), 150)}")
        buttons.append(Button(f"Reading {number}: {size}", "_deck_create", {"upload": name, "reading": number}))
    return RefusalWithButtons("\n".join(lines), buttons, [keep])


def _make(ctx: CoreContext, plan: Plan, reading: Reading) -> Reply:
    listed, name = reading.cards, plan.name
    ctx.layouts[name] = Layout(face_up=plan.face_up, refills=plan.reshuffle, starting=plan.starting)
    note_author(ctx, "deck", [name])
    deck = ctx.any_deck(name)
    deck.add(listed)
    deck.add(plan.supply, SUPPLY)
    if listed or plan.starting:
        ctx.button(Button("Draw", "deck draw", {"deck": name}))
    return Reply(
        f"The deck “{name}” " + (f"has {counted(len(listed), 'card')}, shuffled." if listed else "is ready."),
        "The standard 52, with no jokers." if tuple(listed) == STANDARD_52 else shorten(tally(listed), 600),
        f"Each player starts with {shorten(tally(plan.starting), 600)}." if plan.starting else "",
        supply_line(deck),
        *reading.notes,
        f"Top card: {deck.showing}" if deck.showing else "",
        data=public_data(ctx, deck),
    )


def _copies_hint(cards: list[str]) -> str:
    """`5 red` may be a name, like `10 gold`, or may have been meant as five cards."""
    for card in cards:
        if (found := re.fullmatch(r"([0-9]+) (?!of )(\D+)", card)) and cards.count(card) == 1:
            return f"“{card}” is one card. For copies, /undo and write “{found[1]}x {found[2]}”."
    return ""
