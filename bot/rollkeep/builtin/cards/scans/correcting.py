"""One scanned card: its picture beside what was read, and the forms that correct it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from rollkeep.builtin.cards.columns import read_kind, read_value
from rollkeep.builtin.cards.lookup import require_rights
from rollkeep.builtin.cards.scans.drafts import CardNumber, Draft, Drafts, ScanId, copies_field
from rollkeep.builtin.cards.scans.pages import show_next
from rollkeep.engine.cards.photos import new_photo, picture_of
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import Visible
from rollkeep.model.cards import COPIES, MAX_BOXES, TEXT, CardKind, all_fields, short_label
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.parsing import MAX_FIELD, read_field
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import bold, mark, quoted
from rollkeep.scanning.scan import turned
from rollkeep.scanning.words import UNREAD
from rollkeep_storage import scan_drafts
from rollkeep_storage.cards import NAME, PHOTO, Value
from rollkeep_tables.card_lists import MAX_NAME
from rollkeep_tables.errors import Refusal

Box = Annotated[str, "What was typed in a box."]


@command("_scan_card")
def look_closer(ctx: CoreContext, scan: ScanId, card: CardNumber) -> Reply:
    """Show one card of a scan."""
    drafts = Drafts.opened(ctx, scan)
    return _show(ctx, drafts, drafts.numbered(card))


@command("_scan_drop")
def drop(ctx: CoreContext, scan: ScanId, card: CardNumber) -> Reply:
    """Leave one card out."""
    drafts = Drafts.opened(ctx, scan)
    draft = _unsaved(drafts, card)
    draft.state = "dropped"
    drafts.keep(draft)
    return show_next(ctx, drafts, draft.page, f"Card {card} is dropped.")


@command("_scan_turn", costly=True)
def turn(ctx: CoreContext, scan: ScanId, card: CardNumber) -> Reply:
    """Turn one card's picture by a quarter."""
    drafts = Drafts.opened(ctx, scan)
    draft = _unsaved(drafts, card)
    before = drafts.photo(draft)
    photo = new_photo(ctx.server, ctx.person.id, before.at, ctx.offload(turned, before.data))
    ctx.write(scan_drafts.remove, server=ctx.server, drafts=[before.id])
    ctx.keep_photos([photo])
    draft.photo, drafts.unstored[photo.id] = photo.id, photo
    drafts.keep(draft)
    return _show(ctx, drafts, draft)


@command("_scan_correct")
def correct_form(ctx: CoreContext, scan: ScanId, card: CardNumber) -> Form:
    """Offer what was read, to be corrected."""
    drafts = Drafts.opened(ctx, scan)
    draft = drafts.numbered(card)
    kind, stored = drafts.library.kind(draft.kind), drafts.stored(draft)
    text = str(stored.get(TEXT.name, ""))
    boxes = [
        Field("name", "Name", draft.name, example="Cave Rat"),
        replace(TEXT, default=draft.text if text in ("", draft.safe_text) else text),
        Field("kind", "Kind of card", draft.kind, choices=tuple(drafts.library.declared)),
    ]
    if column := copies_field(kind):
        is_own_count = len(drafts.namesakes(draft)) > 1 or COPIES not in stored
        boxes.append(replace(column, default=str(draft.copies if is_own_count else stored[COPIES])))
    if kind.deck_field:
        deck = str(stored.get(kind.deck_field, draft.deck))
        boxes.append(replace(all_fields(kind)[kind.deck_field], name="deck", default=deck))
    return Form(drafts.button(f"Save card {card}", "_scan_save", card=card), tuple(boxes))


@command("_scan_save")
def save(
    ctx: CoreContext,
    scan: ScanId,
    card: CardNumber,
    name: Annotated[str, Option("Its name.", length=MAX_NAME)],
    kind: Box,
    text: Annotated[str, Option("Its text.", length=MAX_FIELD, multiline=True)] = "",
    copies: Box = "",
    deck: Box = "",
) -> Reply:
    """Put one card in the library as the form has it."""
    drafts = Drafts.opened(ctx, scan)
    draft = drafts.numbered(card)
    was_saved, its_kind = draft.state == "saved", read_kind(kind, list(drafts.library.declared.values()))
    is_another = (its_kind.name, fold(name)) != (draft.kind, fold(draft.name))
    moved = _take_back(ctx, drafts, draft) if was_saved and is_another else {}
    if copies and (column := copies_field(its_kind)):
        draft.copies = int(read_field(column, copies) or 1)
    draft.name, draft.kind, draft.text, draft.read_as = name, its_kind.name, text, ""
    draft.deck, draft.is_checked = deck or draft.deck, True
    stored = drafts.stored(draft)
    draft.state, draft.is_new = "saved", not stored or (draft.is_new and not is_another)
    values: dict[str, Value | None] = {key: value for key, value in moved.items() if key not in stored}
    values |= drafts.values(draft, drafts.saved_copies(draft)) | {TEXT.name: text or None}
    if copies and COPIES in stored:
        values.setdefault(COPIES, 1)
    if is_another and not draft.is_new:  # The form never showed that card's own values.
        values = {key: value for key, value in values.items() if key not in stored}
    _replace(ctx, drafts, draft, values)
    unchecked = sorted((each for each in drafts.cards if each.needs_checking), key=lambda each: each.number < card)
    if was_saved and unchecked:
        return _show(ctx, drafts, unchecked[0], f"{name} is saved.")
    return show_next(ctx, drafts, draft.page, f"{name} is saved.")


