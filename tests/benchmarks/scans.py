"""Measures /cards scan: what it finds and reads, what it costs the host and the owner, and what others notice.

    python -m tests.benchmarks.scans [--photos FOLDER] [--save FOLDER] [--only cost|box|photos]

`--photos` cuts each picture in a folder of your own. `--save` keeps those cuts, to be compared with the photos.
"""

import argparse
import asyncio
import multiprocessing
import re
import resource
import sqlite3
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from rollkeep.api import File
from rollkeep.scanning.scan import scan
from tests.benchmarks import gauges
from tests.benchmarks.driving import Load, hosted
from tests.loopback.members import Upload

PHOTOS, SIDE, IDLE_SECONDS, ROLL_EVERY_SECONDS = 10, 3_000, 10, 0.05


def own_photos(folder, save):
    from rollkeep.scanning.pages import pages_of
    from rollkeep.scanning.straightening import cut_cards

    for path in sorted(each for each in folder.iterdir() if each.suffix.lower() in (".jpg", ".jpeg", ".png", ".heic")):
        cards = [card for page in pages_of(File(path.name, path.read_bytes())) for card in cut_cards(page)]
        print(f"Cut from {path.name}: {len(cards)}")
        for number, card in enumerate(cards if save else (), 1):
            card.save(save / f"{path.stem}-{number:02}.jpg")


def scanned(file):
    """In a fresh process, so that starting it and loading the models count too."""
    found = len(scan([file], None).cards)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    return found, usage.ru_utime + usage.ru_stime, peak / 1024


def cost():
    from tests.scanning import drawn

    picture, _ = drawn.photo(drawn.faces(9, seed=100), seed=100, side=4_032)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        found, seconds, peak = fresh.submit(scanned, File("nine.jpg", drawn.saved(picture))).result()
    print(f"A photo of {picture.size / 3e6:.0f} megapixels: {found} cards, {seconds:.1f} s of CPU, {peak:.0f} MiB")


def box_of_cards():
    """Every style twice, on changing tables and from changing angles. Every fourth card is upside down."""
    from tests.scanning import drawn

    faces, tables, files = drawn.faces(9 * PHOTOS, seed=200), list(drawn.TABLES), []
    for n in range(PHOTOS):
        laid = [replace(face, style=drawn.STYLES[n % len(drawn.STYLES)]) for face in faces[9 * n : 9 * n + 9]]
        turns = [2 * (place % 4 == 3) for place in range(9)]
        how = {"table": tables[n % len(tables)], "tilt": 10 + 2 * n, "turns": turns, "side": SIDE}
        files.append(Upload(f"{n}.jpg", drawn.saved(drawn.photo(laid, seed=200 + n, **how)[0])))
    return [face.name for face in faces], files


async def rolls(bot, member, goes_on):
    load = Load(bot, "roll", {"dice": "2d6+1"})
    while goes_on():
        await load.round([member], 1)
        await asyncio.sleep(ROLL_EVERY_SECONDS)
    return [wait * 1000 for wait in load.waits]


async def idle_rolls(bot, member):
    end = time.monotonic() + IDLE_SECONDS
    return await rolls(bot, member, lambda: time.monotonic() < end)


async def box(folder, names, files):
    async with hosted(folder / "rollkeep", servers=2) as bot:
        await bot.start()
        await bot.logged("Ready in")
        owner, neighbour = bot.discord.member("owner"), bot.discord.member("neighbour", server=1)
        idle = await idle_rolls(bot, neighbour)
        sent = await owner.fill(await owner.slash("cards scan", game="plain"), files=files)
        scanning = asyncio.create_task(sent.answered(seconds=600))
        busy = await rolls(bot, neighbour, lambda: not scanning.done())
        idle += await idle_rolls(bot, neighbour)
        page, taps = await scanning, 0
        print(page.text.partition("\n")[0], *re.findall("⚠.*", page.text), sep="\n")
        while tap := next((label for label in page.labels if label.startswith("Accept")), None):
            page, taps = await owner.choose(page, tap), taps + 1
        await bot.stop()
        with closing(sqlite3.connect(bot.database)) as db:
            stored = {name for (name,) in db.execute("SELECT value FROM cards WHERE field = 'name'")}
    print(f"Names exactly right: {len(stored & {*names})} of {len(names)}. Wrong: {sorted(stored - {*names})}")
    print(f"{len(stored)} cards went in with 1 command, 1 form and {taps} taps")
    for what, waits in (("idle", idle), ("during the scan", busy)):
        p99 = quantiles(waits, n=100, method="inclusive")[-1]
        print(f"/roll {what}: median {median(waits):.1f} ms, p99 {p99:.1f} ms, of {len(waits)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--photos", type=Path, help="a folder of real photos of cards")
    parser.add_argument("--save", type=Path, help="a folder for the cards that are cut from those")
    parser.add_argument("--only", choices=("cost", "box", "photos"))
    arguments = parser.parse_args()
    print(gauges.hardware(Path(tempfile.gettempdir())), end="\n\n")
    if arguments.photos and arguments.only in (None, "photos"):
        own_photos(arguments.photos, arguments.save)
    if arguments.only in (None, "cost"):
        cost()
    if arguments.only in (None, "box"):
        with tempfile.TemporaryDirectory(prefix="rollkeep-benchmark-") as folder:
            asyncio.run(asyncio.wait_for(box(Path(folder).resolve(), *box_of_cards()), 900))


if __name__ == "__main__":
    main()
