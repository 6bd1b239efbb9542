import asyncio

import pytest

from rollkeep.discord_bot import responder
from rollkeep.discord_bot.client import Bot
from rollkeep.service.picture_queue import PictureQueue


def deferrals(server):
    bodies = (request.json for request in server.env.http_requests if request.path.endswith("callback"))
    return [bool(body.get("data", {}).get("flags")) for body in bodies if body and body["type"] == 5]


@pytest.mark.parametrize("is_slow", [False, True])
async def test_a_map_is_attached_with_its_alt_text_and_a_look_under_fog_stays_private(server, monkeypatch, is_slow):
    draw = PictureQueue.draw

    async def defer_while_drawing(queue, *arguments):
        waiting[-1]._timer.cancel()
        waiting[-1]._defer_meanwhile()
        await asyncio.sleep(0)
        return await draw(queue, *arguments)

    await server.ann.slash(server.channel, "campaign start")
    if is_slow:
        waiting, expect = [], responder.Responder.expect
        monkeypatch.setattr(responder.Responder, "expect", lambda *given: (waiting.append(given[0]), expect(*given)))
        monkeypatch.setattr(PictureQueue, "draw", defer_while_drawing)
    await server.ann.slash(server.channel, "map new", grid="hex", width=3, height=3, fog=True)
    (picture,) = server.channel.last_message.attachments
    assert (picture.filename, picture.description) == ("map.png", "A hex map, A1 to C3. Fog: A1–A3, B1–B3, C1–C3.")
    await server.ann.slash(server.channel, "map peek")
    assert not server.channel.last_message.attachments
    assert deferrals(server) == [False, True]


async def test_a_slow_command_on_expansions_waits_in_private(server, monkeypatch):
    handle = Bot._handle

    async def defer_first(bot, request, waiting):
        await waiting._defer(private=waiting._has_secrets)
        return await handle(bot, request, waiting)

    monkeypatch.setattr(Bot, "_handle", defer_first)
    await server.admin.slash(server.channel, "expansions export")
    assert deferrals(server) == [True]
