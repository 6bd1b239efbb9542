"""Roll20 tables, as the TableExport script prints them."""

import re

from rollkeep_tables.importers.markup import from_roll20
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.tables.draft import Draft, DraftRow, fault
from rollkeep_tables.tables.text import quote

# Phones and word processors turn -- into a long dash.
COMMAND = re.compile(r"!import-table(-item)?\s+(--|—|–)", re.IGNORECASE)


def read_roll20(text: str, origin: Origin) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    for line in origin.lines(text):
        command = COMMAND.match(line.text)
        if not command and "import-table" in line.text:
            raise fault(line.where, f"{quote(line.text)} should read: !import-table-item --Table --Text --1 --")
        if not command:
            origin.skip(line)
            continue
        name, *parts = (part.strip() for part in re.split(rf"\s{command[2]}", line.text[command.end() :]))
        draft = drafts.setdefault(name, Draft(line.where, title=name))
        if command[1]:
            # The text may itself hold the separator, so the weight and the picture are counted from the end.
            words, weight = (parts[:-2], parts[-2]) if len(parts) > 2 else (parts[:1], "".join(parts[1:]))
            draft.rows.append(DraftRow(line.where, weight=weight, name=from_roll20(" -- ".join(words))))
    return list(drafts.values())
