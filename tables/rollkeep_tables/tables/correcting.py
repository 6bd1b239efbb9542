"""Changing one row of a table that has been checked."""

from dataclasses import replace

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.build import build
from rollkeep_tables.tables.draft import Repair
from rollkeep_tables.tables.model import Row, Table
from rollkeep_tables.tables.yaml_reader import yaml_drafts
from rollkeep_tables.tables.yaml_writer import dump_yaml


def row_text(row: Row) -> str:
    """What the row gives, as one text to edit."""
    return row.name or " ".join(f"[[{link}]]" for link in row.links)


def correct_row(
    table: Table, index: int, roll: str, text: str, cells: list[str], note: str, effect: str
) -> tuple[Table, list[str]]:
    """The changed table, and notes. The row takes totals from its neighbours, and any it frees are rolled again."""
    [draft] = yaml_drafts(dump_yaml([table]), "")
    if index >= len(table.rows):
        raise Refusal(f"{table.name} has no such row.")
    draft.where = table.name
    for each in draft.rows:
        each.where = f"Row {each.roll}"
    old, row = table.rows[index], draft.rows[index]
    row.roll = row.roll if roll == table.span(old) else roll
    if text != row_text(old):
        row.name, row.links, row.reroll = text, row.links if old.name else [], not text and not (old.name and old.links)
    draft.rows[index] = replace(row, cells=cells, note=note, effect=effect, wins=True)
    draft.repairs = {Repair.GAPS}
    [corrected] = build([draft])
    return corrected, draft.notes
