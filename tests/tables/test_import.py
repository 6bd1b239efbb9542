import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import import_tables
from rollkeep_tables.tables import dump_yaml, load_yaml
from tests.tables.kit import LOOT, spans

FIXTURES = {path.name: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "fixtures").iterdir()}
ROLL20 = """!import-table --Sea-Life --show
!import-table-item --Sea-Life --0 - The Café --3 --
!import-table-item --Sea-Life --<%%91%%><%%91%%>1d4<%%93%%><%%93%%> seals -- asleep --1 --https://example.com/a.png
!import-table-item --Sea-Life --Kraken --0 --
!import-table-item --Sea-Life --[[1t[Depth]]] --1 --
!import-table --Depth --hide
!import-table-item --Depth --Deep --1 --
"""
FILES = dict(sorted(FIXTURES.items())) | {"sea.txt": ROLL20, "loot.yaml": LOOT}
ABC = [(1, 2, "Ant"), (3, 3, "Bee"), (4, 6, "Cat")]


def read(text, filename="t"):
    return import_tables(text.encode(), filename)


def only(text, filename="t"):
    [table] = read(text, filename).tables
    return table


def outline(text, filename="t"):
    return [(table.name, table.die, [row.name for row in table.rows]) for table in read(text, filename).tables]


def test_a_spreadsheet_with_ranges():
    table = only(FILES["road.csv"], "Old Road.csv")
    assert (table.name, table.title, table.die, table.columns) == ("old-road", "Old Road", "1d20", ("Meeting", "Mood"))
    assert spans(table)[0] == (1, 4, "Pedlars, 2d4 of them")
    assert (table.rows[3].name, table.rows[3].cells) == ('A knight called "Ash"', ("Lost",))


def test_a_spreadsheet_with_weights():
    table = only(FILES["market.csv"])
    assert table.die == "1d11"
    assert spans(table) == [(1, 5, "Rope"), (6, 8, "Lamp, brass"), (9, 9, "Crème brûlée"), (10, 11, "Map")]


def test_markdown_with_obsidians_rolls():
    imported = read(FILES["camp.md"], "camp.md")
    watch, visitor = imported.tables
    assert (watch.name, watch.die, visitor.name, visitor.die) == ("night-watch", "1d6", "camp-visitor", "1d100")
    assert [row.name for row in watch.rows] == ["A quiet night", "[[1d4+1]] wolves howl", ""]
    assert watch.rows[2].links == ("camp-visitor",)
    assert spans(visitor)[1] == (71, 100, "A ghost, in a café")
    assert [note.partition(",")[2][:18] for note in imported.notes] == [" line 19: skipped "]


def test_a_list_with_wrapped_lines():
    table = only(FILES["omens.txt"])
    assert (table.name, table.die, len(table.rows)) == ("omens", "1d8", 8)
    assert table.rows[2].name == "Every dog in the village stands 10 feet from the door, and waits."
    assert table.rows[7].name == "Two moons rise, and one is Gone by midnight."


def test_foundry_of_every_version():
    table = only(FILES["tides.json"])
    assert (table.name, table.die, table.description) == ("tides", "2d4", "What the sea leaves & takes.")
    assert spans(table) == [(2, 3, "[[1d6]] crabs"), (4, 4, "Net"), (5, 6, "An eel"), (7, 8, "Wreck")]
    assert table.rows[3].note == "A café's sign."


@pytest.mark.parametrize(
    "result",
    [
        {"type": 1, "text": "Deep Sea", "documentCollection": "RollTable"},
        {"type": "pack", "text": "Deep Sea", "documentCollection": "dnd5e.tables"},
        {"type": "document", "name": "Deep Sea", "documentUuid": "Compendium.a.b.RollTable.xyz"},
    ],
)
def test_a_foundry_result_that_is_a_table_becomes_a_link(result):
    assert only(json.dumps({"name": "Sea", "results": [{"range": [1, 1], **result}]})).rows[0].links == ("deep-sea",)


def test_roll20():
    imported = read(ROLL20)
    sea, depth = imported.tables
    assert spans(sea) == [(1, 3, "0 - The Café"), (4, 4, "[[1d4]] seals -- asleep"), (5, 5, "")]
    assert (sea.name, sea.rows[2].links, depth.name) == ("sea-life", ("depth",), "depth")
    assert imported.notes == ["t, line 4: skipped “Kraken”, whose weight is 0."]


