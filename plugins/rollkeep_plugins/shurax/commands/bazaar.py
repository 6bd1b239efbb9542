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
from rollkeep_plugins.shurax.rules.bazaar.buying import (
    EVERYWHERE,
    all_wares,
    buy_core_item,
    has_merchant,
    is_sold,
    market,
    price_label,
    price_of,
    purchase,
    ware_named,
    ware_row,
)
from rollkeep_plugins.shurax.rules.bazaar.using import (
    JUST_SPENT,
    USES,
    is_passive,
    note_on,
    require_usable,
    use_core_item,
    use_item,
)
from rollkeep_plugins.shurax.state import CityState, Ctx
from rollkeep_plugins.shurax.state.counters import GOLD, PLATINUM


@command("shurax bazaar list", kind="view")
def list_wares(ctx: Ctx, city: Annotated[CityState | None, "Only what is sold here."] = None) -> Reply:
    """Show the new Bazaar items, with prices and limits."""
    lines = []
    for place, rows in groupby((row for row in ctx.table("bazaar").rows if is_sold(row, city)), market):
        lines.append(bold(place))
        for row in rows:
            limit = f", one per {row.data['one_per']}" if "one_per" in row.data else ""
            lines.append(f"{row.name} ({price_label(row)}{limit}): {row.note}")
    return Reply(f"The Bazaar. You have {ctx.party[GOLD]} Gold and {ctx.party[PLATINUM]} Platinum.", *lines)


@command("shurax bazaar buy", kind="correction")
def buy(
    ctx: Ctx,
    item: Annotated[str, Option("What to buy.", suggest=all_wares)],
    count: Annotated[int, Option("How many to pay for.", low=1, high=10)] = 1,
    hero: Mine = None,
    city: Annotated[CityState | None, "Where you are, to check that it is sold there."] = None,
    fez: Annotated[bool, "Spend 4 Energy on the Shoplifter's Fez for one more."] = False,
    price: Annotated[int | None, Option("The Gold for one, if it differs or the item is new.", low=0, high=999)] = None,
) -> Reply:
    """Buy an item or Food with the party's Gold."""
    name, hero = ware_named(ctx, item) if price is None else named(item, all_wares(ctx)) or item, acting(ctx, hero)
    if ctx.state.pyramid.route and not has_merchant(ctx):
        raise Refusal("Inside the Black Pyramid only the Lost Spirit sells anything.")
    require_at_hand(ctx, hero)
    row = ware_row(ctx, name)
    if row and not is_sold(row, city):
        raise Refusal(f"{row.name} is sold only in {market(row)}.")
    if row is None and price is None:
        return start_once(ctx, buy_core_item, hero=hero, item=name, count=count, fez=fez)
    reply = purchase(ctx, hero, name, price_of(ctx, name) if price is None else price, count=count, fez=fez)
    if row and not city and market(row) != EVERYWHERE:
        reply.lines.append(f"It is sold only in {market(row)}.")
    return reply


@command("shurax bazaar curse", kind="roll")
def curse(ctx: Ctx, hero: Mine = None) -> Reply:
    """Roll the curse die for a Canopic Jar that was neither bought nor looted here."""
    hero = hero or ctx.my_hero()
    cursed = roll_curse(ctx, hero)
    return Reply(f"{hero} {'is Cursed' if cursed else 'escapes the curse'}.", data={"cursed": cursed})


def _held(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [item for item in all_wares(ctx) if ctx.party.holds(item) and not is_passive(ctx, item)]


@command("shurax bazaar use", kind="correction")
def use(ctx: Ctx, item: Annotated[str, Option("What to use.", suggest=_held)], hero: Mine = None) -> Reply:
    """Use an item, with any roll that it calls for."""
    item, hero = ware_named(ctx, item), acting(ctx, hero)
    if is_passive(ctx, item):
        raise Refusal(f"{item} works by being carried, so there is nothing to use. {note_on(ctx, item)}")
    require_usable(ctx, hero, item)
    require_at_hand(ctx, hero)
    if item in USES:
        return start_once(ctx, USES[item], hero=hero)
    return use_item(ctx, hero, item) if item in JUST_SPENT else start_once(ctx, use_core_item, hero=hero, item=item)
