"""The game's lines in /party show and its board."""

from collections.abc import Iterator

from rollkeep.api import Facts, Hero, Secret, listed, tally
from rollkeep_plugins.shurax.rules.basics import ladders
from rollkeep_plugins.shurax.rules.basics.food import describe_hunger, starving
from rollkeep_plugins.shurax.rules.basics.vitals import is_dead
from rollkeep_plugins.shurax.rules.bazaar.using import BANNER, banner_bonus
from rollkeep_plugins.shurax.rules.combat import plans
from rollkeep_plugins.shurax.rules.combat.idryil import next_chance
from rollkeep_plugins.shurax.rules.heroes import legendary, traits
from rollkeep_plugins.shurax.rules.world import exalted
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, RANKS, REROLLS, SKILLS, VITALS


def sheet(ctx: Ctx, hero: Hero | None) -> Iterator[str]:
    yield from _hero_lines(ctx, hero) if hero else _party_lines(ctx)


def own_sheets(ctx: Ctx) -> Iterator[Secret]:
    """Each hero in full, for their own player. The others get the party's brief lines."""
    for hero in ctx.party.heroes if ctx.state.stage == "playing" else ():
        vitals = {v.title(): f"{hero[v]}/{hero.maximum(v)}" for v in VITALS if hero.maximum(v) is not None}
        ranks = [Facts({stat.title(): hero[stat] for stat in row}) for row in (RANKS[:4], (*SKILLS, FOOD_RATING))]
        backpack = tally(item for item, count in hero.items.items() for _ in range(count))
        held = {"Backpack": backpack, "Conditions": listed(hero.conditions), "Rerolls": hero[REROLLS]}
        lines = (f"{label}: {text}" for label, text in held.items() if text)
        yield Secret(hero.seat, [Facts(vitals, hero.name), *ranks, *lines, *_hero_lines(ctx, hero)])


def board(ctx: Ctx) -> Iterator[str | Facts]:
    if not ctx.state.is_in_use or ctx.state.is_being_set_up:
        return
    bosses = ctx.state.bosses
    levels = {"Game Turn": ctx.state.turn, "Difficulty": ladders.difficulty(ctx), "Fame": ladders.fame(ctx)}
    yield Facts(levels | {"Exalted with": exalted.patrons(ctx) or None})
    if bosses.ambush:
        yield "Banneki ambushes at the end of this Game Turn."
    if bosses.idryil_misses:
        yield f"After the next Swarm, Idryil appears {next_chance(ctx)}."
    if bosses.honor_fame:
        yield f"Honor Grounds: {bosses.honor_fame}{', held by Astonal' if bosses.captive else ''}"


def _party_lines(ctx: Ctx) -> Iterator[str]:
    state = ctx.state
    yield from (block if isinstance(block, str) else block.lines[0] for block in board(ctx))
    yield from (f"Ally {legendary.describe_ally(ctx, ally)}" for ally in legendary.allies(ctx))
    if ctx.party.heroes and (unheld := [item for item in legendary.held_items(ctx) if ctx.party.count(item)]):
        yield f"Needs a wielder (/shurax wield): {listed(unheld)}"
    if ctx.party.holds(BANNER):
        yield f"{BANNER}: Occurrence rolls −{banner_bonus(ctx)}"
    yield from (f"{city}'s ability: {exalted.CITY_ABILITIES[city]}" for city in state.exalted.abilities)
    records = {
        "Bosses vanquished": listed(state.bosses.vanquished),
        "Bosses bribed": listed(state.bosses.bribed),
        "Dead Allies": listed(state.dead_allies),
        "Missions completed": state.missions,
        "Caravan Masters": state.caravan_masters,
        "Valor": state.valor.score,
    }
    yield from (f"{label}: {record}" for label, record in records.items() if record)


def _hero_lines(ctx: Ctx, hero: Hero) -> Iterator[str]:
    record = ctx.state.seen(hero)
    if is_dead(hero):
        yield f"{hero} is dead."
    elif starving(hero):
        yield describe_hunger(hero)
    if record.trait:
        yield f"Trait: {traits.describe(hero, record.trait)}"
    if record.mutations:
        yield f"Mutations: {tally(record.mutations)}"
    if plan := ctx.state.combat.seen(hero.name).plan:
        yield plans.describe(hero, plan)
    for item in ctx.state.wielder_bonuses:
        if hero.count(item):
            yield f"Wielder Bonus: {legendary.describe_bonus(ctx, item)} from {item}"
    if record.spiced:
        yield "Spiced: +2 attack damage this Game Turn"
