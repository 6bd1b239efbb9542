"""The library's `effects` column, such as "+3 Gold; -1d4 Health; wander", by which a card plays itself."""

import re
from collections.abc import Callable
from functools import partial

from rollkeep.api import Refusal, fold
from rollkeep_plugins.shurax.rules.basics.loot import Kind, roll_loot
from rollkeep_plugins.shurax.rules.basics.vitals import damage, drain, heal, living
from rollkeep_plugins.shurax.rules.bosses.record import boss_named
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.events.encounters import meet
from rollkeep_plugins.shurax.rules.heroes.mutations import MAX_NAME
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import CRYSTALS, FOOD, GOLD, PLATINUM, RANKS, VITALS

Effect = Callable[[Ctx], object]
MOST_EFFECTS, DRAIN = 8, "drain"
_PURSE = {GOLD: GOLD, FOOD: FOOD, PLATINUM: PLATINUM, CRYSTALS: CRYSTALS, "crystals": CRYSTALS, "crystal": CRYSTALS}
_AMOUNT = re.compile(r"([-+]?)([1-9][0-9]{0,2}|[1-9]?d(?:4|6|10)) (?:energy (?=drain))?(.+)")
_LOOT: tuple[Kind, ...] = ("item", "treasure", "legendary")


def read_effects(text: str) -> list[Effect]:
    """All are read before any is applied, so that a mistake in one leaves the card to be played by hand."""
    parts = [" ".join(part.split()) for part in text.replace("−", "-").split(";") if part.strip()]
    if len(parts) > MOST_EFFECTS:
        raise Refusal(f"A card has at most {MOST_EFFECTS} effects.")
    return [_read(part) for part in parts if fold(part) != "none"]


def _read(part: str) -> Effect:
    words, (verb, _, foe) = fold(part), part.partition(" ")
    if words in ("wander", "roam"):
        return lambda ctx: ctx.tell(land.stray(ctx, roams=words == "roam"))
    if loot := next((kind for kind in _LOOT if kind == words), None):
        return partial(_find, kind=loot)
    if foe and len(foe) <= MAX_NAME and fold(verb) == "fight":
        return lambda ctx: meet(ctx, foe)
    if foe and len(foe) <= MAX_NAME and fold(verb) == "boss":
        return lambda ctx: face(ctx, boss_named(ctx, foe))
    if (found := _AMOUNT.fullmatch(words)) and found[3] in (*_PURSE, *VITALS, *RANKS, DRAIN):
        return partial(_change, sign=-1 if found[1] == "-" else 1, dice=found[2], what=found[3])
    raise Refusal(f"“{part}” is not an effect that I know.")


def _find(ctx: Ctx, kind: Kind) -> None:
    haul = roll_loot(ctx, kind, None)
    ctx.tell(haul.headline, gained=haul.data.get("gained", []))


def _change(ctx: Ctx, sign: int, dice: str, what: str) -> None:
    amount = int(dice) if dice.isdecimal() else ctx.roll_dice(dice, what.title())
    if what in _PURSE:
        ctx.party.adjust(_PURSE[what], sign * amount)
        return
    for hero in living(ctx):
        if what == DRAIN:
            drain(ctx, hero, amount)
        elif what in VITALS:
            (heal if sign > 0 else damage)(ctx, hero, what, amount)
        elif hero[what] is not None:
            hero.adjust(what, sign * amount)
