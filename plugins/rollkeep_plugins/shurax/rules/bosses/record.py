"""Which Bosses the party has beaten, and the Legendary cards that they leave."""

from rollkeep.api import Refusal, fold, named
from rollkeep_plugins.shurax.rules.basics.cards import award
from rollkeep_plugins.shurax.state import Ctx

IDRYIL, BANNEKI, ASTONAL, MONSTROSITY = "Idryil", "Banneki", "Astonal", "The Monstrosity"
MAGNUS_GRIM, KRIQITT = "Magnus Grim", "Kriq'itt"
NAMED = (IDRYIL, BANNEKI, ASTONAL, MONSTROSITY, "Amon Zu", "Ahm'hinachep", MAGNUS_GRIM, "Pilenkiknay", KRIQITT)
MAX_BOSSES = 40
DISARMED = "By our ruling, a vanquished Boss stays away. The GM can bring it back with /shurax boss rearm."
_SPOILS = {IDRYIL: "Idryil's Bone Torque", BANNEKI: "Assassin's Scroll", MAGNUS_GRIM: "Grim's Grimoire"}


def boss_named(ctx: Ctx, typed: str) -> str:
    """The name that a Boss is recorded under: "idryil the Undying Swarm" is Idryil. An unknown one stays as typed."""
    if known := next((boss for boss in NAMED if fold(boss).removeprefix("the ") in fold(typed)), None):
        return known
    met = ctx.state.bosses.vanquished + ctx.state.bosses.bribed
    return named(typed, met) or typed


def vanquish(ctx: Ctx, boss: str) -> list[str]:
    """Record a victory, which stops that Boss's trigger. Gives the names of the cards gained."""
    boss, bosses = boss_named(ctx, boss), ctx.state.bosses
    _record(ctx, bosses.vanquished, boss, "vanquished")
    bosses.rearmed = [other for other in bosses.rearmed if other != boss]
    if boss == BANNEKI:
        bosses.ambush = False
    return award(ctx, _SPOILS[boss]) if boss in _SPOILS else []


def bribe(ctx: Ctx, boss: str) -> list[str]:
    _record(ctx, ctx.state.bosses.bribed, boss, "bribed")
    return award(ctx, KRIQITT) if boss == KRIQITT else []


def is_armed(ctx: Ctx, boss: str) -> bool:
    return boss not in ctx.state.bosses.vanquished or boss in ctx.state.bosses.rearmed


def _record(ctx: Ctx, bosses: list[str], boss: str, how: str) -> None:
    if boss in bosses:
        return
    if len(bosses) >= MAX_BOSSES:
        raise Refusal(f"At most {MAX_BOSSES} Bosses can be recorded as {how}. Remove one with Fix in /play.")
    bosses.append(boss)
    ctx.changed(f"Bosses {how}: {', '.join(bosses)}")
