"""Looking a scan over, a page of thumbnails at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from rollkeep.builtin.cards.columns import ANY_CARD
from rollkeep.builtin.cards.matching import offer_matches, strays
from rollkeep.builtin.cards.renaming import offer_to_replace
from rollkeep.builtin.cards.scans.drafts import Draft, Drafts, PageNumber, ScanId
from rollkeep.builtin.cards.scans.naming import KnownNames
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import LONGEST_LABEL, Picture, Visible
from rollkeep.model.cards import all_fields, short_label
from rollkeep.model.commands import Option, command
from rollkeep.model.parsing import MAX_FIELD, read_text
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import bold, counted, listed, mark, quoted
from rollkeep.pictures.canvas import Photo
from rollkeep.pictures.thumbnails import Thumbnail, ThumbnailsDrawing
from rollkeep.scanning.words import UNREAD
from rollkeep_storage import scan_drafts
from rollkeep_tables.card_lists import MAX_NAME
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

MOST_BUTTONS = 28
"""With their rows and the page itself, they fill one message."""
KindNumber = Annotated[int, Option("For those of no kind: the place of theirs among the game's.", low=0)]


def show_page(
    ctx: CoreContext,
    drafts: Drafts,
    page: int,
    headline: str = "",
    *lines: str,
    data: Mapping[str, Any] | None = None,
    picking: bool = False,
) -> Reply:
    """It goes below the reply, so that no draft reaches the log and its buttons stay private."""
    if not (cards := [each for each in drafts.cards if each.page == page]):
        return show_next(ctx, drafts, page, headline or "That page is gone.")
    last, waiting = drafts.cards[-1].page, drafts.waiting(page)
    title = f"Page {page} of {last}" if last > 1 else "Your scan"
    tiles = (
        Thumbnail(c.number, Photo(c.photo, drafts.photo(c).data), _caption(c), c.copies, c in waiting) for c in cards
    )
    alt = f"{title}: " + ", ".join(f"{each.number} {_caption(each)}" for each in cards)
    accepting, others = [] if picking else _accept_buttons(drafts, page), list(_page_buttons(drafts, page))
    numbers = [drafts.button(str(each.number), "_scan_card", card=each.number) for each in cards]
    if is_crowded := len(accepting) + len(others) + len(numbers) > MOST_BUTTONS:
        numbers = [drafts.button("Correct a card", "_scan_page", page=page, picking="true")]
    elif picking:
        others = [drafts.button("Back to the page", "_scan_page", page=page)]
    hints = [
        "Nothing is in the library until you accept it." if waiting else "",
        "" if is_crowded else "Tap a number to correct or drop that card.",
        f"{UNREAD} is a number or sign for a person to read off the photo."
        if any(UNREAD in each.safe_text for each in waiting)
        else "",
    ]
    blocks: list[Visible] = [
        bold(title) if headline and last > 1 else "",
        Picture(ThumbnailsDrawing(tuple(tiles)), alt, (), "scan"),
        *(line for each in cards for line in _listing(drafts, each)),
        mark("small", " ".join(filter(None, hints))),
    ]
    ctx.below(blocks, (), [*accepting, *others, *numbers])
    return Reply(headline or title, *lines, data=data, private=True)


def show_next(ctx: CoreContext, drafts: Drafts, page: int, headline: str) -> Reply:
    """This page while a card on it waits, then the next with one, and at last what is left to do."""
    if waiting := drafts.waiting():
        return show_page(ctx, drafts, next((each for each in waiting if each.page >= page), waiting[0]).page, headline)
    library, saved = drafts.library, [each for each in drafts.cards if each.state == "saved"]
    unchecked = [each for each in saved if each.needs_checking]
    lines = [
        f"This scan is done: {counted(len(saved), 'card')} went into the {library.game} library.",
        offer_to_replace(ctx) if library.game == ctx.started.game else "",
        *offer_matches(ctx, library, strays(library, (drafts.found(each).card for each in saved))),
        "Play asks for a card's figures when it needs them, and shows its photo." * bool(saved and library.declared),
        f"The text of {counted(len(unchecked), 'card')} has {UNREAD} for its numbers until you check them. "
        "Such sentences are played by hand."
        if unchecked
        else "",
    ]
    buttons = ctx.take_buttons()
    buttons += [drafts.button("Check the numbers", "_scan_card", card=each.number) for each in unchecked[:1]]
    buttons += [drafts.button("See the pages", "_scan_page", page=each.page) for each in drafts.cards[:1]]
    ctx.below(lines, (), [*buttons, _scan_more(drafts)])
    return Reply(headline, private=True)


@command("_scan_page")
def turn_to(
    ctx: CoreContext, scan: ScanId, page: PageNumber, picking: Annotated[bool, "With only its numbers."] = False
) -> Reply:
    """Show a page of a scan."""
    return show_page(ctx, Drafts.opened(ctx, scan), page, picking=picking)


@command("_scan_accept")
def accept(ctx: CoreContext, scan: ScanId, page: PageNumber, kind: KindNumber = 0) -> Reply | Form:
    """Put a page's cards in the library, or first ask whose they are."""
    drafts = Drafts.opened(ctx, scan)
    ready = _ready(drafts, page, kind)
    if not (asking := [each for each in ready if drafts.lacks_a_deck(each)]):
        return _accept(ctx, drafts, page, ready)
    its_kind = drafts.library.kind(asking[0].kind)
    column = all_fields(its_kind)[its_kind.deck_field]
    box = replace(column, name="deck", label=f"{short_label(column)} of these cards, if any", required=False)
    return Form(drafts.button(f"Accept as {its_kind.name}", "_scan_deck", page=page, kind=kind), (box,))


