"""Times the real bot process, with durable commits, beside a discord.py bot that does nothing. Needs Linux.

    python -m tests.benchmarks.bot [--only PART] [--dir FOLDER] [--release CHECKOUT]

Both bots talk to a loopback Discord in this process, which shares the machine with them. Rounds are interleaved, the
first is a warm-up, and each figure is a median.
"""

import argparse
import asyncio
import itertools
import os
import sys
import tempfile
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks import gauges
from tests.benchmarks.driving import Load, fill, hosted, synced

IDLE_BOT = (sys.executable, str(Path(__file__).with_name("idle_bot.py")))
TIME_LIMIT, ROUNDS, IN_FLIGHT = 330, 5, 32
EVENTS, SERVERS, CAMPAIGNS_EACH = 100_000, 1_000, 10
ROLL = ("roll", {"dice": "2d6+1"})
LOOT = ("shurax loot", {"kind": "item"})
ENABLE = ("expansions enable", {"name": "shurax"})
JOIN = ("party join", {"hero": "Kel"})


def players(bot):
    """One in each channel of each server."""
    places = [(n, channel) for n, server in enumerate(bot.discord.servers) for channel in range(len(server.channels))]
    return [bot.discord.member(f"player{c}", server=s, channel=c, admin=True) for s, c in places]


def parties(bot):
    for player in players(bot):
        if player.channel == player.server.channels[0]:
            yield player, *ENABLE
        yield player, *JOIN


def rounds(loads, count=ROUNDS):
    yield
    for load in loads:
        load.forget_warm_up()
    yield from range(count)


@asynccontextmanager
async def side_by_side(folder):
    async with (
        hosted(folder / "idle", IDLE_BOT, channels=IN_FLIGHT) as idle,
        hosted(folder / "rollkeep", channels=IN_FLIGHT) as bot,
    ):
        await fill(bot, parties(bot))
        await asyncio.gather(idle.start(), bot.start())
        await bot.logged("Ready in")
        yield Load(idle, "noop", shows="ok"), Load(bot, *ROLL), Load(bot, *LOOT)


async def throughput(folder):
    async with side_by_side(folder) as loads:
        for _ in rounds(loads):
            for load in loads:
                await load.round(players(load.bot), 30 * IN_FLIGHT, IN_FLIGHT)
    idle, *ours = loads
    for load in ours:
        name = f"`/{load.path}`, {IN_FLIGHT} in flight"
        yield name, f"{load.rate:,.0f} a second", f"{idle.rate:,.0f}, idle bot", f"{load.rate / idle.rate:.2f}×"
        yield cpu_row(name, load, idle)


async def latency(folder):
    flushes = []
    async with side_by_side(folder) as loads:
        for _ in rounds(loads):
            flushes += gauges.flush_seconds(folder, 100)
            for load in loads:
                await load.round(players(load.bot), 200)
    (idle, *ours), flush = loads, median(flushes) * 1000
    for load in ours:
        name, beside = f"`/{load.path}`, one at a time", f"{idle.median_ms:.2f} ms, idle bot, + {flush:.2f} ms flush"
        yield name, f"{load.median_ms:.2f} ms", beside, f"{load.median_ms - idle.median_ms - flush:+.2f} ms"
        yield cpu_row(name, load, idle)


async def release(folder, checkout):
    """The same two commands on an older release's code, in the same rounds. Each bot makes its own database."""
    source = os.pathsep.join(str(checkout.resolve() / part) for part in ("bot", "plugins", "tables", "storage"))
    async with (
        hosted(folder / "idle", IDLE_BOT, channels=IN_FLIGHT) as idle,
        hosted(folder / "old", channels=IN_FLIGHT) as old,
        hosted(folder / "new", channels=IN_FLIGHT) as new,
    ):
        old.environment["PYTHONPATH"] = source
        await asyncio.gather(idle.start(), old.start(), new.start())
        for bot in (old, new):
            await bot.logged("Ready in")
            for player, path, options in parties(bot):
                await player.slash(path, **options)
        for in_flight, count in ((IN_FLIGHT, 15 * IN_FLIGHT), (1, 128)):
            floor = Load(idle, "noop", shows="ok")
            pairs = [(Load(old, *command), Load(new, *command)) for command in (ROLL, LOOT)]
            loads = [floor, *itertools.chain(*pairs)]
            for _ in rounds(loads, 3 * ROUNDS):
                for load in loads:
                    await load.round(players(load.bot), count, in_flight)
            for was, now in pairs:
                shares = [f"{load.rate / floor.rate:.2f}× the idle bot's rate" for load in (now, was)]
                ratio = median(ours / theirs for ours, theirs in zip(now.rates, was.rates, strict=True))
                yield f"`/{now.path}`, {in_flight} in flight", shares[0], f"{shares[1]}, the release", f"{ratio:.2f}×"


