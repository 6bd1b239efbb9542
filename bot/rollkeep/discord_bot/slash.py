"""Declared commands as Discord's JSON."""

from typing import Any

import discord

from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.model.commands import Command, Parameter
from rollkeep.model.parsing import LARGEST
from rollkeep.model.party import Hero
from rollkeep.model.values import Channel, File, Seat

Json = dict[str, Any]
Kind = discord.AppCommandOptionType
_KINDS = {str: Kind.string, Hero: Kind.string, int: Kind.integer, bool: Kind.boolean}
_KINDS |= {Seat: Kind.user, Channel: Kind.channel, File: Kind.attachment}
_PLACES = ("text", "news", "public_thread", "private_thread", "news_thread")


def definitions(expansion: LoadedExpansion, commands: list[Command]) -> list[Json]:
    roots = _branches(expansion, commands, 0)
    for root in roots:
        root |= {"type": 1, "contexts": [0], "integration_types": [0]}
        if all(command.access == "admin" for command in commands if command.root == root["name"]):
            root["default_member_permissions"] = str(discord.Permissions(manage_guild=True).value)
    return roots


def _branches(expansion: LoadedExpansion, commands: list[Command], depth: int) -> list[Json]:
    named: dict[str, list[Command]] = {}
    for command in commands:
        named.setdefault(command.path.split()[depth], []).append(command)
    branches = []
    for name, below in named.items():
        words = below[0].path.split()
        if len(words) == depth + 1:
            kind, text, options = Kind.subcommand, below[0].description, list(map(_option, below[0].parameters))
        else:
            kind, text = Kind.subcommand_group, expansion.describe(" ".join(words[: depth + 1]))
            options = _branches(expansion, below, depth + 1)
        branches.append({"type": kind.value, "name": name, "description": text, "options": options})
    return branches


def _option(parameter: Parameter) -> Json:
    declared, kind = parameter.option, Kind.string if parameter.option.dice else _KINDS[parameter.kind]
    option: Json = {"type": kind.value, "name": parameter.name, "description": declared.help}
    option["required"] = parameter.required
    if parameter.choices:
        option["choices"] = [{"name": choice, "value": choice} for choice in parameter.choices]
    elif kind is Kind.string:
        option |= {"max_length": declared.length, "autocomplete": bool(declared.suggest or parameter.kind is Hero)}
    elif kind is Kind.integer:
        option["min_value"] = -LARGEST if declared.low is None else declared.low
        option["max_value"] = LARGEST if declared.high is None else declared.high
    elif kind is Kind.channel:
        option["channel_types"] = [discord.ChannelType[place].value for place in _PLACES]
    return option
