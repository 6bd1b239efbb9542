"""What the Bazaar's items do when a hero uses them."""

from collections.abc import Callable, Mapping
from typing import Annotated

from rollkeep.api import Hero, Option, Refusal, Reply, command, continuation
from rollkeep_plugins.shurax import ladders
from rollkeep_plugins.shurax.bazaar.buying import ware
from rollkeep_plugins.shurax.bosses.honor_grounds import IMPRISONED
from rollkeep_plugins.shurax.counters import MASTERIES
from rollkeep_plugins.shurax.dice import D4, PYRAMID, is_hex
from rollkeep_plugins.shurax.legendary import revive_ally
from rollkeep_plugins.shurax.missing import ask_missing
from rollkeep_plugins.shurax.options import Mine, acting
from rollkeep_plugins.shurax.resuming import later, resumable, still_here
from rollkeep_plugins.shurax.stat_tests import stat_test
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import drain, heal, is_dead, revive

SPICE, EXPLOZINATOR, POTION = "Shuraxian Spice", "Explozinator", "Enhanced Potion"
SUPPLIES, BANNER = "Physician's Supplies", "Champion's Banner"
_JUST_SPENT = ("Territory Map", "Gladiator's Salve")


def _usable(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [item for item in (*_USES, *_JUST_SPENT) if ctx.party.holds(item)]


@command("shurax bazaar use")
def use(ctx: Ctx, item: Annotated[str, Option("What to use.", suggest=_usable)], hero: Mine = None) -> Reply:
    """Use a new Bazaar item, with any roll that it calls for."""
    row, hero = ware(ctx, item), acting(ctx, hero)
    if row.name not in (*_USES, *_JUST_SPENT):
        raise Refusal(f"{row.name} works by being carried, so there is nothing to use. {row.note}")
    if not (ctx.party.holds(BANNER) if row.name == BANNER else _has(ctx, hero, row.name)):
        raise Refusal(f"{hero} has no {row.name}. Buy one with /shurax bazaar buy, or add it with /party give.")
    if ctx.state.bosses.captive:
        raise Refusal("Astonal holds your backpacks until he frees you. Raise your Fame in the Honor Grounds first.")
    if row.name in _USES:
        return _USES[row.name](ctx, hero)
    _spend(ctx, hero, row.name)
    return Reply(f"{hero} uses the {row.name}.", row.note)


def banner_bonus(ctx: Ctx) -> int:
    return ladders.fames(ctx).index(ladders.fame(ctx))


def _spice(ctx: Ctx, hero: Hero) -> Reply:
    _spend(ctx, hero, SPICE)
    record = ctx.state.of(hero)
    record.spiced = True
    mutations = list(dict.fromkeys(record.mutations))
    if mutations and is_hex(D4, ctx.roll(D4, "Spice (a Mutation doubles on a hex)")):
        if len(mutations) > 1:
            ctx.ask(spice_mutation, "Which Mutation gains a copy this turn?", mutations, by=hero.seat, hero=hero)
        else:
            ctx.note(spice_mutation(ctx, mutations[0], hero).headline)
    return Reply(f"{hero} deals 2 more attack damage this Game Turn.", "The Spice goes with a meal of at least 1 Food.")


@continuation
def spice_mutation(ctx: Ctx, mutation: str, hero: Hero) -> Reply:
    return Reply(f"{hero} has an extra copy of {mutation} this Game Turn.")


def _explozinator(ctx: Ctx, hero: Hero) -> Reply:
    blast = ctx.roll(PYRAMID, "Blast")
    kept = is_hex(PYRAMID, ctx.roll(PYRAMID, "The device (kept on a hex)"))
    if not kept:
        _spend(ctx, hero, EXPLOZINATOR)
    return Reply(f"The Swarm or Horde loses {blast} Outlast.", "The Explozinator survives." if kept else "")


def _spyglass(ctx: Ctx, hero: Hero) -> Reply:
    return look_ahead(ctx, hero.name)


@resumable
def look_ahead(ctx: Ctx, name: str) -> Reply:
    hero = still_here(ctx, name)
    if hero is None:
        return Reply(f"{name} has left the party.")
    if waiting := ask_missing(ctx, [hero], ["explore"], later(look_ahead, name=name)):
        return waiting
    outcome = stat_test(ctx, hero, "explore")
    if not outcome.success:
        return Reply(f"{hero} sees nothing of the road ahead.")
    swap = "You may also swap one of them for a fresh card." if outcome.critical else ""
    return Reply("This Journey's Caravan Events are drawn face up.", swap)


def _potion(ctx: Ctx, hero: Hero) -> Reply:
    effects = {"health": "5 Health, no Conditions", "energy": "All Energy"}
    ctx.ask(drink_potion, f"What does {hero}'s potion do?", effects, by=hero.seat, hero=hero)
    return Reply(f"{hero} opens an {POTION}.", "To delay it a round, answer then. If you go unhurt, it is wasted.")


@continuation
def drink_potion(ctx: Ctx, vital: str, hero: Hero) -> Reply:
    if is_dead(hero) or not _has(ctx, hero, POTION):
        return Reply(f"{hero} can no longer drink that potion.")
    _spend(ctx, hero, POTION)
    heal(ctx, hero, vital, 5 if vital == "health" else None)
    if vital == "health":
        hero.conditions = [held for held in hero.conditions if ctx.state.bosses.captive and held == IMPRISONED]
    return Reply(f"{hero} drinks the {POTION}.")


def _supplies(ctx: Ctx, hero: Hero) -> Reply:
    patients = _patients(ctx)
    if not patients:
        raise Refusal("Nobody is dying. Deal the damage first, with /hero damage or /shurax ally adjust.")
    attempts = {f"{stat}:{patient}": f"{patient}, by {stat.title()}" for patient in patients for stat in MASTERIES}
    ctx.ask(choose_patient, f"Whom does {hero} try to save?", attempts, by=hero.seat, hero=hero)
    return Reply(f"{hero} opens the {SUPPLIES}.")


@continuation
def choose_patient(ctx: Ctx, attempt: str, hero: Hero) -> Reply:
    stat, _, patient = attempt.partition(":")
    return treat_patient(ctx, hero.name, stat, patient)


@resumable
def treat_patient(ctx: Ctx, name: str, stat: str, patient: str) -> Reply:
    hero = still_here(ctx, name)
    if hero is None or is_dead(hero) or not _has(ctx, hero, SUPPLIES) or patient not in _patients(ctx):
        return Reply(f"{name} can no longer treat {patient}.")
    if waiting := ask_missing(ctx, [hero], [stat], later(treat_patient, name=name, stat=stat, patient=patient)):
        return waiting
    _spend(ctx, hero, SUPPLIES)
    if not stat_test(ctx, hero, stat).success:
        return Reply(f"{hero} cannot save {patient}.")
    if (fallen := still_here(ctx, patient)) and is_dead(fallen):
        revive(fallen, 1)
    else:
        revive_ally(ctx, patient)
    return Reply(f"{patient} is Revived with 1 Health and 1 Energy.")


def _banner(ctx: Ctx, hero: Hero) -> Reply:
    drain(ctx, hero, 3)
    return Reply(f"{hero} buys the group a reroll of an Occurrence die.", f"Fame takes {banner_bonus(ctx)} off it.")


def _patients(ctx: Ctx) -> list[str]:
    allies = [ally for ally in ctx.state.dead_allies if not ctx.party.holds(ally)]
    return [hero.name for hero in ctx.party.heroes if is_dead(hero)] + allies


def _has(ctx: Ctx, hero: Hero, item: str) -> bool:
    return bool(hero.count(item) or ctx.party.count(item))


def _spend(ctx: Ctx, hero: Hero, item: str) -> None:
    (hero if hero.count(item) else ctx.party).take(item)


_USES: dict[str, Callable[[Ctx, Hero], Reply]] = {
    SPICE: _spice,
    EXPLOZINATOR: _explozinator,
    "Spyglass": _spyglass,
    POTION: _potion,
    SUPPLIES: _supplies,
    BANNER: _banner,
}
