"""Damage, Drain, Heal and Raise on a hero's sheet. Where a Vital is not set, the reply says what was due."""

from collections.abc import Collection

from rollkeep.api import Hero, Refusal, counted
from rollkeep_plugins.shurax.rules.basics.dice import divide
from rollkeep_plugins.shurax.settings import CAMP_HEALING, NONLETHAL
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import VITALS

CANOPIC_JAR = "Canopic Jar"
_JARS_FOR_FULL_VITALS = 4


def is_dead(hero: Hero) -> bool:
    return hero["health"] == 0


def is_corroded(ctx: Ctx, hero: Hero) -> bool:
    return ctx.state.combat.corroded.get(hero.name) == ctx.state.turn


def living(ctx: Ctx, names: Collection[str] | None = None) -> list[Hero]:
    """The living heroes, or those of them with these names."""
    return [hero for hero in ctx.party.heroes if not is_dead(hero) and (names is None or hero.name in names)]


def damage(ctx: Ctx, hero: Hero, vital: str, amount: int, *, nonlethal: bool = False) -> int:
    """Deal damage to "health" or "energy", and give what was lost. Nonlethal damage leaves a little."""
    held = _held(ctx, hero, vital, f"loses {amount} {vital.title()}{' (Nonlethal)' if nonlethal else ''}", amount)
    if held is None:
        return 0
    if nonlethal and held - amount < (least := min(held, ctx.setting(NONLETHAL))) > 0:
        ctx.note(f"The damage is Nonlethal, so {hero}'s {vital.title()} stops at {least}.")
        amount = held - least
    lost = -hero.adjust(vital, -amount)
    if is_dead(hero):
        _die(ctx, hero)
    return lost


def drain(ctx: Ctx, hero: Hero, amount: int) -> None:
    """Energy Drain: what Energy cannot pay comes off Health."""
    held = _held(ctx, hero, "energy", f"suffers {amount} Energy Drain", amount)
    if held is None:
        return
    hero.adjust("energy", -amount)
    if amount > held:
        ctx.note(f"{hero} is out of Energy, so {amount - held} of the Drain hits Health.")
        damage(ctx, hero, "health", amount - held)


def heal(ctx: Ctx, hero: Hero, vital: str, amount: int | None = None) -> None:
    """Heal up to the maximum: all that is lost, if no amount is given."""
    what = f"Heals {'all' if amount is None else amount} {vital.title()}"
    if is_corroded(ctx, hero):
        ctx.note(f"{hero} took Corrosive damage, and cannot be healed in this Game Turn.")
    elif _held(ctx, hero, vital, what, amount) is not None:
        hero.adjust(vital, (hero.maximum(vital) or 0) if amount is None else amount)
        if vital == "health":
            hero.cure("Wounded")


def raise_vital(ctx: Ctx, hero: Hero, vital: str, amount: int) -> None:
    """Raise a Vital, past its maximum until the Game Turn ends."""
    if _held(ctx, hero, vital, f"Raises {amount} {vital.title()}", amount) is not None:
        hero.adjust(vital, amount, past_maximum=True)


def raise_for_good(hero: Hero, vital: str, ranks: int) -> None:
    """Add to a Vital's maximum, and to its value unless the hero is dead."""
    held = hero[vital] or 0
    hero.set(vital, 0, maximum=(hero.maximum(vital) or held) + ranks)
    hero.adjust(vital, held if vital == "health" and not held else held + ranks, past_maximum=True)


def drop_raises(hero: Hero) -> None:
    for vital in VITALS:
        held, full = hero[vital], hero.maximum(vital)
        if held is not None and full is not None and held > full:
            hero.set(vital, full)


def revive(hero: Hero, amount: int | None = None) -> None:
    """Put both Vitals at this amount, or at full."""
    for vital in VITALS:
        if (full := hero.maximum(vital)) is not None:
            hero.set(vital, full if amount is None else min(amount, full))


def _held(ctx: Ctx, hero: Hero, vital: str, what: str, amount: int | None) -> int | None:
    """The Vital's value, or None if there is nothing to apply."""
    if is_dead(hero) or amount == 0:
        return None
    if hero[vital] is None:
        ctx.note(f"{hero} {what}: mark it on the card, as {vital.title()} is not set here.")
    return hero[vital]


def _die(ctx: Ctx, hero: Hero) -> None:
    jars = min(hero.count(CANOPIC_JAR), _JARS_FOR_FULL_VITALS)
    if not jars or not hero.maximum("health"):
        ctx.note(ctx.recap(f"💀 {hero} dies.", major=True))
        return
    ctx.note(ctx.recap(f"{hero} dies, but is Revived by {counted(jars, CANOPIC_JAR)}.", major=True))
    ctx.note("Each Jar restores a quarter of both Vitals.")
    hero.take(CANOPIC_JAR, jars)
    for vital in VITALS:
        if full := hero.maximum(vital):
            hero.set(vital, max(divide(ctx, full * jars, _JARS_FOR_FULL_VITALS), int(vital == "health")))


def acting(ctx: Ctx, hero: Hero | None) -> Hero:
    """The hero who is named, or the caller's, if alive."""
    hero = hero or ctx.my_hero()
    if is_dead(hero):
        raise Refusal(f"{hero} is dead. If they are Revived, use /hero revive.")
    return hero


def rest(ctx: Ctx) -> None:
    """What Camping Heals."""
    for hero in living(ctx):
        for vital in VITALS:
            heal(ctx, hero, vital, ctx.setting(CAMP_HEALING))
