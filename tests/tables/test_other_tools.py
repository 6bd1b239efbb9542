"""A file that works in the tool that it came from has the same meaning here."""

import json

import pytest

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import import_tables
from rollkeep_tables.tables import dump_yaml, load_yaml
from rollkeep_tables.tables.draft import Repair
from tests.tables.kit import odds, spans, zipped
from tests.tables.test_import import ABC, only, outline, read


def foundry(formula, *results):
    rows = [{"type": 0, "range": [low, high], "text": text} for low, high, text in results]
    return json.dumps({"name": "T", "formula": formula, "results": rows})


def note(*rows, block="main"):
    lines = "".join(f"| {number} | {row} |\n" for number, row in enumerate(rows, 1))
    return f"| dice: 1d{len(rows)} | Thing |\n|---|---|\n{lines}^{block}\n\n"


@pytest.mark.parametrize(
    ("text", "chances"),
    [
        (foundry("1d101", (1, 75, "a"), (76, 100, "b")), {"a": "3/4", "b": "1/4"}),
        (foundry("2d4", (2, 2, "a"), (5, 5, "b")), {"a": "1/5", "b": "4/5"}),
        (foundry("1d4", (1, 3, "a"), (3, 4, "b")), {"a": "1/2", "a + b": "1/4", "b": "1/4"}),
        (foundry("1d2", (0, 1, "a"), (2, 3, "b"), (4, 9, "c")), {"a": "1/2", "b": "1/2"}),
        (foundry("1d10", (0, 3, "a"), (4, 9, "b")), {"a": "1/3", "b": "2/3"}),
        (foundry("d66", (1, 22, "a"), (23, 66, "")), {"a": "1/3", "(blank)": "2/3"}),
        (foundry("1d2 + @luck", (1, 1, "a"), (2, 2, "b"), (3, 2, "c")), {"a": "1/2", "b": "1/2"}),
        ('{"name": "T", "results": ["a", "b", "a"]}', {"a": "2/3", "b": "1/3"}),
        ('{"name": "T", "formula": "1d6", "results": ["a", "b"]}', {"a": "1/2", "b": "1/2"}),
    ],
)
def test_foundrys_chances(text, chances):
    tables = read(text).tables
    assert odds(tables, "t") == chances
    assert load_yaml(dump_yaml(tables)) == tables


def test_what_was_assumed_of_foundry_is_noted():
    assert read(foundry("1d3", (1, 2, "a"), (2, 2, "b"))).notes == [
        "t, result 2: 2 results have 2, so they come up together.",
        "t, result 1: no row has 3, after “1 - 2 a + b”, so that is rolled again.",
    ]


@pytest.mark.parametrize(
    "link",
    [
        "[[Deep Caves#^main]]",
        "[[World/Deep Caves^main]]",
        r"[[Deep Caves#^main\|caves]]",
        "[](Deep%20Caves.md#^main)",
        "[caves](<../World/Deep Caves.md#%5Emain>)",
    ],
)
def test_a_link_to_another_notes_main(link):
    hills = read(note("Goat", f"`dice: {link}`"), "Hills.md").tables
    caves = read(note("Bat", "Newt"), "Deep_Caves.md").tables
    assert odds(hills + caves, "hills-main") == {"Goat": "1/2", "Bat": "1/4", "Newt": "1/4"}


@pytest.mark.parametrize("filename", ["Farm.md", "Farm (1).md", ""])
def test_a_note_finds_its_own_tables_and_lists_under_any_file_name(filename):
    text = note("Mud", "`dice: [[Farm#^birds]]`") + "- Hen\n- 2 geese\n\n^birds\n"
    assert odds(read(text, filename).tables, "farm-main") == {"Mud": "1/2", "Hen": "1/4", "2 geese": "1/4"}


def test_a_link_to_a_block_of_the_same_name_is_to_another_note():
    assert only(note("a", "`dice: [[Other#^loot]]`", block="loot"), "Mine.md").rows[1].links == ("other-loot",)


def test_dice_rollers_first_matching_row_wins():
    imported = read("| dice: 1d6 | Pest |\n|-|-|\n| 1-2 | Ant |\n| 2-3 | Bee |\n| 4-6 | Cat |")
    assert spans(imported.tables[0]) == ABC
    assert "so the first has it" in imported.notes[0]


def test_a_row_that_rolls_its_own_table():
    [table] = read(note("a", "`dice: [[#^main]]`", "`dice: 2[[N#^main]]`"), "N.md").tables
    assert odds([table], "n-main") == {"a": "1/2", "Roll twice on this table": "1/2"}


