"""The two Bosses whose fights have dice of their own: Magnus Grim in Gallery 15, and Pilenkiknay in 16."""

from rollkeep.api import listed, step
from rollkeep_plugins.shurax.rules.basics.dice import D4, D10
from rollkeep_plugins.shurax.rules.basics.ladders import is_moderate_or_higher
from rollkeep_plugins.shurax.rules.pyramid.fights import ENDINGS, FLED, LOST, WON, end_fight
from rollkeep_plugins.shurax.rules.pyramid.galleries.numbers import WELL
from rollkeep_plugins.shurax.rules.pyramid.play import ask_keeper, ask_party
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import VITALS

GRIM, PILENKIKNAY = "Magnus Grim", "Pilenkiknay"
DICE, TOWER_REACH, RAISE_PER_TOWER = 3, 4, 6
NOT_MET, TELEPORT = "Grim never came", "Teleport"
GRIM_AT_THE_END = f"{GRIM} bars the way out. Grim Recovery replaces his Grim Possession, and works from Moderate up."
JUMPS = {"Jump to Spirit form": "Health", "Jump to Undead form": "Energy"}


@step("pyramid.well_of_sorrow")
def well_of_sorrow(ctx: Ctx) -> None:
    options = {NOT_MET: NOT_MET, WON: "Beat Grim", FLED: FLED, LOST: LOST}
    ending = ask_party(ctx, "well", "How did the Well of Sorrow end?", options, fact=True)
    route, ally = ctx.state.pyramid.route, ctx.table("gallery").rows[WELL - 1].data["last"]
    if ending != NOT_MET:
        end_fight(ctx, ending, GRIM, boss=True)
    elif route and route.position == route.last:
        ctx.tell(f"{GRIM_AT_THE_END} {ally}")
        ctx.then(fight_grim)
    else:
        ctx.tell("The party leaves the Well behind.")
        if route is None:
            ctx.tell(f"If this is the last Chamber, fight {GRIM} now. {ally}")


@step("pyramid.fight_grim")
def fight_grim(ctx: Ctx) -> None:
    jumps = list(JUMPS) if is_moderate_or_higher(ctx) else []
    prompt = f"{'Tell me of each Realm Jump. ' if jumps else ''}How did the fight with {GRIM} end?"
    answer = ask_party(ctx, "ending", prompt, [*ENDINGS, *jumps], fact=True)
    if answer in ENDINGS:
        end_fight(ctx, answer, GRIM, boss=True)
        return
    recover(ctx, answer)
    ctx.then(fight_grim)


@step("pyramid.realm_jump")
def recover(ctx: Ctx, jump: str) -> None:
    ctx.tell(f"{GRIM} Realm Jumps.")
    total = sum(ctx.roll(D4, "Grim Recovery") for _ in range(DICE))
    ctx.tell(f"{GRIM} Raises {total} {JUMPS[jump]}.")
    _raise(ctx, GRIM, JUMPS[jump].lower(), total)


@step("pyramid.fight_pilenkiknay")
def fight_pilenkiknay(ctx: Ctx, lair: int | None = None) -> None:
    route = ctx.state.pyramid.route
    if route is None:
        return
    lair = lair or route.position
    prompt = f"Tap Teleport after each Opponent phase. How did the fight with {PILENKIKNAY} end?"
    answer = ask_party(ctx, "ending", prompt, [*ENDINGS, TELEPORT], fact=True)
    if answer == TELEPORT:
        teleport(ctx)
        ctx.then(fight_pilenkiknay, lair=lair)
        return
    end_fight(ctx, answer, PILENKIKNAY, boss=True)
    if answer == WON:
        carry_to_the_end(ctx, lair)


@step("pyramid.teleport")
def teleport(ctx: Ctx) -> None:
    route = ctx.state.pyramid.route
    if route is None:
        return
    ctx.tell(f"{PILENKIKNAY} Teleports.")
    total = sum(ctx.roll(D10, "Teleportation") for _ in range(DICE))
    if total > route.last:
        ctx.tell(f"There is no Chamber {total}, so the fight stays in Chamber {route.position} (our ruling).")
    else:
        route.move_to(total)
        ctx.tell(f"The fight moves to Chamber {total}.")
    ctx.then(feed_chimera)


@step("pyramid.carry")
def carry_to_the_end(ctx: Ctx, lair: int) -> None:
    route = ctx.state.pyramid.route
    if route and (route.position, lair) != (route.last, route.last):
        ctx.tell(ctx.recap(f"The party is carried to Chamber {route.last}."))
        route.move_to(route.last)
        route.stuck, route.reached = lair != route.last, route.last - 1


@step("pyramid.feed_chimera")
def feed_chimera(ctx: Ctx) -> None:
    """The Towers are counted from the map where it is known, and asked for where it is not."""
    route = ctx.state.pyramid.route
    if route is None:
        return
    near = range(max(1, route.position - TOWER_REACH), min(route.last, route.position + TOWER_REACH) + 1)
    towers = [number for number in near if route.chambers[number - 1].kind == "crystal"]
    count, unnamed = len(towers), sum(route.chambers[number - 1].kind is None for number in near)
    if unnamed:
        prompt = f"How many Crystal Formations are in Chambers {near[0]} to {near[-1]}?"
        count = int(ask_keeper(ctx, "towers", prompt, map(str, range(count, count + unnamed + 1))))
    elif towers:
        ctx.note(f"Crystals within {TOWER_REACH} Chambers feed him, from Chamber {listed(towers)}.")
    amount = RAISE_PER_TOWER * count
    ctx.tell(f"{PILENKIKNAY} Raises {amount} Health and {amount} Energy." if count else "No crystals are near him.")
    for vital in VITALS:
        _raise(ctx, PILENKIKNAY, vital, amount)


def _raise(ctx: Ctx, boss: str, vital: str, amount: int) -> None:
    """In the tracker, if the fight is there."""
    for fighter in ctx.fight.standing("Foes") if ctx.in_fight else ():
        if fighter.kind == boss and fighter[vital] is not None:
            fighter.adjust(vital, amount, past_maximum=True)