@command("_scan_deck")
def accept_into(
    ctx: CoreContext, scan: ScanId, page: PageNumber, kind: KindNumber, deck: Annotated[str, "Whose they are."] = ""
) -> Reply:
    """Put a page's cards in the library, but for those that need another answer."""
    drafts = Drafts.opened(ctx, scan)
    ready = _ready(drafts, page, kind)
    asking = [each for each in ready if drafts.lacks_a_deck(each)]
    later = [each for each in asking if each.kind != asking[0].kind]
    for each in asking:
        each.deck = "" if each in later else deck
    return _accept(ctx, drafts, page, [each for each in ready if each not in later])


@command("_scan_names")
def names_form(ctx: CoreContext, scan: ScanId, page: PageNumber) -> Form:
    """Ask for the names of a whole page."""
    drafts = Drafts.opened(ctx, scan)
    names = "\n".join(f"{each.number}. {each.name}" for each in drafts.waiting(page))
    box = Field("names", "A line for each card", names, multiline=True, example="1. Cave Rat")
    return Form(drafts.button("Type the names", "_scan_named", page=page), (box,))


@command("_scan_named")
def take_names(
    ctx: CoreContext,
    scan: ScanId,
    page: PageNumber,
    names: Annotated[str, Option("A line for each.", length=MAX_FIELD, multiline=True)],
) -> Reply:
    """Give a page's cards the names that were typed."""
    drafts = Drafts.opened(ctx, scan)
    known = KnownNames(drafts.library, None)
    for draft, typed in _typed_names(drafts.waiting(page), names):
        if typed and typed != draft.name:
            draft.name, kind = known.spelled(read_text(typed, f"The name of card {draft.number}", MAX_NAME))
            draft.kind, draft.read_as = draft.kind or kind, ""
            drafts.keep(draft)
    return show_page(ctx, drafts, page, "The names are changed.")


@command("_scan_discard")
def discard(ctx: CoreContext, scan: ScanId, sure: Annotated[bool, "Whether it was asked."] = False) -> Reply:
    """Throw away what is left of a scan. It asks first."""
    drafts = Drafts.opened(ctx, scan)
    waiting = drafts.waiting()
    if waiting and not sure:
        back = drafts.button("Keep them", "_scan_page", page=waiting[0].page)
        ctx.button(drafts.button("Discard them", "_scan_discard", sure="true"), back)
        return Reply(f"Discard the {counted(len(waiting), 'card')} that you have not accepted?", private=True)
    ctx.write(scan_drafts.remove, server=ctx.server, drafts=[e.photo for e in drafts.cards if e.state != "saved"])
    drafts.cards = [each for each in drafts.cards if each.state == "saved"]
    return show_next(ctx, drafts, 1, f"I discarded {counted(len(waiting), 'card')}.")


