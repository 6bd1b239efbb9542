"""Surrendering to Astonal, and the separate Fame of his arena."""

from rollkeep.api import Hero, Reply, step
from rollkeep_plugins.shurax.rules.basics.backpacks import IMPRISONED
from rollkeep_plugins.shurax.rules.basics.ladders import fames
from rollkeep_plugins.shurax.rules.basics.roster import box_seats
from rollkeep_plugins.shurax.rules.basics.vitals import is_dead
from rollkeep_plugins.shurax.state import Ctx

_ON_THE_MENU = 25


def surrender(ctx: Ctx) -> str:
    """Imprison the party, and say what it must do."""
    ladder, bosses = fames(ctx), ctx.state.bosses
    bosses.captive, bosses.honor_fame = True, ladder[0]
    ctx.changed(f"Fame in the Honor Grounds: {ladder[0]}")
    for hero in ctx.party.heroes:
        hero.afflict(IMPRISONED)
        if is_dead(hero):
            ctx.start(revive_captive, hero=hero)
    return (
        f"Fight in the Honor Grounds, without backpacks, until you are {ladder[-2]} there. "
        "Record each rise with /shurax fame honor_grounds:true."
    )


def reach_honor(ctx: Ctx, level: str) -> None:
    """Set this Fame. One level below the top, which is Celebrated, frees the party."""
    ladder, bosses = fames(ctx), ctx.state.bosses
    bosses.honor_fame = level
    if bosses.captive and level in ladder[-2:]:
        bosses.captive = False
        ctx.note(ctx.recap("Astonal frees the party and returns its backpacks.") + " You may fight on, or come back.")
        for hero in ctx.party.heroes:
            hero.cure(IMPRISONED)


@step("boss.revive_captive")
def revive_captive(ctx: Ctx, hero: Hero) -> Reply | None:
    if not is_dead(hero):
        return None
    amounts = [str(amount) for amount in range(1, min(hero.maximum("health") or 1, _ON_THE_MENU) + 1)]
    prompt = f"{hero} is Revived. With how much Health, by the Core rules?"
    hero.set("health", int(ctx.choose("health", prompt, amounts, by=box_seats(ctx), fact=True)))
    return Reply(ctx.recap(f"{hero} is Revived.", major=True))
