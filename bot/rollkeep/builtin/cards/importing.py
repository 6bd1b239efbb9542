"""/cards import: filling in a library from a spreadsheet. It asks before it replaces anything."""

import json
from base64 import b64decode, b64encode
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Annotated

from rollkeep.builtin import kept_files
from rollkeep.builtin.cards.columns import how_taken
from rollkeep.builtin.cards.lookup import NOT_YOURS, GameName, find_library
from rollkeep.builtin.cards.matching import offer_matches, strays
from rollkeep.builtin.cards.readings import report_readings
from rollkeep.builtin.cards.renaming import offer_to_replace
from rollkeep.builtin.cards.sheet_reader import Upload, read_upload
from rollkeep.builtin.cards.transfer import portable
from rollkeep.card_files.listings import heading_key
from rollkeep.engine.cards.changes import describe
from rollkeep.engine.cards.library import MAX_FIELDS, CardLibrary
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.events import digest
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.model.cards import Card, card_from
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.parsing import MAX_FIELD
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import clean, clip, counted, listed
from rollkeep.model.values import File
from rollkeep_storage.cards import Difference, ValueRow
from rollkeep_tables.errors import Refusal

MOST_COLUMNS = 10
MOST_REPORTED = 8
"""Rows of each sort in the reply. Past that, the whole report is a file."""
BLANKS, ANY = "blanks", "any"
"""What an import may replace: nothing, or anything. A digest allows just the values that its member was shown."""


@dataclass
class Merge:
    """What an upload would do to a library."""

    cards: list[Card] = field(default_factory=list)
    report: dict[str, list[str]] = field(default_factory=lambda: {"added": [], "changed": [], "skipped": []})
    replaced: list[tuple[str, Difference]] = field(default_factory=list)

    @property
    def seal(self) -> str:
        return digest(json.dumps(self.replaced))[:8]


@command("cards import", costly=True)
def import_cards(
    ctx: CoreContext,
    game: GameName,
    file: Annotated[File, "An .xlsx, .ods or CSV file with a column of names."],
    encoding: Annotated[str, Option("If a CSV file's letters come out wrong: its language or encoding.")] = "",
    replace: Annotated[bool, "Replace stored values without asking."] = False,
    names: Annotated[str, Option("The heading of the column of names, if it is not “name”.", length=100)] = "",
) -> Reply:
    """Fill in a game's cards from a spreadsheet."""
    return _take(ctx, game, file, encoding, ANY if replace else "", names)


@command("_cards_import", costly=True)
def go_on(
    ctx: CoreContext,
    upload: Annotated[str, "The kept file."],
    allow: Annotated[str, "What may go."] = "",
    names: Annotated[str, "The column of names."] = "",
) -> Reply:
    """Import a kept file, now that its sender has said where its names are, or what it may replace."""
    game, name, data, encoding = json.loads(kept_files.take(ctx, upload))
    ctx.event.command, ctx.event.input = "cards import", {"game": game, "file": name}
    return _take(ctx, game, File(name, b64decode(data)), encoding, allow, names, upload)


def _take(ctx: CoreContext, game: str, file: File, encoding: str, allow: str, names: str, kept_as: str = "") -> Reply:
    library = find_library(ctx, game)
    is_free, known = ctx.require_card_changer(library.game), defaultdict(list)
    for kind, its_names in library.names_by_kind():
        for name in its_names:
            known[fold(name)].append(kind.name)
    declared = list(map(portable, library.declared.values()))
    upload = ctx.offload(read_upload, file, encoding, declared, known, library.headings(), names)
    body = json.dumps([library.game, file.name, b64encode(file.data).decode(), encoding])
    if upload.name_columns is not None:
        raise _which_column(ctx, f"{file.name} has no column headed “{names or 'name'}”.", upload, body, allow)
    merge = _merge(library, upload, None if is_free else ctx.person.id, only_blanks=allow == BLANKS)
    library.save(merge.cards)
    if merge.replaced and allow not in (ANY, merge.seal):
        raise _question(ctx, merge, body, kept_as, names, asked_before=bool(allow))
    counts = {outcome: len(lines) for outcome, lines in merge.report.items()}
    counts["unchanged"] = len(upload.cards) + len(upload.skipped) - sum(counts.values())
    taken = [card for _, card in upload.cards]
    reports = [*merge.report.values(), _words_taken(upload)]
    shown = [line for lines in reports for line in lines[:MOST_REPORTED]]
    whole = [line for lines in reports for line in lines]
    readings, read = report_readings(ctx, library, merge.cards)
    return Reply(
        f"{library.game} cards: " + ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items()) + ".",
        *shown,
        "The file import-report.txt has every row." if whole != shown else "",
        *upload.notes,
        *readings,
        *offer_matches(ctx, library, strays(library, taken)),
        offer_to_replace(ctx) if library.game == ctx.started.game else "",
        data=counts,
        files=[File("import-report.txt", "\n".join(whole).encode())] * (whole != shown) + read,
        private=True,
    )


