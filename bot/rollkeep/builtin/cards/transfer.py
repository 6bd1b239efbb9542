"""/cards: a game's library as a spreadsheet, empty or filled in."""

from dataclasses import replace
from typing import Annotated, Literal

from rollkeep.builtin.cards.columns import ANY_CARD
from rollkeep.builtin.cards.lookup import GameName, find_library
from rollkeep.builtin.cards.sheet_writer import write_csv, write_xlsx
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import Card, CardKind
from rollkeep.model.commands import command
from rollkeep.model.names import fold
from rollkeep.model.replies import Reply
from rollkeep.model.text import counted
from rollkeep.model.values import File

Format = Annotated[Literal["xlsx", "csv"], "A workbook with a sheet for each kind, or one CSV file."]


@command("cards template", costly=True)
def template(ctx: CoreContext, game: GameName, format: Format = "xlsx") -> Reply:
    """Get a spreadsheet to fill in, with the names that the rulebook gives."""
    library = find_library(ctx, game)
    sheets = [(kind, library.printed(kind)) for kind in library.declared.values()]
    return Reply(
        f"Fill in what you like, and send it back with /cards import game:{library.game}.",
        "Add a row for each card that it lacks. A blank is fine: play asks for a number when it needs one."
        if sheets
        else "Write a row for each card. Add any columns you like, and a sheet or a kind for each kind of card.",
        files=[_file(ctx, f"{library.game}-template", format, sheets, [])],
        private=True,
    )


@command("cards export", costly=True)
def export(ctx: CoreContext, game: GameName, format: Format = "xlsx") -> Reply:
    """Get a game's cards as a spreadsheet, to edit or to take to another server."""
    library = find_library(ctx, game)
    entered = library.from_rows(library.rows())
    return Reply(
        f"The {library.game} library has {counted(len(entered), 'card')} entered.",
        "/cards import reads this file back. Photos are in /server export.",
        files=[_file(ctx, f"{library.game}-cards", format, library.names_by_kind(), entered)],
        private=True,
    )


def _file(ctx: CoreContext, name: str, format: str, names: list[tuple[CardKind, list[str]]], cards: list[Card]) -> File:
    values = {(card.kind.name, fold(card.name)): card.entered for card in cards}
    kinds = [(portable(kind), its) for kind, its in names] or [(CardKind(ANY_CARD), [])]
    sheets = [(kind, [Card(kind, n, values.get((kind.name, fold(n)), {})) for n in its]) for kind, its in kinds]
    return File(f"{name}.{format}", ctx.offload(write_csv if format == "csv" else write_xlsx, sheets))


def portable(kind: CardKind) -> CardKind:
    """It may hold functions, which cannot be sent to a worker."""
    return replace(kind, names=(), takes_others=True)
