import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import import_tables
from tests.tables.kit import spans


def workbook(hidden=(), **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_part(name, content):
    file = io.BytesIO(workbook(Pests=[[1, "Ant"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_each_visible_sheet_gives_its_tables():
    data = workbook(
        Pests=[[], [None, "d6", "Result"], [None, "1-5", "Ant\nhill"], [], [None, 6.0, 20]],
        Sheet2=[["Name", "Chance"], ["Sun", 0.75], ["Rain", 0.25]],
        Names=[["Ada"], ["Bo"]],
        Notes=[["Made for our Friday game"], ["Ask before editing"]],
        Secret=[[1, "x"]],
        hidden=["Secret"],
    )
    imported = import_tables(data, "world.xlsx")
    assert imported.format == "xlsx"
    assert {table.name: spans(table) for table in imported.tables} == {
        "pests": [(1, 5, "Ant hill"), (6, 6, "20")],
        "world": [(1, 3, "Sun"), (4, 4, "Rain")],
        "names": [(1, 1, "Ada"), (2, 2, "Bo")],
    }
    assert "Skipped the hidden sheet “Secret”." in imported.notes


def test_a_date_is_named_by_sheet_and_row():
    data = workbook(Pests=[["d6", "Pest"], [datetime(2024, 1, 2), "Ant"], ["3-6", "Bee"]])
    with pytest.raises(Refusal, match="sheet “Pests”, row 2: “2024-01-02” is a date"):
        import_tables(data, "t.xlsx")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: with_part("xl/big.xml", b" " * (17 << 20)), "unpacks to more than 16 MiB"),
        (lambda: with_part("xl/odd.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "is damaged"),
        (lambda: workbook(Pests=[[1, "Ant"]])[:-50], "is damaged"),
        (lambda: workbook(Pests=[[number, "a" * 3000] for number in range(1, 800)]), "2 MiB of text"),
    ],
)
def test_a_workbook_is_bounded_before_it_is_opened(make, message):
    with pytest.raises(Refusal, match=message):
        import_tables(make(), "t.xlsx")
