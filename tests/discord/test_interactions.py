import discord
import pytest

from rollkeep.engine.requests import Invoke
from tests.core.rig import origin
from tests.loopback.polling import until


def syncs(env):
    return [request for request in env.http_requests if request.method == "PUT" and request.path.endswith("commands")]


def fill_stock(server, items):
    for item in items:
        where = origin(server=server.guild.id, channel=server.channel.id)
        server.env.bot.service.engine.handle(Invoke(where, "party give", {"item": item}))


def labels(message):
    return [button.label for row in message.components for button in row.children]


async def test_it_asks_for_no_privileged_intent(server):
    intents = server.env.bot.intents
    assert (intents.members, intents.message_content, intents.presences) == (False, False, False)


async def test_a_games_commands_exist_only_where_it_is_on(server):
    other = server.env.create_guild("other")
    elsewhere, stranger = other.create_text_channel("table"), other.add_member(server.env.create_user("cy"))
    assert "toy chest" in server.ann.available_commands(server.channel)
    assert "roll" in stranger.available_commands(elsewhere)
    assert "toy chest" not in stranger.available_commands(elsewhere)
    await server.admin.slash(server.channel, "expansions disable", name="toy")
    assert "toy chest" not in server.ann.available_commands(server.channel)


async def test_a_toolkit_that_is_off_leaves_that_server_alone(server):
    other = server.env.create_guild("other")
    elsewhere, stranger = other.create_text_channel("table"), other.add_member(server.env.create_user("cy"))
    for name in ("decks", "symbol dice"):
        await server.admin.slash(server.channel, "expansions disable", name=name)
    some = {"deck draw", "dice pool", "dice enter", "map show"}
    assert some & set(server.ann.available_commands(server.channel)) == {"dice enter", "map show"}
    await until(lambda: "deck draw" in stranger.available_commands(elsewhere))
    assert some <= set(stranger.available_commands(elsewhere))


async def test_commands_are_synced_only_when_they_change(server, new_bot):
    before = len(syncs(server.env))
    await server.admin.slash(server.channel, "expansions enable", name="toy")
    await server.env.restart_bot(new_bot())
    assert len(syncs(server.env)) == before == 3  # Every server's, this one's toolkits, and its game.


async def test_a_failed_sync_is_told_and_tried_again(server):
    server.env.inject_error("PUT", "*/commands", status=400, code=30034)
    result = await server.admin.slash(server.channel, "expansions disable", name="toy")
    assert "200 new commands for today. I will keep trying." in result.response.content
    await server.env.advance_time(6)
    assert "toy chest" not in server.ann.available_commands(server.channel)


async def test_the_bot_checks_manage_server_itself(server):
    assert "expansions enable" not in server.ann.available_commands(server.channel)
    bot = server.env.bot
    (root,) = [each for each in await bot.http.get_global_commands(bot.application_id) if each["name"] == "expansions"]
    server.guild.set_command_permissions(int(root["id"]), {server.ann: True})
    result = await server.ann.slash(server.channel, "expansions disable", name="toy")
    assert result.ephemeral
    assert "Manage Server" in result.response.content


async def test_a_button_works_after_a_restart_and_is_then_taken_away(server, new_bot):
    doors = await server.ann.slash(server.channel, "toy doors", count=3)
    await server.env.restart_bot(new_bot())
    found = await server.bo.click(doors.response, label="Door 2")
    assert (found.response.id, "**Found Door 2.**" in doors.response.content) == (doors.response.id, True)
    assert doors.response.components == []


@pytest.mark.parametrize("count", [30, 200])
async def test_the_last_of_many_options_can_be_chosen(server, count):
    doors = await server.ann.slash(server.channel, "toy doors", count=count)
    message = (doors.followups or [doors.response])[-1]
    menu = message.components[-1]["components"][0]
    found = await server.ann.select(message, [menu["options"][-1]["value"]], custom_id=menu["custom_id"])
    assert f"Found Door {count}." in found.response.content


