"""An interaction as a request to the engine."""

from pathlib import PurePosixPath
from typing import Any

import discord

from rollkeep.discord_bot import permissions
from rollkeep.discord_bot.delivery import DELIVERY_ERRORS
from rollkeep.discord_bot.parts import INDEX
from rollkeep.discord_bot.slash import Json, Kind
from rollkeep.engine.options import too_large
from rollkeep.engine.requests import Invoke, Origin, Person, Press, Request, Suggest
from rollkeep.model.values import Channel, File, Files, upload_limit
from rollkeep_tables.errors import Refusal

_NESTED = (Kind.subcommand.value, Kind.subcommand_group.value)


async def read_request(interaction: discord.Interaction) -> Request:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("I play in servers' channels and threads, not in direct messages.")
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        # Discord takes no answer there, so the game would move on and nobody would hear of it.
        raise Refusal("This thread is locked, so nothing was changed. Someone with Manage Threads can unlock it.")
    user, rights = interaction.user, interaction.permissions
    person = Person(user.id, user.display_name, admin=rights.manage_guild or rights.administrator)
    allowed = permissions.of_interaction(interaction)
    place = getattr(interaction.channel, "name", None) or ""
    data: Any = interaction.data
    resolved = data.get("resolved", {})
    picked = {int(key): permissions.of_picked(interaction, each) for key, each in resolved.get("channels", {}).items()}
    origin = Origin(str(interaction.id), interaction.guild_id, interaction.channel_id, person, allowed, place, picked)
    if interaction.type is discord.InteractionType.modal_submit:
        return await _submitted(interaction.client, origin, data)
    if interaction.type is discord.InteractionType.component:
        control, _, index = data["custom_id"].partition(INDEX)
        return Press(origin, control, tuple(int(pick) for pick in data.get("values", [index]) if pick.isdecimal()))
    path, options = data["name"], data.get("options", [])
    while options and options[0]["type"] in _NESTED:
        path, options = f"{path} {options[0]['name']}", options[0].get("options", [])
    if interaction.type is discord.InteractionType.autocomplete:
        focused = next((option["name"] for option in options if option.get("focused")), "")
        return Suggest(origin, path, focused, {option["name"]: str(option["value"]) for option in options})
    return Invoke(origin, path, {option["name"]: await _value(interaction, option, resolved) for option in options})


def is_a_form_with_files(interaction: discord.Interaction) -> bool:
    data: Any = interaction.data
    return interaction.type is discord.InteractionType.modal_submit and bool(
        data.get("resolved", {}).get("attachments")
    )


async def _submitted(client: discord.Client, origin: Origin, data: Json) -> Press:
    fields, files = {}, {}
    for box in (box for row in data["components"] for box in row.get("components") or [row.get("component", {})]):
        if box.get("type") == discord.ComponentType.file_upload.value:
            sent = [data["resolved"]["attachments"][key] for key in box.get("values") or ()]
            files[box["custom_id"]] = Files([await _download(client, each) for each in sent])
        elif "custom_id" in box:
            fields[box["custom_id"]] = box.get("value") or "".join(box.get("values") or ())
    return Press(origin, data["custom_id"], fields=fields, files=files)


async def _value(interaction: discord.Interaction, option: Json, resolved: Json) -> object:
    key = str(option["value"])
    if option["type"] == Kind.user.value:
        user, member = resolved["users"][key], resolved.get("members", {}).get(key, {})
        if user.get("bot"):
            raise Refusal("That is a bot. Pick a person.")
        return Person(int(key), member.get("nick") or user.get("global_name") or user["username"])
    if option["type"] == Kind.channel.value:
        return _channel(interaction, resolved["channels"][key])
    if option["type"] == Kind.attachment.value:
        return await _download(interaction.client, resolved["attachments"][key])
    return option["value"]


def _channel(interaction: discord.Interaction, channel: Json) -> Channel:
    if int(channel.get("guild_id") or interaction.guild_id or 0) != interaction.guild_id:
        raise Refusal("That channel is in another server. Pick one of this server's.")
    allowed = discord.Permissions(int(channel.get("permissions", 0)))
    if not (allowed.send_messages_in_threads if "thread_metadata" in channel else allowed.send_messages):
        raise Refusal("You cannot post in that channel. Pick one where you can.")
    return Channel(channel["id"])


async def _download(client: discord.Client, attachment: Json) -> File:
    name = _original_name(attachment)
    if attachment["size"] > upload_limit(name):
        raise too_large(name)
    try:
        return File(name, await client.http.get_from_cdn(attachment["url"]))
    except DELIVERY_ERRORS as error:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from error


def _original_name(attachment: Json) -> str:
    """Discord strips a file's name of spaces and accents. The title then has the original, often less its ending."""
    name: str = attachment.get("title") or attachment["filename"]
    ending = PurePosixPath(attachment["filename"]).suffix
    return name.removesuffix(ending) + ending
