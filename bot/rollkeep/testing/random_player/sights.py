"""All that a member can see of a campaign, as lines that can be compared."""

import gzip
import json
import random
import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollkeep.engine import controls
from rollkeep.engine.journal.events import Event
from rollkeep.engine.requests import Invoke, Person, Suggest
from rollkeep.engine.responses import Response
from rollkeep.engine.transaction import Transaction
from rollkeep.model.commands import Command
from rollkeep.terminal.lines import find_command, read_options
from rollkeep.testing.playtest import Playtest
from rollkeep_storage import journal

_DIGEST = re.compile("[0-9a-f]{64}")
"""The log's hashes and seals differ with any secret, and tell none."""


class Look(NamedTuple):
    """A line to type or, given an option, the command whose autocomplete is opened."""

    line: str
    option: str = ""

    def __str__(self) -> str:
        return f"the autocomplete of {self.line} {self.option}:" if self.option else self.line


class Looks:
    """There are too many to take each time, so they take turns, and the game's own go first."""

    def __init__(self, read_only: Sequence[str], chance: random.Random) -> None:
        self._read_only, self._chance = read_only, chance
        self._left: deque[Look] = deque()

    def take(self, tx: Transaction, count: int) -> list[Look]:
        if not self._left:
            commands = [command for expansion in tx.expansions.values() for command in expansion.listed]
            own = [*map(Look, self._read_only[::-1]), *(look for each in commands for look in _looks_of(each))]
            decks = [name for name in tx.layouts if "/" not in name]
            core = [Look("/campaign export"), Look("/deck list"), Look("/deck play", "card")]
            core += [Look(f"/deck {verb} deck:{name}") for name in decks for verb in ("show", "odds")]
            for looks in (list(dict.fromkeys(own)), core):
                self._left += self._chance.sample(looks, len(looks))
        return [self._left.popleft() for _ in range(min(count, len(self._left)))]


def _looks_of(command: Command) -> Iterator[Look]:
    if command.kind == "view" and not any(parameter.required for parameter in command.parameters):
        yield Look(f"/{command.path}")
    yield from (Look(f"/{command.path}", each.name) for each in command.parameters if each.option.suggest)


def look_at(table: Playtest, person: Person, look: Look) -> list[str]:
    session = table._session
    session.person = person
    command, options = find_command(table._env.catalog, look.line)
    if look.option:
        return session.engine.prepare(Suggest(session.origin(), command.path, look.option, {})).response.suggestions
    request = Invoke(session.origin(), command.path, read_options(command, options))
    return list(lines_of(session.engine.prepare(request).response, is_caller=True))


def lines_of(response: Response, *, is_caller: bool) -> Iterator[str]:
    """A response as its caller sees it, or as the rest of the channel does. A picture is given as its drawing."""
    for message in response.messages:
        if is_caller or not message.private:
            yield from (block if isinstance(block, str) else repr(block) for block in message.blocks)
            for offer in message.offers:
                control = controls.read(offer.control)
                control.options.pop("choice", None)  # A question's id is only a serial number.
                yield f"Buttons {offer.labels} {offer.picks or ''} {control.command} {control.options or ''}"
            for file in message.files:
                data = gzip.decompress(file.data) if file.name.endswith(".gz") else file.data
                yield from _DIGEST.sub("#", data.decode(errors="backslashreplace")).splitlines()
    if is_caller:
        yield _DIGEST.sub("#", f"Data {response.data} {response.dice} {response.dialog}")


def logged(tx: Transaction, number: int | None, seats: Sequence[int]) -> list[str]:
    """An event as it is exported, and what it told these seats in secret."""
    row = journal.numbered(tx.db, tx.campaign.id, number) if number else None
    if row is None:
        return []
    event = Event(row)
    return [_DIGEST.sub("#", json.dumps(event.exported(disclosed=False), ensure_ascii=False)), *event.secrets(seats)]