SAVED = {
    "pasted": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "code block": lambda text: f"```\n{text}```".encode(),
    "control characters": lambda text: text.replace("af", "a\x07\u202ef").encode(),
}


@pytest.mark.parametrize("filename", FILES)
@pytest.mark.parametrize("way", SAVED)
def test_however_a_file_is_saved_it_gives_the_same_tables(filename, way):
    clean = read(FILES[filename], filename)
    messy = import_tables(SAVED[way](FILES[filename]), filename.partition(".")[0])
    assert (messy.tables, messy.format) == (clean.tables, clean.format)
    assert load_yaml(dump_yaml(messy.tables)) == clean.tables


@pytest.mark.parametrize(
    "text",
    [
        "1-2,Ant\n3,Bee\n4-6,Cat",
        "sep=;\nRoll;Result\n1–2;Ant\n3;Bee\n4—6;Cat",
        "Pests,\n,\nd6,Result\n1-2,Ant\n,\n3,Bee\n4-6,Cat\n,\nBy a friend,",
        ",,\n,d6,Result,\n,'1-2,Ant,\n,3.0,Bee,\n,4 - 6, Cat ,",
        "Result,Roll\nAnt,1-2\nBee,3\nCat,4-6",
        "Min,Max,Name\n1,2,Ant\n3,,Bee\n4,6,Cat",
        "Chance,Name\n2%,Ant\n1%,Bee\n3%,Cat",
        "Name,Weight\nAnt,2.0E+00\nBee,1e0\nCat,３",
        "rows:\n\xa0\xa01-2:\xa0Ant\n  3: Bee\n  4-6: Cat",
        '{"results": [{"range": [1.0, 2.0], "text": "Ant"}, {"range": [3, 3], "text": "Bee"},\n'
        '{"range": [4, 6], "text": "Cat"}]}',
        "#,Name,Weight\n1,Ant,2\n2,Bee,1\n3,Cat,3\nTotal,,6",
        "d6,Result\n1-2,Ant\nd6,Result\n3,Bee\n4-6,Cat",
        "d6\tPest\td6\tPest\n1-2\tAnt\t4-6\tCat\n3\tBee",
        "1-2\tAnt\t4-6\tCat\n3\tBee",
        "1, 2\tAnt\n3\tBee\n4, 5, 6\tCat",
        "1-2 | Ant\n3 | Bee\n4-6 | Cat",
        "d6 | Pest\n--- | ---\n1-2 | Ant\n3 | *Bee*\n4-6 | [Cat](https://example.com)",
        "> | 1-2 | Ant |\n> | 3 | Bee |\n> | 4-6 | Cat |",
        "d6 Result\n1-2 Ant\n3 Bee\n4-6 Cat",
        "Roll 1d6:\n(1–2) Ant\n\n(3) Bee\n\n(4–6) Cat\n\nSee page 4 for more.",
        "1 - 2: Ant\n3: Bee\n4 to 6: Cat",
        "1-2 - Ant\n3 - Bee\n4-6 - Cat",
        "- 1-2. Ant\n- 3.Bee\n- 4-6. Cat",
        "1-2\nAnt\n3\nBee\n4-6\nCat",
        "1-2) Ant 3) Bee 4-6) Cat",
        "1,2 Ant\n3 Bee\n4,5,6 Cat",
        "1-2% Ant\n3% Bee\n4-6% Cat",
        "100 Pests\n1-2 Ant\n3 Bee\n4-6 Cat",
        '{"rows": {"1-2": "Ant", "3": "Bee", "4-6": "Cat"}}',
    ],
)
def test_however_a_table_is_laid_out_it_gives_the_same_rows(text):
    table = only(text)
    assert (table.die, spans(table)) == ("1d6", ABC)
    assert not any(row.cells for row in table.rows)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rope, long\n10 arrows, bent\nLamp", ["Rope, long", "10 arrows, bent", "Lamp"]),
        ("1,000 gold\n2,500 gold", ["1,000 gold", "2,500 gold"]),
        ("2 daggers\n3 torches\nRope", ["2 daggers", "3 torches", "Rope"]),
        ("2d6 gold\n1d4 gems\nNothing", ["2d6 gold", "1d4 gems", "Nothing"]),
        ("2d6 Weather\n2-4 Rain\n5-12 Sun", ["Rain", "Sun"]),
        ("1.\tRope, very\nlong\n2.\tLamp of\nAsh", ["Rope, very long", "Lamp of Ash"]),
        ("1\tOak, rows: 3\n2\tAsh", ["Oak, rows: 3", "Ash"]),
        ("Loot\n\nRope\nLamp", ["Rope", "Lamp"]),
        ("Rope\n\nLamp\n\nMap", ["Rope", "Lamp", "Map"]),
        ("Loot\n• Rope, 50\nfeet\n• Lamp", ["Rope, 50 feet", "Lamp"]),
        ("1. Rope\n1. Lamp\n1. Map", ["Rope", "Lamp", "Map"]),
        ("1. Gold, 20\n2. Silver, 30", ["Gold, 20", "Silver, 30"]),
        ("1. You find\n2 coins\n2. A half-\norc", ["You find 2 coins", "A half-orc"]),
        ("1 10 arrows\n2 2d6 gold", ["10 arrows", "2d6 gold"]),
        ("1 - 10 arrows\n2 - Rope\n3 - 4 torches", ["10 arrows", "Rope", "4 torches"]),
        ("1 Ant 4 Dog\n2 Bee 5 Eel\n3 Cat", ["Ant", "Bee", "Cat", "Dog", "Eel"]),
        ("1 Gain 3 gold\n2 Gain 4 gold", ["Gain 3 gold", "Gain 4 gold"]),
        ("d2,Result\n1,Sword, rusty\n2,Axe", ["Sword, rusty", "Axe"]),
        ('1\t"Halt" he says\n2\tA long\nwrapped line', ['"Halt" he says', "A long wrapped line"]),
    ],
)
def test_text_is_not_mistaken_for_layout(text, names):
    assert [row.name for row in only(text).rows] == names