async def panel(folder):
    """Two players take turns at a Shurax campaign. The one who looks has missed all of its events."""
    async with hosted(folder / "rollkeep") as bot:
        roller, looker = (bot.discord.member(name, admin=True) for name in ("roller", "looker"))
        heroes = [(member, "party join", {"hero": member.name, "health": 8}) for member in (roller, looker)]
        setting_up = [(roller, *ENABLE), *heroes, (roller, "shurax turn", {}), (roller, "start", {"game": "shurax"})]
        await fill(bot, itertools.chain(setting_up, itertools.repeat((roller, *ROLL), EVENTS)))
        await bot.start()
        await bot.logged("Ready in")
        roll, play = Load(bot, *ROLL), Load(bot, "play", shows="Lately")
        for _ in rounds([roll, play]):
            await roll.round([roller], 100)
            await play.round([looker], 100)
    name, ratio = f"`/play` after {EVENTS:,} events", play.median_ms / roll.median_ms
    yield name, f"{play.median_ms:.2f} ms", f"{roll.median_ms:.2f} ms, `/roll`", f"{ratio:.2f}×"


def cpu_row(name, load, idle):
    return (
        f"{name}: CPU each",
        f"{load.cpu_ms:.2f} ms",
        f"{idle.cpu_ms:.2f} ms, idle bot",
        f"{load.cpu / idle.cpu:.2f}×",
    )


async def history(folder):
    """The two campaigns share a database. The GM undoes the roll that they have just made."""
    commands = [ROLL, ("campaign status", {}, "GM"), ("log", {}, "The log"), ("undo", {}, "is undone")]
    async with hosted(folder / "rollkeep", channels=2) as bot:
        old, new = gms = players(bot)
        setting_up = [*parties(bot), *((gm, "campaign start", {}) for gm in gms)]
        await fill(bot, itertools.chain(setting_up, itertools.repeat((old, *ROLL), EVENTS)))
        await bot.start()
        await bot.logged("Ready in")
        pairs = [(Load(bot, *command), Load(bot, *command)) for command in commands]
        for _ in rounds([load for pair in pairs for load in pair]):
            for _, (long, short) in itertools.product(range(30), pairs):
                await long.round([old], 1)
                await short.round([new], 1)
    for long, short in pairs:
        name, ratio = f"`/{long.path}` after {EVENTS:,} events", long.median_ms / short.median_ms
        yield name, f"{long.median_ms:.2f} ms", f"{short.median_ms:.2f} ms, new campaign", f"{ratio:.2f}×"


async def disk(folder):
    """Growth of the database between two clean stops, which leave no -wal file."""
    rolls, sizes = 3_200, []
    async with hosted(folder / "rollkeep", channels=IN_FLIGHT) as bot:
        for count in (IN_FLIGHT, rolls):
            await bot.start()
            await Load(bot, *ROLL).round(players(bot), count, IN_FLIGHT)
            await bot.stop()
            sizes.append(sum(file.stat().st_size for file in bot.folder.glob("rollkeep.db*")))
    yield "Disk for a plain roll", f"{(sizes[1] - sizes[0]) / rolls:,.0f} bytes", "", ""


async def scale(folder):
    """Every server has Shurax on. Memory is read after a restart and a command in every campaign."""
    shape = {"servers": SERVERS, "channels": CAMPAIGNS_EACH}
    async with hosted(folder / "idle", IDLE_BOT, **shape) as idle, hosted(folder / "rollkeep", **shape) as bot:
        await fill(bot, parties(bot))
        await bot.start()
        await synced(bot, SERVERS + 1)
        await bot.stop()
        first_syncs = len(bot.discord.rest.syncs)
        await asyncio.gather(idle.start(), bot.start())
        await bot.logged("Ready in")
        for load in (Load(idle, "noop", shows="ok"), Load(bot, *LOOT)):
            await load.round(players(load.bot), SERVERS * CAMPAIGNS_EACH, in_flight=25)
        ours, theirs = gauges.resident_mib(bot.pid), gauges.resident_mib(idle.pid)
    name = f"{SERVERS:,} servers, {SERVERS * CAMPAIGNS_EACH:,} campaigns"
    yield f"{name}: memory", f"{ours:.0f} MiB", f"{theirs:.0f} MiB, idle bot", f"{ours / theirs:.2f}×"
    yield f"{name}: syncs at a restart", len(bot.discord.rest.syncs) - first_syncs, f"{first_syncs:,}, first start", ""


PARTS = {part.__name__: part for part in (throughput, latency, history, panel, disk, scale)}


async def measure(parts, parent):
    print(f"{gauges.hardware(parent)}\n\n| Measure | Rollkeep | Beside | Comparison |\n|---|---|---|---|", flush=True)
    async with asyncio.timeout(TIME_LIMIT):
        for part in parts:
            with tempfile.TemporaryDirectory(prefix="rollkeep-benchmark-", dir=parent) as folder:
                async for row in part(Path(folder).resolve()):
                    print("|", " | ".join(map(str, row)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--dir", type=Path, default=tempfile.gettempdir(), help="a folder on the disk to measure")
    parser.add_argument("--release", type=Path, help="only compare with the code in this checkout of an older release")
    arguments = parser.parse_args()
    parts = [PARTS[arguments.only]] if arguments.only else PARTS.values()
    try:
        asyncio.run(
            measure([partial(release, checkout=arguments.release)] if arguments.release else parts, arguments.dir)
        )
    except TimeoutError:
        sys.exit(f"A bot fell silent, or the run passed {TIME_LIMIT} seconds. Try one part at a time, with --only.")


if __name__ == "__main__":
    main()
