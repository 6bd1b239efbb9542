"""Notes as people write them, and the files of tools that are not read."""

import json

import pytest

from rollkeep_tables.errors import Refusal
from rollkeep_tables.importers import import_tables
from rollkeep_tables.tables import qualified
from tests.tables.kit import odds, rolled, spans, texts, zipped
from tests.tables.test_import import ABC, only, outline, read
from tests.tables.test_other_tools import note

PESTS = "| d6 | Pest |\n|---|---|\n| 1-2 | Ant |\n| 3 | Bee |\n| 4-6 | Cat |\n"
OTHER = "| d2 | Sample |\n|-|-|\n| 1 | x |\n| 2 | y |\n"


@pytest.mark.parametrize(
    "text",
    [
        f"```markdown\n{OTHER}```\n{PESTS}",
        f"<!--\n{OTHER}-->\n{PESTS}\n%%\n{OTHER}%%",
        f"---\ntags:\n  - a\n  - b\n---\nRoll at dusk.\n{PESTS}Then rest.",
        f"Our pests\n```\n{PESTS}```",
        "Use this at dusk.\n\n```\n1-2 Ant\n3 Bee\n4-6 Cat\n```\n\nIt is short.",
        "> [!note] Pests\n" + "".join(f"> {line}\n" for line in PESTS.splitlines()),
        "- At dusk\n" + "".join(f"  {line}\n" for line in PESTS.splitlines()) + "- At dawn",
        "".join(f"    {line}\n" for line in PESTS.splitlines()),
        PESTS.replace("|---|---|", "|—|—|—|"),
        PESTS.replace("Bee |\n", "Bee |\n\n"),
        "1-2 Ant\n3 Bee\n4-6 Cat\n\n```python\n1 + 1\n2 + 2\n```",
    ],
)
def test_only_the_table_is_read(text):
    assert spans(only(text, "t.md")) == ABC


@pytest.mark.parametrize("filename", ["Sky.md", ""])
@pytest.mark.parametrize(
    "text",
    [
        "```button\nname Again\ntype command\n```\n\nFog\n\nHail\n\nSun",
        "Sky\n===\n- Fog\n  ```js\n  again()\n  ```\n- Hail\n- Sun",
        "```\nname Again\n```\nFog\nHail\nSun",
    ],
)
def test_code_is_no_row(text, filename):
    imported = read(text, filename)
    assert [row.name for table in imported.tables for row in table.rows] == ["Fog", "Hail", "Sun"]
    assert "skipped this code block" in imported.notes[0]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("1d6*10 gp and 1d4*5 sp", "1d6*10 gp and 1d4*5 sp"),
        ("***a** b* ~~c~~ snake_case_name", "a b c snake_case_name"),
        ("[Imp](imp_(tiny).md), [Elf](Wood Elf.md), ![a map](m.png)", "Imp, Elf, a map"),
        (r"\[sic\] a \| b<br>&amp; <name>", "[sic] a | b & <name>"),
        (r"[[Bestiary|wolves]] `dice:1d8\|noform\|avg`", "wolves [[1d8]]"),
        ("10 ^2", "10 ^2"),
    ],
)
def test_a_cell_keeps_its_words(written, text):
    assert only(f"| d1 | Thing |\n|-|-|\n| 1 | {written} |").rows[0].name == text


def test_a_cell_beyond_the_header_is_not_lost():
    with pytest.raises(Refusal, match="“c” is beyond the last heading"):
        read("| d1 | A | B |\n|-|-|-|\n| 1 | a | b | c |")


@pytest.mark.parametrize(
    "hats",
    [
        "| Hat |\n|-|\n| Cowl |\n| Fez | ^hat",
        "| Hat |\n|-|\n| Cowl |\n| Fez ^hat |",
        "| Hat |\n|-|\n| Cowl |\n| Fez |\n| ^hat |",
        "> | Hat |\n> |-|\n> | Cowl |\n> | Fez |\n^hat",
        "- Cowl\n- Fez ^hat",
        "- Cowl\n- Fez\n^hat",
        "1. Cowl\n\n2. Fez\n\n^hat",
    ],
)
def test_wherever_a_block_name_stands(hats):
    tables = read(note("`dice: [[N#^hat]]`") + hats, "N.md").tables
    assert odds(tables, "n-main") == {"Cowl": "1/2", "Fez": "1/2"}


@pytest.mark.parametrize(
    ("count", "chances"),
    [
        ("1d2+1", {"a, a": "1/2", "a, a, a": "1/2"}),
        ("1d2-1", {"nothing": "1/2", "a": "1/2"}),
        ("d2 ", {"a": "1/2", "a, a": "1/2"}),
        ("2d", {"a, a": "1"}),
        ("5d20", {"(roll 5d20 times on n-coin)": "1"}),
        ("level", {"(roll level times on n-coin)": "1"}),
    ],
)
def test_a_links_count(count, chances):
    imported = read(note(f"`dice: {count}[[N#^coin]]`") + note("a", block="coin"), "N.md")
    assert odds(imported.tables, "n-main") == chances
    assert bool(imported.notes) == ("roll" in str(chances))


