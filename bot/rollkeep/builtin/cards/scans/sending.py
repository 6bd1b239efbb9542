"""Sending photos to be scanned: one with the command, or up to ten in a form."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from math import ceil
from typing import Annotated

from rollkeep.builtin.cards.columns import read_kind
from rollkeep.builtin.cards.lookup import GameName, find_library, suggest_kinds
from rollkeep.builtin.cards.scans.drafts import Draft, Drafts, stored_drafts
from rollkeep.builtin.cards.scans.naming import KnownNames
from rollkeep.builtin.cards.scans.pages import show_page
from rollkeep.card_files.listings import letters
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.cards.photos import new_photo
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import all_fields, short_label
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Field, FilesField, Form, Reply
from rollkeep.model.text import clean, counted, listed
from rollkeep.model.values import File, Files
from rollkeep.scanning import extra
from rollkeep.scanning.scan import ScannedCard, scan
from rollkeep_storage import scan_drafts
from rollkeep_tables.errors import Refusal

ON_A_PAGE, MOST_IN_A_LINE = 12, 12
CANNOT_FIND = (
    f"I cannot find or read the cards in a photo yet. {extra.HOW_TO_INSTALL} "
    "Until then I can cut a scan or a print-and-play sheet, if you give its rows: and columns:."
)
Kind = Annotated[str, Option("Their kind of card, if they are all of one.", suggest=suggest_kinds)]
Deck = Annotated[str, "The hero, group or faction that they all belong to, if the game asks."]
Rows = Annotated[int, Option("To cut a regular sheet as a grid: its rows.", low=1, high=MOST_IN_A_LINE)]
Columns = Annotated[int, Option("And its columns.", low=1, high=MOST_IN_A_LINE)]


@command("cards scan")
def scan_cards(
    ctx: CoreContext,
    game: GameName,
    file: Annotated[File | None, "A photo, scan or PDF. Left out, a form takes up to ten."] = None,
    kind: Kind = "",
    deck: Deck = "",
    rows: Rows = 0,
    columns: Columns = 0,
) -> Reply | Form:
    """Cut the cards out of photos, and read them for you to accept."""
    library = find_library(ctx, game)
    if file:
        return _scan(ctx, library, [file], kind, deck, rows, columns)
    for number in [] if kind or deck or rows else scan_drafts.scans_of(ctx.db, ctx.server, ctx.person.id, ctx.now):
        cards = stored_drafts(ctx, number)
        if cards[0].game == library.game and (waiting := (drafts := Drafts(ctx, number, cards)).waiting()):
            return show_page(ctx, drafts, waiting[0].page, "Your last scan is still waiting.")
    return _form(ctx, library, {"kind": kind, "deck": deck, "rows": rows, "columns": columns})


@command("_scan_form")
def scan_more(ctx: CoreContext, game: GameName) -> Form:
    """Ask for photos."""
    return _form(ctx, find_library(ctx, game), {})


@command("_scan_files")
def scan_files(
    ctx: CoreContext,
    game: GameName,
    files: Annotated[Files, "Up to ten photos, scans or PDFs."],
    kind: Kind = "",
    deck: Deck = "",
    rows: Rows = 0,
    columns: Columns = 0,
) -> Reply:
    """Scan what the form brought."""
    return _scan(ctx, find_library(ctx, game), files, kind, deck, rows, columns)


def _form(ctx: CoreContext, library: CardLibrary, given: dict[str, int | str]) -> Form:
    ctx.require_card_changer(library.game)
    kinds, only_grids = list(library.declared.values()), not extra.is_installed()
    decks = [all_fields(each)[each.deck_field] for each in kinds if each.deck_field]
    whose = listed(dict.fromkeys(map(short_label, decks)), "or")
    if given.get("kind"):
        given["kind"] = read_kind(str(given["kind"]), kinds).name
    line = Field("", "", required=only_grids, low=1, high=MOST_IN_A_LINE, example="3")
    boxes = [
        Field("kind", "Kind of card, if all are of one", required=False, choices=tuple(library.declared)),
        *(Field("deck", f"{whose}, if all share one", required=False, example=each.example) for each in decks[:1]),
        replace(line, name="rows", label="Rows" if only_grids else "Rows, only to cut a sheet as a grid"),
        replace(line, name="columns", label="Columns" if only_grids else "Columns, for that grid"),
    ]
    label = "Sheets. For photos I need rollkeep[scan]." if only_grids else "Photos from above, about nine cards each"
    return Form(
        Button("Scan cards", "_scan_files", {"game": library.game}),
        (FilesField("files", label), *(replace(box, default=str(given.get(box.name) or "")) for box in boxes)),
    )


def _scan(
    ctx: CoreContext, library: CardLibrary, files: Sequence[File], kind: str, deck: str, rows: int, columns: int
) -> Reply:
    ctx.require_card_changer(library.game)
    known = KnownNames(library, read_kind(kind, list(library.declared.values())) if kind else None)
    if bool(rows) != bool(columns):
        raise Refusal("To cut a sheet as a grid, give both its rows: and its columns:.")
    if not (rows or extra.is_installed()):
        raise Refusal(CANNOT_FIND)
    result = ctx.offload_alone(scan, files, (rows, columns) if rows else None)
    if not result.cards:
        return Reply("I could not cut out any cards.", *result.advice, data={"found": 0, "cards": []}, private=True)
    cards, photos = [], {}
    for number, (page, card) in enumerate(_paged(result.cards), 1):
        photo = new_photo(ctx.server, ctx.person.id, ctx.now, card.photo)
        read = replace(card.words, name=clean(card.words.name), labels=list(map(clean, card.words.labels)))
        name, its_kind = known.identify(read)
        text, read_as = clean(read.text, multiline=True), "" if letters(name) == letters(read.name) else read.name
        cards.append(
            Draft(library.game, number, page, photo.id, name, its_kind, deck, card.copies, text, read.labels, read_as)
        )
        photos[photo.id] = photo
    drafts = Drafts(ctx, secrets.randbelow(10**9), cards)
    drafts.unstored = photos
    ctx.write(scan_drafts.expire, now=ctx.now)
    ctx.keep_photos(list(photos.values()))
    drafts.keep(*cards)
    found = sum(card.copies for card in cards)
    return show_page(
        ctx,
        drafts,
        1,
        f"I found {counted(found, 'card')}{f', {len(cards)} of them different' if found > len(cards) else ''}.",
        *(f"⚠ {line}" for line in result.advice),
        "" if extra.is_installed() else f"I cannot read their names yet. {extra.HOW_TO_INSTALL}",
        data={"found": found, "cards": [{"name": each.name, "copies": each.copies} for each in cards]},
    )


def _paged(cards: Sequence[ScannedCard]) -> Iterator[tuple[int, ScannedCard]]:
    """Each file has pages of its own, since one photo mostly shows one kind of card."""
    pages = count(1)
    for _, same in groupby(cards, lambda card: card.file):
        of_file = list(same)
        size = ceil(len(of_file) / ceil(len(of_file) / ON_A_PAGE))
        for start, page in zip(range(0, len(of_file), size), pages, strict=False):
            yield from ((page, card) for card in of_file[start : start + size])
