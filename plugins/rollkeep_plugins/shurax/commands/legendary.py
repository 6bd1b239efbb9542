"""/shurax: loot, Legendary Items and Allies."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, get_args

from rollkeep.api import PARTY, Button, Hero, Option, Refusal, Reply, command, listed, look_up
from rollkeep_plugins.shurax.commands.options import AnyHero
from rollkeep_plugins.shurax.rules.basics.backpacks import require_at_hand
from rollkeep_plugins.shurax.rules.basics.cards import legendary_items
from rollkeep_plugins.shurax.rules.basics.loot import Kind, roll_loot
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.heroes import legendary
from rollkeep_plugins.shurax.rules.world.calling import require_heroes_side
from rollkeep_plugins.shurax.state import Ally, Ctx, WielderBonus
from rollkeep_plugins.shurax.state.counters import MOST_VITAL, Rank, Vital


def _own_tables(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return ctx.own_tables()


@command("shurax loot", kind="roll")
def loot(
    ctx: Ctx,
    kind: Annotated[Kind | None, "Which table. Left out, buttons ask."] = None,
    hero: Annotated[Hero | None, "Who gets it. Left out: your only hero, or else the party."] = None,
    table: Annotated[str | None, Option("A table of your own, in place of those.", suggest=_own_tables)] = None,
) -> Reply:
    """Roll a random item, Treasure or Legendary card, and keep it."""
    given = {"hero": hero.name} if hero else {}
    tables = {each: Button(each.title(), "shurax loot", {"kind": each, **given}) for each in get_args(Kind)}
    if kind is None and table is None:
        ctx.button(*tables.values())
        return Reply("Which loot table do you roll on?", private=True)
    require_heroes_side(ctx, "roll loot for the party")
    mine = ctx.heroes_of(ctx.seat)
    hero = hero or (mine[0] if len(mine) == 1 else None)
    if table is None and kind:
        ctx.button(replace(tables.pop(kind), label="Roll again"), *tables.values())
        return roll_loot(ctx, kind, hero)
    name = look_up((table or "").replace(" ", "-"), ctx.own_tables(), "one of your group's tables")
    results = ctx.roll_table(name, apply=False)
    for words in (words for result in results for words in result.effects):
        ctx.play_effect(words, hero=hero or PARTY, by_hand=True)
    return Reply(
        ctx.recap(sentence(f"{hero or 'The party'} finds {listed(each.text for each in results) or 'nothing'}"))
    )


AllyName = Annotated[str | None, Option("Which Ally, if you have several.", suggest=legendary.allies)]


@command("shurax wield", kind="correction")
def wield_item(
    ctx: Ctx,
    item: Annotated[str, Option("A Legendary Item that the party has.", suggest=legendary.held_items)],
    hero: AnyHero = None,
    bonus: Annotated[Rank | None, "The stat of its Wielder Bonus, which then follows the card."] = None,
    ranks: Annotated[int | None, Option("The size of that bonus.", low=1, high=20)] = None,
) -> Reply:
    """Hand a Legendary Item to a hero, or note its Wielder Bonus."""
    item, hero = look_up(item, legendary_items(ctx), "a Legendary Item", loosely=True), hero or ctx.my_hero()
    holder = legendary.holder_of(ctx, item)
    if isinstance(holder, Hero):
        ctx.require_hero(holder)
        if holder is not hero:
            require_at_hand(ctx, holder)
    if (bonus is None) != (ranks is None):
        raise Refusal("Give both bonus: and ranks:, as the card has them.")
    if bonus and ranks:
        ctx.state.wielder_bonuses[item] = WielderBonus(bonus, ranks)
    holder.take(item)
    hero.give(item)
    noted = legendary.describe_bonus(ctx, item)
    advice = f"Stat Tests add its {noted}." if noted else "Give bonus: and ranks: once, and Stat Tests will count them."
    return Reply(f"{hero} wields {item}.", advice)


@command("shurax ally adjust", kind="correction")
def adjust_ally(
    ctx: Ctx,
    by: Annotated[
        int, Option("How much to heal, or to take off: -3 or -1d6.", low=-MOST_VITAL, high=MOST_VITAL, dice=True)
    ],
    vital: Annotated[Vital, "Which Vital. Left out, Health."] = "health",
    ally: AllyName = None,
) -> Reply:
    """Hurt or heal an Ally. At 0 Health it dies for good."""
    require_heroes_side(ctx, "change an Ally's Vitals")
    return ctx.start(legendary.change_ally_vital, ally=_ally(ctx, ally), vital=vital, change=by)


@command("shurax ally vitals", kind="correction")
def set_ally_vitals(
    ctx: Ctx,
    health: Annotated[int, Option("Its full Health.", low=1, high=MOST_VITAL)],
    energy: Annotated[int, Option("Its full Energy.", low=0, high=MOST_VITAL)],
    ally: AllyName = None,
) -> Reply:
    """Copy an Ally's Vitals from its card, and put them at full."""
    require_heroes_side(ctx, "change an Ally's Vitals")
    ally = _ally(ctx, ally)
    ctx.state.allies[ally] = Ally(full={"health": health, "energy": energy})
    return Reply(legendary.describe_ally(ctx, ally))


@command("shurax ally dies", kind="correction")
def ally_dies(ctx: Ctx, ally: AllyName = None) -> Reply:
    """Record an Ally's death. It can never be found again."""
    require_heroes_side(ctx, "record an Ally's death")
    return legendary.bury(ctx, _ally(ctx, ally))


def _ally(ctx: Ctx, typed: str | None) -> str:
    present = legendary.allies(ctx)
    if not present:
        raise Refusal("The party has no Ally. Add one by name with /party give.")
    if typed is None and len(present) > 1:
        raise Refusal(f"Say which, with ally: {listed(present, 'or')}.")
    return look_up(typed, present, "one of the party's Allies", loosely=True) if typed else present[0]


@command("shurax feilo", kind="roll")
def feilo(ctx: Ctx, hexes: Annotated[int, Option("Silt Sea hexes crossed.", low=1, high=20)] = 1) -> Reply:
    """Roll for Feilo the Giant, once for each Silt Sea hex that you pass through."""
    return legendary.feilo(ctx, hexes)