async def test_a_menu_of_several_and_a_modal(server):
    camp = await server.ann.slash(server.channel, "toy camp")
    await server.ann.select(camp.response, ["2", "0"])
    await server.ann.submit_modal(await server.ann.click(camp.response, label="Rest"), {"hours": "8"})
    (story,) = camp.response.components
    assert "**Watch: Owl + Hare**\n**Rested 8 hours.**\n-# Events 1–3" in story["content"]
    assert "❓" not in story["content"]


async def test_autocomplete_fits_discord_and_passes_the_gate(server):
    fill_stock(server, [f"Rope {number}" for number in range(30)])
    assert len(await server.ann.autocomplete(server.channel, "party take", "item", "rope")) == 25
    assert await server.ann.autocomplete(server.channel, "campaign correct", "name", "score")
    await server.admin.slash(server.channel, "campaign start")
    assert await server.ann.autocomplete(server.channel, "campaign correct", "name", "") == []


async def test_a_thread_has_its_own_party(server):
    thread = await server.env.bot.get_channel(server.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    await server.env.settle()
    (side,) = [handle for handle in server.channel.threads if handle.id == thread.id]
    await server.ann.slash(side, "party join", hero="Kira")
    assert "no heroes" in (await server.ann.slash(server.channel, "party show")).response.content
    assert "Kira" in (await server.ann.slash(side, "party show")).response.content


async def test_a_campaign_is_linked_only_where_its_gm_can_post(server):
    silent = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news, side = server.guild.create_text_channel("news", overwrites=silent), server.guild.create_text_channel("side")
    await server.ann.slash(server.channel, "campaign start")
    answers = [await server.ann.slash(server.channel, "campaign link", channel=channel) for channel in (news, side)]
    assert "cannot post in that channel" in answers[0].response.content
    assert f"<#{side.id}> too" in answers[1].response.content


async def test_a_hidden_roll_answers_in_private_first(server):
    result = await server.ann.slash(server.channel, "roll", dice="1d6 whisper", hidden=True)
    notice = server.channel.history()[-1]
    assert result.followups == []  # It would show as a reply to a message that the others cannot see.
    assert result.ephemeral
    assert "whisper" in result.response.content
    assert ("whisper" in notice.content, labels(notice)) == (False, ["Look", "Reveal"])
    await server.ann.click(notice, label="Reveal")
    assert labels(server.channel.history()[-2]) == ["Look"]


async def test_only_the_next_player_is_pinged(server):
    await server.ann.slash(server.channel, "party join", hero=f"@everyone <@{server.admin.id}>")
    await server.bo.slash(server.channel, "campaign join")
    await server.ann.slash(server.channel, "turn start")
    await server.ann.slash(server.channel, "turn done")
    pinged = [[user.id for user in message.mentions] for message in server.channel.history()]
    assert [users for users in pinged if users] == [[server.bo.id]]
    assert not any(message.mention_everyone for message in server.channel.history())


async def test_the_log_links_to_the_message(server):
    rolled = await server.ann.slash(server.channel, "roll", dice="1d6")
    await server.env.advance_time(21)
    log = await server.ann.slash(server.channel, "log")
    assert f"/{server.guild.id}/{server.channel.id}/{rolled.response.id})" in log.response.content


async def test_a_reply_that_fails_after_the_commit_is_in_the_log(server, caplog):
    server.env.inject_error("POST", "*/callback", status=404, code=10062)
    await server.ann.slash(server.channel, "party give", item="Rope")
    assert "It is event 1 in /log" in caplog.text
    assert "gains Rope" in (await server.ann.slash(server.channel, "log")).response.content


async def test_a_very_long_reply_fits(server):
    fill_stock(server, [f"{number} " + "*_" * 35 for number in range(150)])
    result = await server.ann.slash(server.channel, "party show")
    assert [file.filename for file in result.followups[-1].attachments] == ["reply.txt"]