@pytest.mark.parametrize(
    "text",
    [
        "Land\n1. a\n2. b\nSky\n1. c\n2. d",
        "Land (d2)\n1 a\n2 b\n\nd2 Sky\n1 c\n2 d",
        "Land:\n- a\n- b\nSky:\n- c\n- d",
        "# Land\na\nb\n# Sky\nc\nd",
        "WORLD:\n;Land;\n;A;B\n1;a;x\n2;b;x\n\nWORLD:\n;Sky;\n;A;B\n1;c;x\n2;d;x",
        "Land,\nRoll,Result\n1,a\n2,b\nSky,\nRoll,Result\n1,c\n2,d",
        "d2,Land,,d2,Sky\n1,a,,1,c\n2,b,,2,d",
        "Land,\nName,Weight\na,1\nb,1\n\nSky,\nName,Weight\nc,1\nd,1",
    ],
)
def test_several_tables_in_one_file(text):
    assert outline(text) == [("land", "1d2", ["a", "b"]), ("sky", "1d2", ["c", "d"])]


def test_a_paste_from_a_terminal_loses_its_colours():
    [table] = import_tables(b"\x1b[32m1-2 Ant\x1b[0m\n3 Bee\n4-6 Cat", "t", "utf-8").tables
    assert spans(table) == ABC


def test_a_list_on_another_die_starts_another_table():
    assert outline("d2 Land\n1 a\n2 b\n\n2d6 Sky\n2-7 c\n8-12 d") == [
        ("land", "1d2", ["a", "b"]),
        ("sky", "2d6", ["c", "d"]),
    ]


def test_the_numbers_may_be_in_the_last_column():
    assert outline("Land;\na;1\nb;2\n\nSky;\nc;1\nd;2", "t.csv") == [
        ("land", "1d2", ["a", "b"]),
        ("sky", "1d2", ["c", "d"]),
    ]


def test_one_column_keeps_its_commas():
    assert outline('Name\nAda\nBo, the elder\n"Cy, the younger"', "t.csv") == [
        ("t", "1d3", ["Ada", "Bo, the elder", "Cy, the younger"])
    ]


def test_a_column_of_numbers_among_the_results_stays_a_result():
    table = only("d2,Weapon,Range,Weight,Damage\n1,Bow,80,2,d8\n2,Sling,30,1,d4")
    assert (table.die, table.rows[0].cells) == ("1d2", ("80", "2", "d8"))


@pytest.mark.parametrize("date", ["2-Jan", "Jan-02", "02. Mrz", "1/2/2024", "2024-01-02", "01.02.2024", "45293"])
@pytest.mark.parametrize("form", ["d6,Pest\n{},Ant\n3,Bee\n4-6,Cat", "Pests\n{}\tAnt\n3\tBee\n4-6\tCat"])
def test_a_range_that_became_a_date_is_quoted(date, form):
    with pytest.raises(Refusal, match=f"t, line 2: “{date}” .* date"):
        read(form.format(date))


