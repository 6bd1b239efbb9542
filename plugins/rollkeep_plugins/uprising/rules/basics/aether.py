"""The seven Æther tokens, between the bag and the Druids."""

from rollkeep.api import Refusal, Reply, look_up
from rollkeep_plugins.uprising.state import Ctx, State


def move_aether(ctx: Ctx, name: str, by: int) -> Reply:
    """Move tokens from the bag to a Druid, or back if `by` is negative."""
    if not ctx.state.druids:
        raise Refusal("This game is played without Æther.")
    druid = look_up(name, ctx.state.druids, "a Druid")
    bag, old = ctx.state.bag, druid.aether
    if by > bag:
        raise Refusal(f"The bag holds {bag} Æther, and no more can be made.")
    if old + by < 0:
        raise Refusal(f"{druid} has {old} Æther. {supply(ctx.state)}")
    druid.aether += by
    ctx.changed(f"{druid}: Æther {old} → {druid.aether} (bag {bag - by})")
    return Reply(f"{druid} {'gains' if by > 0 else 'gives up'} {abs(by)} Æther.", data={"bag": ctx.state.bag})


def supply(state: State) -> str:
    return f"Æther: {', '.join(f'{druid} ×{druid.aether}' for druid in state.druids)}, bag ×{state.bag}"
