"""What one change costs in a full card library, and the memory that shrinking a photo takes."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from rollkeep.testing import Playtest

CARDS, COLUMNS = 2_000, 97
PHOTOS = {
    "progressive CMYK JPEG, 64 MP": ("CMYK", (8000, 8000), "JPEG", {"progressive": True}),
    "progressive CMYK JPEG, 14 MP": ("CMYK", (3800, 3800), "JPEG", {"progressive": True}),
    "progressive JPEG, 24 MP": ("RGB", (6000, 4000), "JPEG", {"progressive": True}),
    "JPEG, 64 MP": ("RGB", (8000, 8000), "JPEG", {}),
    "RGBA PNG, 25 MP": ("RGBA", (5000, 5000), "PNG", {}),
    "RGBA PNG, 17 MP": ("RGBA", (4095, 4095), "PNG", {}),
    "lossless WebP, 10 MP": ("RGBA", (3230, 3230), "WEBP", {"lossless": True, "method": 0}),
    "WebP, 25 MP": ("RGB", (5000, 5000), "WEBP", {"method": 0}),
}
SHRINK = """
import re, sys
from pathlib import Path
import rollkeep.builtin
from rollkeep.model.values import File
from rollkeep.pictures.photos import as_jpeg
from rollkeep_tables.errors import Refusal
try:
    outcome = as_jpeg(File("photo", Path(sys.argv[1]).read_bytes()), 2048) and "kept"
except Refusal:
    outcome = "refused"
peak = re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]
print(outcome, int(peak) >> 10, "MiB")
"""


def cpu_ms(table, line):
    began = time.process_time()
    table.do(line)
    return (time.process_time() - began) * 1000


def library(folder):
    rows = [["name", *(f"c{column}" for column in range(COLUMNS))]]
    rows += [[f"Card {card}", *(str(card + column) for column in range(COLUMNS))] for card in range(CARDS)]
    (sheet := folder / "cards.csv").write_text("\n".join(map(",".join, rows)))
    with Playtest() as table:
        print(f"/cards import: {cpu_ms(table, f'/cards import game:plain file:{sheet}'):.0f} ms of CPU")
        times = [cpu_ms(table, f"/cards set name:Card {card} field:c5 value:1") for card in range(5)]
        print(f"/cards set: {statistics.median(times):.1f} ms of CPU")


def photos(folder):
    for name, (mode, size, format, options) in PHOTOS.items():
        Image.new(mode, size, "#c8643280" if mode == "RGBA" else "red").save(folder / "photo", format, **options)
        shrunk = subprocess.run([sys.executable, "-c", SHRINK, folder / "photo"], capture_output=True, check=True)
        print(f"{name}: {shrunk.stdout.decode().strip()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        library(Path(folder))
        photos(Path(folder))
