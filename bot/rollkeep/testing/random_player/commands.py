"""Typing a game's own commands at random, to hold each to its kind. Each is tried in a fork, so the game goes on."""

import random

from rollkeep.engine.journal.events import Event
from rollkeep.engine.questions.procedures import BOOKKEEPING
from rollkeep.engine.requests import Suggest
from rollkeep.engine.responses import Response
from rollkeep.model.commands import Command, Parameter
from rollkeep.model.values import Channel, File, Seat
from rollkeep.testing.random_player.group import Group
from rollkeep_storage import journal

RATE = 0.1
"""The chance of a command before each move, once all have been typed."""


class CommandCheck:
    def __init__(self, group: Group, chance: random.Random) -> None:
        self._group, self._chance = group, chance
        self._left: list[Command] = []
        self._rounds = 0

    def try_some(self) -> None:
        """They take turns, in a new order each round."""
        if not self._group.is_settled or (self._rounds > 1 and self._chance.random() > RATE):
            return
        if not self._left:
            expansions = self._group.tx.expansions.values()
            self._left = [command for each in expansions for command in each.listed if _can_be_typed(command)]
            self._chance.shuffle(self._left)
            self._rounds += 1
        if self._left:
            with self._group.table._fork(self._chance.getrandbits(32)) as fork:
                group = Group(fork, self._chance)
                try:
                    _try(group, self._left.pop())
                except Exception as error:
                    error.add_note("\n".join(["This was typed after the last move:", *group.history]))
                    raise


def _can_be_typed(command: Command) -> bool:
    """One with no kind has promised nothing."""
    return bool(command.kind) and not any(p.required and p.kind in (File, Channel) for p in command.parameters)


def _try(group: Group, command: Command) -> None:
    before, had_begun, gms = group.documents, group.tx.started.begun, group.tx.campaign.gms
    asked = {question.id for question in group.tx.questions}
    group.sit(group.chance.choice(gms if gms and command.access != "member" else [*group.seats, *gms]))
    if command.access == "admin":
        group.send(f"as {group.table._session.person.name} admin")
    response = group.send(_line(group, command))
    if response.dialog and not response.event:
        response = group.fill_in(response.dialog)
    if "proposal" in response.data and group.chance.random() < 0.7:
        response = group.agree(response)
    changed = {name for name in (*before, *group.documents) if before.get(name) != group.documents.get(name)}
    # The engine itself raises if a shortcut goes round its question, since only it sees which of the two made a change.
    if command.kind == "view":
        assert not changed, f"/{command.path} is a view, and changed the game"
    elif command.kind in ("correction", "roll") and had_begun and changed - set(BOOKKEEPING):
        was_asked_for = command.kind == "roll" and asked - {question.id for question in group.tx.questions}
        is_marked = _is_marked(group, response)
        assert is_marked or was_asked_for, f"/{command.path} changed the game, and was not marked as a correction"


def _is_marked(group: Group, response: Response) -> bool:
    row = journal.numbered(group.tx.db, group.tx.campaign.id, response.event or 0)
    return row is not None and "correction" in Event(row).record


def _line(group: Group, command: Command) -> str:
    """With about one of the options that may be left out, since many exclude each other."""
    given: dict[str, str] = {}
    optional = sum(not parameter.required for parameter in command.parameters)
    for parameter in command.parameters:
        is_wanted = parameter.required or group.chance.random() < 1.2 / (optional + 1)
        if is_wanted and parameter.kind not in (File, Channel):
            given[parameter.name] = group.chance.choice(_values(group, command, parameter, given))
    options = (name + ":" + value.replace(":", "\\:") for name, value in given.items())
    return " ".join([f"/{command.path}", *options])


def _values(group: Group, command: Command, parameter: Parameter, given: dict[str, str]) -> list[str]:
    low, high, session = parameter.option.low, parameter.option.high, group.table._session
    if parameter.kind is bool:
        return ["true", "false"]
    if parameter.kind is Seat:
        return [group.tx.campaign.name_of(seat) for seat in group.people]
    if suggested := session.engine.handle(Suggest(session.origin(), command.path, parameter.name, given)).suggestions:
        return suggested  # Its choices and the heroes come this way too.
    if parameter.kind is int:
        small = [n for n in (-1, 0, 1, 1, 2, 2, 3, 5) if (low is None or low <= n) and (high is None or n <= high)]
        return [str(number) for number in (*small, low, high) if number is not None]
    return ["Example", "1", "2"]