def _ready(drafts: Drafts, page: int, kind: int) -> list[Draft]:
    """The page's waiting cards that have a name and a kind."""
    kinds = ["", *drafts.library.declared]
    for each in drafts.waiting(page):
        each.kind = each.kind or (kinds[kind] if kind < len(kinds) and each.name else "")
    return [each for each in drafts.waiting(page) if each.name and each.kind]


def _accept(ctx: CoreContext, drafts: Drafts, page: int, ready: Sequence[Draft]) -> Reply:
    drafts.accept(ready)
    nameless = [each.number for each in drafts.waiting(page) if not each.name]
    left = f" Name or drop {listed(nameless)} to finish this page." if nameless else ""
    return show_next(ctx, drafts, page, f"I saved {counted(len(ready), 'card')}.{left}")


def _typed_names(waiting: Sequence[Draft], typed: str) -> list[tuple[Draft, str]]:
    """By their numbers or, where the numbers were left off, in order."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    numbered = [re.fullmatch(r"([0-9]{1,3})(?:\s*[.):]|\s|$)\s*(.*)", line) for line in lines]
    if len(lines) == len(waiting) and not any(numbered):
        return list(zip(waiting, lines, strict=True))
    by_number = {str(each.number): each for each in waiting}
    for line, found in zip(lines, numbered, strict=True):
        if not (found and found[1] in by_number):
            numbers = listed(by_number, "or") or "none are left"
            raise Refusal(f"Begin “{shorten(line, 40)}” with the number of a card that is waiting here: {numbers}.")
    return [(by_number[found[1]], found[2]) for found in numbered if found]


def _caption(draft: Draft) -> str:
    return "Dropped" if draft.state == "dropped" else draft.name or "No name"


def _listing(drafts: Drafts, draft: Draft) -> Iterator[str]:
    """All that a tap on Accept would store."""
    name = f"{bold(draft.number)} {draft.name or 'No name yet'}{f' ×{draft.copies}' * (draft.copies > 1)}"
    if draft.state != "waiting":
        yield f"{name} · {draft.state}"
        return
    first = drafts.namesakes(draft)[0] if draft.name else draft
    is_known = first is draft and draft.name and draft.kind and drafts.stored(draft)
    notes = [
        draft.kind if draft.kind != ANY_CARD else "",
        draft.deck if drafts.library.kind(draft.kind).deck_field else "",
        f"read as “{draft.read_as}”" if draft.read_as else "",
        f"⚠ has the name of {first.number}, so it counts as a copy of that" if first is not draft else "",
        "in the library already, so only its blanks are filled in" if is_known else "",
    ]
    yield " · ".join([name, *filter(None, notes)])
    if draft.text and first is draft:
        yield quoted(" ".join(draft.safe_text.split()))


def _accept_buttons(drafts: Drafts, page: int) -> list[Button]:
    named = [each for each in drafts.waiting(page) if each.name]
    if all(each.kind for each in named):
        return [drafts.button(f"Accept {counted(len(named), 'card')}", "_scan_accept", page=page)] if named else []
    verb = "Accept, the others as" if any(each.kind for each in named) else "Accept as"
    return [
        drafts.button(shorten(f"{verb} {kind}", LONGEST_LABEL), "_scan_accept", page=page, kind=place)
        for place, kind in enumerate(drafts.library.declared, 1)
    ]


def _page_buttons(drafts: Drafts, page: int) -> Iterator[Button]:
    pages = sorted({each.page for each in drafts.cards})
    if drafts.waiting(page):
        yield drafts.button("Type the names", "_scan_names", page=page)
    if len(pages) > 1:
        following = pages[(pages.index(page) + 1) % len(pages)]
        yield drafts.button("Next page" if following > page else "First page", "_scan_page", page=following)
    yield _scan_more(drafts)
    if drafts.waiting():
        yield drafts.button("Discard", "_scan_discard")


def _scan_more(drafts: Drafts) -> Button:
    return Button("Scan more", "_scan_form", {"game": drafts.library.game})
