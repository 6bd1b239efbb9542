"""The random player holds a command to its kind, and leaves one that has none alone."""

from rollkeep.builtin import CORE
from rollkeep.engine.loading import plugins


def test_every_command_of_the_shipped_games_has_a_kind():
    catalog = plugins.load(CORE, plugins.installed())
    commands = [command for expansion in catalog.expansions.values() for command in expansion.commands.values()]
    shipped = [command for command in commands if command.function.__module__.startswith("rollkeep_plugins.")]
    assert shipped
    assert [command.path for command in shipped if not command.kind] == []
