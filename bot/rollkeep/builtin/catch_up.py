"""The top of the panel: what has happened since the caller last acted."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeep.builtin.log import read_turns
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.journal.story import Turn
from rollkeep.engine.journal.undo_data import document_before
from rollkeep.engine.replies.wording import CHANGE
from rollkeep.engine.saved.documents import PARTY
from rollkeep.model.blocks import Button, Section, Visible
from rollkeep.model.party import apply_rules, changes
from rollkeep.model.text import bold, clip, unmarked, without_bold
from rollkeep_storage import journal

FARTHEST_BACK, MOST_READ, LATEST_TAPS, MOST_HEADLINES = 300, 60, 20, 5
PHONE_WIDTH, ROOM = 34, 12
"""The characters in a phone's line, and the lines that leave the next tap on its first screen."""


def missed(ctx: CoreContext) -> range:
    """The numbers of the events since the caller's last, as far back as the panel looks."""
    earliest = max(ctx.event.number - 1 - FARTHEST_BACK, 0)
    return range(journal.last_by(ctx.db, ctx.campaign.id, ctx.member.seat, after=earliest) + 1, ctx.event.number)


def catch_up(ctx: CoreContext, events: range) -> list[Visible]:
    if not events:
        return []
    rows = journal.notable(ctx.db, ctx.campaign.id, MOST_READ, events, all_from=events.stop - LATEST_TAPS)
    turns, is_cut = _fitted(read_turns(ctx, rows), known=ctx.started.results.get(ctx.started.game))
    lines = [line for name, told in turns for line in (*[bold(name)] * bool(name), *(f"• {each}" for each in told))]
    lines += _net_changes(ctx, events)
    heading = bold("Lately" if len(events) == FARTHEST_BACK else "Since you last acted")
    has_more = is_cut or len(rows) == MOST_READ
    return [Section([heading], Button("Read more", "log")) if has_more else heading, *lines] if lines else []


def _fitted(turns: list[Turn], known: str | None) -> tuple[list[tuple[str, list[str]]], bool]:
    """What there is room for, and whether that left any out. Later goes before earlier.

    The last result comes first, then the major ones, the others, and headlines.
    `known` is the game's result, which the panel's headline gives.
    """
    lines = [(place, line) for place, turn in enumerate(turns) for line in turn.told if line.text != known]
    results = [index for index, (_, line) in enumerate(lines) if line.kind == "result"]
    headlines = [index for index, (_, line) in enumerate(lines) if line.kind != "result"]
    results[:-1] = sorted(results[:-1], key=lambda index: (text := lines[index][1].text) != without_bold(text))
    kept: dict[int, list[int]] = {}
    room = ROOM
    for index in (*reversed(results), *reversed(headlines[-MOST_HEADLINES:])):
        place, line = lines[index]
        room -= len(unmarked(line.text)) // PHONE_WIDTH + 1 + bool(turns[place].name and place not in kept)
        if room < 0:
            break
        kept.setdefault(place, []).append(index)
    fitted = [(turns[place].name, [lines[index][1].text for index in sorted(kept[place])]) for place in sorted(kept)]
    return fitted, sum(map(len, kept.values())) < len(lines)


def _net_changes(ctx: CoreContext, events: range) -> Iterator[str]:
    """To the caller's heroes and the party's own sheet. What the events keep for undo gives those as they were."""
    now = ctx.documents.stored.get(PARTY.name)
    entries = journal.undo_entries(ctx.db, ctx.campaign.id, PARTY.name, events) if now else []
    if entries and (then := document_before(entries, now)) != now:
        party = PARTY.decode(then) if then else PARTY.fresh()
        mine = [hero.name for hero in ctx.heroes_of(ctx.seat)]
        sheets = [replace(each, heroes=[h for h in each.heroes if h.name in mine]) for each in (party, ctx.party)]
        for each in sheets:
            apply_rules(each, ctx.counters)
        yield from (clip(f"{CHANGE} {line}", 4 * PHONE_WIDTH) for line in changes(*sheets))
