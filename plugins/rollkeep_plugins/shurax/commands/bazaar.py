"""/shurax bazaar: buying and using items."""

from collections.abc import Mapping
from itertools import groupby
from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, bold, command, named
from rollkeep_plugins.shurax.commands.options import Mine
from rollkeep_plugins.shurax.rules.basics.backpacks import require_at_hand
from rollkeep_plugins.shurax.rules.basics.cards import roll_curse
from rollkeep_plugins.shurax.rules.basics.missing import start_once
from rollkeep_plugins.shurax.rules.basics.vitals import acting
from rollkeep_plugins.shurax.rules.bazaar import buying, using
from rollkeep_plugins.shurax.state import CityState, Ctx
from rollkeep_plugins.shurax.state.counters import GOLD, PLATINUM


@command("shurax bazaar list", kind="view")
def list_wares(ctx: Ctx, city: Annotated[CityState | None, "Only what is sold here."] = None) -> Reply:
    """Show the new Bazaar items, with prices and limits."""
    lines = []
    for place, rows in groupby((row for row in ctx.table("bazaar").rows if buying.is_sold(row, city)), buying.market):
        lines.append(bold(place))
        for row in rows:
            limit = f", one per {row.data['one_per']}" if "one_per" in row.data else ""
            lines.append(f"{row.name} ({buying.price_label(row)}{limit}): {row.note}")
    return Reply(f"The Bazaar. You have {ctx.party[GOLD]} Gold and {ctx.party[PLATINUM]} Platinum.", *lines)


@command("shurax bazaar buy", kind="correction")
def buy(
    ctx: Ctx,
    item: Annotated[str, Option("What to buy.", suggest=buying.all_wares)],
    count: Annotated[int, Option("How many to pay for.", low=1, high=10)] = 1,
    hero: Mine = None,
    city: Annotated[CityState | None, "Where you are, to check that it is sold there."] = None,
    fez: Annotated[bool, "Spend 4 Energy on the Shoplifter's Fez for one more."] = False,
    price: Annotated[int | None, Option("The Gold for one, if it differs or the item is new.", low=0, high=999)] = None,
) -> Reply:
    """Buy an item or Food with the party's Gold."""
    name = buying.ware_named(ctx, item) if price is None else named(item, buying.all_wares(ctx)) or item
    hero = acting(ctx, hero)
    if ctx.state.pyramid.route and not buying.has_merchant(ctx):
        raise Refusal("Inside the Black Pyramid only the Lost Spirit sells anything.")
    require_at_hand(ctx, hero)
    row = buying.ware_row(ctx, name)
    if row and not buying.is_sold(row, city):
        raise Refusal(f"{row.name} is sold only in {buying.market(row)}.")
    if row is None and price is None:
        return start_once(ctx, buying.buy_core_item, hero=hero, item=name, count=count, fez=fez)
    price = buying.price_of(ctx, name) if price is None else price
    reply = buying.purchase(ctx, hero, name, price, count=count, fez=fez)
    if row and not city and buying.market(row) != buying.EVERYWHERE:
        reply.lines.append(f"It is sold only in {buying.market(row)}.")
    return reply


@command("shurax bazaar curse", kind="roll")
def curse(ctx: Ctx, hero: Mine = None) -> Reply:
    """Roll the curse die for a Canopic Jar that was neither bought nor looted here."""
    hero = hero or ctx.my_hero()
    cursed = roll_curse(ctx, hero)
    return Reply(f"{hero} {'is Cursed' if cursed else 'escapes the curse'}.", data={"cursed": cursed})


def _held(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [item for item in buying.all_wares(ctx) if ctx.party.holds(item) and not using.is_passive(ctx, item)]


@command("shurax bazaar use", kind="correction")
def use(ctx: Ctx, item: Annotated[str, Option("What to use.", suggest=_held)], hero: Mine = None) -> Reply:
    """Use an item, with any roll that it calls for."""
    item, hero = buying.ware_named(ctx, item), acting(ctx, hero)
    if using.is_passive(ctx, item):
        raise Refusal(f"{item} works by being carried, so there is nothing to use. {using.note_on(ctx, item)}")
    using.require_usable(ctx, hero, item)
    require_at_hand(ctx, hero)
    if item in using.USES:
        return start_once(ctx, using.USES[item], hero=hero)
    if item in using.JUST_SPENT:
        return using.use_item(ctx, hero, item)
    return start_once(ctx, using.use_core_item, hero=hero, item=item)
