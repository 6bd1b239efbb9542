"""A hero's Mutations."""

from rollkeep.api import KEEPER, Field, Hero, Refusal, Reply, did_you_mean, named, step
from rollkeep_plugins.shurax.rules.basics.wording import short_name
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import MUTATIONS

MAX_MUTATIONS = 30


def can_mutate(ctx: Ctx, hero: Hero) -> bool:
    return len(ctx.state.seen(hero).mutations) < MAX_MUTATIONS


def ask_mutation(ctx: Ctx, hero: Hero) -> Reply:
    """In a step. The Mutation tables are in the Core box."""
    box, prompt = Field("name", "The Mutation's name", example="Vampiric"), f"{hero} mutates. Roll on the Core table."
    name = ctx.fill_in("mutation", prompt, "Name the Mutation", [box], by=KEEPER if ctx.keeper else hero.seat)["name"]
    return mutation(ctx, short_name(name), hero)


def mutation(ctx: Ctx, name: str, hero: Hero | None = None, remove: bool = False) -> Reply:
    hero = hero or ctx.my_hero()
    held = ctx.state.of(hero).mutations
    name = named(name, held) or name
    if remove:
        if name not in held:
            raise Refusal(f"{hero} has no Mutation “{name}”.{did_you_mean(name, held)}")
        held.remove(name)
        hero.adjust(MUTATIONS, -1)
        return Reply(f"{hero} loses a copy of {name}.")
    if len(held) >= MAX_MUTATIONS:
        raise Refusal(f"A hero has at most {MAX_MUTATIONS} Mutations. Take one off with remove:true.")
    held.append(name)
    hero.set(MUTATIONS, max(hero[MUTATIONS] or 0, 0) + 1)
    return Reply(ctx.recap(f"{hero} mutates: {name}{f' ×{held.count(name)}' if held.count(name) > 1 else ''}."))


@step("harvest.mutate")
def mutate(ctx: Ctx, hero: Hero) -> Reply | None:
    return ask_mutation(ctx, hero) if can_mutate(ctx, hero) else None
