"""Options that many commands share."""

from typing import Annotated

from rollkeep.api import Hero, Option, Refusal
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import is_dead, living

Mine = Annotated[Hero | None, "Which hero, if you have several."]
AnyHero = Annotated[Hero | None, Option("Which hero. Left out, yours.", any_hero=True)]
Everyone = Annotated[bool, "Every living hero."]


def acting(ctx: Ctx, hero: Hero | None) -> Hero:
    """The hero who is named, or the caller's, if alive."""
    hero = hero or ctx.my_hero()
    if is_dead(hero):
        raise Refusal(f"{hero} is dead. If they are Revived, use /hero revive.")
    return hero


def targets(ctx: Ctx, hero: Hero | None, everyone: bool, *, helping: bool = False) -> list[Hero]:
    """The heroes that a command is for. As with hero:, a player reaches the others' only by `helping` them."""
    if not everyone:
        return [acting(ctx, hero)]
    if hero:
        raise Refusal("Give hero: or everyone:, not both.")
    if not living(ctx):
        raise Refusal("The party has no living hero. Add one with /party join, or use /hero revive.")
    for other in () if helping else living(ctx):
        ctx.require_hero(other)
    return living(ctx)
