import json
import pickle
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import check_links, dump_yaml, from_json, json_schema, load_yaml, qualified, to_json
from tests.tables.kit import LOOT, load, one, spans

DOCS = Path(__file__).parents[2] / "docs"
EVERYTHING = r"""
name: Odd Weather
description: "Two\nlines"
die: 2d6
columns: [Sky, Wind]
rows:
  0 or less: {name: no, cells: [010], note: 1-2}
  1-6: {name: "[[ally]] and \\2d6", data: {a: [1, -2.5, true, null, no, 010, "7", 1e3], b: {c: ""}}}
  7-12: {choose: [Sun, "null"]}
  13+: {links: [shurax/item, relic]}
---
name: fudge
die: 4dF
rows: {-4 - -1: Bad, 0: Even, +1 - +4: Good}
---
name: infamy
rows: {1-20: Low, 21+: High}
---
name: closed
lookup: true
rows: {5-6: Three}
---
"""


def test_text_stays_as_typed_and_data_has_plain_types():
    table = load(EVERYTHING)["odd-weather"]
    first, second, *_ = table.rows
    assert (table.title, table.description) == ("Odd Weather", "Two lines")
    assert (first.name, first.cells, first.note) == ("no", ("010",), "1-2")
    assert second.data == {"a": [1, -2.5, True, None, "no", "010", "7", "1e3"], "b": {"c": ""}}


@pytest.mark.parametrize("table", load(EVERYTHING + LOOT).values(), ids=lambda table: table.name)
def test_a_table_survives_export_storage_and_pickling(table):
    assert load_yaml(dump_yaml([table])) == [table]
    assert from_json(to_json(table)) == table
    assert pickle.loads(pickle.dumps(table)) == table


def test_a_newer_stored_form_is_refused():
    with pytest.raises(Refusal, match="newer"):
        from_json('{"version": 2}')


@pytest.mark.parametrize(
    ("body", "die", "ends"),
    [
        ("rows: [a, b, c]", "1d3", [(1, 1), (2, 2), (3, 3)]),
        ("rows: [{name: a, weight: 3}, b]", "1d4", [(1, 3), (4, 4)]),
        ("rows: [{name: a, weight: 0.5}, b]", "1d3", [(1, 1), (2, 3)]),
        ("die: 2d2\nrows: [a, b, c]", "2d2", [(2, 2), (3, 3), (4, 4)]),
        ("rows: {51–00: b, 01—50: a}", "1d100", [(1, 50), (51, 100)]),
        ("die: D%\nrows: {1 to 99: a, 00: b}", "1d100", [(1, 99), (100, 100)]),
        ("rows: {1-9: a, 0: b}", "1d10", [(1, 9), (10, 10)]),
        ("rows: {00-49: a, 50-99: b}", "1d100-1", [(0, 49), (50, 99)]),
        ("rows: {2-6: a, 7-12: b}", "2d6", [(2, 6), (7, 12)]),
        ("rows: {11-36: a, 41-66: b}", "d66", [(11, 36), (41, 66)]),
        (
            "rows: [{roll: '1, 2', name: a}, {roll: 010, name: c}, {roll: 3-9, name: b}]",
            "1d10",
            [(1, 2), (3, 9), (10, 10)],
        ),
        ("die: d6\nfaces: {Hex: 6}\nrows: {1-4: a, 5-HEX: b}", "1d6", [(1, 4), (5, 6)]),
        ("die: 1d1000000000\nrows: {1: a, 2+: b}", "1d1000000000", [(1, 1), (2, None)]),
    ],
)
def test_rows_get_their_totals(body, die, ends):
    table = one(body)
    assert (table.name, table.die) == ("t", die)
    assert [(row.low, row.high) for row in table.rows] == ends


