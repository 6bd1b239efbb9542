"""/fair: the dice keys, and how the dice have fallen."""

from collections import defaultdict
from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.keyed import commitment
from rollkeep.engine.journal.events import Event
from rollkeep.engine.saved.campaign import new_key
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Reply
from rollkeep.model.text import counted, listed
from rollkeep.model.values import Seat
from rollkeep.pictures.charts import observed_chart
from rollkeep.records.tally import Tally
from rollkeep_storage import journal
from rollkeep_tables.errors import Refusal

RECENT_EVENTS = 10_000
HOW_TO_CHECK = "To check: /campaign export, then rollkeep verify FILE --head HASH with the head above."
NO_ROLL_YET = "Nothing has been rolled here yet. The keys' commitments are posted with the first roll."


@command("fair show")
def show(ctx: CoreContext) -> Reply:
    """Show the commitments to this campaign's dice keys, and the head of its log."""
    meta = ctx.campaign.meta
    if not meta.committed:
        raise Refusal(NO_ROLL_YET)
    promises = {
        "open": commitment(bytes.fromhex(meta.open_key)),
        "secret": commitment(bytes.fromhex(meta.secret_key)),
    }
    return Reply(
        "Every roll here comes from one of two secret keys. These codes prove that the keys were fixed in advance.",
        *(f"Commitment to the {kind} key: {promise}" for kind, promise in promises.items()),
        f"Head of the log at event {meta.events}: {meta.head}",
        "The GM discloses the open key with /fair reveal, and both by ending the campaign.",
        data={"commitments": promises, "head": meta.head},
    )


@command("fair reveal", access="seated_gm")
def reveal(ctx: CoreContext) -> Reply:
    """Disclose the key of all open rolls so far, and commit to a new one."""
    meta = ctx.campaign.meta
    if not meta.committed:
        raise Refusal(NO_ROLL_YET)
    key, meta.open_key = meta.open_key, new_key()
    promise = ctx.commit_to_key("open", meta.open_key)
    lines = disclose(ctx, {"open": key})
    data = {"key": key, "commitment": promise, "head": meta.head}
    return Reply(
        "The open rolls so far can now be checked.", f"Commitment to the next key: {promise}", *lines, data=data
    )


def disclose(ctx: CoreContext, keys: dict[str, str]) -> list[str]:
    ctx.event.facts["discloses"] = keys
    ctx.log_event()
    ctx.act_as_self()
    meta = ctx.campaign.meta
    disclosed = [f"Disclosed {kind} key: {key}" for kind, key in keys.items()]
    return [*disclosed, f"Head of the log at event {meta.events}: {meta.head}", HOW_TO_CHECK]


@command("fair stats", costly=True)
def stats(
    ctx: CoreContext,
    player: Annotated[Seat | None, "Only this member's rolls."] = None,
    sides: Annotated[int | None, Option("Which die, if not the one most rolled.", low=2)] = None,
) -> Reply:
    """Chart how the dice have fallen, against what is expected."""
    rolls = _open_rolls(ctx, player)
    if not rolls or (sides and sides not in rolls):
        others = f" Rolled so far: {listed(f'd{size}' for size in sorted(rolls)[:20])}." if rolls else ""
        raise Refusal(f"{player or 'This campaign'} has no open rolls{f' of a d{sides}' if sides else ''} yet.{others}")
    sides = sides or max(rolls, key=lambda size: len(rolls[size]))
    values, tally = rolls[sides], Tally.of(sides, rolls[sides])
    title = f"{counted(len(values), 'roll')} of a d{sides}"
    whose = f" by {player}" if player else ""
    return Reply(
        f"{title}{whose}: average {sum(values) / len(values):.2f}, expected {(sides + 1) / 2:g}",
        _verdict(tally),
        f"Open rolls of the last {RECENT_EVENTS:,} events count, undone ones too. Entered and hidden dice do not.",
        observed_chart(title, tally.labels, tally.observed, tally.expected),
        data={"sides": sides, "rolls": len(values), "observed": tally.observed, "p_value": tally.p_value},
    )


def _open_rolls(ctx: CoreContext, player: Seat | None) -> dict[int, list[int]]:
    rolls = defaultdict(list)
    for row in journal.latest(ctx.db, ctx.campaign.id, RECENT_EVENTS, before=ctx.event.number, seat=player):
        for sides, value in Event(row).record.get("dice", ()):
            if sides > 1:
                rolls[sides].append(value)
    return dict(rolls)


def _verdict(tally: Tally) -> str:
    p_value = tally.p_value
    if p_value is None:
        return f"Too few to judge: that takes {tally.rolls_needed} rolls. Streaks are normal in a small sample."
    if p_value >= 0.05:
        return f"Nothing unusual: a fair die is this uneven {p_value:.0%} of the time. A slight bias would not show."
    rarity = f"about 1 time in {1 / p_value:,.0f}" if p_value > 1e-6 else "less than 1 time in a million"
    return f"Uneven: a fair die does this {rarity}. That can be chance. To be sure, check the dice with /fair reveal."
