"""When a hero cannot reach their backpack."""

from rollkeep.api import Hero, Refusal, named
from rollkeep_plugins.shurax.state import Ctx


def locked(ctx: Ctx, hero: Hero) -> list[str]:
    if ctx.state.bosses.captive:
        return ["Astonal holds your backpacks until he frees you. Raise your Fame in the Honor Grounds first."]
    is_held = named(IMPRISONED, hero.conditions)
    return [f"{hero} is {IMPRISONED}, and has no backpack until that ends."] if is_held else []


def is_at_hand(ctx: Ctx, hero: Hero) -> bool:
    return not locked(ctx, hero)


def require_at_hand(ctx: Ctx, hero: Hero) -> None:
    for why in locked(ctx, hero):
        raise Refusal(why)


IMPRISONED = "Imprisoned"
