"""Panels, forms, autocomplete, withdrawn buttons and the pinned status, within Discord's limits."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.loopback import until, world
from tests.loopback.replies import Message
from tests.process.kit import query


@pytest.fixture
async def ana(discord, bot):
    bot.environment["PYTHONPATH"] = str(Path(__file__).with_name("panel_plugin"))
    await bot.start()
    ana = discord.member("ana", admin=True)
    await ana.slash("expansions enable", name="panel")
    return ana


async def test_a_private_panel_is_replaced_by_its_next_step_in_time(discord, ana):
    menu = await ana.slash("panel menu")
    (panel,) = menu.messages
    discord.rest.seconds_to_acknowledge, discord.rest.seconds_to_upload = 3, 3.1
    ship = await ana.choose(menu, "Ship")
    assert (ship.messages, ship.deferred, panel.is_v2, list(panel.files)) == ([panel], True, True, ["meters.png"])
    assert "Fuel" not in panel.text
    assert "Fuel 4 of 9" in str(panel.json["components"])
    await ana.choose(ship, "Menu")
    assert (panel.text, panel.labels, panel.files) == ("**Menu.**\nMoored.", ["Ship"], {})

    ways = await ana.slash("panel secret")
    await until(lambda: "Up" in ways.labels)
    took = await ana.choose(ways, "Up")
    await until(lambda: "Took Up" in took.text)
    assert "Down" not in ways.labels


async def test_a_form_has_examples_and_menus_and_autocomplete_suggests(ana):
    form = await ana.choose(await ana.slash("panel order"), "Order")
    cups, drink = (label["component"] for label in form.form["components"])
    assert (cups["placeholder"], [option["label"] for option in drink["options"]]) == ("2", ["Tea", "Small beer"])
    assert (await ana.submit(form, cups="ten")).private
    assert "2 cups of Small beer." in (await ana.submit(form, drink="Small beer")).text
    for number in range(26):
        await ana.slash("party give", item=f"Rope {number}")
    assert len(await ana.suggest("party take", "item", "rope")) == 25


async def test_withdrawn_buttons_leave_every_message_after_a_restart(discord, bot, ana):
    doors = await ana.slash("panel doors")
    (first,) = doors.messages
    assert [each["type"] for each in first.json["components"]] == [10, 1, 10, 1]
    again = await ana.slash("pending")
    await until(lambda: "Gold" in again.labels)
    assert await bot.stop() == 0
    await bot.start()
    await ana.choose(again, "Oak")
    await until(lambda: first.labels == ["Gold", "Bone"] and "Iron" not in again.labels)
    assert ("Which door?" in first.text, "Which key?" in first.text) == (False, True)
    assert discord.rest.edits.count(first.json["id"]) == 1
    assert await bot.stop() == 0
    assert len(query(bot.database, "SELECT DISTINCT control FROM posted_buttons")) == 1

    await bot.start()
    await ana.tap(await ana.slash("server erase"))
    await until(lambda: "is erased" in discord.rest.channel(ana.channel)[-1].text)
    assert query(bot.database, "SELECT * FROM posted_buttons") == []


async def test_without_history_the_tapped_message_still_loses_its_buttons(discord, ana):
    discord.rest.denied[ana.channel] = world.HISTORY
    doors = await ana.slash("panel doors")
    await ana.choose(doors, "Gold")
    await until(lambda: doors.labels == ["Oak", "Iron"])


async def test_a_classic_pinned_status_gains_its_picture_and_buttons(discord, bot, ana):
    await ana.slash("party join", hero="Kira")
    assert await bot.stop() == 0
    board = Message(str(ana.channel), {"content": "As 0.1.0 pinned it."}, {}, private=False)
    discord.rest.messages[board.json["id"]] = board
    with closing(sqlite3.connect(bot.database)) as db, db:
        place = f"[{ana.channel}, {board.json['id']}]"
        db.execute("UPDATE campaigns SET record = json_set(record, '$.board', json(?))", [place])
    await bot.start()
    await ana.slash("party join", hero="Oren")
    await until(lambda: "Oren" in board.text)
    assert (board.is_v2, list(board.files)) == (True, ["meters.png"])
    assert (await ana.choose(board, "Ship")).private


async def test_a_tap_that_leads_to_a_form_opens_it_with_its_question(discord, ana):
    await ana.slash("party join", hero="Kira", health=9)
    await ana.slash("fight start")
    await ana.slash("fight add", name="Wolf", health="9")
    asked = await ana.choose(await ana.slash("fight show"), "Hit Wolf")
    assert "Wolf" in asked.form["components"][0]["description"]
    assert "Wolf takes 4 damage" in (await ana.submit(asked, by="4")).text
