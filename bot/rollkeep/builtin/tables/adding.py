"""/table import, paste and create, and the buttons that get past a slip."""

import json
from base64 import b64decode, b64encode
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Annotated

from rollkeep.builtin import kept_files
from rollkeep.builtin.tables.lookup import finder
from rollkeep.builtin.tables.saving import (
    Text,
    Where,
    admit,
    in_use,
    links_for,
    place_of,
    save,
    some,
    with_text,
    your_text,
)
from rollkeep.engine.access.consent import NeedsConsent
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.own_tables import Scope
from rollkeep.engine.refusals import RefusalWithButtons
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import capitalized
from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import Imported, import_rows, import_tables
from rollkeep_tables.importers.decoding import LANGUAGES
from rollkeep_tables.importers.formats import split_name
from rollkeep_tables.importers.reading import free_name
from rollkeep_tables.tables.draft import Repair, Slip
from rollkeep_tables.tables.limits import MAX_TITLE
from rollkeep_tables.tables.links import renamed

REPLACE, KEEP_BOTH = "replace", "both"
LABELS = {
    Repair.GAPS: "Roll again on gaps",
    Repair.OVERLAPS: "First row wins",
    Repair.REACH: "Allow rows past the die",
    Repair.REST: "Import the rest",
    REPLACE: "Replace",
    KEEP_BOTH: "Keep both",
}

Replace = Annotated[bool, "Replace tables of the same names."]
Encoding = Annotated[
    str,
    Option(
        "If letters come out wrong: the file's language, or an encoding such as windows-1251.",
        length=40,
        suggest=lambda ctx, given: ["UTF-8", *LANGUAGES],
    ),
]


@dataclass(frozen=True)
class Upload:
    """What a member sent. `die` is None unless it came from /table create, where `name` is the table's title."""

    data: bytes
    name: str
    scope: Scope
    encoding: str = "utf-8"
    is_typed: bool = True
    die: str | None = None

    def to_json(self) -> str:
        return json.dumps(asdict(self) | {"data": b64encode(self.data).decode()})

    @staticmethod
    def from_json(body: str) -> "Upload":
        stored = json.loads(body)
        return Upload(**stored | {"data": b64decode(stored["data"])})


@command("table import", costly=True)
def import_(
    ctx: CoreContext,
    file: Annotated[File, "A spreadsheet, Markdown, YAML, a web page, a Foundry or Roll20 export, a list or a zip."],
    scope: Where = "channel",
    replace: Replace = False,
    encoding: Encoding = "",
) -> Reply:
    """Add the tables in a file."""
    return _take(ctx, Upload(file.data, file.name, scope, encoding, is_typed=False), [REPLACE] if replace else [])


@command("table paste")
def paste(ctx: CoreContext, scope: Where = "channel", replace: Replace = False) -> Form:
    """Add a table by typing or pasting it."""
    admit(ctx, scope)
    name = Field("name", "Name, unless the text has a title", required=False, example="Weather")
    text = Field("text", "Rows (over 4,000 characters: /table import)", multiline=True, example="1-4 Rain\n5-6 Sun")
    return Form(Button("Paste a table", "_table_paste", {"scope": scope, "replace": str(replace)}), (name, text))


@command("_table_paste", costly=True)
def pasted(
    ctx: CoreContext, text: Text, scope: Where, replace: Replace, name: Annotated[str, "Its name."] = ""
) -> Reply:
    """Add what was pasted."""
    del ctx.event.input["text"]
    upload = Upload(text.encode(), name.replace("/", " ").replace("\\", " "), scope)
    return _take(ctx, upload, [REPLACE] if replace else [])


@command("table create")
def create(ctx: CoreContext, scope: Where = "channel") -> Form:
    """Make a table in a form: a name, and a result on each line."""
    admit(ctx, scope)
    name = Field("name", "Name", example="Weather")
    die = Field("die", "Die (empty: one that fits)", required=False, example="1d6")
    rows = Field("rows", "A row a line: “Wolves”, or “1-3 Wolves”", multiline=True, example="1-4 Rain\n5-6 Sun")
    return Form(Button("New table", "_table_create", {"scope": scope}), (name, die, rows))


@command("_table_create", costly=True)
def created(
    ctx: CoreContext,
    scope: Where,
    name: Annotated[str, Option("Its name.", length=MAX_TITLE)],
    rows: Text,
    die: Annotated[str, "Its die."] = "",
) -> Reply:
    """Add what was typed."""
    del ctx.event.input["rows"]
    return _take(ctx, Upload(rows.encode(), name, scope, die=die), [])


