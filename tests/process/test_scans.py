"""Scans through Discord's form, in a worker of their own, and one at a time."""

import asyncio
import os
from contextlib import closing
from pathlib import Path

import pytest

from rollkeep.api import Refusal
from rollkeep.service.scan_queue import ScanQueue
from rollkeep.service.workers import Workers
from tests.loopback.members import Upload
from tests.scanning import drawn


async def test_one_form_takes_several_files_and_a_tap_accepts_each_page(ana):
    cards = [drawn.Face("Cave Rat"), drawn.Face("Iron Oath")]
    files = [Upload(f"{face.name}.jpg", drawn.saved(drawn.card(face))) for face in cards]
    form = await ana.slash("cards scan", game="plain")
    assert form.form["components"][0]["component"]["max_values"] == 10
    page = await (await ana.fill(form, files=files, rows="1", columns="1")).answered(seconds=200)
    (panel,) = page.messages
    assert (page.private, list(panel.files)) == (True, ["scan.jpg"])
    assert "I found 2 cards" in panel.text
    done = await ana.choose(await ana.choose(page, "Accept 1 card"), "Accept 1 card")
    assert done.messages == [panel]
    listed = (await ana.slash("cards list", game="plain")).text
    assert "Cave Rat" in listed
    assert "Iron Oath" in listed


def test_a_job_alone_gives_way_to_the_bot_and_its_process_ends():
    with closing(Workers()) as workers:
        pid, nice = workers.call_alone(eval, "(os := __import__('os')).getpid(), os.nice(0)")
    assert nice == min(os.nice(0) + 10, 19)
    assert not Path(f"/proc/{pid}").exists()


async def test_scans_take_turns_and_too_many_are_refused_at_once():
    queue, running, release = ScanQueue(), [], asyncio.Event()

    async def scan(server):
        async with queue.turn(server):
            running.append(server)
            await release.wait()

    waiting = [asyncio.create_task(scan(server)) for server in (1, 2, 3)]
    await asyncio.sleep(0)
    for server, cause in ((1, "still scanning"), (4, "too many scans")):
        with pytest.raises(Refusal, match=cause):
            await scan(server)
    assert running == [1]
    release.set()
    await asyncio.gather(*waiting)
    await scan(4)
    assert running == [1, 2, 3, 4]
