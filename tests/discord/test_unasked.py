"""What the bot does between commands: the pinned status and reminders."""

import pytest


def edits(server):
    return [request for request in server.env.http_requests if request.method == "PATCH"]


@pytest.fixture
async def board(server):
    await server.ann.slash(server.channel, "party join", hero="Kira", health=9)
    return (await server.ann.slash(server.channel, "campaign status", pin=True)).response


async def hurt(server):
    await server.ann.slash(server.channel, "party adjust", name="health", by="-1")


async def test_the_pinned_status_gathers_changes_into_one_edit(server, board, new_bot, monkeypatch):
    monkeypatch.setattr("rollkeep.discord_bot.boards.GATHER_SECONDS", 60)
    assert [message.id for message in server.channel.pinned_messages()] == [board.id]
    await server.env.restart_bot(new_bot())
    for _ in range(3):
        await hurt(server)
    await server.env.advance_time(61)
    assert "Health\u00a06/9" in board.components[0]["content"]
    assert len(edits(server)) == 1


@pytest.mark.parametrize(("code", "tries"), [(10008, 1), (50013, 1), (50083, 2)])
async def test_a_deleted_or_forbidden_status_is_forgotten_but_an_archived_one_is_not(
    server, board, monkeypatch, code, tries
):
    monkeypatch.setattr("rollkeep.discord_bot.boards.GATHER_SECONDS", 60)
    server.env.inject_error("PATCH", "*", status=400, code=code)
    for _ in range(2):
        await hurt(server)
        await server.env.advance_time(61)
    assert len(edits(server)) == tries


async def test_a_missing_pin_permission_is_named(server):
    server.env.inject_error("PUT", "*pins*", status=403, code=50013)
    result = await server.ann.slash(server.channel, "campaign status", pin=True)
    assert "Pin Messages" in result.followups[0].content


async def test_unpinning_stops_the_edits(server, board):
    await server.ann.slash(server.channel, "campaign status", pin=False)
    await hurt(server)
    await server.env.advance_time(61)
    assert (server.channel.pinned_messages(), edits(server)) == ([], [])


@pytest.mark.parametrize("muted", [False, True])
async def test_a_reminder_survives_a_restart_and_comes_once(server, new_bot, clock, muted):
    def reminders():
        return [message for message in server.channel.history() if "deadline has passed" in message.content]

    await server.bo.slash(server.channel, "campaign join")
    await server.bo.slash(server.channel, "turn mute", off=not muted)
    await server.ann.slash(server.channel, "turn deadline", hours=24)
    started = await server.ann.slash(server.channel, "turn start")
    assert f"<t:{int(clock.now) + 86_400}:R>" in started.response.content
    await server.env.advance_time(60)
    assert reminders() == []
    clock.now += 86_400
    for _ in range(2):
        await server.env.restart_bot(new_bot())
        await server.env.advance_time(60)
    assert [[user.id for user in message.mentions] for message in reminders()] == [[server.bo.id]] * (not muted)
