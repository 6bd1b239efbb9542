"""Imported names that a game will never use, and matching them to those that it does."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from rollkeep.builtin.cards.lookup import Found, GameName, Handle, find_library, require_rights
from rollkeep.card_files.listings import letters
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.cards.readings import handle
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.cards import Card
from rollkeep.model.commands import command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, listed
from rollkeep_storage import photos
from rollkeep_storage.cards import NAME, PHOTO
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MOST_STRAYS, MOST_CANDIDATES = 5, 15


def strays(library: CardLibrary, cards: Iterable[Card]) -> list[Card]:
    """Those whose names the game does not take, or that differ from its own only in punctuation."""
    printed = {name: library.printed(kind) for name, kind in library.declared.items()}
    exact = {(kind, fold(name)) for kind, names in printed.items() for name in names}
    loose = {(kind, letters(name)) for kind, names in printed.items() for name in names}

    def is_used(card: Card) -> bool:
        kind, takes = card.kind.name, library.kind(card.kind.name).takes_others
        if (kind, fold(card.name)) in exact:
            return True
        return (kind, letters(card.name)) not in loose and (takes(card) if callable(takes) else takes)

    return [card for card in cards if not is_used(card)]


def offer_matches(ctx: CoreContext, library: CardLibrary, unused: list[Card]) -> Iterator[str]:
    if unused:
        shown, rest = unused[:MOST_STRAYS], unused[MOST_STRAYS:]
        names = [*(f"“{card.name}”" for card in shown), *([counted(len(rest), "other")] if rest else [])]
        yield f"The game will never use {listed(names, 'or')}, since it goes by its own names. Tap one to match it."
        for card in shown:
            options = {"game": library.game, "card": handle(card.kind.name, card.name)}
            ctx.button(Button(shorten(f"Match {card.name}", LONGEST_LABEL), "_cards_match", options))


@command("_cards_match")
def match(ctx: CoreContext, game: GameName, card: Handle, to: Handle | None = None) -> Reply:
    """Move what was entered under an unused name to one of the game's own."""
    library = find_library(ctx, game).seen_by(())
    unused = strays(library, library.from_rows(library.rows()))
    stray = next((each for each in unused if handle(each.kind.name, each.name) == card), None)
    if stray is None:
        raise Refusal("That card is matched or deleted already.")
    name = next((name for name in library.printed(stray.kind) if handle(name) == to), None)
    if name is None:
        return _candidates(ctx, library, stray, card)
    ctx.event.command, ctx.event.input = "cards set", {}
    kept = _move(ctx, library, stray, library.get(stray.kind, name))
    return Reply(
        f"What was entered for {stray.name} now belongs to {name}.",
        f"{name} keeps the {listed(kept)} that it had." if kept else "",
        *offer_matches(ctx, library, [each for each in unused if each is not stray]),
        private=True,
    )


def _candidates(ctx: CoreContext, library: CardLibrary, stray: Card, card: str) -> Reply:
    def unlikeness(name: str) -> float:
        return -SequenceMatcher(None, letters(stray.name), letters(name)).ratio()

    if not (names := sorted(library.printed(stray.kind), key=unlikeness)[:MOST_CANDIDATES]):
        raise Refusal(f"The game names no {stray.kind.name} card here. Try again in its channel, once it is set up.")
    ctx.button(*(Button(n, "_cards_match", {"game": library.game, "card": card, "to": handle(n)}) for n in names))
    return Reply(
        f"Which of the game's cards is “{stray.name}”?",
        "If it is none of these, /cards template has every name for your spreadsheet.",
        private=True,
    )


def _move(ctx: CoreContext, library: CardLibrary, stray: Card, card: Card) -> list[str]:
    """It only fills in blanks. Gives the fields in which the two differed."""
    old, own = (photos.id_of_card(ctx.db, ctx.server, library.key(each)) for each in (stray, card))
    values, had = {**stray.entered, **({PHOTO: old} if old else {})}, {**card.entered, **({PHOTO: own} if own else {})}
    require_rights(ctx, Found(library, stray.kind, stray.name), [NAME, *values])
    blanks = {field: value for field, value in values.items() if field not in had}
    library.change([(stray, dict.fromkeys([NAME, *values])), (card, blanks)])
    ctx.settle_again()
    return [field or "photo" for field, value in values.items() if had.get(field, value) != value]
