"""Private and locked threads, and channels where the bot cannot post. The fixture fails a test on any 403."""

from tests.loopback import until, world
from tests.process.kit import stored

MENTION = "mention me here once"


async def begin_a_game(ana):
    started = await ana.slash("start", game="plain")
    await until(lambda: len(started.labels) > 2)
    return await ana.choose(started, next(label for label in started.labels if label != "Join"))


async def test_a_private_thread_asks_for_a_mention_and_then_has_its_status(discord, ana):
    ana = discord.member("ana", private_thread=True)
    begun = await begin_a_game(ana)
    await until(lambda: MENTION in begun.text)
    for reply in (await ana.slash("turn deadline", hours=24), await ana.slash("campaign status", pin=True)):
        assert MENTION in reply.text
        assert "Pin Messages" not in reply.text

    await ana.mention_bot()
    assert "cannot" not in (await ana.slash("turn deadline", hours=12)).text
    (board,) = (await ana.slash("campaign status", pin=True)).messages
    await until(lambda: board.json["pinned"])

    discord.rest.granted |= world.MANAGE_THREADS
    elsewhere = discord.member("ana", server=1, private_thread=True)
    assert "cannot" not in (await elsewhere.slash("turn deadline", hours=24)).text


async def test_a_pin_that_fails_for_want_of_access_does_not_blame_pin_messages(discord, ana):
    await ana.slash("campaign join")
    discord.rest.fail_next("/pins/", 403, code=50001)
    status = await ana.slash("campaign status", pin=True)
    await until(lambda: len(status.messages) == 2)
    assert MENTION in status.text
    assert "Pin Messages" not in status.text


async def test_taking_a_campaign_where_the_bot_cannot_post_warns(discord, ana):
    server, (_, muted, plain, *_) = ana.server, ana.server.channels
    discord.rest.denied[muted] = world.SEND
    await discord.lock(server, server.thread)
    await ana.slash("campaign start")
    assert "cannot" not in (await ana.slash("campaign link", channel=plain)).text
    assert "I lack Send Messages there" in (await ana.slash("campaign link", channel=muted)).text
    assert "that thread is locked" in (await ana.slash("campaign link", channel=server.thread)).text
    moved = await ana.slash("campaign move", channel=server.private_thread)
    assert "has moved" in moved.text
    assert "mention me there once" in moved.text

    ana.channel = server.channels[5]
    discord.rest.denied[ana.channel] = world.SEND
    (name,) = await ana.suggest("campaign recover", "name", "")
    assert "I lack Send Messages here" in (await ana.slash("campaign recover", name=name)).text


async def test_nothing_is_played_in_a_locked_thread(discord, bot, ana):
    ana = discord.member("ana", thread=True)
    await ana.slash("party join", hero="Kira", health=9)
    await ana.slash("turn start")
    called = await ana.slash("turn call", dice="d6")
    await ana.slash("fight start")
    await ana.slash("fight add", name="Wolf", health="9")
    form = await ana.choose(await ana.slash("fight show"), "Hit Wolf")
    before = stored(bot.database)

    await discord.lock(ana.server, ana.channel)
    await ana.mention_bot("[[d6]]")
    tries = [await ana.send("turn done"), await ana.tap(called), await ana.fill(form, by="4")]
    await until(lambda: all(each.refused for each in tries))
    assert stored(bot.database) == before
    assert all("This thread is locked" in each.refused[0]["content"] for each in tries)

    await discord.lock(ana.server, ana.channel, locked=False)
    assert "Wolf takes 4 damage" in (await ana.submit(form, by="4")).text