@command("_scan_figures")
def figures_form(ctx: CoreContext, scan: ScanId, card: CardNumber) -> Form:
    """Ask for a card's figures, offering those that were read."""
    drafts = Drafts.opened(ctx, scan)
    draft = drafts.numbered(card)
    stored = drafts.stored(draft)
    boxes = (
        replace(each, name=f"box{n}", required=False, default=str(stored.get(each.name, _as_read(each, draft))))
        for n, each in enumerate(_figures(drafts.library.kind(draft.kind)), 1)
    )
    return Form(drafts.button(f"Figures of {draft.name}", "_scan_figured", card=card), tuple(boxes))


@command("_scan_figured")
def save_figures(
    ctx: CoreContext,
    scan: ScanId,
    card: CardNumber,
    box1: Box = "",
    box2: Box = "",
    box3: Box = "",
    box4: Box = "",
    box5: Box = "",
) -> Reply:
    """Put one card in the library with the figures in the form."""
    drafts = Drafts.opened(ctx, scan)
    draft = drafts.numbered(card)
    kind = drafts.library.kind(draft.kind)
    typed = zip(_figures(kind), (box1, box2, box3, box4, box5), strict=False)
    values = {each.name: read_value(kind, each, text) for each, text in typed if text}
    if draft.state != "saved":
        drafts.accept([draft])
    _replace(ctx, drafts, draft, values)
    return _show(ctx, drafts, draft, f"{draft.name} is saved.")


def _show(ctx: CoreContext, drafts: Drafts, draft: Draft, news: str = "") -> Reply:
    title = f"Card {draft.number}: {draft.name or 'no name yet'}{f' ×{draft.copies}' * (draft.copies > 1)}"
    has_numbers = not draft.is_checked and (UNREAD in draft.safe_text or any(map(str.isdigit, "".join(draft.labels))))
    blocks: list[Visible] = [
        bold(title) if news else "",
        picture_of(drafts.photo(draft), f"A photo of card {draft.number}"),
        *map(quoted, draft.text.splitlines()),
        f"I also read: {' · '.join(draft.labels)}" if draft.labels else "",
        mark("small", "I can misread a number, so compare each with the picture.") if has_numbers else "",
    ]
    ctx.below(blocks, (), _buttons(drafts, draft))
    return Reply(news or title, private=True)


def _buttons(drafts: Drafts, draft: Draft) -> Iterator[Button]:
    yield drafts.button("Correct and save", "_scan_correct", card=draft.number)
    if (
        draft.name
        and _figures(drafts.library.kind(draft.kind))
        and not (drafts.lacks_a_deck(draft) and draft.state != "saved")
    ):
        yield drafts.button("Enter its figures", "_scan_figures", card=draft.number)
    if draft.state == "waiting":
        yield drafts.button("Drop it", "_scan_drop", card=draft.number)
        yield drafts.button("Turn it", "_scan_turn", card=draft.number)
    yield drafts.button("Back to the page", "_scan_page", page=draft.page)


def _unsaved(drafts: Drafts, card: int) -> Draft:
    if (draft := drafts.numbered(card)).state == "saved":
        raise Refusal(f"{draft.name} is in the library already. /cards delete takes it out.")
    return draft


def _figures(kind: CardKind) -> list[Field]:
    """As many as a form holds, those that play needs first."""
    fields = [each for each in all_fields(kind).values() if each.name not in (TEXT.name, COPIES, kind.deck_field)]
    return sorted(fields, key=lambda each: not each.required)[:MAX_BOXES]


def _as_read(column: Field, draft: Draft) -> str:
    """The number that stands beside this field's name on the card, if just one does."""
    word = rf"(?:{re.escape(column.name)}|{re.escape(short_label(column))})"
    pattern = rf"\b{word}:? ?(-?[0-9]+)\b|\b([0-9]+) ?{word}\b"
    found = {"".join(each) for line in (*draft.labels, draft.text) for each in re.findall(pattern, line, re.IGNORECASE)}
    return found.pop() if column.is_number and len(found) == 1 else ""


def _replace(ctx: CoreContext, drafts: Drafts, draft: Draft, values: Mapping[str, Value | None]) -> None:
    found, stored = drafts.found(draft), drafts.stored(draft)
    changed = {name: value for name, value in values.items() if stored.get(name) != value}
    require_rights(ctx, found, changed)
    drafts.library.change([(found.card, changed)] if changed else [])
    drafts.keep(draft)


def _take_back(ctx: CoreContext, drafts: Drafts, draft: Draft) -> dict[str, Value]:
    """Clear what was saved under a wrong name, and give it for the right one."""
    found, stored = drafts.found(draft), drafts.stored(draft)
    if stored.get(PHOTO) != draft.photo:
        return {}
    is_all_its_own = draft.is_new and len(drafts.namesakes(draft)) == 1
    own: dict[str, Value] = stored if is_all_its_own else {PHOTO: draft.photo}
    fields = [*own, *[NAME] * is_all_its_own]
    require_rights(ctx, found, fields)
    drafts.library.change([(found.card, dict.fromkeys(fields))])
    return own
