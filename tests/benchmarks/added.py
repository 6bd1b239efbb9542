"""Starts the real process with 1,000 servers that have each added an expansion, beside one whose servers have not.

    python -m tests.benchmarks.added [--servers COUNT] [--dir FOLDER]

Each expansion is different, and has 5 tables of 100 rows, a deck of 40 cards and 2 phases.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from rollkeep import data_expansions
from rollkeep.engine.loading.added import version_of, zipped
from rollkeep_storage import added_expansions
from rollkeep_storage.added_expansions import AddedRow
from rollkeep_storage.store import Store
from rollkeep_tables.importers.decoding import Encoded
from tests.added.kit import mine
from tests.benchmarks import gauges
from tests.benchmarks.driving import hosted, synced

TIME_LIMIT, STARTS = 1_200, 3


def expansion(number):
    files = mine(title=f"Mine {number}")
    files["expansion.yaml"] += b"decks:\n  tools: {cards: tools.csv, market: 3}\n"
    cards = (f"Tool {n} of mine {number},2,{n % 3 + 1} Ore,Gain {n % 4 + 1} Ore." for n in range(20))
    files["tools.csv"] = "\n".join(["name,copies,cost,text", *cards]).encode()
    for name in ("seams", "shafts", "carts", "echoes", "ghosts"):
        rows = (f"{n},What row {n} of the {name} holds in mine {number}" for n in range(1, 101))
        files[f"tables/{name}.csv"] = "\n".join(["d100,Result", *rows]).encode()
    return files


def store_expansions(bot):
    """As /expansions add stores them, without playing each at random."""
    data_expansions.build(expansion(0))
    with closing(Store(bot.database, durable=False)) as store:
        for number, server in enumerate(bot.discord.servers):
            files = {path: Encoded.of(data, "ascii") for path, data in expansion(number).items()}
            row = AddedRow("mine", version_of(files), True, "mine", 0)
            store.commit(
                partial(added_expansions.add, server=server.id, row=row, data=zipped(files), checked_against=())
            )


async def restart(bot):
    """The seconds, by the clock and of CPU, until it has answered a roll."""
    await bot.stop()
    start = time.perf_counter()
    await bot.start()
    await bot.discord.member("ana").slash("roll", dice="2d6")
    return time.perf_counter() - start, gauges.cpu_seconds(bot.pid)


async def use_everywhere(bot, path, shows, **options):
    """The median times of each server's first use and its second."""
    waits = []
    for number in range(len(bot.discord.servers)):
        replies = [await bot.discord.member(f"p{number}", server=number).slash(path, **options) for _ in range(2)]
        assert all(shows in reply.text for reply in replies), replies
        waits.append([reply.seconds * 1000 for reply in replies])
    return [median(each) for each in zip(*waits, strict=True)]


async def measure(folder, servers):
    print(gauges.hardware(folder))
    shape = {"servers": servers, "channels": 1}
    async with (
        asyncio.timeout(TIME_LIMIT),
        hosted(folder / "bare", **shape) as bare,
        hosted(folder / "added", **shape) as added,
    ):
        store_expansions(added)
        bots = (bare, added)
        await asyncio.gather(*(bot.start() for bot in bots))
        await asyncio.gather(*(synced(bot, servers + 1) for bot in bots))
        starts = [[await restart(bot) for bot in bots] for _ in range(STARTS)]
        uses = (("roll", "Event", {"dice": "d100"}), ("table roll", "What row", {"name": "mine/seams"}))
        for name, bot, times, (path, shows, options) in zip(
            ("None", "One each"), bots, zip(*starts, strict=True), uses, strict=True
        ):
            clock, cpu = (median(each) for each in zip(*times, strict=True))
            first, second = await use_everywhere(bot, path, shows, **options)
            print(f"{name}: start {clock:.2f} s ({cpu:.2f} s of CPU), /{path} {first:.1f} ms and then {second:.1f} ms,")
            print(f"  memory {gauges.resident_mib(bot.pid):.0f} MiB,", end=" ")
            print(f"syncs after restarts {len(bot.discord.rest.syncs) - servers - 1}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--servers", type=int, default=1_000)
    parser.add_argument("--dir", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="rollkeep-benchmark-", dir=arguments.dir) as folder:
        asyncio.run(measure(Path(folder).resolve(), arguments.servers))


if __name__ == "__main__":
    main()