def test_a_lookup_table_is_read_by_number():
    table = load(EVERYTHING)["infamy"]
    assert table.die == ""
    assert [row and row.name for row in map(table.lookup, (0, 1, 20, 21, 999))] == [None, "Low", "Low", "High", "High"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("rows:\n  1-3: a\n  3-6: b", "line 3: 3 is in two rows, “1-3 a” and “3-6 b”"),
        ("rows:\n  1-2: a\n  5-6: b", "line 3: no row has 3 to 4, between “1-2 a” and “5-6 b”"),
        ("die: d6\nrows:\n  1-5: a", "line 3: no row has 6, after"),
        ("die: d6\nrows:\n  2-6: a", "line 3: no row has 1, before"),
        ("die: d6\nrows:\n  1-60: a", "line 3: 1d6 cannot roll 60"),
        ("die: d66\nrows: {11-16: a, 17: b, 21-66: c}", "d66 cannot roll 17"),
        ("die: d6\nrows: {1+: a, 4: b}", "4 is in two rows"),
        ("die: d6\nrows: [a, b]", "1d6 has 6 totals, but there are 2 rows"),
        ("die: 1d6!\nrows: [a]", "“1d6!” cannot be a table's die"),
        ("die: 1d0\nrows: [a]", "“1d0” cannot be a table's die"),
        ("die: 100d100\nrows: [a]", "more than 1,000 totals"),
        ("rows:\n  1: a\n  1: b", "line 3: “1” is given twice, also on line 2"),
        ("rows:\n  - &x a\n  - *x", "line 2: YAML aliases"),
        ("rows: !!python/object:os.system [a]", "tags are not read"),
        ("rows:\n  6-1: a", "“6-1” runs backwards"),
        ("rows:\n  hex: a", "line 2: “hex” is not a range"),
        ("rows:\n  2024-01-02: a", "“2024-01-02” is a date"),
        ("rows:\n  - {name: a, wieght: 2}", "line 2: “wieght” is not a key of a row. Did you mean `weight`?"),
        ("rows: [{name: a, weight: 0}]", "the weight “0”"),
        ("rows: [{name: a, roll: 1}, b]", "“b” has no range"),
        ("rows: [{note: a}]", "has no result"),
        ("rows: [{choose: true}]", "none has a name"),
        ("rows: [{choose: [a], links: b}]", "both a choice and links"),
        ("rows:\n  - [[item]]", "Put quotes around text that starts with ["),
        ("rows: [5000d6 gold]", "the dice in “5000d6 gold” cannot be rolled"),
        ("unique: yes\nrows: [a]", "true or false, not “yes”"),
        ("die: 2d6\nfaces: {hex: 1}\nrows: [a]", "need a single die"),
        ("die: d6\nfaces: {hex: 7}\nrows: [a]", "worth 7"),
        ("name: shurax/item\nrows: [a]", "has a /"),
        ("rows: [a]\n---\nrows: [b]", "line 3: two tables are named “t”"),
        ("rows:\n\t- a", "line 2: this is not valid YAML"),
        ("# nothing", "has no table"),
        pytest.param("rows: " + "[" * 50, "nested more than", id="deep"),
        pytest.param("rows: [" + "a," * 10_001 + "]", "more than 10,000 rows", id="long"),
        pytest.param("#" * (2 << 20) + "\n", "2 MiB", id="large"),
        pytest.param(f"rows: [{{choose: {list(range(251))}}}]", "more than 250 options", id="options"),
    ],
)
def test_a_fault_is_named_with_its_place(body, message):
    with pytest.raises(Refusal, match=f"^t.yaml.*{re.escape(message)}"):
        load(body)


@given(
    st.lists(st.text(st.characters() | st.sampled_from("\x00\x1b\x85\n\u202e\u2066[]\\2d6")), min_size=4, max_size=4)
)
def test_any_text_is_cleaned_and_round_trips(words):
    title, name, note, key = words
    document = {"title": f"t{title}", "rows": [{"name": f"r{name}", "note": note, "data": {key: [note]}}]}
    try:
        [table] = load_yaml(yaml.safe_dump(document))
    except Refusal:
        return
    [row] = table.rows
    [(key, [value])] = row.data.items()
    for letter in table.name + table.title + row.name + row.note + key + str(value):
        assert unicodedata.category(letter) != "Cc"
        assert letter not in "\u202e\u2066"
    assert load_yaml(dump_yaml([table])) == [table]


def test_qualified_prefixes_siblings_only():
    tables = load(EVERYTHING + LOOT)
    weather = qualified(tables["odd-weather"], "game")
    assert weather.name == "game/odd-weather"
    assert weather.rows[1].name == r"[[game/ally]] and \2d6"
    assert weather.rows[3].links == ("shurax/item", "game/relic")
    assert qualified(tables["relic"], "game").fallback == "game/ally"


def test_a_text_that_is_only_a_link_leads_there():
    table = one("rows: ['[[Wild Magic]]']")
    assert (spans(table), table.rows[0].links) == ([(1, 1, "")], ("wild-magic",))


def chain(length):
    return "".join(f"- {{name: t{n}, rows: [{{links: t{n + 1}}}]}}\n" for n in range(length)) + (
        f"- {{name: t{length}, rows: [end]}}"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{name: a, rows: ['a [[b]]']}", "“a” links to “b”, but there is no such table"),
        ("{name: a, fallback: b, rows: [x]}", "“a” links to “b”, but there is no such table"),
        ("[{name: a, rows: [{links: b}]}, {name: b, rows: ['x [[a]]']}]", "loop: a → b → a"),
        ("[{name: a, rows: [{links: b}]}, {name: b, fallback: a, rows: [x]}]", "loop: b → b"),
        ("[{name: a, rows: [{links: b}]}, {name: b, rows: {1+: x}}]", "a lookup table"),
        pytest.param(chain(21), "more than 20 tables deep", id="deep"),
    ],
)
def test_bad_links_are_refused_in_any_order(text, message):
    tables = list(load(text).values())
    with pytest.raises(Refusal, match=message):
        check_links(tables, {}.get)
    with pytest.raises(Refusal):
        check_links(reversed(tables), {}.get)


def test_new_tables_stand_in_for_stored_ones():
    stored = load("[{name: a, rows: [{links: b}]}, {name: b, rows: [x]}]")
    check_links([*load(chain(20)).values(), *load(LOOT).values()], stored.get)
    with pytest.raises(Refusal, match="loop: b → a → b"):
        check_links([one("{name: b, rows: [{links: a}]}")], stored.get)


def test_links_reach_only_so_many_rows():
    big = one(f"rows: {list(range(10_000))}")
    with pytest.raises(Refusal, match="100,000 rows"):
        check_links([one(f"rows: [{{links: {list(range(11))}}}]")], lambda name: replace(big, name=name))


def test_the_published_schema_is_current():
    assert json.loads((DOCS / "table.schema.json").read_text(encoding="utf-8")) == json_schema()


def test_the_manuals_example_loads():
    [example] = re.findall(r"```yaml\n(.*?)```", (DOCS / "table-format.md").read_text(encoding="utf-8"), re.DOTALL)
    tables = load(example)
    check_links(tables.values(), {}.get)
    assert list(tables) == ["hoard", "metal", "relic"]
