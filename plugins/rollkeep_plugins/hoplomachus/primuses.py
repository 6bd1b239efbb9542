"""Naming the primuses, and picking one at random for an event."""

from rollkeep.api import Refusal, Reply, fold, read_cards
from rollkeep_plugins.hoplomachus.state import PRIMUSES, Game, Primus

MAX_UNUSED = 50


def name_all(ctx: Game, typed: str | None) -> None:
    """Those already beaten keep their places in the list."""
    state = ctx.state
    names = _read(typed or str(PRIMUSES), "Primus")
    if len(names) != PRIMUSES:
        raise Refusal(f"Name {PRIMUSES} different primuses, parted by commas. That list has {len(names)}.")
    beaten = [primus.beaten for primus in state.primuses] + [False] * PRIMUSES
    state.primuses = [Primus(name, was_beaten) for name, was_beaten in zip(names, beaten, strict=False)]


def name_unused(ctx: Game, typed: str) -> None:
    names = _read(typed, "Unused primus")
    if len(names) > MAX_UNUSED:
        raise Refusal(f"Name {MAX_UNUSED} unused primuses at most.")
    ctx.state.unused_primuses = names


def pick(ctx: Game) -> Reply:
    state = ctx.state
    for kind, names in (("Unused", state.unused_primuses), ("Defeated", state.beaten), ("Undefeated", state.unbeaten)):
        if names:
            name = ctx.pick(names, f"{kind} primus")
            returns = "It rejoins the undefeated primuses after the event." if kind == "Undefeated" else ""
            return Reply(f"The event uses {name}", returns, data={"primus": name})
    raise Refusal("There are no primuses. Name them with /hoplomachus primuses.")


def _read(typed: str, placeholder: str) -> list[str]:
    return list({fold(name): name for name in read_cards(typed, placeholder)}.values())
