"""A plugin that goes wrong on request. Each command first gives the party a Marker, which shows if it was saved.

It signals with files in the bot's working directory, so that no test has to guess how long something takes.
"""

import os
import sys
import threading
import time
from pathlib import Path

from rollkeep.api import Context, Expansion, Reply, command, hookimpl


def wait_for_release():
    Path(f"waiting-{os.getpid()}").touch()
    while not Path("released").exists():
        time.sleep(0.01)


def spin_for_ever():
    Path("spinning").touch()
    while True:
        pass


@command("trouble raise")
def fail(ctx: Context[None]) -> Reply:
    """Raise an exception."""
    ctx.party.give("Marker")
    raise ValueError("the plugin's own mistake")


@command("trouble spin")
def spin(ctx: Context[None]) -> Reply:
    """Loop for ever."""
    ctx.party.give("Marker")
    return Reply(spin_for_ever())


@command("trouble block")
def block(ctx: Context[None]) -> Reply:
    """Wait for ever, outside Python."""
    ctx.party.give("Marker")
    return Reply(str(threading.Event().wait()))


@command("trouble wait")
def wait(ctx: Context[None]) -> Reply:
    """Finish when the test says so."""
    ctx.party.give("Marker")
    wait_for_release()
    return Reply("Released.")


@command("trouble toil", costly=True)
def toil(ctx: Context[None]) -> Reply:
    """Keep a worker process until the test says so."""
    ctx.offload(wait_for_release)
    return Reply("Released.")


@command("trouble grind", costly=True)
def grind(ctx: Context[None]) -> Reply:
    """Loop for ever in a worker process."""
    return Reply(ctx.offload(spin_for_ever))


@command("trouble add", costly=True)
def add(ctx: Context[None]) -> Reply:
    """Do a little work in a worker process."""
    return Reply(f"The sum is {ctx.offload(sum, [1, 2])}.")


@hookimpl
def rollkeep_expansion():
    return Expansion(name="trouble", title="Trouble", api=1, commands=[sys.modules[__name__]])
