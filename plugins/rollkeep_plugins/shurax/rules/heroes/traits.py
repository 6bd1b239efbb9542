"""Traits: a meter of Trait Points, six ranks, and a stat bonus at the third and the sixth."""

from typing import Literal

from rollkeep.api import KEEPER, Hero, Refusal, Reply, counted, named, step
from rollkeep_plugins.shurax.card_kinds import TRAIT
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.heroes.stats import STAT_OPTIONS, change_rank, read_modifiers
from rollkeep_plugins.shurax.state import Ctx, Trait
from rollkeep_plugins.shurax.state.counters import STATS, TRAIT_RANK, Stat

TOP_TRAIT_RANK = 6
_BONUS_RANKS: tuple[Literal[3, 6], ...] = (3, 6)


@step("trait.take")
def take_trait(ctx: Ctx, hero: Hero, name: str) -> Reply:
    """As the library has it. The slots at ranks 3 and 6 can wait until they are reached."""
    card = ctx.cards.ask(TRAIT, name, "meter", "modifiers", "per_turn")
    try:
        changes = read_modifiers(str(card.fields["modifiers"]))
    except Refusal as mistake:
        raise Refusal(f"On {card.name}, {mistake}\nIf the library has it wrong, /cards set corrects it.") from None
    ask_missing(ctx, [hero], *changes)
    third, sixth = (named(str(card.fields.get(f"rank_{reached}")), STATS) for reached in _BONUS_RANKS)
    trait = Trait(card.name, card.number("meter"), 0, card.number("per_turn") or None, 0, third, sixth)
    ctx.cards.show(card.name, kind=TRAIT)
    return give(ctx, hero, trait, changes)


@step("trait.slot")
def name_trait_bonus(ctx: Ctx, hero: Hero, reached: int) -> None:
    trait = ctx.state.seen(hero).trait
    prompt = f"Which stat is in the rank {reached} slot of {trait.name if trait else 'the Trait'}?"
    stat = ctx.choose("stat", prompt, STAT_OPTIONS, by=KEEPER, says=f"Trait rank {reached} raises {{}}.")
    ctx.then(gain_trait_bonus, hero=hero, stat=stat, reached=reached)


@step("trait.bonus")
def gain_trait_bonus(ctx: Ctx, hero: Hero, stat: str, reached: int) -> Reply:
    ask_missing(ctx, [hero], stat)
    change_rank(hero, stat, 1)
    return Reply(f"Trait rank {reached} gives {hero} +1 {stat.title()}.")


def may_gain_rank(ctx: Ctx, hero: Hero) -> bool:
    return ctx.state.seen(hero).trait is not None and _rank(hero) < TOP_TRAIT_RANK


def may_gain_point(ctx: Ctx, hero: Hero) -> bool:
    trait = ctx.state.seen(hero).trait
    if trait is None or not may_gain_rank(ctx, hero):
        return False
    return trait.per_turn is None or trait.points_this_turn < trait.per_turn


def describe(hero: Hero, trait: Trait) -> str:
    meter = "" if _rank(hero) == TOP_TRAIT_RANK else f", TP {trait.points}/{trait.meter}"
    return f"{trait.name} (rank {_rank(hero)}{meter})"


def give(ctx: Ctx, hero: Hero, trait: Trait, modifiers: dict[Stat, int]) -> Reply:
    record = ctx.state.of(hero)
    if record.trait:
        ctx.changed(f"{hero} gives up {describe(hero, record.trait)}")
        for stat, by in record.trait.modifiers.items():
            if hero[stat] is not None:
                change_rank(hero, stat, -by)
    trait.modifiers = {stat: change_rank(hero, stat, by) for stat, by in modifiers.items()}
    record.trait = trait
    hero.set(TRAIT_RANK, 0)
    return Reply(f"{hero} takes the Trait {trait.name}.")


def _rank(hero: Hero) -> int:
    return max(0, min(hero[TRAIT_RANK] or 0, TOP_TRAIT_RANK))


def _growing_trait(ctx: Ctx, hero: Hero) -> Trait:
    trait = ctx.state.seen(hero).trait
    if trait is None:
        raise Refusal(f"{hero} has no Trait. Give one with /hero trait take.")
    if _rank(hero) == TOP_TRAIT_RANK:
        raise Refusal(f"{trait.name} has all {counted(TOP_TRAIT_RANK, 'rank')}, so there is no more to gain.")
    return trait


def _advance(ctx: Ctx, hero: Hero, trait: Trait, ranks: int) -> Reply:
    unlocked = "Its Trait Ability is now active." if ranks and not _rank(hero) else ""
    hero.set(TRAIT_RANK, min(_rank(hero) + ranks, TOP_TRAIT_RANK))
    if _rank(hero) == TOP_TRAIT_RANK:
        trait.points = 0
    for reached, stat in zip(_BONUS_RANKS, (trait.bonus_at_3, trait.bonus_at_6), strict=True):
        if _rank(hero) < reached or reached in trait.bonuses_gained:
            continue
        trait.bonuses_gained.append(reached)
        if stat:
            ctx.start(gain_trait_bonus, hero=hero, stat=stat, reached=reached)
        else:
            ctx.start(name_trait_bonus, hero=hero, reached=reached)
    return Reply(
        f"{hero} now has {describe(hero, trait)}.", unlocked, data={"rank": _rank(hero), "points": trait.points}
    )


def point(ctx: Ctx, count: int = 1, hero: Hero | None = None) -> Reply:
    hero = hero or ctx.my_hero()
    trait = _growing_trait(ctx, hero)
    if trait.per_turn is not None and trait.points_this_turn + count > trait.per_turn:
        raise Refusal(
            f"{trait.name} allows {trait.per_turn} TP a Game Turn, and {hero} has had {trait.points_this_turn}. "
            "/shurax turn begins the next."
        )
    trait.points_this_turn += count
    ranks, trait.points = divmod(trait.points + count, trait.meter)
    return _advance(ctx, hero, trait, ranks)


def rank(ctx: Ctx, hero: Hero | None = None) -> Reply:
    hero = hero or ctx.my_hero()
    return _advance(ctx, hero, _growing_trait(ctx, hero), 1)
