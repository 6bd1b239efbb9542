"""The Discord permissions that the bot asks for, and which of them it has in a channel."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import discord

from rollkeep.engine.permissions import Action, BotPermissions

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}
WANTED = discord.Permissions(**dict.fromkeys(_NAMES, True))


def of_interaction(interaction: discord.Interaction) -> BotPermissions:
    if (guild := interaction.client.get_guild(interaction.guild_id or 0)) is None:
        return BotPermissions(is_member=False)  # Its `app_permissions` are then about the answer alone.
    return _in_channel(guild, interaction.channel, interaction.app_permissions)


def of_channel(channel: object) -> BotPermissions:
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not getattr(channel, "parent", True):
        return BotPermissions()  # The channel is not cached, so only trying will tell.
    return _in_channel(channel.guild, channel, channel.permissions_for(channel.guild.me))


def of_picked(interaction: discord.Interaction, channel: dict[str, Any]) -> BotPermissions:
    """For a channel that a command's option names, as Discord resolved it."""
    if (guild := interaction.client.get_guild(interaction.guild_id or 0)) is None:
        return BotPermissions(is_member=False)
    if "app_permissions" not in channel:
        return of_channel(guild.get_channel_or_thread(int(channel["id"])))
    granted = discord.Permissions(int(channel["app_permissions"]))
    if "thread_metadata" not in channel:
        return _read(granted, in_thread=False)
    is_private = channel["type"] == discord.ChannelType.private_thread.value
    is_locked = channel["thread_metadata"].get("locked", False)
    return _in_thread(guild, int(channel["id"]), granted, is_private=is_private, is_locked=is_locked)


def _in_channel(guild: discord.Guild, channel: object, granted: discord.Permissions) -> BotPermissions:
    if not isinstance(channel, discord.Thread):
        return _read(granted, in_thread=False)
    return _in_thread(guild, channel.id, granted, is_private=channel.is_private(), is_locked=channel.locked)


def _in_thread(
    guild: discord.Guild, thread: int, granted: discord.Permissions, *, is_private: bool, is_locked: bool
) -> BotPermissions:
    """Permissions look the same in a private thread that the bot is not in, but the gateway never lists it."""
    is_let_in = granted.manage_threads or granted.administrator or guild.get_thread(thread) is not None
    return replace(_read(granted, in_thread=True), is_uninvited=is_private and not is_let_in, is_locked=is_locked)


@lru_cache(maxsize=256)
def _read(granted: discord.Permissions, *, in_thread: bool) -> BotPermissions:
    def lacking(*flags: str) -> tuple[str, ...]:
        needed = () if granted.administrator else ("view_channel", *flags)
        return tuple(_NAMES[flag] for flag in needed if not getattr(granted, flag))

    missing: dict[Action, tuple[str, ...]] = {
        "post": lacking("send_messages_in_threads" if in_thread else "send_messages"),
        "reply": lacking("read_message_history"),
        "attach": lacking("attach_files"),
        "edit": lacking(),
        "pin": lacking("read_message_history", "pin_messages"),
    }
    return BotPermissions(missing, in_thread=in_thread)
