import struct
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollkeep.api import Refusal
from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.pyramid.maps import read_map, write_map

CODES = st.sampled_from(["T", "H", "Hn", "He", "Hs", "C", "E", "V", "G", "G1", "G16", "?"])
MARKED = st.builds(str.__add__, CODES, st.sampled_from(["", "x", "!", "x!"]))


@pytest.fixture
def table():
    with Playtest(shurax) as table:
        table.do("/party join hero:Kira")
        yield table


@given(st.lists(MARKED, min_size=2, max_size=40))
def test_a_map_is_written_as_it_was_read(codes):
    line = f"{' '.join(codes)}; 5 Gold"
    assert write_map(read_map(line, len(codes))) == line


@given(st.text("THCEVGnesx!?>019 ,;#\nİ٣", max_size=12))
def test_any_text_is_a_map_or_is_refused(text):
    with suppress(Refusal):
        route = read_map(text, 2)
        assert read_map(write_map(route), 2) == route


def test_a_file_may_have_lines_and_comments(table, tmp_path):
    path = tmp_path / "map.txt"
    path.write_text("# Grim's map\r\nC  # the way in\r\n" + "E\r\n" * 24 + "G15\r\n; 5 Gold\r\n", encoding="utf-8-sig")
    assert "Chamber 1, Crystal Formation" in table.do(f"/pyramid enter file:{path}").text
    assert "E G15; 5 Gold" in table.do("/pyramid map").text


@pytest.mark.parametrize(("data", "cause"), [(b"\x89PNG\xff", "not text"), (b"E " * 3_000, "at most 4,000")])
def test_a_bad_file_is_refused(table, tmp_path, data, cause):
    (path := tmp_path / "map").write_bytes(data)
    answer = table.send(f"/pyramid enter file:{path}")
    assert not answer.ok
    assert cause in answer.text


def test_the_route_is_an_upright_picture_that_follows_the_party(table):
    table.do("/pyramid enter map:C C" + " E" * 24 + r"; $\frac{$")
    before = table.do("/pyramid route").files["route.png"]
    table.do("click Pass by")
    table.do("click Forward")
    after = table.do("/pyramid route")
    width, height = struct.unpack(">II", before[16:24])
    assert before.startswith(b"\x89PNG")
    assert width < height
    assert after.files["route.png"] != before
    assert "Chamber 2 of 26" in after.text


@pytest.mark.parametrize(("gallery", "has_exit"), [(5, True), (6, False), (7, True)])
def test_the_picture_marks_a_gallerys_own_exit(table, gallery, has_exit):
    table.do("/campaign set name:shurax.chambers value:3")
    pictures = set()
    for icon in ("", "x"):
        table.do(f"/pyramid enter map:C G{gallery}{icon} E restart:true")
        pictures.add(table.do("/pyramid route").files["route.png"])
    assert (len(pictures) == 1) == has_exit
