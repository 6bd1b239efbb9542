"""A bot that cannot start says why in one line."""

import pytest

from tests.loopback import APPLICATION
from tests.process.kit import dead_address, error_line, event_of, ids, query, stored


@pytest.mark.parametrize(
    ("token", "cause"),
    [("", "DISCORD_TOKEN is not set"), ("Bot secret", "spaces"), ("not.the.secret", "does not accept DISCORD_TOKEN")],
)
async def test_a_missing_or_wrong_token(bot, token, cause):
    ended = await bot.cli("run", DISCORD_TOKEN=token)
    assert cause in error_line(ended)
    assert "secret" not in ended.output


async def test_another_applications_token(discord, bot, ana):
    roll = await ana.slash("roll", dice="2d6")
    await bot.stop()
    discord.rest.application = 42
    line = error_line(await bot.cli("run"))
    assert f"belongs to the Discord application {APPLICATION}, and DISCORD_TOKEN to 42" in line
    assert stored(bot.database) == ids(roll)
    assert query(bot.database, "SELECT DISTINCT removed_at FROM servers") == [(None,)]


@pytest.mark.parametrize(("setting", "scheme"), [("DISCORD_API_URL", "http"), ("DISCORD_GATEWAY_URL", "ws")])
async def test_an_unreachable_discord(bot, setting, scheme):
    with dead_address() as address:
        assert "Cannot reach Discord" in error_line(await bot.cli("run", **{setting: f"{scheme}://{address}"}))


async def test_a_crash_loop_stops_short_of_having_the_token_reset(discord, bot):
    discord.rest.logins_left = 5
    line = error_line(await bot.cli("run"))
    assert "logins" in line
    assert "120 minutes" in line
    assert discord.gateway.logins == 0


async def test_settings_come_from_a_dotenv_file_and_its_gateway_wins_over_discords(discord, bot):
    moved = {name: bot.environment.pop(name) for name in ("DISCORD_TOKEN", "ROLLKEEP_DB")}
    (bot.folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in moved.items()))
    with dead_address() as address:
        discord.rest.gateway_url = f"ws://{address}"
        await bot.start()
    roll = await discord.member("ana").slash("roll", dice="2d6")
    assert event_of(roll) == 1
    assert stored(bot.database) == ids(roll)
