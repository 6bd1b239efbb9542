"""What a won combat earns. The week ends when nothing more is owed."""

from typing import Literal

from rollkeep.api import Refusal, Reply, read_cards
from rollkeep_plugins.hoplomachus import bag, events, journey, pad
from rollkeep_plugins.hoplomachus.state import Combat, Game, Reward

Stat = Literal["attack", "leadership", "health", "navigation", "capacity"]
PRIMUS_REWARDS = 4
_CORE_STATS: tuple[Stat, ...] = ("attack", "leadership", "health")
_BOOTS_STATS: tuple[Stat, ...] = ("navigation", "capacity")


def earn(ctx: Game, won: Combat) -> Reply:
    state, boots = ctx.state, ctx.state.modules.boots
    headline = f"You beat {won.title}" if won.kind == "primus" else f"You win the {won.kind.title()} combat"
    if won.kind == "sport":
        state.owed = ["recruit_and_tactics" if boots else "recruit_or_tactics"]
    elif won.kind == "bloodshed":
        state.owed = ["upgrade"]
    elif boots:
        state.owed = ["primus"] * PRIMUS_REWARDS
    else:
        ctx.note("Take the reward in your core rules, and record it with /hoplomachus camp.")
        return journey.end_week(ctx, headline)
    return Reply(headline)


def upgradable(ctx: Game) -> list[Stat]:
    stats = _CORE_STATS + _BOOTS_STATS * ctx.state.modules.boots
    return [stat for stat in stats if stat == "attack" or pad.number(ctx, stat) != pad.bounds(stat).high]


def upgrade(ctx: Game, stat: Stat) -> Reply:
    label = pad.LABELS[stat]
    if ctx.state.owed[:1] not in (["upgrade"], ["primus"]):
        raise Refusal("No upgrade is owed. To change a stat by hand, use /hoplomachus pad.")
    if stat not in upgradable(ctx):
        is_capped = stat in _CORE_STATS or ctx.state.modules.boots
        cause = f"is at its cap of {pad.bounds(stat).high}" if is_capped else "needs Mercury's Boots"
        raise Refusal(f"{label} {cause}. The reward is still yours: pick another.")
    if stat == "attack":
        return narrow(ctx, "attack", "Add a die, or upgrade one")
    if pad.number(ctx, stat) is None:
        ctx.note(f"{label} is not set here, so raise it on your own pad.")
    else:
        pad.add(ctx, stat, 1)
        if stat in _CORE_STATS:
            ctx.note("An upgrade adds 1 (our default). If your core rules differ, use /hoplomachus adjust.")
    return settle(ctx, f"{label} is upgraded")


def cash_opportunity(ctx: Game, card: str) -> Reply:
    events.spend_opportunity(ctx, card)
    return settle(ctx, f"Collect the reward on {card}")


def narrow(ctx: Game, reward: Reward, headline: str) -> Reply:
    """Turn a reward with several options into the one that was picked, whose details are asked next."""
    ctx.state.owed[0] = reward
    return Reply(headline)


def record(ctx: Game, details: dict[str, str | None]) -> Reply:
    if attack := details.get("attack"):
        pad.write(ctx, "attack", attack)
    if unit := details.get("unit"):
        bag.recruit(ctx, unit)
        pad.gain(ctx, [unit])
    if tactics := details.get("tactics"):
        pad.gain(ctx, read_cards(tactics, "Tactic"))
    return settle(ctx, "Reward taken")


def settle(ctx: Game, headline: str) -> Reply:
    del ctx.state.owed[0]
    return Reply(headline) if ctx.state.owed else journey.end_week(ctx, headline)
