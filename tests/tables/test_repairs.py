import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeep_tables.importers import import_tables
from rollkeep_tables.tables import dump_yaml, load_yaml
from rollkeep_tables.tables.correcting import correct_row
from rollkeep_tables.tables.draft import Repair, Slip
from tests.tables.kit import one, spans


@pytest.mark.parametrize(
    ("text", "repairs"),
    [
        ("1 a\n2 b\n4 c", {Repair.GAPS}),
        ("1-2 a\n2-4 b", {Repair.OVERLAPS}),
        ("d4,X\n1-2,a\n3-5,b", {Repair.REACH}),
        ("A\n1 a\n2 b\n\nB\n1-2 a\n2-4 b", {Repair.OVERLAPS, Repair.REST}),
    ],
)
def test_a_slip_offers_the_repairs_that_get_past_it(text, repairs):
    with pytest.raises(Slip) as slip:
        import_tables(text.encode(), "t")
    assert slip.value.repairs == repairs
    for repair in repairs:
        assert len(import_tables(text.encode(), "t", "", [repair]).notes) >= 1


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(1, 10), st.integers(0, 4)), min_size=1, max_size=5), st.integers(1, 8))
def test_once_repaired_each_total_has_the_first_row_written_for_it(rows, sure):
    ranges = [*((low, low + more) for low, more in rows), (sure, sure)]
    text = "d8,X\n" + "".join(f"{low}-{high},r{place}\n" for place, (low, high) in enumerate(ranges))
    [table] = import_tables(text.encode(), "t.csv", "utf-8", list(Repair)).tables
    for total in range(1, 9):
        first = next((f"r{place}" for place, (low, high) in enumerate(ranges) if low <= total <= high), "")
        assert table.lookup(total).name == first
    assert load_yaml(dump_yaml([table])) == [table]


@pytest.mark.parametrize(
    ("roll", "text", "rows"),
    [
        ("3-4", "new", [(1, 2, "a"), (3, 4, "new"), (5, 6, "c")]),
        ("2-6", "b", [(1, 1, "a"), (2, 6, "b")]),
        ("3", "b", [(1, 2, "a"), (3, 3, "b"), (4, 4, ""), (5, 6, "c")]),
        ("3-4", "", [(1, 2, "a"), (3, 4, ""), (5, 6, "c")]),
    ],
)
def test_a_corrected_row_takes_and_frees_numbers(roll, text, rows):
    table, _ = correct_row(one("rows: {1-2: a, 3-4: b, 5-6: c}"), 1, roll, text, [], "", "")
    assert spans(table) == rows


def test_correcting_a_row_keeps_all_else():
    text = "{unique: true, die: d4, faces: {hex: 1}, rows: {hex-3: {name: %s, links: u, data: {k: 1}}, 4: {links: u}}}"
    assert correct_row(one(text % "a"), 0, "hex-3", "b", [], "", "")[0] == one(text % "b")
