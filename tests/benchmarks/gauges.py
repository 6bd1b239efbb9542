"""Readings of a process and of the machine, from Linux's /proc."""

import os
import platform
import re
import sqlite3
import time
from importlib.metadata import version
from pathlib import Path


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_mib(pid):
    return _kib(f"/proc/{pid}/status", "VmRSS") / 1024


def flush_seconds(folder, count):
    """Times to append a page to a file and flush it, as a commit does."""
    times = []
    with (folder / "flushes").open("ab", buffering=0) as file:
        for _ in range(count):
            start = time.perf_counter()
            file.write(bytes(4_096))
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - start)
    return times


def hardware(folder):
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{_kib('/proc/meminfo', 'MemTotal') / 2**20:.0f} GiB, {_file_system(folder)} on Linux {platform.release()}; "
        f"Python {platform.python_version()}, discord.py {version('discord.py')}, SQLite {sqlite3.sqlite_version}. "
        f"Load average at the start: {os.getloadavg()[0]:.1f}."
    )


def _kib(path, name):
    return int(re.search(rf"{name}:\s*(\d+)", Path(path).read_text())[1])


def _file_system(folder):
    kinds = dict(line.split()[1:3] for line in Path("/proc/mounts").read_text().splitlines())
    return next(kinds[str(place)] for place in (folder.resolve(), *folder.resolve().parents) if str(place) in kinds)
