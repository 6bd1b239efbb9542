"""A throwaway table to play at from Python."""

import copy
import json
import random
import tempfile
import time
from collections import UserDict
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from operator import call
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from rollkeep.builtin import CORE
from rollkeep.data_expansions import Plugin, build
from rollkeep.engine import controls
from rollkeep.engine.context.context import Context
from rollkeep.engine.engine import Engine
from rollkeep.engine.loading import plugins
from rollkeep.engine.loading.added import AddedExpansions
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.replies.painter import Painter
from rollkeep.engine.requests import Person, Press, Suggest
from rollkeep.engine.responses import Response
from rollkeep.engine.transaction import Environment, Transaction
from rollkeep.model.replies import Field
from rollkeep.terminal import plain_text
from rollkeep.terminal.lines import find_command, split_options
from rollkeep.terminal.session import TerminalSession
from rollkeep.testing.scripted import ScriptedDice
from rollkeep_storage import campaigns
from rollkeep_storage.campaigns import Document
from rollkeep_storage.store import Store
from rollkeep_storage.trials import trial


@dataclass(frozen=True)
class Answer:
    """What `rollkeep play --json` prints, with everyone's `choices`, the part that is `public`, and the `files`."""

    ok: bool
    text: str
    public: str
    private: bool
    event: int | None
    choices: list[str]
    data: dict[str, Any]
    files: MutableMapping[str, bytes]
    """By name. Pictures are drawn when this is first read."""


@dataclass(frozen=True)
class OpenChoice:
    id: str
    then: str
    """The name of its step or continuation."""
    owners: list[str]
    options: list[str]
    picks: tuple[int, int] | None
    fields: list[Field]


