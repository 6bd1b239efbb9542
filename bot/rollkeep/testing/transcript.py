"""Rules tests that a player can check against the book. docs/plugins.md has the format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from rollkeep.testing.playtest import Answer, Playtest

_KEYWORDS = ("dice", "draws", "agreed", "refused", "not", "secret", "choices", "data")


@dataclass
class _Step:
    place: str
    line: str
    expected: list[tuple[str, str]] = field(default_factory=list)
    """Each line under it, as a keyword ("" for plain text) and its value."""

    def values(self, keyword: str) -> list[str]:
        return [value for word, value in self.expected if word == keyword]


@dataclass(frozen=True)
class Transcript:
    """One scenario of a file. Its `str` is its name, so it serves as a test's id."""

    _name: str
    _steps: list[_Step]

    def __str__(self) -> str:
        return self._name

    def play(self, *plugin_modules: ModuleType) -> None:
        """Play it in a new campaign, and raise an AssertionError at the first line that does not hold."""
        if not any(step.expected for step in self._steps):
            raise AssertionError(f"{self} expects nothing")
        with Playtest(*plugin_modules) as table:
            for step in self._steps:
                try:
                    _check(step, _play(table, step))
                except AssertionError as error:
                    raise AssertionError(f"{step.place}: > {step.line}\n{error}") from None


def transcripts(folder: Path) -> list[Transcript]:
    """The scenarios of every .txt file in a folder."""
    found = [transcript for path in sorted(folder.glob("*.txt")) for transcript in _read(path)]
    if not found:
        raise AssertionError(f"{folder} holds no transcript")
    return found


def _read(path: Path) -> Iterator[Transcript]:
    preamble: list[_Step] = []
    scenarios: list[tuple[str, list[_Step]]] = []
    steps = preamble
    for number, line in enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), 1):
        if line.startswith("== "):
            scenarios.append((f"{path.stem}: {line[3:]}", steps := []))
        elif line.startswith("> "):
            steps.append(_Step(f"{path.name}:{number}", line[2:]))
        elif line and not line.startswith("# "):
            if not steps:
                raise AssertionError(f"{path.name}:{number}: expected text must follow a “> ” line")
            keyword, _, value = line.partition(":")
            steps[-1].expected.append((keyword, value.strip()) if keyword in _KEYWORDS else ("", line))
    for name, own in scenarios or [(path.stem, [])]:
        yield Transcript(name, preamble + own)


def _play(table: Playtest, step: _Step) -> Answer:
    dice, draws = " ".join(step.values("dice")), [card for listed in step.values("draws") for card in _parted(listed)]
    answer = table.send(step.line, dice=dice, draws=draws)
    for member in step.values("agreed"):
        if "proposal" not in answer.data:
            raise AssertionError(f"Expected a proposal. The reply was:\n{answer.text}")
        answer = table.agree(member, dice=dice, draws=draws)
    return answer


def _check(step: _Step, answer: Answer) -> None:
    def need(holds: object, otherwise: str) -> None:
        if not holds:
            raise AssertionError(f"{otherwise}. The reply was:\n{answer.text}\nchoices: {'; '.join(answer.choices)}")

    need(answer.ok != bool(step.values("refused")), "Expected a refusal" if answer.ok else "It was refused")
    position = 0
    for keyword, value in step.expected:
        if keyword in ("", "refused"):
            position = answer.text.find(value, position)
            need(position >= 0, f"Expected “{value}”" + (" later in the reply" if value in answer.text else ""))
            position += len(value)
        elif keyword == "not":
            need(value not in answer.text, f"Did not expect “{value}”")
        elif keyword == "secret":
            need(value in answer.text and value not in answer.public, f"Expected “{value}” in private only")
        elif keyword == "choices":
            need(answer.choices == _parted(value), f"Expected the choices “{value}”")
        elif keyword == "data":
            data = json.loads(json.dumps(answer.data))
            need(all(data.get(key, ...) == item for key, item in json.loads(value).items()), f"The data was {data}")


def _parted(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]