FOLK = "| d2 | Name | Home town |\n|-|-|-|\n| 1 | Ada 1d4 | Ely |\n| 2 | Bo | Rye |\n^folk"


@pytest.mark.parametrize(
    ("roll", "results", "said"),
    [
        ("[[N#^folk]]|Home town", {"Ely", "Rye"}, ""),
        (r"[[N#^folk]]\|name\|nodice", {"Ada 1d4", "Bo"}, ""),
        ("1d2-1[[N#^folk]]|Home town", {"nothing", "Ely", "Rye"}, ""),
        ("[[N#^folk]]|Age", {"Ada 1d4 Ely", "Bo Rye"}, "has no column “age”"),
        ("[[N#^folk]]|xy", {"Ada 1d4", "Bo"}, "asks for “xy”"),
    ],
)
def test_a_link_to_one_column(roll, results, said):
    imported = read(note(f"`dice: {roll}`") + FOLK, "N.md")
    assert set(odds(imported.tables, "n-main")) == results
    assert [said in each for each in imported.notes] == [True] * bool(said)


def test_a_link_to_a_column_of_another_note_rolls_that_column_alone():
    found = read(note("of `dice: [[Town#^folk]]|Home town`"), "N.md").tables + read(FOLK, "Town.md").tables
    tables = {table.name: table for table in (qualified(each, "x") for each in found)}
    outcomes = rolled(tables, "x/n-main", (1, 1), (2, 1))
    assert (texts(outcomes), outcomes[0].steps[-1].text) == (["of Ely"], "Ely")


def test_notes_in_a_zip_that_share_subheadings_are_told_apart_by_name():
    files = dict.fromkeys(["Bog.md", "Fen.md"], f"## Day\n{PESTS}## Night\n{PESTS}")
    names = [table.name for table in import_tables(zipped(files), "a.zip").tables]
    assert names == ["day", "night", "fen-day", "fen-night"]


def test_details_of_an_export_are_no_title():
    assert only("# Exported: 2020-01-02\n# Source: Bo\nd2,Pest\n1,Ant\n2,Bee", "pests.csv").name == "pests"


def test_a_count_of_rolls_on_the_same_table_is_no_loop():
    assert only(note("a", "`dice: 1d4[[N#^main]]`"), "N.md").rows[1].name == "Roll [[1d4]] more on this table"


@pytest.mark.parametrize(
    ("filename", "text", "names"),
    [
        ("x.md", f"# Bog\n### Region: North\n{PESTS}", ["bog-region-north"]),
        ("Bog.md", "## Finds (d2)\n1. a\n2. b", ["bog-finds"]),
        ("Bog.md", f"## Bog pests\n{PESTS}", ["bog-pests"]),
        ("x.md", f"# Pests\n{PESTS}", ["pests"]),
        ("x.md", f"## Bog\n### Day\n{PESTS}## Fen\n### Day\n{PESTS}### Dusk\n{PESTS}", ["bog-day", "fen-day", "dusk"]),
    ],
)
def test_a_subheading_that_others_may_share_is_not_the_whole_name(filename, text, names):
    assert [name for name, _, _ in outline(text, filename)] == names


@pytest.mark.parametrize(
    ("filename", "text", "tool"),
    [
        ("a.perchance", "fish\n  cod\n  eel", "Perchance"),
        ("", "// fish\ntitle = Fish\noutput\n\ta [fish], fried\nfish\n\tcod^2\n\teel", "Perchance"),
        ("a.txt", "fish\n  cod\n  eel\n\nbird\n  auk", "Perchance"),
        ("a.json", json.dumps({"origin": "#fish.a#", "fish": ["cod"]}), "Tracery"),
        ("a.yaml", "origin:\n  - a fish\nfish: [cod]", "Tracery"),
        ("a.json", json.dumps({"datasworn_version": "0.1.0", "oracles": {"a": {"rows": []}}}), "Datasworn"),
        ("a.yaml", "_id: a\ndatasworn_version: '0.1.0'", "Datasworn"),
        ("a.json", json.dumps({"SaveName": "", "ObjectStates": []}), "Tabletop Simulator"),
        ("a.yml", "name: a\nresults:\n  - text: b", "Foundry compendium"),
    ],
)
def test_another_tools_file_is_refused_by_name(filename, text, tool):
    with pytest.raises(Refusal, match=f"{tool} .*which I cannot read|{tool}, which I cannot read"):
        read(text, filename)


def test_the_way_round_for_a_generator_works():
    tables = read("# dish\na [[fish]] pie\n# fish\ncod\neel", "").tables
    assert odds(tables, "dish") == {"a cod pie": "1/2", "a eel pie": "1/2"}
