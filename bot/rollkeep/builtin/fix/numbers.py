"""Fix › A number: the heroes' and the party's counters, the fighters' vitals, and the games' own values."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from rollkeep.builtin.fix.entries import NOT_SET, VALUE, Change, Entry, Folder, Node, Typed, folder, from_to, in_secret
from rollkeep.builtin.fix.state import states
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.fighters import Fighter
from rollkeep.model.parsing import LARGEST
from rollkeep.model.party import Hero, Sheet, counters_of, label
from rollkeep.model.replies import Field
from rollkeep_tables.errors import Refusal


def contents(ctx: CoreContext) -> list[Node]:
    """Folders of one name become one, so that all that is kept of a hero is in one place."""
    merged: dict[str, Node] = {}
    for node in chain(_sheets(ctx), *(state.contents() for state in states(ctx))):
        first = merged.setdefault(node.label, node)
        if first is not node and isinstance(first, Folder) and isinstance(node, Folder):
            (merged[node.label],) = folder(node.label, [*first.contents(), *node.contents()])
    return list(merged.values())


def _sheets(ctx: CoreContext) -> Iterator[Node]:
    for hero in sorted(ctx.party.heroes, key=lambda hero: hero.seat != ctx.seat):
        yield from folder(hero.name, _counters(ctx, hero))
    for fight in ctx.fights.values():
        sees_hidden = ctx.member.seat in ctx.fight_runners(fight)
        for fighter in fight.fighters:
            if not fighter.is_hero and (sees_hidden or not fighter.hidden):
                yield from folder(fighter.name, _counters(ctx, fighter))
    yield from folder("The party", _counters(ctx, ctx.party))


def _counters(ctx: CoreContext, holder: Sheet | Fighter) -> list[Entry]:
    def entry(name: str, now: int | None, counter: str, *, is_maximum: bool) -> Entry:
        box = Field(VALUE, name, default="" if now is None else str(now), low=-LARGEST)
        return Entry(name, NOT_SET if now is None else str(now), box, partial(_set, ctx, holder, counter, is_maximum))

    values = holder.values if isinstance(holder, Fighter) else counters_of(holder)
    return [
        *(entry(label(name), now, name, is_maximum=False) for name, now in values.items()),
        *(entry(f"Maximum {label(name)}", now, name, is_maximum=True) for name, now in holder.maximums.items()),
    ]


def _set(ctx: CoreContext, holder: Sheet | Fighter, counter: str, is_maximum: bool, title: str, new: Typed) -> Change:
    assert isinstance(new, int)
    old = holder.maximums[counter] if is_maximum else holder[counter]
    if is_maximum:
        holder.set(counter, min(holder[counter] or 0, new), maximum=new)
    elif new > holder.maximums.get(counter, new):
        raise Refusal(f"{title} cannot go above {holder.maximums[counter]}. Fix Maximum {label(counter)} first.")
    else:
        holder.set(counter, new)
    is_own = isinstance(holder, Hero) and ctx.plays(holder.seat)
    change = from_to(title, NOT_SET if old is None else old, new, is_own=is_own)
    is_hidden = isinstance(holder, Fighter) and holder.hidden
    return in_secret(ctx, change, f"a hidden number of {holder}") if is_hidden else change
