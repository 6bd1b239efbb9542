"""Infamy, which sets the reward for vanquishing Banneki."""

from rollkeep.api import Row, listed
from rollkeep_plugins.shurax.rules.basics.cards import legendary_items
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import MUTATIONS

_BY_HAND = "The book shows only these icons (the coin is probably Platinum), so add them yourselves."
_POINTS = {
    "Mutations": 1,
    "Caravan Masters": 2,
    "Missions": 2,
    "Bosses vanquished": 4,
    "Legendary Items": 4,
    "Exalted": 6,
}


def total_infamy(ctx: Ctx, overrides: tuple[int | None, ...] = (None,) * len(_POINTS)) -> int:
    """Add it up, showing each part. An override stands in for the stored figure in its place."""
    parts, absent, total = [], [], 0
    for (deed, points), stored, given in zip(_POINTS.items(), _deeds(ctx), overrides, strict=True):
        count = stored if given is None else given
        total += count * points
        if count or given is not None:
            parts.append(f"{deed} {count:d} × {points}{'' if given is None else ' (as given)'}")
        else:
            absent.append(deed)
    ctx.note(f"Infamy {total} = {' + '.join(parts)}" if parts else "The party has no Infamy on record.")
    if absent:
        ctx.note(f"I counted nothing for {listed(absent, 'or')}. /shurax banneki infamy takes your own figures.")
    return total


def reward_row(ctx: Ctx, infamy: int) -> Row | None:
    return ctx.table("infamy").lookup(infamy)


def describe_reward(ctx: Ctx, infamy: int) -> str:
    if row := reward_row(ctx, infamy):
        return f"Banneki's reward is {row.name}, and the cards on page 35. {_BY_HAND}"
    table = ctx.table("infamy")
    lowest = table.rows[0]
    return f"The book has no reward for Infamy 0. The GM may grant the one for {table.span(lowest)}: {lowest.name}."


def _deeds(ctx: Ctx) -> tuple[int, ...]:
    state = ctx.state
    return (
        sum(max(hero[MUTATIONS] or 0, 0) for hero in ctx.party.heroes),
        state.caravan_masters,
        state.missions,
        len(state.bosses.vanquished),
        sum(map(ctx.party.holds, legendary_items(ctx))),
        bool(state.exalted.city or state.exalted.faction),
    )
