"""The log as a story: what came of each turn. The catch-up, /log and the chronicle all tell it from here."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rollkeep.engine.journal.events import Event
from rollkeep.engine.saved.campaign import Campaign
from rollkeep.model.text import clip, names_a_seat, unmarked, without_bold
from rollkeep.model.values import Seat

LONGEST_RESULT, LONGEST_HEADLINE = 300, 140
_ANSWER = re.compile(r" (chose|filled in the form) “.*”\.| has answered( in secret)?\.|: .*[^.!]")
"""What follows the player's name. Older events have "Bo: 12"."""


class Line(NamedTuple):
    text: str
    kind: Literal["result", "command", "tap"]
    """A result is from `ctx.recap`. An event with none is told by its headline."""


@dataclass
class Turn:
    name: str
    """Empty where no game named one."""
    first: int
    last: int = 0
    lines: list[Line] = field(default_factory=list)

    @property
    def span(self) -> str:
        return f"events {self.first} to {self.last}" if self.last > self.first else f"event {self.first}"

    @property
    def told(self) -> list[Line]:
        """Where the game has said what came of a turn, the taps that led there are left out."""
        has_results = any(line.kind == "result" for line in self.lines)
        return [line for line in self.lines if not (has_results and line.kind == "tap")]


def by_turn(
    campaign: Campaign,
    events: Iterable[Event],
    begun_by: Event | None = None,
    viewers: Callable[[Event], Collection[int]] = lambda _: (),
) -> Iterator[Turn]:
    """Events in order, without the undone. `begun_by` is the earlier event that began the turn of the first."""
    name, turn = _turn_begun(campaign, begun_by) if begun_by else "", None
    for event in events:
        if event.row.voided_by:
            continue
        if turn is None or turn.name != name:
            yield from [turn] if turn else ()
            turn = Turn(name, event.row.number)
        turn.last = event.row.number
        turn.lines += _lines(campaign, event, viewers)
        if "turn" in event.record:  # The event that begins a turn is the last tap of the one before.
            name = _turn_begun(campaign, event)
    yield from [turn] if turn else ()


def headline(campaign: Campaign, event: Event, line: str) -> str:
    """One line of an event, to be read apart from it, and so with who acted unless it names someone."""
    named = line if names_a_seat(line) or not event.row.seat else f"{Seat(event.row.seat)}: {line}"
    return campaign.as_then(clip(without_bold(named), LONGEST_HEADLINE), event.row.number)


def _turn_begun(campaign: Campaign, event: Event) -> str:
    """The parts of a turn, such as "Week 3, Ann" and "Week 3, Bo", are told together."""
    return campaign.as_then(event.record["turn"].partition(", ")[0], event.row.number)


def _lines(campaign: Campaign, event: Event, viewers: Callable[[Event], Collection[int]]) -> list[Line]:
    recaps = event.text.get("recaps", ())
    results = [Line(campaign.as_then(clip(each, LONGEST_RESULT), event.row.number), "result") for each in recaps]
    if results and "correction" not in event.record:
        return results
    said = event.shown_to(()) if event.text.get("lines") else event.secrets(viewers(event))
    said = (event.is_confidential and event.secrets(viewers(event))) or said
    is_tap = not event.action and "correction" not in event.record
    line = next((line for line in said if not (is_tap and _says_nothing(event, line))), None)
    marked = "✏️ " * ("correction" in event.record)
    return (
        [Line(marked + headline(campaign, event, line), "tap" if is_tap else "command"), *results] if line else results
    )


def _says_nothing(event: Event, line: str) -> bool:
    """Whether it is only a ping, small print or the core's words for an answer."""
    line = without_bold(line)
    _, who, rest = line.partition(str(Seat(event.row.seat)))
    return bool(who and _ANSWER.fullmatch(rest)) or line.startswith(("⏳", "\x02small")) or not unmarked(line)
