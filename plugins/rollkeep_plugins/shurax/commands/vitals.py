"""Damage, healing and revival, for what happens on the cards."""

from typing import Annotated, Literal

from rollkeep.api import Hero, Option, Refusal, Reply, command, listed
from rollkeep_plugins.shurax.commands.options import AnyHero, Everyone, Mine, targets
from rollkeep_plugins.shurax.rules.basics import vitals
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import VITALS

GAUNTLET = "Bronze Gauntlet"
_EXCESS_FOR_A_RANK = 10
Amount = Annotated[int, Option("How much: a number, or dice such as 1d6.", low=1, high=999, dice=True)]
Which = Annotated[Literal["health", "energy", "both"], "Which Vital. Left out, Health."]


@command("hero damage", kind="correction")
def damage(
    ctx: Ctx,
    amount: Amount,
    vital: Which = "health",
    nonlethal: Annotated[bool, "It stops at 1."] = False,
    hero: Mine = None,
    everyone: Everyone = False,
) -> Reply:
    """Deal damage to a hero."""
    heroes = targets(ctx, hero, everyone)
    for target in heroes:
        # Health goes last, so that a Canopic Jar's revival is not hit by the same blow.
        for name in reversed(_vitals(vital)):
            vitals.damage(ctx, target, name, amount, nonlethal=nonlethal)
    return Reply(f"That deals {amount} {'Nonlethal ' * nonlethal}{_worded(vital)} damage to {listed(heroes)}.")


@command("hero drain", kind="correction")
def drain(ctx: Ctx, amount: Amount, hero: Mine = None, everyone: Everyone = False) -> Reply:
    """Deal Energy Drain: what Energy cannot pay comes off Health."""
    heroes = targets(ctx, hero, everyone)
    for target in heroes:
        vitals.drain(ctx, target, amount)
    return Reply(f"That deals {amount} Energy Drain to {listed(heroes)}.")


@command("hero heal", kind="correction")
def heal(
    ctx: Ctx,
    amount: Annotated[
        int | None, Option("A number or dice, with any boosts. Left out, all.", low=1, high=999, dice=True)
    ] = None,
    vital: Which = "health",
    hero: AnyHero = None,
    everyone: Everyone = False,
    by: Annotated[Hero | None, "The healer, if they wield a Bronze Gauntlet."] = None,
) -> Reply:
    """Heal a hero, up to the maximum."""
    heroes = targets(ctx, hero, everyone, helping=True)
    if by and not by.count(GAUNTLET):
        raise Refusal(f"{by} has no {GAUNTLET}, so leave by: out.")
    for target in heroes:
        for name in _vitals(vital):
            room = max(0, (target.maximum(name) or 0) - (target[name] or 0))
            vitals.heal(ctx, target, name, amount)
            if by and amount and target[name] is not None and (gain := (amount - room) // _EXCESS_FOR_A_RANK) > 0:
                ctx.note(f"The Gauntlet turns {amount - room} spare healing into {gain} permanent {name.title()}.")
                vitals.raise_for_good(target, name, gain)
    return Reply(f"That Heals {amount or 'all'} {_worded(vital)} for {listed(heroes)}.")


@command("hero raise", kind="correction")
def raise_(
    ctx: Ctx, amount: Amount, vital: Which = "health", hero: AnyHero = None, everyone: Everyone = False
) -> Reply:
    """Raise a Vital, past its maximum until the Game Turn ends."""
    heroes = targets(ctx, hero, everyone, helping=True)
    for target in heroes:
        for name in _vitals(vital):
            vitals.raise_vital(ctx, target, name, amount)
    headline = f"That Raises {amount} {_worded(vital)} for {listed(heroes)}."
    return Reply(headline, "Anything over the maximum goes when the Game Turn ends.")


@command("hero revive", kind="correction")
def revive(
    ctx: Ctx,
    health: Annotated[int, Option("The Health they return with.", low=1, high=999)],
    energy: Annotated[int | None, Option("Their Energy, if it changes.", low=0, high=999)] = None,
    hero: AnyHero = None,
) -> Reply:
    """Bring a dead hero back."""
    hero = hero or ctx.my_hero()
    if not vitals.is_dead(hero):
        raise Refusal(f"{hero} is not dead. Use /hero heal.")
    hero.set("health", health)
    if energy is not None:
        if hero["energy"] is None:
            raise Refusal(f"{hero} has no full Energy yet. Give it with /party set, or leave energy: out.")
        hero.set("energy", energy)
    return Reply(ctx.recap(f"{hero} is Revived."))


def _vitals(which: str) -> tuple[str, ...]:
    return VITALS if which == "both" else (which,)


def _worded(which: str) -> str:
    return listed(vital.title() for vital in _vitals(which))