@pytest.mark.parametrize(
    ("text", "filename", "message"),
    [
        ("1-3 Ant\n3-6 Bee", "t", "line 2: 3 is in two rows"),
        ("1. Ant\n2. Bee\n2. Cat\n3. Dog", "t", "line 3: 2 is in two rows"),
        ("1 Ant\n2 Bee\n4 Dog", "t", "line 3: no row has 3"),
        ("1 Ant\n2 Bee\n4 dog", "t", "line 3: no row has 3"),
        ("1 Ant\n2 Bee\n2 cat\n3 Dog", "t", "line 3: 2 is in two rows"),
        ("d8 Pests\n1 Ant\n2 Bee", "t", "no row has 3 to 8"),
        ("1-Feb,Ant\n3-Apr,Bee", "t", "line 1: “1-Feb” is a date"),
        ("1 Ant\n2-Mar Bee\n4 Cat", "t", "line 2: “2-Mar” is a date"),
        ("d6,Pest\n1-2,Ant\nthree,Bee\n4-6,Cat", "t", "line 3: “three” is not a range"),
        ("Roll,Pest\n1-2,Ant\n3,Bee\nfour,Cat", "t", "line 4: “four” is not a range"),
        ("d6,Pest\n1-2,Ant\n,Bee\n3-6,Cat", "t", "line 3: “Bee” has no range"),
        ("d2,Pest\n1,Ant\n2,", "t.csv", "line 3: the row “2” has no result"),
        ("Name,Weight\nAnt,2\nBee,lots", "t", "line 3: the weight “lots”"),
        ('d2,Pest\n1,"Ant\n2,Bee', "t.csv", "line 2: a quotation mark is never closed"),
        ("d2,A,B\n1,a,b\n2,a,b,c", "t", "line 3: “c” is beyond the last heading"),
        ('{"name": "a",\n"results": [', "t", "line 2: this is not valid JSON"),
        ('{"name": "a", "type": "npc"}', "t.json", "I read two kinds of JSON"),
        ("", "t.csv", "has no table"),
        ("d6,Result", "t.csv", "has no table"),
        ("Hello there.", "t", "has no table"),
        ("%PDF-1.7\n1 a\n2 b", "t.pdf", "is not text"),
        pytest.param("[" * 100_000, "t.json", "nested too deep", id="deep"),
        pytest.param("a\n" * 1_100_000, "t", "2 MiB", id="large"),
        pytest.param("a\n" * 10_001, "t", "10,000 rows", id="long list"),
        pytest.param("1,a\n" * 20_000, "t.csv", "10,000 rows", id="long grid"),
        pytest.param("1" + ",a" * 31, "t.csv", "30 columns", id="wide"),
        pytest.param("|a|b|\n|1|" + "|" * 1000, "t", "200 columns", id="wide Markdown"),
        pytest.param("rows: [a]\n---\n" * 501, "t", "500 tables", id="many tables"),
        pytest.param("".join(f"- {{die: 2d{n}, rows: [a]}}\n" for n in range(31)), "t", "30 kinds", id="many dice"),
        pytest.param(("a," * 199 + "\n") * 2000, "t.csv", "360,000 cells", id="wide and long"),
        pytest.param("1. " + "a" * 4001, "t", "4,000 characters", id="long text"),
    ],
)
def test_a_fault_is_named_and_never_guessed_at(text, filename, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        read(text, filename)


def test_every_faulty_table_of_a_file_is_named():
    with pytest.raises(Refusal, match=r"line 3: .*\(table a\)\n.*line 7: .*\(table b\)"):
        read("A\n1-2 x\n2 y\n\nB\n1 x\n3 y")


@settings(max_examples=300)
@given(st.sampled_from(list(FILES)), st.booleans(), st.data())
def test_a_damaged_file_gives_tables_or_a_refusal(filename, named, data):
    text = FILES[filename]
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        patch = data.draw(st.text('\n\t ,;|"-+.:[]{}#019d', max_size=4))
        text = text[:start] + patch + text[start + data.draw(st.integers(0, 40)) :]
    try:
        tables = read(text, filename if named else "t").tables
    except Refusal:
        return
    assert load_yaml(dump_yaml(tables)) == tables