@command("_table_repair", costly=True)
def repair(ctx: CoreContext, upload: Annotated[str, "The kept file."], allow: Annotated[str, "The repairs."]) -> Reply:
    """Import a kept file again, with the repairs chosen so far."""
    kept = Upload.from_json(kept_files.take(ctx, upload))
    ctx.event.command, ctx.event.input = "table import", {"file": kept.name, "scope": kept.scope, "allow": allow}
    return _take(ctx, kept, [each for each in LABELS if each in allow.split(".")], upload)


def _take(ctx: CoreContext, upload: Upload, allowed: Sequence[str], kept_as: str = "") -> Reply:
    admit(ctx, upload.scope)
    repairs = [each for each in Repair if each in allowed]
    try:
        if upload.die is None:
            imported = ctx.offload(import_tables, upload.data, upload.name, upload.encoding, repairs)
        else:
            imported = ctx.offload(import_rows, upload.data.decode(), upload.name, upload.die, repairs)
        imported = _with_sound_links(ctx, imported, upload.scope, leave_out=Repair.REST in repairs)
        if upload.scope != "secret" and (own := in_use(ctx, "secret", imported.tables)):
            raise Refusal(
                f"{own[0].name} is a secret table of yours, and this would show it to everyone. "
                "Add scope:secret to keep it so. To share it, delete the secret one first."
            )
        if KEEP_BOTH in allowed:
            imported = _beside_the_old(ctx, imported, upload)
        if REPLACE in allowed or not (old := in_use(ctx, upload.scope, imported.tables)):
            return save(ctx, imported, upload.scope)
        names = some([table.name for table in old])
        message = f"{capitalized(place_of(upload.scope))} already has {names}. Replace what is here, or keep both."
        offered: Collection[str] = [REPLACE, KEEP_BOTH]
    except NeedsConsent as need:
        if kept_as or upload.is_typed:
            raise
        message, offered = f"{need} Tap Replace to ask for it.", [REPLACE]  # A proposal holds no file, but a kept one.
    except Refusal as mistake:
        if not (isinstance(mistake, Slip) and mistake.repairs):
            raise (with_text(mistake, upload.data.decode()) if upload.is_typed else mistake) from None
        message, offered = str(mistake), mistake.repairs
    raise _offer(ctx, upload, message, allowed, offered, kept_as)


def _with_sound_links(ctx: CoreContext, imported: Imported, scope: Scope, *, leave_out: bool) -> Imported:
    """Without the tables whose links loop or cannot be followed, if they may be left out."""
    links, faults = links_for(ctx, scope, imported.tables), {}
    for table in imported.tables:
        try:
            links.check(table)
        except Refusal as mistake:
            faults[table.name] = str(mistake)
    if not faults:
        return imported
    cause, sound = next(iter(faults.values())), [table for table in imported.tables if table.name not in faults]
    if not (sound and leave_out):
        raise Slip(cause, [Repair.REST] if sound else [])
    return replace(imported, tables=sound, notes=[f"Left out {some(list(faults))}. {cause}", *imported.notes])


def _beside_the_old(ctx: CoreContext, imported: Imported, upload: Upload) -> Imported:
    """With new names for the tables whose own are in use. The file's links follow them."""
    find, stem = finder(ctx, [upload.scope]), split_name(upload.name)[0]
    taken, new = {table.name for table in imported.tables}, {}
    for old in in_use(ctx, upload.scope, imported.tables):
        new[old.name] = free_name(old.name, stem, lambda name: name in taken or bool(find(name)))
        taken.add(new[old.name])
    tables = (renamed(table, lambda name: new.get(name, name)) for table in imported.tables)
    return replace(imported, tables=[t if t.name.endswith(f"-{t.alias}") else replace(t, alias="") for t in tables])


def _offer(
    ctx: CoreContext, upload: Upload, message: str, allowed: Sequence[str], offered: Collection[str], kept_as: str
) -> Refusal:
    """A refusal with a button for each way on. The upload is kept for them, unless it is already."""
    writes = []
    if not kept_as:
        kept_as, keep = kept_files.keep(ctx, upload.to_json())
        writes.append(keep)
    buttons = [
        Button(label, "_table_repair", {"upload": kept_as, "allow": ".".join([*allowed, each])})
        for each, label in LABELS.items()
        if each in offered
    ]
    files = [your_text(upload.data.decode())] if upload.is_typed else []
    ending = "Nothing was added yet. Tap a button to go on." + (" Your text is in the file." if files else "")
    return RefusalWithButtons(f"{message}\n{ending}", buttons, writes, files)
