import asyncio
import threading
from contextlib import closing

from rollkeep.api import Meter, bold, meter_picture
from rollkeep.engine.replies.painter import Painter
from rollkeep.engine.responses import Message, Response
from rollkeep.service.picture_queue import MOST_FOR_A_SERVER, MOST_QUEUED, PictureQueue


def response(*values, title="Tracks"):
    return Response([Message(["Done.", *(meter_picture(title, [Meter("Threat", value, 9)]) for value in values)])])


def names(drawn):
    return [file.name for file in drawn.messages[0].attachments]


class Worker:
    """Draws ten bytes, when it is let."""

    def __init__(self, *, held=False):
        self.calls, self.free = 0, threading.Event()
        if not held:
            self.free.set()

    def __call__(self, function, drawing):
        self.calls += 1
        assert self.free.wait(5)
        return b"0123456789"


def test_each_picture_gets_its_own_file_and_plain_alt_text():
    drawn = Painter(Worker()).draw(response(1, 2, title=bold("x" * 2_000)))
    assert names(drawn) == ["meters.png", "meters-2.png"]
    assert drawn.messages[0].blocks[1].alt == "x" * 1_023 + "…"


def test_the_cache_keeps_the_latest_pictures_that_fit():
    painter = Painter(worker := Worker(), limit=25)
    for value in (1, 2, 1, 3, 1):
        painter.draw(response(value))
    assert worker.calls == 3
    assert not names(painter.draw(response(2), cached_only=True))


def test_a_picture_that_fails_leaves_its_text(caplog):
    drawn = Painter(lambda *_: 1 / 0).draw(response(1))
    assert drawn == response(1)
    assert "Could not draw" in caplog.text


async def test_a_flood_falls_back_to_text_and_leaves_room_for_other_servers():
    worker = Worker(held=True)
    with closing(PictureQueue(Painter(worker))) as queue:
        servers = [0] * 50 + list(range(1, 51))
        jobs = [asyncio.create_task(queue.draw(response(n), server)) for n, server in enumerate(servers)]
        await asyncio.sleep(0)
        assert sum(job.done() for job in jobs) == len(jobs) - MOST_QUEUED
        worker.free.set()
        drawn = [bool(names(answer)) for answer in await asyncio.gather(*jobs)]
    assert (sum(drawn[:50]), sum(drawn)) == (MOST_FOR_A_SERVER, MOST_QUEUED)


async def test_a_slow_picture_is_given_up():
    worker = Worker(held=True)
    with closing(PictureQueue(Painter(worker), seconds=0.05)) as queue:
        assert await queue.draw(response(1), 1) == response(1)
        worker.free.set()
