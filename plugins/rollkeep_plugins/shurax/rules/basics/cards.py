"""The Treasures and Legendary cards: which exist, which can still be had, and gaining one."""

from rollkeep.api import Hero, Reply, step
from rollkeep_plugins.shurax.rules.basics.dice import D10, is_hex
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.valor import mark_valor
from rollkeep_plugins.shurax.rules.basics.vitals import CANOPIC_JAR
from rollkeep_plugins.shurax.settings import LIVING_CARDS
from rollkeep_plugins.shurax.state import Ctx

ASTONAL_ALLY = "Astonal"


def legendary_items(ctx: Ctx) -> list[str]:
    return [row.name for row in ctx.table("legendary-treasure").rows if not row.choose]


def legendary_allies(ctx: Ctx) -> list[str]:
    return [row.name for row in ctx.table("legendary-ally").rows]


def unique_cards(ctx: Ctx) -> list[str]:
    treasures = [row.name for row in ctx.table("treasure").rows if not row.choose]
    return [*treasures, *legendary_items(ctx), *legendary_allies(ctx)]


def unavailable(ctx: Ctx) -> list[str]:
    """What the tables reroll although nobody owns it."""
    return ctx.state.dead_allies + ([] if ctx.setting(LIVING_CARDS) else ["Bamf Rings"])


def can_gain(ctx: Ctx, card: str) -> bool:
    return not ctx.party.holds(card) and card not in unavailable(ctx)


def gain(ctx: Ctx, name: str, hero: Hero | None) -> bool:
    """Give a hero, or the party, an item or a card. True if it brought a curse."""
    if name in legendary_allies(ctx):
        ctx.party.give(name)
        if name == ASTONAL_ALLY:
            mark_valor(ctx, "astonal")
    elif hero is None and name in legendary_items(ctx):
        (ctx.party.heroes[0] if len(ctx.party.heroes) == 1 else ctx.party).give(name)
    else:
        (hero or ctx.party).give(name)
    return name == CANOPIC_JAR and roll_curse(ctx, hero)


def award(ctx: Ctx, card: str, hero: Hero | None = None) -> list[str]:
    """Gain a Legendary card that was earned, unless it is owned or dead. Gives what was gained."""
    if not can_gain(ctx, card):
        return []
    gain(ctx, card, hero)
    return [card]


def roll_curse(ctx: Ctx, hero: Hero | None) -> bool:
    cursed = is_hex(D10, ctx.roll(D10, "The Canopic Jar's curse (on a hex)"))
    if cursed and hero:
        hero.afflict("Cursed")
    elif cursed:
        ctx.note("Whoever took the Jar is Cursed. Mark it with /party condition.")
    return cursed


def advance(ctx: Ctx) -> None:
    """A Legendary Item must always have a wielder, however it came to the party's stock."""
    for item in legendary_items(ctx) if ctx.party.heroes and ctx.party.items else ():
        if ctx.party.count(item) and not ctx.running(choose_wielder, item=item):
            ctx.start(choose_wielder, item=item)


@step("loot.wielder")
def choose_wielder(ctx: Ctx, item: str) -> Reply | None:
    if not (ctx.party.count(item) and ctx.party.heroes):
        return None
    names = [hero.name for hero in ctx.party.heroes]
    name = ctx.choose("wielder", f"Who wields {item}?", names, by=party_seats(ctx), harmless=names[0])
    ctx.party.take(item)
    ctx.party.hero(name).give(item)
    return Reply(ctx.recap(f"{name} wields {item}."), data={"cursed": False})
