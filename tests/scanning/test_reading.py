"""Whole scans with the real models, and scans without the extra."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from rollkeep.api import File, Refusal
from rollkeep.scanning import extra, scan
from rollkeep.testing import Playtest
from tests.core import toy
from tests.scanning import drawn
from tests.scanning.drawn import Face

HEIC = Path(__file__).with_name("one-card.heic")
"""A `drawn.photo` of Cave Rat, stored on its side. The extra has no encoder, so pillow-heif made it."""
RAT, OATH = Face("Cave Rat", "Deal 12 damage.", cost=3), Face("Iron Oath", "Draw a card.", "name in the middle")


@pytest.fixture
def game():
    with Playtest(toy, seed=1) as game:
        yield game


def pdf(*pages):
    return drawn.saved(pages[0], "PDF", save_all=True, append_images=pages[1:])


def test_cards_are_turned_upright_read_and_folded_across_a_photo_and_a_pdf():
    photo, _ = drawn.photo([RAT, OATH, RAT], turns=(2, 1, 3), side=1800)
    files = [File("a.jpg", drawn.saved(photo)), File("b.txt", b"notes"), File("c.pdf", pdf(drawn.sheet([OATH])))]
    result = scan.scan(files, None)
    read = [(card.words.name, card.words.text, card.words.labels, card.copies) for card in result.cards]
    assert read == [("Cave Rat", "Deal 12 damage.", ["Cost 3"], 2), ("Iron Oath", "Draw a card.", [], 2)]
    assert result.advice == ["b.txt is damaged, or is not a JPEG, PNG, WebP, GIF or HEIC."]
    for card in result.cards:
        grey = Image.open(io.BytesIO(card.photo)).convert("L").resize((1, 4), Image.Resampling.BOX)
        assert grey.getpixel((0, 2)) > grey.getpixel((0, 1)), "the pale text box is under the picture"


def test_a_poor_photo_gets_advice_and_a_slow_scan_keeps_its_pictures(monkeypatch):
    monkeypatch.setattr(scan, "READING_SECONDS", 0)
    photos = {"far": {"side": 400}, "shaky": {"side": 900, "blur": 3}}
    files = [File(name, drawn.saved(drawn.photo([RAT], columns=1, **how)[0])) for name, how in photos.items()]
    result = scan.scan([*files, File("wall", drawn.saved(Image.new("RGB", (400, 100), "grey")))], None)
    starts = [
        "far is too small to read",
        "shaky is too blurred to read",
        "I found no cards in wall",
        "I ran out of time",
    ]
    assert [line[: len(start)] for line, start in zip(result.advice, starts, strict=True)] == starts
    assert len(result.cards) == 2


def test_pages_pixels_and_cards_have_limits(monkeypatch):
    with pytest.raises(Refusal, match="up to 20 photos and pages, and that has 21"):
        scan.scan([File("book.pdf", pdf(*[Image.new("L", (9, 9))] * 21))], None)
    files = [File("vast.png", drawn.saved(Image.new("1", (6000, 6000)), "PNG")), File("cut.pdf", b"%PDF-1.7 and")]
    vast, cut = scan.scan(files, None).advice
    assert "too many pixels" in vast
    assert "damaged PDF" in cut
    monkeypatch.setattr(scan, "MAX_CARDS", 2)
    monkeypatch.setattr(scan, "READING_SECONDS", 0)
    result = scan.scan([File("sheet.jpg", drawn.saved(drawn.sheet([RAT] * 9)))], (3, 3))
    assert len(result.cards) == 2
    assert "not all of sheet.jpg is here" in result.advice[0]


def test_without_the_extra_a_grid_is_cut_and_a_photo_names_what_to_install(game, tmp_path, monkeypatch):
    (sheet := tmp_path / "sheet.png").write_bytes(
        drawn.saved(drawn.sheet([RAT, OATH, RAT] * 3), "PNG", compress_level=1)
    )
    for module in (*extra.MODULES, "numpy"):
        monkeypatch.setitem(sys.modules, module, None)
    for module in ("copies", "reading", "straightening"):
        monkeypatch.delattr(f"rollkeep.scanning.{module}", raising=False)
        monkeypatch.setitem(sys.modules, f"rollkeep.scanning.{module}", None)
    refused = game.send(f"/cards scan game:plain file:{sheet}")
    assert not refused.ok
    assert "rollkeep[scan]" in refused.text
    assert "send a screenshot" in game.send(f"/map photo file:{HEIC}").text
    cut = game.do(f"/cards scan game:plain file:{sheet} rows:3 columns:3")
    assert (cut.data["found"], [card["copies"] for card in cut.data["cards"]]) == (9, [6, 3])
    for line in ("click Type the names", r"submit names:Cave Rat\nIron Oath", "click Accept 2 cards"):
        game.do(line)
    shown = game.do("/cards show name:Cave Rat")
    assert (shown.data["fields"], len(shown.files)) == ({"copies": 6}, 1)


def test_a_heic_photo_is_turned_upright(game):
    (photo,) = game.do(f"/cards photo game:plain name:Cave Rat file:{HEIC}").files.values()
    assert Image.open(io.BytesIO(photo)).size == (650, 800)


WATCHED = """
import json, os, sys
from pathlib import Path

seen = []

def watch(event, details):
    if event == "exec" and getattr(details[0], "co_filename", "").endswith("/onnxruntime/__init__.py"):
        if os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
            os._exit(3)  # Before it can send anything.
        seen.append("loaded with telemetry off")
    if event in ("open", "os.mkdir") and (isinstance(details[0], int) or "__pycache__" in str(details[0])):
        return  # A file that is open already, or Python's own compiled modules.
    is_writing = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and details[0] != os.devnull
    if is_writing or event in ("os.mkdir", "socket.connect", "socket.sendto", "socket.getaddrinfo"):
        seen.append(f"{event} {details}")
        raise PermissionError(event)

sys.addaudithook(watch)
from rollkeep.model.values import File
from rollkeep.scanning.scan import scan

names = [card.words.name for card in scan([File("a.heic", Path(sys.argv[1]).read_bytes())], None).cards]
links = [os.readlink(each) for each in Path("/proc/self/fd").iterdir() if each.is_symlink() and int(each.name) > 2]
sockets = [each for each in links if "socket" in each]
print(json.dumps([names, sorted({*seen}), sockets, len(os.listdir("/proc/self/task"))]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_a_scan_sends_nothing_writes_nothing_and_starts_no_thread(tmp_path):
    """Python's hook cannot see into onnxruntime, whose telemetry has a thread and a store under the home folder."""
    places = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    environment = places | {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    command = [sys.executable, "-c", WATCHED, HEIC]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == [["Cave Rat"], ["loaded with telemetry off"], [], 1]
    assert list(tmp_path.iterdir()) == []
