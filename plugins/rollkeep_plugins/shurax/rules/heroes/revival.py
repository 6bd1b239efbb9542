"""Bringing a dead hero back."""

from rollkeep.api import Field, Reply
from rollkeep_plugins.shurax.rules.basics import vitals
from rollkeep_plugins.shurax.state import Ctx


def ask_revival(ctx: Ctx) -> Reply:
    """In a step, for a card or a Core rule that brings a hero back."""
    dead = [hero.name for hero in ctx.party.heroes if vitals.is_dead(hero)]
    hero = ctx.party.hero(ctx.choose("revived", "Who is Revived?", dead, fact=True))
    box = Field("health", "The Health they return with", low=1, high=hero.maximum("health") or 1, example="1")
    prompt = f"With how much Health is {hero} Revived?"
    hero.set("health", ctx.fill_in(f"{hero} revived", prompt, "Give Health", [box])["health"])
    return Reply(ctx.recap(f"{hero} is Revived.", major=True))
