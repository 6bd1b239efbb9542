"""Telling a player that their hero is dead, and letting them take a new one."""

from collections.abc import Iterator

from rollkeep.api import Hero, Question, Reply, Seat, step
from rollkeep_plugins.shurax.rules.basics.vitals import is_dead
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.menus.creation import create, name_question
from rollkeep_plugins.shurax.rules.pyramid.crossroads import is_in_chamber
from rollkeep_plugins.shurax.state import Ctx


def _must_wait(ctx: Ctx) -> bool:
    """A fight or a Chamber ends with the heroes that it began with."""
    return is_fight_owed(ctx) or is_in_chamber(ctx)


def news_of_death(ctx: Ctx, seat: Seat) -> str:
    """For as long as the offer of a new hero must wait."""
    dead = (hero for hero in ctx.heroes_of(seat) if is_dead(hero) and _must_wait(ctx))
    return "".join(f"{hero} is dead. Once this is over, you may take a new hero. " for hero in dead)


def questions(ctx: Ctx) -> Iterator[Question]:
    """The game does not wait for an answer, since the hero may yet be Revived."""
    for hero in () if _must_wait(ctx) else filter(is_dead, ctx.party.heroes):
        prompt = f"Your hero {hero} is dead. Wait for a Revival, or take a new hero, and {hero} is gone for good."
        yield Question(replace_hero, prompt, ["Take a new hero"], by=hero.seat, arguments={"hero": hero}, waits=False)


@step("hero.replace")
def replace_hero(ctx: Ctx, _: str, hero: Hero) -> Reply:
    if not _ravager_allows(ctx, hero):
        return Reply(f"The Ravager allows no new hero in place of {hero}.")
    card = ctx.ask_all(name_question(ctx, hero.seat))["hero"]
    ctx.party.heroes.remove(hero)
    for records in (ctx.state.heroes, ctx.state.combat.tactics, ctx.state.combat.corroded):
        records.pop(hero.name, None)
    for item, count in hero.items.items():
        ctx.party.give(item, count)
    ctx.say(ctx.recap(f"{hero} is laid to rest{', and their backpack goes to the party' if hero.items else ''}."))
    return create(ctx, hero.seat, card)


def _ravager_allows(ctx: Ctx, hero: Hero) -> bool:
    """In One vs. All, a hero's death is the other side's gain."""
    ravager = ctx.state.ravager
    if not ravager.playing or ravager.seat == hero.seat:
        return True
    return ctx.confirm("allowed", f"May {hero.seat} replace the dead {hero}?", by=ravager.seat, harmless=False)
