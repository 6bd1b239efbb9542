"""An edited message ends on the newest state and keeps its picture, and a picture that is refused goes as text."""

import asyncio
import copy
import sys
from pathlib import Path

import pytest

from tests.loopback import BotProcess, until, world

IMPATIENT = """
import runpy
from rollkeep.discord_bot import boards, withdrawals
boards.GATHER_SECONDS = withdrawals.CHANNEL_SECONDS = 0.02
runpy.run_module("rollkeep", run_name="__main__")
"""
OLD_MESSAGE_LIMIT = 30046


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path, (sys.executable, "-c", IMPATIENT, "run")) as bot:
        bot.environment["PYTHONPATH"] = str(Path(__file__).with_name("panel_plugin"))
        yield bot
    print(bot.log)


@pytest.fixture
async def panel(ana):
    await ana.slash("expansions enable", name="panel")


@pytest.fixture
async def board(ana):
    await ana.slash("party join", hero="Kira", health=9)
    (board,) = (await ana.slash("campaign status", pin=True)).messages
    await until(lambda: board.json["pinned"])
    return board


async def hurt(ana):
    await ana.slash("party adjust", name="health", by="-1")


async def test_the_status_ends_on_the_newest_state_after_a_429(discord, ana, board):
    await hurt(ana)
    await until(lambda: "Health 8/9" in board.text)  # From these headers discord.py learns to send several at once.
    discord.rest.fail_next("PATCH /channels", 429, code=OLD_MESSAGE_LIMIT, retry_after=0.5)
    await hurt(ana)
    await until(lambda: not discord.rest.faults)
    await hurt(ana)
    await until(lambda: len(discord.rest.edits) == 3)
    assert "Health 6/9" in board.text


async def test_after_a_503_the_status_is_tried_again_and_follows_the_next_move(discord, ana, board):
    discord.rest.fail_next("PATCH /channels", 503)
    await hurt(ana)
    await until(lambda: "Health 8/9" in board.text)
    discord.rest.fail_next("PATCH /channels", 503)
    await hurt(ana)
    await until(lambda: not discord.rest.faults)
    await hurt(ana)
    await until(lambda: "Health 6/9" in board.text)


async def test_a_move_made_while_the_status_is_on_its_way_is_shown(discord, ana):
    await ana.slash("party join", hero="Kira", health=9)
    discord.rest.fail_next("/callback", 429, retry_after=0.5)
    status = await ana.send("campaign status", pin=True)
    await until(lambda: not discord.rest.faults)
    await hurt(ana)
    await until(lambda: "Health 8/9" in status.text)


async def test_a_post_outlasts_a_503(discord, ana):
    discord.rest.fail_next("POST /channels", 503)
    await ana.mention_bot("I leap [[1d1+6]]")
    (answer,) = await until(lambda: discord.rest.posted)
    assert "**7**" in answer.text


async def test_a_panel_that_is_tapped_twice_ends_on_the_second_tap(discord, ana, panel):
    ship = await ana.slash("panel ship")
    before = copy.copy(ship.messages[0])
    menu = await ana.choose(ship, "Menu")
    discord.rest.seconds_to_upload = 0.5
    slow = await ana.tap(menu, "Ship")
    await until(lambda: slow.deferred)
    quick = await ana.tap(before, "Menu")
    await asyncio.gather(slow.answered(), quick.answered())
    assert "Moored" in ship.text


async def test_without_history_a_second_tap_brings_no_buttons_back(discord, ana, panel):
    discord.rest.denied[ana.channel] = world.HISTORY
    (doors,) = (await ana.slash("panel doors")).messages
    before = copy.copy(doors)
    await ana.choose(doors, "Gold")
    await until(lambda: discord.rest.edits)
    await ana.choose(before, "Oak")
    await until(lambda: len(discord.rest.edits) == 2)
    assert doors.labels == []


async def test_a_message_that_loses_its_buttons_keeps_its_picture_or_else_its_description(discord, ana, panel):
    discord.rest.denied[ana.channel] = world.SEND  # So that the answer is a message of its own.
    for secret in (False, True):
        asked = await ana.slash("panel fuel", secret=secret)
        (tank,) = asked.messages
        await ana.choose(asked, "Coal")
        await until(lambda tank=tank: "Coal" not in tank.labels)
        assert list(tank.files) == ["meters.png"]

    for secret in (False, True):
        discord.rest.refuses_files = False
        (tank,) = (await ana.slash("panel fuel", secret=secret)).messages
        discord.rest.refuses_files = True
        await ana.choose(tank, "Coal")
        await until(lambda tank=tank: "Coal" not in tank.labels)
        assert "Fuel 4 of 9" in tank.text


async def test_a_refused_picture_goes_as_its_text(discord, ana, panel, board):
    discord.rest.refuses_files = True
    asked = await ana.slash("panel fuel")
    assert ("Fuel" in asked.text, asked.labels) == (True, ["Coal", "Oil"])

    menu = await ana.slash("panel menu")
    assert (await ana.choose(menu, "Ship")).messages == menu.messages
    assert "Fuel" in menu.text

    await hurt(ana)
    await until(lambda: "Health 8/9" in board.text)
    assert "Fuel" in board.text

    discord.rest.fail_next("/webhooks/", 404, code=10015)
    await ana.send("panel fuel")
    (late,) = await until(lambda: discord.rest.posted)
    assert "Fuel" in late.text

    export = await ana.slash("campaign export")
    assert "Discord did not take the file" in export.text
