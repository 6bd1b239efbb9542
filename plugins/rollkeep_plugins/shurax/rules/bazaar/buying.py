"""Prices and limits."""

from collections.abc import Mapping
from contextlib import suppress

from rollkeep.api import Hero, Refusal, Reply, Row, counted, look_up, named, step
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics.cards import can_gain, gain, unique_cards
from rollkeep_plugins.shurax.rules.basics.food import starving
from rollkeep_plugins.shurax.rules.basics.vitals import damage
from rollkeep_plugins.shurax.settings import COIN_PRICES
from rollkeep_plugins.shurax.state import CityState, Ctx
from rollkeep_plugins.shurax.state.counters import FOOD, GOLD, PLATINUM

FEZ, _FEZ_ENERGY = "Shoplifter's Fez", 4
RATION = "Food"
EVERYWHERE, _MOST_ON_SALE = "Every City-State", 200


def all_wares(ctx: Ctx, _: Mapping[str, str] | None = None) -> list[str]:
    """The expansion's items, then the Core box's as far as they are known."""
    return ctx.cards.names(ITEM)


def ware_named(ctx: Ctx, typed: str) -> str:
    """A part of a name means one of the expansion's items if it can, as "Potion" does."""
    with suppress(Refusal):
        new_items = (row.name for row in ctx.table("bazaar").rows)
        return named(typed, all_wares(ctx)) or look_up(typed, new_items, "a new item", loosely=True)
    return look_up(typed, all_wares(ctx), "an item that I know (to buy a new one, add price:)", loosely=True)


@step("bazaar.buy")
def buy_core_item(ctx: Ctx, hero: Hero, item: str, count: int, fez: bool) -> Reply:
    price, gold = price_of(ctx, item), ctx.party[GOLD] or 0
    if price * count > gold:  # Not a refusal, which would forget the price that was just given.
        return Reply(f"That costs {price * count} Gold and the party has {gold}.")
    return purchase(ctx, hero, item, price, count=count, fez=fez)


def price_of(ctx: Ctx, item: str) -> int:
    """In Gold. A Core item's is asked for once, so that takes a step."""
    row = ware_row(ctx, item)
    return int(row.data["gold"]) if row else ctx.cards.ask(ITEM, item, "gold").number("gold")


def purchase(ctx: Ctx, hero: Hero, item: str, price: int, *, count: int = 1, fez: bool = False) -> Reply:
    item, copies = named(item, [*all_wares(ctx), *unique_cards(ctx)]) or item, count + fez
    if item in unique_cards(ctx) and (copies > 1 or not can_gain(ctx, item)):
        raise Refusal(f"There is only one {item}, and the party cannot have another.")
    if row := ware_row(ctx, item):
        _keep_to_limit(ctx, row, hero, copies)
    else:
        ctx.cards.remember(ITEM, item, gold=price)
    _pay(ctx, GOLD, price * count)
    if row and (coins := row.data.get("coins", 0) * count):
        _pay_coins(ctx, coins)
    if fez:
        _pilfer(ctx, hero)
    if item == RATION:
        ctx.party.adjust(FOOD, copies)
        return Reply(ctx.recap(f"{hero} buys {copies} Food."), data={"cursed": False})
    curses = [gain(ctx, item, hero) for _ in range(copies)]
    headline = f"{hero} buys {item}{f' ×{copies}' if copies > 1 else ''}{', and is Cursed' if any(curses) else ''}."
    return Reply(ctx.recap(headline), data={"gained": [item] * copies, "cursed": any(curses)})


