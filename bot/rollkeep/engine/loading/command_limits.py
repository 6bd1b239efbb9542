"""Discord's limits on slash commands. One bad command fails a whole sync, so an expansion is checked as it loads."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from rollkeep.model.commands import Command
from rollkeep_tables.errors import Refusal

MAX_ROOTS, MAX_BRANCHES, MAX_DEPTH, MAX_TEXT, MAX_TREE_TEXT, MAX_LENGTH = 100, 25, 3, 100, 8_000, 6_000


def check_commands(commands: Iterable[Command], describe: Callable[[str], str]) -> None:
    sizes = Counter[str]()
    groups: defaultdict[str, set[str]] = defaultdict(set)
    paths = set()
    for command in commands:
        words = command.path.split(" ")
        _need(len(words) <= MAX_DEPTH, command.path, f"is nested more than {MAX_DEPTH} deep")
        sizes[words[0]] += _size(command.path, words[-1], command.description) + _options_size(command)
        paths.add(command.path)
        for depth in range(1, len(words)):
            groups[" ".join(words[:depth])].add(words[depth])
    for group, branches in groups.items():
        _need(group not in paths, group, "has subcommands, so it cannot be a command itself")
        _need(len(branches) <= MAX_BRANCHES, group, f"has {len(branches)} subcommands; Discord allows {MAX_BRANCHES}")
        sizes[group.split(" ")[0]] += _size(group, group.split(" ")[-1], describe(group))
    for root, size in sizes.items():
        _need(size <= MAX_TREE_TEXT, root, f"has {size:,} characters in all; Discord allows {MAX_TREE_TEXT:,}")


def _options_size(command: Command) -> int:
    _need(len(command.parameters) <= MAX_BRANCHES, command.path, f"has more than {MAX_BRANCHES} options")
    size = 0
    for parameter in command.parameters:
        where, choices, option = f"{command.path} {parameter.name}:", parameter.choices, parameter.option
        _need(len(choices) <= MAX_BRANCHES, where, f"has more than {MAX_BRANCHES} choices; use suggest instead")
        _need(
            all(0 < len(choice) <= MAX_TEXT for choice in choices),
            where,
            f"needs choices of 1 to {MAX_TEXT} characters",
        )
        _need(not (option.suggest and (choices or parameter.kind is not str)), where, "can only suggest free text")
        _need(not option.dice or (parameter.kind is int and not option.secret), where, "can only roll an open int")
        _need(0 < option.length <= MAX_LENGTH, where, f"needs a length of 1 to {MAX_LENGTH:,}")
        _need(all(abs(bound or 0) < 2**53 for bound in (option.low, option.high)), where, "has a bound too large")
        size += _size(where, parameter.name, option.help) + 2 * sum(map(len, choices))
    return size


def _size(where: str, name: str, description: str) -> int:
    is_valid = re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
    _need(is_valid, where, "needs a name of 1 to 32 lower-case letters, digits, - or _")
    _need(
        0 < len(description) <= MAX_TEXT,
        where,
        f"needs a description of 1 to {MAX_TEXT} characters, not {len(description)}",
    )
    return len(name) + len(description)


def _need(holds: object, where: str, otherwise: str) -> None:
    if not holds:
        raise Refusal(f"/{where} {otherwise}")