def test_a_vault_in_a_zip():
    files = {
        "Vault/Start.md": note("`dice: [[Sea/Loot#^main]]`", "`dice: [[Land/Loot#^main]]`"),
        "Vault/Sea/Loot.md": note("Pearl"),
        "Vault/Land/Loot.md": note("Acorn"),
        "Vault/Sea/Dive.md": note("`dice: [[Loot#^main]]`"),
        "Vault/Diary.md": "# Monday\nWe met.\nIt rained.\n\n| Who | Owes |\n|-|-|\n| Bo | Tea |",
        "Vault/Plans.md": "1. Buy dice\n2. Play",
        "Vault/wind.csv": "d2,Wind\n1,North\n2,South",
        "Vault/.obsidian/app.json": "{}",
        "Vault/map.png": b"\0" * (20 << 20),
        "__MACOSX/Vault/._Start.md": b"\0\5",
    }
    imported = import_tables(zipped(files), "vault.zip")
    names = [table.name for table in imported.tables]
    assert names == ["land-loot-main", "dive-main", "sea-loot-main", "start-main", "wind"]
    assert odds(imported.tables, "dive-main") == {"Pearl": "1"}
    assert odds(imported.tables, "start-main") == {"Pearl": "1/2", "Acorn": "1/2"}
    assert imported.notes[-1] == "Skipped “Vault/Diary.md” and 1 more, with no table to roll."


def test_a_bad_file_in_a_zip_can_be_left_out():
    data = zipped({"a.md": note("x"), "b.json": "{"})
    with pytest.raises(Refusal, match=r"b\.json, line 1") as refusal:
        import_tables(data, "t.zip")
    assert refusal.value.repairs == {Repair.REST}
    assert [table.name for table in import_tables(data, "t.zip", "", [Repair.REST]).tables] == ["a-main"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"a.md": b" " * (17 << 20)}), "unpacks to more than 16 MiB"),
        (lambda: zipped({"a.md": b" " * (5 << 20)}), "more than 4 MiB of notes"),
        (lambda: zipped({f"{number}.md": "" for number in range(2_001)}), "2,000 files"),
        (lambda: zipped({"inner.zip": zipped({"a.md": note("x")})}), "has no table"),
        (lambda: zipped({"a.md": note("x")})[:-30], "is damaged"),
        (lambda: b"<table><tr>" + b"<td colspan=999>a" * 20_000, "2,000,000 cells"),
        (lambda: b"<table><tr><td>1<td rowspan=200>" + b"a" * 50_000 + b"<tr><td>2" * 99, "2 MiB of text"),
        (lambda: zipped({"content.xml": "<b/>" * 2_000_001}), "2,000,000 cells"),
        (lambda: zipped({"a.md": note(*["_" * 3_000] * 70)}), "200,000 marks"),
        (lambda: b"<table>" * 501, "500 tables"),
        (lambda: foundry("1d9999", *((n, 9_999, "a") for n in range(1, 999))).encode(), "too many rows have the same"),
    ],
)
def test_a_small_file_cannot_grow_without_limit(make, message):
    with pytest.raises(Refusal, match=message):
        import_tables(make(), "t")


def test_a_web_pages_tables():
    page = """<!DOCTYPE html><title>Site</title><script>let a = "<table>"</script>
    <table><tr><td>Home<td>About<tr><td>Shop<td>Help</table>
    <h2>Pests <small>(d6)</small></h2>
    <table><thead><tr><th>Roll</th><th>Pest</th><th>Lair</th></tr></thead>
    <tr><td>1&ndash;2<td><a href="/ant">Ant</a><td rowspan=2>Hill<br>top
    <tr><td>3<td><b>B</b>ee
    <tr><td>4-6<td colspan=2>Cat</table>
    <table><tr><th colspan=2>Skies<tr><th>d2<th>Sky<tr><td>1<td>Sun &amp; wind<tr><td>2<td>Fog"""
    pests, skies = read(page, "page.html").tables
    assert (pests.name, spans(pests)) == ("pests", ABC)
    assert [row.cells for row in pests.rows] == [("Hill top",), ("Hill top",), ("",)]
    assert (skies.name, skies.rows[0].name) == ("skies", "Sun & wind")


@pytest.mark.parametrize(
    "text",
    [
        "| d16 | Tide |\n|-|-|\n| 1,8,16 | High |\n| 2-7, 9-15 | Low |",
        'd16,Tide\n"1, 8 or 16",High\n"2–7; 9–15",Low',
        "1,8,16;High\n2-7,9-15;Low",
        "d16 Tide\n1,8,16 High\n2-7, 9-15 Low",
        "rows:\n  1,8,16: High\n  2-7, 9-15: Low",
    ],
)
def test_a_row_may_list_its_numbers(text):
    table = only(text)
    assert odds([table], table.name) == {"High": "3/16", "Low": "13/16"}


def test_a_header_in_the_middle_of_a_markdown_table_starts_another_unless_it_is_repeated():
    text = "| d2 | Land |\n|-|-|\n| 1 | a |\n| d2 | Land |\n| 2 | b |\n| **2d2** | *Sky* |\n| 2-3 | c |\n| 4 | d |"
    assert outline(text) == [("land", "1d2", ["a", "b"]), ("sky", "2d2", ["c", "d"])]


@pytest.mark.parametrize(
    "form", ["{};Pest\n2-3;a\n4-8;b", "Pests ({})\n2-3 a\n4-8 b", "die: {}\nrows: {{2-3: a, 4-8: b}}"]
)
@pytest.mark.parametrize(("written", "die"), [("2W4", "2d4"), ("к7+1", "1d7+1"), ("1Д7+1", "1d7+1")])
def test_a_die_in_another_language(form, written, die):
    assert only(form.format(written)).die == die
