"""Typing at the terminal table, with completion and history."""

import contextlib
import re
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from rollkeep.config import data_folder
from rollkeep.engine.requests import Suggest
from rollkeep.model.commands import Command
from rollkeep.terminal.lines import all_commands, find_command, split_options
from rollkeep.terminal.session import TerminalSession
from rollkeep_tables.errors import Refusal


class LineCompleter(Completer):
    def __init__(self, session: TerminalSession) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor.lstrip()
        if line.startswith("click "):
            typed = line.removeprefix("click ")
            labels = (label for label in self._session.labels() if typed.casefold() in label.casefold())
            yield from (Completion(label, -len(typed)) for label in labels)
            return
        catalog = self._session.catalog
        for path, command in all_commands(catalog).items():
            if line and f"/{path}".startswith(line):
                yield Completion(f"/{path} ", -len(line), display_meta=command.description)
        with contextlib.suppress(Refusal):
            command, rest = find_command(catalog, line)
            if rest or line.endswith(" "):
                yield from self._options(command, rest)

    def _options(self, command: Command, rest: str) -> Iterator[Completion]:
        names = [parameter.name for parameter in command.parameters]
        given = split_options(rest, names) if ":" in rest else {}
        word = re.split(r"\s", rest)[-1]
        if given:
            option = list(given)[-1]
            typed = rest.rpartition(f"{option}:")[2]
            request = Suggest(self._session.origin(), command.path, option, given)
            suggested = self._session.engine.handle(request).suggestions
            yield from (Completion(name, -len(typed)) for name in suggested if name != typed.strip())
        for parameter in command.parameters:
            if parameter.name not in given and parameter.name.startswith(word):
                yield Completion(f"{parameter.name}:", -len(word), display_meta=parameter.option.help)


def typed_lines(session: TerminalSession) -> Iterator[str]:
    prompt: PromptSession[str] = PromptSession(history=_history(), completer=LineCompleter(session))
    while True:
        try:
            line = prompt.prompt([("ansicyan", f"{session.person.name} in #{session.channel}> ")])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        yield line


def _history() -> History:
    try:
        data_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        (path := data_folder() / "history").touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