def _words_taken(upload: Upload) -> list[str]:
    """A line for each wording that stands for a number or a choice. Those that play will ask about come first."""
    names: defaultdict[tuple[bool, str], list[str]] = defaultdict(list)
    for card in (card_from(each.kind, each.name, each.fields) for _, each in upload.cards):
        for name in card.typed:
            names[name in card.fields, how_taken(card, name)].append(card.name)
    return [
        f"{how}: {listed(cards if len(cards) <= 4 else [*cards[:3], f'{len(cards) - 3:,} more'])}."
        for (_, how), cards in sorted(names.items())
    ]


def _merge(library: CardLibrary, upload: Upload, only_of: int | None, *, only_blanks: bool) -> Merge:
    """A blank cell leaves what is there, which play may have filled in. `only_of` may replace only their own values."""
    stored: defaultdict[tuple[str, str], dict[str, ValueRow]] = defaultdict(dict)
    for row in library.rows():
        stored[row.kind, row.card][row.field] = row
    printed = {(kind.name, fold(name)): name for kind in library.declared.values() for name in library.printed(kind)}
    merge = Merge()
    added, changed, skipped = merge.report.values()
    skipped += [f"Skipped {where}: {why}" for where, why in upload.skipped]
    for where, card in upload.cards:
        key = (card.kind.name, fold(card.name))
        old = stored[key]
        new = {
            name: value
            for name, value in card.fields.items()
            if name not in old or not (only_blanks or old[name].value == value)
        }
        replaced: Difference = {name: (old[name].value, value) for name, value in new.items() if name in old}
        if barred := [name for name in replaced if only_of is not None and old[name].user != only_of]:
            skipped.append(f"Skipped {where}: {card.name}'s {barred[0]} {NOT_YOURS}.")
        elif new or not (old or key in printed):
            name = str(old["name"].value) if old else printed.get(key, card.name)
            merge.cards.append(Card(card.kind, name, new))
            merge.replaced += [(name, replaced)] if replaced else []
            if old:
                changed.append(f"Changed {where}: {card.name} ({listed(new)})")
            else:
                added.append(f"Added {where}: {card.name}")
    return merge


def _which_column(ctx: CoreContext, cause: str, upload: Upload, body: str, allow: str) -> Refusal:
    if not upload.name_columns:
        return Refusal(f"{cause} /cards template gives a sheet with the right columns.")
    name, keep = kept_files.keep(ctx, body)
    buttons = [
        Button(
            clip(clean(heading), 38), "_cards_import", {"upload": name, "allow": allow, "names": heading_key(heading)}
        )
        for heading in upload.name_columns[:MOST_COLUMNS]
    ]
    other = " For another, send it again with names: and its heading." if upload.name_columns[MOST_COLUMNS:] else ""
    return RefusalWithButtons(f"{cause} Which column has the cards' names?{other}", buttons, [keep])


def _question(ctx: CoreContext, merge: Merge, body: str, kept_as: str, names: str, *, asked_before: bool) -> Refusal:
    """The old values, with a button for each way on. The upload is kept for them, unless it is already."""
    name, keep = kept_files.keep(ctx, body, kept_as)
    shown = [f"{card}: {describe(fields)}" for card, fields in merge.replaced[:MOST_REPORTED]]
    whole = [f"{card}: {describe(fields, MAX_FIELD, MAX_FIELDS)}" for card, fields in merge.replaced]
    count = counted(sum(len(fields) for _, fields in merge.replaced), "stored value")
    lines = [
        f"{'The library has changed since I asked. ' if asked_before else ''}That file would replace {count}:",
        *shown,
        *(["The file would-replace.txt has them all."] if whole != shown else []),
        "Nothing was changed yet. Tap a button to go on.",
    ]
    column = {"names": heading_key(names)} if names else {}
    buttons = [
        Button(label, "_cards_import", {"upload": name, "allow": allow} | column)
        for label, allow in (("Replace", merge.seal), ("Only fill in blanks", BLANKS))
    ]
    files = [File("would-replace.txt", "\n".join(whole).encode())] if whole != shown else []
    return RefusalWithButtons("\n".join(lines), buttons, [] if kept_as else [keep], files)
