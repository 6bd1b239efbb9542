"""/hero: copying a card's ranks, Mutations and the Trait."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, command, listed
from rollkeep_plugins.shurax.commands.options import Mine
from rollkeep_plugins.shurax.rules.basics.stat_tests import known
from rollkeep_plugins.shurax.rules.basics.wording import MAX_NAME
from rollkeep_plugins.shurax.rules.heroes import mutations, traits
from rollkeep_plugins.shurax.rules.heroes.stats import read_modifiers
from rollkeep_plugins.shurax.state import Ctx, Trait
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, RANKS, VITALS, Stat

_ORDER = (*RANKS, FOOD_RATING, *VITALS)
_SKIP = "-"


@command("hero ranks", kind="correction")
def ranks(
    ctx: Ctx,
    values: Annotated[
        str, "Attack Defend Mastery1 Mastery2 Navigate Explore Survival, then Food Rating Health Energy."
    ],
    hero: Mine = None,
) -> Reply:
    """Give all of a hero's ranks at once, such as 3 2 1 1 4 2 3 2. A dash skips one."""
    hero, words = hero or ctx.my_hero(), values.replace(",", " ").split()
    if not len(RANKS) <= len(words) <= len(_ORDER):
        order = listed(stat.title() for stat in _ORDER)
        raise Refusal(f"Give {len(RANKS)} to {len(_ORDER)} numbers, not {len(words)}, in this order: {order}.")
    for stat, word in zip(_ORDER, words, strict=False):
        if word == _SKIP:
            continue
        if not (word.isascii() and word.isdigit()):
            raise Refusal(f"{stat.title()} must be a whole number, or {_SKIP} to skip it, not “{word}”.")
        full = int(word)
        if stat not in VITALS:
            hero.set(stat, full)
        elif not full:
            raise Refusal(f"Give the full {stat.title()} from the card, which is at least 1.")
        elif full != hero.maximum(stat):
            hero.set(stat, full, maximum=full)
    return Reply(f"{hero}'s card is noted.")


def _mutations(ctx: Ctx, _: Mapping[str, str]) -> Iterable[str]:
    return [name for hero in ctx.party.heroes for name in ctx.state.seen(hero).mutations]


@command("hero mutation", kind="correction")
def mutation(
    ctx: Ctx,
    name: Annotated[str, Option("The Mutation's name.", length=MAX_NAME, suggest=_mutations)],
    hero: Mine = None,
    remove: Annotated[bool, "Lose one copy of it."] = False,
) -> Reply:
    """Give a hero a Mutation, or another copy of one."""
    return mutations.mutation(ctx, name, hero, remove)


@command("hero trait take", kind="correction")
def take(
    ctx: Ctx,
    name: Annotated[str, Option("The Trait's name.", length=40)],
    meter: Annotated[int, Option("The marks on its TP Meter.", low=1, high=50)],
    per_turn: Annotated[int | None, Option("Its limit of TP a Game Turn, if any.", low=1, high=50)] = None,
    bonus_at_3: Annotated[Stat | None, "The stat in its rank 3 slot."] = None,
    bonus_at_6: Annotated[Stat | None, "The stat in its rank 6 slot."] = None,
    hero: Mine = None,
    modifiers: Annotated[str | None, "Its stat modifiers, such as: +1 Second Mastery, -1 Attack"] = None,
) -> Reply:
    """Give a hero a Trait at rank 0, in place of any other."""
    hero, changes = hero or ctx.my_hero(), read_modifiers(modifiers or "")
    for stat in changes:
        known(hero, stat)
    reply = traits.give(
        ctx, hero, Trait(name, meter, per_turn=per_turn, bonus_at_3=bonus_at_3, bonus_at_6=bonus_at_6), changes
    )
    if not changes:
        reply.lines.append("Count its two stat modifiers in the ranks that you give, or give them with modifiers:.")
    return reply


@command("hero trait point", kind="correction")
def point(ctx: Ctx, count: Annotated[int, Option("How many.", low=1, high=50)] = 1, hero: Mine = None) -> Reply:
    """Gain Trait Points for meeting the Trait's requirement."""
    return traits.point(ctx, count, hero)


@command("hero trait rank", kind="correction")
def rank(ctx: Ctx, hero: Mine = None) -> Reply:
    """Gain a Trait rank from another source. The TP Meter stays as it is."""
    return traits.rank(ctx, hero)
