"""Wording the party's sheets."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.saved.documents import NOTES
from rollkeep.model.party import Hero, Sheet, counters_of, label, reading
from rollkeep.model.text import bold


def brief_lines(ctx: CoreContext, heroes: Iterable[Hero]) -> Iterator[str]:
    """A line for the shared sheet, and one for each of these heroes."""
    if shared := [text for text in (_counters(ctx.party, changed_only=True), _items(ctx.party)) if text]:
        yield " · ".join(shared)
    for hero in heroes:
        vitals = [f"{label(name)} {reading(hero, name)}" for name in hero.maximums]
        yield " · ".join([heading(hero), *vitals, *hero.conditions])


def party_lines(ctx: CoreContext) -> Iterator[str]:
    """The shared sheet, then each hero's."""
    yield from sheet_lines(ctx, None)
    for hero in ctx.party.heroes:
        yield heading(hero)
        yield from sheet_lines(ctx, hero)


def heading(hero: Hero) -> str:
    return bold(hero) if hero.is_nameless else f"{bold(hero)} ({hero.seat})"


def held_lines(sheet: Sheet, *, with_unset: bool = False) -> Iterator[str]:
    """Its values, items and conditions."""
    hero = sheet if isinstance(sheet, Hero) else None
    if counters := _counters(sheet):
        yield counters
    if with_unset and (unset := [label(name) for name, value in counters_of(sheet).items() if value is None]):
        yield f"Not set: {', '.join(unset)}"
    if sheet.items:
        yield f"{'Backpack' if hero else 'Items'}: {_items(sheet)}"
    if hero and hero.conditions:
        yield f"Conditions: {', '.join(hero.conditions)}"


def sheet_lines(ctx: CoreContext, hero: Hero | None) -> Iterator[str]:
    yield from held_lines(hero or ctx.party, with_unset=hero is not None and not hero.is_nameless)
    for expansion in ctx.expansions.values():
        if expansion.declared.sheet:
            yield from ctx.hook_texts(expansion, "part of the sheets", expansion.declared.sheet, hero)
    for number, note in enumerate(notes_on(ctx, hero), 1):
        yield f"Note {number}: {note.text}"


class Note(NamedTuple):
    event: int
    text: str
    document: str
    """Its author's, so that it goes when they are erased."""


def notes_on(ctx: CoreContext, hero: Hero | None) -> list[Note]:
    documents = [name for name in ctx.documents.stored if name.startswith(f"{NOTES.name}/")]
    written = ((name, ctx.documents.open(NOTES, name).get(hero.name if hero else "", {})) for name in documents)
    return sorted(Note(event, text, name) for name, notes in written for event, text in notes.items())


def party_data(ctx: CoreContext) -> dict[str, Any]:
    def known(sheet: Sheet) -> dict[str, int]:
        return {name: value for name, value in counters_of(sheet).items() if value is not None}

    heroes = [
        {
            "name": hero.name,
            "player": ctx.campaign.name_of(hero.seat),
            "counters": known(hero),
            "maximums": hero.maximums,
            "texts": hero.texts,
            "items": [item for item, count in hero.items.items() for _ in range(count)],
            "conditions": hero.conditions,
            "notes": [note.text for note in notes_on(ctx, hero)],
        }
        for hero in ctx.party.heroes
    ]
    return {"counters": known(ctx.party), "texts": ctx.party.texts, "items": ctx.party.all_items(), "heroes": heroes}


def _counters(sheet: Sheet, *, changed_only: bool = False) -> str:
    names = [name for name, value in counters_of(sheet).items() if value is not None]
    numbers = (f"{label(n)} {reading(sheet, n)}" for n in names if n in sheet.values or not changed_only)
    return " · ".join((*(f"{label(name)}: {text}" for name, text in sheet.texts.items()), *numbers))


def _items(sheet: Sheet) -> str:
    return ", ".join(f"{item} ×{count}" if count > 1 else item for item, count in sheet.items.items())
