"""From enabling a game to finding the party again after a restart."""

from tests.process.kit import event_of

ROLLS = [
    ("shurax loot", {"kind": "treasure"}),
    ("shurax augment", {"heroes": 2}),
    ("shurax chamber", {"type": "temple"}),
    ("shurax banneki ambush", {"distance": 3}),
]


async def test_one_of_two_servers_plays_shurax_and_a_restart_keeps_the_party_and_syncs_nothing(discord, bot, ana):
    playing, other = discord.servers
    assert "shurax" not in discord.commands(playing)
    await ana.slash("expansions enable", name="shurax")
    assert "shurax" in discord.commands(playing)

    ben = discord.member("ben")
    await ben.slash("party join", hero="Kel", health=10, energy=10)
    for path, options in ROLLS:
        reply = await ben.slash(path, **options)
        assert event_of(reply), reply
        assert not reply.private
    await ben.slash("dice enter", faces="hex hex")
    choice = await ben.slash("shurax loot", kind="legendary")
    before, syncs = await ben.slash("party show"), list(discord.rest.syncs)

    assert await bot.stop() == 0
    await bot.start()
    assert (await ben.slash("party show")).text == before.text
    card = choice.controls[0][1]["label"]
    assert card not in before.text
    await ben.choose(choice, card)
    assert card in (await ben.slash("party show")).text
    assert "Kel" not in (await discord.member("ben", server=1).slash("party show")).text

    await bot.logged("Ready in 2 servers")
    assert discord.rest.syncs == syncs
    assert "shurax" not in discord.commands(other)
