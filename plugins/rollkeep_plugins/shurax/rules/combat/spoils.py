"""A card's reward and its bribe, in words such as "4 Gold, 1 Food per hero, random item"."""

import re
from collections import Counter
from collections.abc import Iterable

from rollkeep.api import listed
from rollkeep_plugins.shurax.rules.basics.loot import Kind, roll_loot
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import CRYSTALS, FOOD, GOLD, PLATINUM

_AMOUNT = re.compile(f"[+]?([0-9]{{1,4}}) ({GOLD}|{PLATINUM}|{FOOD}|(?:ravager )?crystals?)( per hero)?", re.IGNORECASE)
_LOOT: dict[str, Kind] = {"random item": "item", "random treasure": "treasure", "random legendary": "legendary"}


def can_pay(ctx: Ctx, parts: Iterable[str]) -> bool:
    return all((ctx.party[counter] or 0) >= amount for counter, amount in read(ctx, parts)[0].items())


def pay(ctx: Ctx, parts: Iterable[str]) -> None:
    amounts, rest = read(ctx, parts)
    for counter, amount in amounts.items():
        ctx.party.adjust(counter, -amount)
    if rest:
        ctx.tell(f"Pay this part on your table: {listed(rest)}.")


def gain(ctx: Ctx, parts: Iterable[str]) -> None:
    amounts, rest = read(ctx, parts)
    for counter, amount in amounts.items():
        ctx.party.adjust(counter, amount)
    if amounts:
        ctx.tell(ctx.recap(f"The reward is {listed(f'{amount} {name.title()}' for name, amount in amounts.items())}."))
    for kind in filter(None, (_LOOT.get(part.casefold()) for part in rest)):
        found = roll_loot(ctx, kind, None)
        ctx.tell(found.headline, **found.data)
    if others := [part for part in rest if part.casefold() not in _LOOT]:
        ctx.tell(f"Take this part of the reward yourselves: {listed(others)}.")


def read(ctx: Ctx, parts: Iterable[str]) -> tuple[Counter[str], list[str]]:
    """The party's counters with their amounts, and the other parts."""
    amounts, rest = Counter[str](), []
    for part in parts:
        if found := _AMOUNT.fullmatch(part):
            counter = found[2].lower() if found[2].lower() in (GOLD, PLATINUM, FOOD) else CRYSTALS
            amounts[counter] += int(found[1]) * (len(ctx.party.heroes) if found[3] else 1)
        else:
            rest.append(part)
    return amounts, rest
