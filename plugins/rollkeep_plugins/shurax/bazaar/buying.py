"""Prices and limits."""

from collections.abc import Mapping
from itertools import groupby
from typing import Annotated

from rollkeep.api import Hero, Option, Refusal, Reply, Row, bold, command, look_up
from rollkeep_plugins.shurax.cards import gain, roll_curse
from rollkeep_plugins.shurax.counters import GOLD, PLATINUM
from rollkeep_plugins.shurax.options import Mine, acting
from rollkeep_plugins.shurax.settings import COIN_PRICES
from rollkeep_plugins.shurax.state import CityState, Ctx
from rollkeep_plugins.shurax.vitals import damage

FEZ, _FEZ_ENERGY = "Shoplifter's Fez", 4
_EVERYWHERE = "Every City-State"


def wares(ctx: Ctx, _: Mapping[str, str] | None = None) -> list[str]:
    return [row.name for row in ctx.table("bazaar").rows]


def ware(ctx: Ctx, typed: str) -> Row:
    names = wares(ctx)
    return ctx.table("bazaar").rows[names.index(look_up(typed, names, "one of the new Bazaar items", loosely=True))]


@command("shurax bazaar list")
def list_wares(ctx: Ctx, city: Annotated[CityState | None, "Only what is sold here."] = None) -> Reply:
    """Show the new Bazaar items, with prices and limits."""
    lines = []
    for market, rows in groupby((row for row in ctx.table("bazaar").rows if _is_sold(row, city)), _market):
        lines.append(bold(market))
        for row in rows:
            limit = f", one per {row.data['one_per']}" if "one_per" in row.data else ""
            lines.append(f"{row.name} ({_price(row)}{limit}): {row.note}")
    return Reply(f"The Bazaar. You have {ctx.party[GOLD]} Gold and {ctx.party[PLATINUM]} Platinum.", *lines)


@command("shurax bazaar buy")
def buy(
    ctx: Ctx,
    item: Annotated[str, Option("What to buy.", suggest=wares)],
    count: Annotated[int, Option("How many to pay for.", low=1, high=10)] = 1,
    hero: Mine = None,
    city: Annotated[CityState | None, "Where you are, to check that it is sold there."] = None,
    fez: Annotated[bool, "Spend 4 Energy on the Shoplifter's Fez for one more."] = False,
) -> Reply:
    """Buy a new Bazaar item with the party's Gold."""
    row, hero, copies = ware(ctx, item), acting(ctx, hero), count + fez
    if not _is_sold(row, city):
        raise Refusal(f"{row.name} is sold only in {_market(row)}.")
    _keep_to_limit(ctx, row, hero, copies)
    _pay(ctx, GOLD, row.data["gold"] * count)
    if coins := row.data.get("coins", 0) * count:
        _pay_coins(ctx, coins)
    if fez:
        _pilfer(ctx, hero)
    curses = [gain(ctx, row.name, hero) for _ in range(copies)]
    headline = f"{hero} buys {row.name}{f' ×{copies}' if copies > 1 else ''}{', and is Cursed' if any(curses) else ''}."
    where = "" if city or _market(row) == _EVERYWHERE else f"It is sold only in {_market(row)}."
    return Reply(headline, where, data={"gained": [row.name] * copies, "cursed": any(curses)})


@command("shurax bazaar curse")
def curse(ctx: Ctx, hero: Mine = None) -> Reply:
    """Roll the curse die for a Canopic Jar that was neither bought nor looted here."""
    hero = hero or ctx.my_hero()
    cursed = roll_curse(ctx, hero)
    return Reply(f"{hero} {'is Cursed' if cursed else 'escapes the curse'}.", data={"cursed": cursed})


def _market(row: Row) -> str:
    return str(row.data.get("sold_in", _EVERYWHERE))


def _is_sold(row: Row, city: str | None) -> bool:
    return city is None or _market(row) == _EVERYWHERE or city in _market(row)


def _price(row: Row) -> str:
    return f"{row.data['gold']} Gold" + (f" and {row.data['coins']} silver coin" if "coins" in row.data else "")


def _keep_to_limit(ctx: Ctx, row: Row, hero: Hero, copies: int) -> None:
    limit = row.data.get("one_per")
    if limit and copies > 1:
        raise Refusal(f"{row.name} is limited to one per {limit}. Leave count: and fez: out.")
    if limit == "hero" and hero.count(row.name):
        raise Refusal(f"{row.name} is limited to one per hero, and {hero} has one.")
    if limit == "game":
        if ctx.party.holds(row.name) or row.name in ctx.state.sold_out:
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
        ctx.note(f"We read the price's silver coin as Platinum ({COIN_PRICES.name}).")
    else:
        ctx.note(f"Pay the silver coins by hand: {coins}.")


def _pilfer(ctx: Ctx, hero: Hero) -> None:
    if not hero.count(FEZ):
        raise Refusal(f"{hero} has no {FEZ}. Leave fez: out.")
    if (energy := hero["energy"]) is not None and energy < _FEZ_ENERGY:
        raise Refusal(f"The Fez takes {_FEZ_ENERGY} Energy and {hero} has {energy}. Leave fez: out.")
    damage(ctx, hero, "energy", _FEZ_ENERGY)
