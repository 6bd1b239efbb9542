"""Changing the hero tracking pad, within its bounds, and the camp."""

from typing import Literal

from rollkeep.api import Field, Refusal, listed
from rollkeep_plugins.hoplomachus.rules import arena, events
from rollkeep_plugins.hoplomachus.state import CAPACITY, INFLUENCE, NAVIGATION, STAT, Ctx

Number = Literal["blessings", "influence", "hp", "health", "leadership", "movement", "range", "navigation", "capacity"]
MAX_CAMP = 100
ATTACK_EXAMPLE = "2 red 1 white"
LABELS = {
    "hero": "Hero",
    "hero_class": "Class",
    "attack": "Attack",
    "movement": "Movement",
    "range": "Range",
    "health": "Health",
    "hp": "HP",
    "leadership": "Leadership",
    "navigation": "Navigation",
    "capacity": "Opportunity Capacity",
    "blessings": "Blessings",
    "influence": "Scion influence",
}
_EXAMPLES = {"health": "6", "hp": "6", "blessings": "6", "range": "1"}
BOUNDS = dict.fromkeys(LABELS, STAT) | {"influence": INFLUENCE, "navigation": NAVIGATION, "capacity": CAPACITY}


def shown(value: object) -> str:
    return "not set" if value is None else str(value)


def box(ctx: Ctx, name: str, *, required: bool = True) -> Field:
    """A form's box for a line of the pad, holding its value if it has one."""
    if name == "attack":
        return Field(name, "Attack dice", ctx.state.pad.attack or "", required, example=ATTACK_EXAMPLE)
    now, limits = number(ctx, name), BOUNDS[name]
    default, example = ("", _EXAMPLES.get(name, "2")) if now is None else (str(now), "")
    return Field(name, LABELS[name], default, required, limits.low, limits.high, example=example)


def number(ctx: Ctx, name: str) -> int | None:
    value: int | None = getattr(ctx.state.pad, name)
    return value


def write(ctx: Ctx, name: str, value: int | str) -> None:
    old = getattr(ctx.state.pad, name)
    if isinstance(value, int):
        limits = BOUNDS[name]
        if not (limits.low or 0) <= value <= (limits.high or value):
            raise Refusal(f"{LABELS[name]} runs from {limits.low} to {limits.high}, so it cannot be {value}.")
        # Only lowering it is refused, since without Mercury's Boots the camp may hold more already.
        if name == "capacity" and value < min(len(events.held(ctx)), old):
            raise Refusal(f"You hold more than {value} Opportunities. First spend one, with Apply an effect.")
        if name == "influence" and value > old:
            ctx.note("Check the influence thresholds in your core rulebook.")
    setattr(ctx.state.pad, name, value)
    ctx.changed(f"{LABELS[name]}: {shown(old)} → {value}")
    if name in ("hp", "health") and (hero := arena.hero(ctx)):
        hero.set("health", int(value) if name == "hp" else hero["health"] or 0, maximum=ctx.state.pad.health)
    if name == "navigation":
        ctx.show_questions()  # The week's prompt says how far the hero may travel.


def add(ctx: Ctx, name: str, by: int) -> None:
    if (old := number(ctx, name)) is None:
        raise Refusal(f"{LABELS[name]} is not set yet. Give it with /hoplomachus pad {name}:")
    write(ctx, name, old + by)


def gain(ctx: Ctx, things: list[str]) -> None:
    if len(ctx.state.camp) + len(things) > MAX_CAMP:
        raise Refusal(f"A camp lists {MAX_CAMP} things at most. Strike some off with /hoplomachus camp lose:")
    ctx.state.camp += things
    if things:
        ctx.changed(f"Into camp: {listed(things)}")


def lose(ctx: Ctx, thing: str) -> None:
    ctx.state.camp.remove(thing)
    ctx.changed(f"Out of camp: {thing}")
