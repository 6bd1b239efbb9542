"""An expansion that an admin uploads to the running bot."""

from rollkeep.engine.loading.added import zipped
from tests.added.kit import mine
from tests.loopback import until
from tests.loopback.members import Upload


async def test_it_is_registered_for_one_server_and_a_backup_brings_it_back(discord, bot, ana, tmp_path):
    here, other = discord.servers
    assert "is added" in (await ana.slash("expansions add", file=Upload("mine.zip", zipped(mine())))).text
    assert ("mine" in discord.commands(here), "mine" in discord.commands(other)) == (True, False)
    assert (await bot.cli("backup", backup := tmp_path / "copy.db")).status == 0
    await ana.slash("expansions remove", name="mine")
    assert "mine" not in discord.commands(here)

    await bot.stop()
    assert (await bot.cli("restore", backup)).status == 0
    await bot.start()
    await until(lambda: "mine" in discord.commands(here))
    assert "Tin" in (await ana.slash("table roll", name="mine/seams")).text