def on_sale(ctx: Ctx, hero: Hero, city: CityState | None) -> dict[str, str]:
    """What a hero can afford and carry, with its price. Outside a City-State, what is sold in all four."""
    offers, gold, platinum = {}, ctx.party[GOLD] or 0, ctx.party[PLATINUM] or 0
    for item in all_wares(ctx)[:_MOST_ON_SALE]:
        if row := ware_row(ctx, item):
            has_coins = row.data.get("coins", 0) <= platinum or not ctx.setting(COIN_PRICES)
            is_stocked = is_sold(row, city or "elsewhere") and not _is_sold_out(ctx, row)
            if is_stocked and row.data["gold"] <= gold and has_coins and may_carry(ctx, hero, item):
                offers[item] = f"{item}: {price_label(row).replace(' silver', '')}"  # It must fit a button.
        elif item != RATION and item not in unique_cards(ctx):
            price = ctx.cards.get(ITEM, item).fields.get("gold")
            if price is None or int(price) <= gold:
                offers[item] = item if price is None else f"{item}: {price} Gold"
    return offers


def may_carry(ctx: Ctx, hero: Hero, item: str) -> bool:
    row = ware_row(ctx, item)
    return not (row and row.data.get("one_per") == "hero" and hero.count(item))


def may_pilfer(ctx: Ctx, hero: Hero, item: str) -> bool:
    row = ware_row(ctx, item)
    is_limited = (row and "one_per" in row.data) or named(item, unique_cards(ctx))
    return bool(hero.count(FEZ)) and (hero["energy"] or 0) >= _FEZ_ENERGY and not (is_limited or starving(hero))


def has_merchant(ctx: Ctx) -> bool:
    """Whether the Lost Spirit, who still trades, is with the party."""
    expedition = ctx.state.pyramid.expedition
    return bool(expedition and expedition.spirit)


def ware_row(ctx: Ctx, item: str) -> Row | None:
    return next((row for row in ctx.table("bazaar").rows if row.name == item), None)


def _is_sold_out(ctx: Ctx, row: Row) -> bool:
    return row.data.get("one_per") == "game" and (ctx.party.holds(row.name) or row.name in ctx.state.sold_out)


def market(row: Row) -> str:
    return str(row.data.get("sold_in", EVERYWHERE))


def is_sold(row: Row, city: str | None) -> bool:
    return city is None or market(row) == EVERYWHERE or city in market(row)


def price_label(row: Row) -> str:
    return f"{row.data['gold']} Gold" + (f" and {row.data['coins']} silver coin" if "coins" in row.data else "")


def _keep_to_limit(ctx: Ctx, row: Row, hero: Hero, copies: int) -> None:
    limit = row.data.get("one_per")
    if limit and copies > 1:
        raise Refusal(f"{row.name} is limited to one per {limit}. Leave count: and fez: out.")
    if limit == "hero" and hero.count(row.name):
        raise Refusal(f"{row.name} is limited to one per hero, and {hero} has one.")
    if limit == "game":
        if _is_sold_out(ctx, row):
            raise Refusal(f"{row.name} is limited to one per game, and it has been sold.")
        ctx.state.sold_out.append(row.name)


def _pay(ctx: Ctx, currency: str, price: int) -> None:
    held = ctx.party[currency] or 0
    if held < price:
        raise Refusal(f"That costs {price} {currency.title()} and the party has {held}. /party adjust corrects that.")
    ctx.party.adjust(currency, -price)


def _pay_coins(ctx: Ctx, coins: int) -> None:
    if ctx.setting(COIN_PRICES):
        _pay(ctx, PLATINUM, coins)
        ctx.note("The silver coin in the price is paid in Platinum.")
    else:
        ctx.note(f"The price also has {counted(coins, 'silver coin')}. Pay that on your table.")


def _pilfer(ctx: Ctx, hero: Hero) -> None:
    if not hero.count(FEZ):
        raise Refusal(f"{hero} has no {FEZ}. Leave fez: out.")
    if starving(hero):
        raise Refusal(f"{hero} is Starving, and cannot spend Energy. Leave fez: out.")
    if (energy := hero["energy"]) is not None and energy < _FEZ_ENERGY:
        raise Refusal(f"The Fez takes {_FEZ_ENERGY} Energy and {hero} has {energy}. Leave fez: out.")
    damage(ctx, hero, "energy", _FEZ_ENERGY)
