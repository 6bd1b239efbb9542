"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option
from rollkeep.model.replies import Button
from rollkeep.model.text import counted
from rollkeep_tables.errors import Refusal

PAGE_LINES, PAGE_CHARACTERS = 25, 1_500
Page = Annotated[int, Option("Which page.", low=1)]


def paged(
    ctx: CoreContext,
    lines: Sequence[str],
    page: int,
    again: Button,
    size: Callable[[str], int] = len,
    room: int = PAGE_CHARACTERS,
) -> list[str]:
    """One page of the lines, then which page it is. Buttons run `again` for the pages on either side."""
    pages = _pages(lines, size, room)
    if page > len(pages):
        raise Refusal(f"There is no page {page}: that has {counted(len(pages), 'page')}.")
    for label, number in (("Previous", page - 1), ("Next", page + 1)):
        if 1 <= number <= len(pages):
            ctx.button(replace(again, label=label, options={**again.options, "page": number}))
    if len(pages) > 1:
        ctx.note(f"Page {page} of {len(pages)}. Jump to any with page:")
    return pages[page - 1]


def _pages(lines: Sequence[str], size: Callable[[str], int], room: int) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        if pages[-1] and (len(pages[-1]) == PAGE_LINES or used + size(line) > room):
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += size(line)
    return pages
