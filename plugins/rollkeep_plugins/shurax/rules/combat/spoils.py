"""A card's reward and its bribe, in words such as "4 Gold, 1 Food per hero, random item"."""

import re
from collections import Counter
from collections.abc import Iterable

from rollkeep.api import listed, read_effect
from rollkeep_plugins.shurax.rules.basics.loot import find_loot
from rollkeep_plugins.shurax.rules.basics.words import LOOT, SPOILS_WORDS
from rollkeep_plugins.shurax.state import Ctx

_FIXED = re.compile(r"[0-9]+(\*{player})?")
_LOOT = {name.casefold(): kind for name, kind in LOOT.items()}


def can_pay(ctx: Ctx, parts: Iterable[str]) -> bool:
    return all((ctx.party[counter] or 0) >= amount for counter, amount in read(ctx, parts, "pay")[0].items())


def pay(ctx: Ctx, parts: Iterable[str]) -> None:
    amounts, rest = read(ctx, parts, "pay")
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
        find_loot(ctx, kind, None)
    if others := [part for part in rest if part.casefold() not in _LOOT]:
        ctx.tell(f"Take this part of the reward yourselves: {listed(others)}.")


def read(ctx: Ctx, parts: Iterable[str], verb: str = "gain") -> tuple[Counter[str], list[str]]:
    """The party's counters with their amounts, and the other parts."""
    amounts, rest = Counter[str](), []
    for part in parts:
        reading = read_effect(part, SPOILS_WORDS)
        is_fixed = all(each.verb in ("gain", verb) and _FIXED.fullmatch(each.amount) for each in reading.clauses)
        if is_fixed and not reading.by_hand and not any(each.who for each in reading.clauses):
            for each in reading.clauses:
                figure, _, per_hero = each.amount.partition("*")
                amounts[each.what] += int(figure) * (len(ctx.party.heroes) if per_hero else 1)
        else:
            rest.append(part)
    return amounts, rest