class Playtest:
    """A new campaign with these plugin modules on, or with all that are installed. A bug raises.

    Dice are those scripted for each line. Given a `seed`, the rest are random, and the same on every run.
    """

    def __init__(self, *plugin_modules: ModuleType | Plugin, seed: int | None = None) -> None:
        from rollkeep.testing.uploads import examine  # It plays at a Playtest of its own.

        self.now = time.time()
        """The clock, which stands still until a test moves it."""
        self._dice, self._random = ScriptedDice(seed), random.Random(seed)
        self._folder = tempfile.TemporaryDirectory(prefix="rollkeep-")
        self._env = Environment(_catalog(plugin_modules), on_by_default=True, clock=lambda: self.now, script=self._dice)
        self._env.added = AddedExpansions(build, examine)
        self._store = new_store(Path(self._folder.name, "playtest.db"))
        self._session = TerminalSession(Engine(self._env, self._store, raise_bugs=True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._store.close()
        self._folder.cleanup()

    def send(self, line: str, *, dice: str = "", draws: Iterable[str] = ()) -> Answer:
        """Play a line of `rollkeep play`. `dice` reads "d10=hex d6=3"; a wrong size or a leftover fails the test."""
        self._dice.expect(dice, draws)
        answer = _answer(self._session.send(line) or Response())
        if answer.ok and "proposal" not in answer.data:
            self._dice.check_used()
        return answer

    def do(self, line: str, *, dice: str = "", draws: Iterable[str] = ()) -> Answer:
        """As `send`, but a refusal fails the test."""
        answer = self.send(line, dice=dice, draws=draws)
        if not answer.ok:
            raise AssertionError(f"{line!r} was refused: {answer.text}")
        return answer

    def agree(self, member: str, *, dice: str = "", draws: Iterable[str] = ()) -> Answer:
        """Tap Agree on the latest proposal as this member, and then go on as before."""
        before = self._session.person
        self._session.send(f"as {member}")
        try:
            return self.send("click Agree", dice=dice, draws=draws)
        finally:
            self._session.person = before

    def wait(self, hours: float) -> str:
        """Move the clock on, and give the text of what the bot posts meanwhile: reminders, and votes that close."""
        self.now += hours * 3600
        self._dice.expect("", ())
        return "\n".join(map(plain_text.text_of, self._session.reminders()))

    def suggest(self, line: str) -> list[str]:
        """What autocomplete offers for the last option of a line, such as "/party give item:ro"."""
        command, rest = find_command(self._session.catalog, line)
        given = split_options(rest, (parameter.name for parameter in command.parameters))
        request = Suggest(self._session.origin(), command.path, list(given)[-1], given)
        return self._session.engine.handle(request).suggestions

    def load_state(self, expansion: str, state: Mapping[str, Any], *, version: int) -> None:
        """Store a state as that version of the plugin saved it, to test its `upgrades`. The first is version 1."""
        campaign, document = self._tx().campaign, Document(version, json.dumps(state))
        put = partial(campaigns.put_document, campaign=campaign.id, name=f"state/{expansion}", document=document)
        self._store.commit(*campaign.writes(), put)

    def restart(self) -> None:
        """Close the database and open it again, as when the bot restarts."""
        self._store.close()
        self._store = self._session.engine.store = Store(self._store.path, durable=False)

    def context(self, expansion: str) -> Context[Any]:
        """The stored campaign as a command would see it, to check its state, party and decks. Changes are not saved."""
        return Context(tx := self._tx(), tx.catalog.expansions[expansion])

    def open_choices(self) -> list[OpenChoice]:
        """Every choice that waits for an answer, secret ones too."""
        tx = self._tx()
        return [
            OpenChoice(c.id, c.then, [tx.campaign.name_of(s) for s in c.owners], list(c.options), c.picks, c.fields)
            for c in tx.questions
        ]

    def answer_at_random(self, choice: OpenChoice, fields: Mapping[str, object] | None = None) -> Answer:
        """Answer a choice as its owner. A form's numbers are picked within bounds, unless `fields` gives them."""
        tx, before = self._tx(), self._session.person
        stored = next(held for held in tx.questions if held.id == choice.id)
        if stored.owners:
            owner = tx.campaign.member(stored.owners[0])
            self._session.person = Person(owner.user or 0, owner.name)
        picks = tuple(self._random.sample(range(len(choice.options)), self._random.randint(*choice.picks or (1, 1))))
        filled = {field.name: str((fields or {}).get(field.name, self._fill(field))) for field in choice.fields}
        press = Press(self._session.origin(), controls.of_question(tx.campaign.id, stored), picks, filled or None)
        self._dice.expect("", ())
        try:
            return _answer(self._session.request(press))
        finally:
            self._session.person = before

    @contextmanager
    def _fork(self, seed: int) -> Iterator[Self]:
        """A copy of the table with dice of its own. Nothing that is played on it is kept."""
        fork = copy.copy(self)
        fork._dice, fork._random = ScriptedDice(seed), random.Random(seed)
        fork._env = replace(self._env, script=fork._dice, card_watcher=None)
        with trial(self._store) as fork._store:
            fork._session = TerminalSession(Engine(fork._env, fork._store, raise_bugs=True))
            fork._session.person, fork._session.channel = self._session.person, self._session.channel
            yield fork

    def _fill(self, field: Field) -> str:
        if field.low is None and field.high is None:
            return field.sample
        low = field.low if field.low is not None else min(0, field.high or 0)
        return str(self._random.randint(low, low + 12 if field.high is None else min(field.high, low + 12)))

    def _tx(self) -> Transaction:
        return Transaction(self._env, self._store.reader, self._session.origin(), raise_bugs=True)


def new_store(path: Path) -> Store:
    """Migrating an empty database takes longer than most tests do, so that is done once and copied."""
    path.touch(mode=0o600, exist_ok=False)
    path.write_bytes(_empty_database())
    return Store(path, durable=False)


@cache
def _empty_database() -> bytes:
    with tempfile.TemporaryDirectory(prefix="rollkeep-") as folder:
        Store(path := Path(folder, "empty.db"), durable=False).close()
        return path.read_bytes()


@lru_cache(maxsize=16)  # A worker tries one upload after another.
def _catalog(modules: tuple[ModuleType | Plugin, ...]) -> Catalog:
    if not modules:
        return plugins.load(CORE, plugins.installed())
    catalog = Catalog(CORE)
    for module in modules:
        catalog.add(plugins.expansion_of(module))
    catalog.drop_broken_links()
    if catalog.failures:
        raise AssertionError(catalog.failures)
    return catalog


class _Files(UserDict[str, bytes]):
    def __init__(self, response: Response) -> None:
        self._response = response

    @cached_property
    def data(self) -> dict[str, bytes]:  # type: ignore[override]
        drawn = Painter(call, raise_bugs=True).draw(self._response)
        return {file.name: file.data for message in drawn.messages for file in message.attachments}


def _answer(response: Response) -> Answer:
    return Answer(
        ok=response.ok,
        text=plain_text.text_of(response),
        public=plain_text.text_of(response, private=False),
        private=plain_text.is_private(response),
        event=response.event,
        choices=plain_text.labels_of(response),
        data=response.data,
        files=_Files(response),
    )
