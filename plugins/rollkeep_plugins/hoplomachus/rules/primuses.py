"""Naming the primuses, and picking one at random for an event."""

from dataclasses import replace

from rollkeep.api import Refusal, Reply, fold, read_cards
from rollkeep_plugins.hoplomachus.card_kinds import PRIMUS
from rollkeep_plugins.hoplomachus.state import PRIMUSES, Ctx, Primus

MAX_UNUSED = 50


def name_all(ctx: Ctx, typed: str | None) -> None:
    """Left out, they are the library's, if that leaves no choice. Those already beaten keep their places."""
    state = ctx.state
    known = [name for name in ctx.cards.names(PRIMUS) if fold(name) != fold(state.pad.hero or "")]
    names = known if len(known) == PRIMUSES and not typed else _read(typed or str(PRIMUSES), "Primus")
    if len(names) != PRIMUSES:
        raise Refusal(f"Name {PRIMUSES} different primuses, with commas between. That list has {len(names)}.")
    before = state.primuses + [Primus("")] * PRIMUSES
    state.primuses = [replace(primus, name=name) for name, primus in zip(names, before, strict=False)]


def name_unused(ctx: Ctx, typed: str) -> None:
    ctx.state.unused_primuses = _read(typed, "Unused primus")
    if len(ctx.state.unused_primuses) > MAX_UNUSED:
        raise Refusal(f"Name {MAX_UNUSED} unused primuses at most.")


def pick_at_random(ctx: Ctx) -> Reply:
    state = ctx.state
    pools = {"Unused": state.unused_primuses, "Defeated": state.beaten, "Undefeated": state.unbeaten}
    kind = next(kind for kind, names in pools.items() if names)
    name = ctx.pick(pools[kind], f"{kind} primus")
    returns = "It rejoins the undefeated primuses after the event." if kind == "Undefeated" else ""
    return Reply(f"The event uses {name}.", returns, data={"primus": name})


def _read(typed: str, placeholder: str) -> list[str]:
    return list({fold(name): name for name in read_cards(typed, placeholder)}.values())
