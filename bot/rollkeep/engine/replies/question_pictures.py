"""A question's picture, and the few buttons that stand for its many cells. Both are made only when it is shown."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rollkeep.engine.context.core import context
from rollkeep.engine.context.hooks import call_hook
from rollkeep.engine.responses import Message
from rollkeep.engine.transaction import Transaction
from rollkeep.model.blocks import Picture
from rollkeep.model.open_questions import MAX_OPTIONS, OpenQuestion
from rollkeep.model.text import bold

FEW, MOST_COLUMNS, MOST_IN_A_COLUMN = 10, 13, 20
ALL_COLUMNS = MAX_OPTIONS
"""A button's place, past any option's. Those after it each stand for a column."""
ASKING = "-question"
_CELL = re.compile(r"(?:^| )([A-Z])([0-9]{1,2})$")


def looks_closer(tx: Transaction, question: OpenQuestion, picks: Sequence[int]) -> bool:
    """If this tap only picks a column, show the question again with that column's cells. It changes nothing."""
    columns = columns_of(question)
    if not (columns and len(picks) == 1 and 0 <= picks[0] - ALL_COLUMNS <= len(columns)):
        return False
    tx.draft.again, tx.draft.column = [question], [{}, *columns][picks[0] - ALL_COLUMNS]
    tx.draft.aside.append(bold("Now pick one of these." if tx.draft.column else "Pick a column first."))
    return True


def buttons(tx: Transaction, question: OpenQuestion, labels: Sequence[str]) -> tuple[tuple[int, str], ...]:
    """Places and labels: first the columns, and then one column's cells. None where the options are few."""
    if not (columns := columns_of(question)):
        return ()
    if tx.draft.column:
        return *((place, labels[place]) for place in tx.draft.column), (ALL_COLUMNS, "Another column")
    shown = []
    for number, column in enumerate(columns, ALL_COLUMNS + 1):
        first, *later = column
        shown.append((number, f"{column[first]}–{column[later[-1]]}") if later else (first, labels[first]))
    return *shown, *((n, label) for n, label in enumerate(labels) if not any(n in column for column in columns))


def picture(tx: Transaction, question: OpenQuestion) -> list[Picture]:
    """It has no text form, since the options say the same."""
    expansion = next((each for each in tx.all_expansions if each.name == question.expansion), None)
    if not (expansion and (draw := expansion.declared.pictures.get(question.picture))):
        return []
    values = [value for n, value in enumerate(question.options) if n in tx.draft.column or not tx.draft.column]
    drawn = call_hook(tx, expansion, "picture", lambda: draw(context(tx, expansion), values))
    return [replace(drawn, lines=(), name=drawn.name + ASKING)] if drawn else []


def card_photo(tx: Transaction, question: OpenQuestion, shown: Sequence[Message]) -> list[Picture]:
    """The photo of the card whose figures a form asks for, so that anyone can read them off."""
    if not (question.fields and question.fact and (expansion := tx.expansions.get(question.expansion))):
        return []
    library = context(tx, expansion).cards.seen_by(question.owners if question.secret else ())
    photo = next((photo for card in library.asked_about(question.slot) for photo in library.photos(card)), None)
    if not (photo and photo.file) or any(photo.file in message.attachments for message in shown):
        return []
    file = replace(photo.file, name=photo.file.name.replace(".", f"{ASKING}."))
    is_there = any(file in message.attachments for message in shown)
    return [] if is_there else [replace(photo, lines=(), name=f"photo{ASKING}", file=file)]


def drop_repeats(messages: Sequence[Message]) -> None:
    """A question's map takes the place of the plain one that the same audience would see too."""
    names = {block.name for message in messages for block in message.blocks if isinstance(block, Picture)}
    for message in messages:
        message.blocks = [b for b in message.blocks if not (isinstance(b, Picture) and b.name + ASKING in names)]


def columns_of(question: OpenQuestion) -> list[dict[int, str]]:
    """The cells among its options by their places, from the left and the top. Very many columns go in pairs."""
    if not question.picture or question.picks or len(question.options) <= FEW:
        return []
    found = ((place, _CELL.search(value)) for place, value in enumerate(question.options))
    cells = sorted((cell[1], int(cell[2]), place) for place, cell in found if cell)
    letters, columns = sorted({letter for letter, *_ in cells}), defaultdict[int, dict[int, str]](dict)
    for letter, row, place in cells:
        columns[letters.index(letter) // ceil(len(letters) / MOST_COLUMNS)][place] = f"{letter}{row}"
    is_a_help = len(cells) > FEW and len(columns) > 1 and max(map(len, columns.values())) <= MOST_IN_A_COLUMN
    return list(columns.values()) if is_a_help else []
