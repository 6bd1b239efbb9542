"""How a Titan gains Threat and Banes."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from rollkeep.api import REMOVED, Action, Reply, listed, menu, step, tally
from rollkeep_plugins.uprising.rules.basics.banes import BAGS, Bane, bag, draw_for, move_bane, place_of
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, any_faction, change, pay
from rollkeep_plugins.uprising.settings import BANES
from rollkeep_plugins.uprising.state import Ctx, Faction, Side

BUILD_COST = 3


@step("titan.banes")
def offer_banes(ctx: Ctx, side: Side, banes: list[str], enemy: str = "the destroyed enemy") -> Reply | None:
    """A Titan may take those of a destroyed enemy's Banes that are still removed or, if it had none, draw one."""
    removed = bag(ctx, side).cards(REMOVED)
    left = list((Counter(banes) & Counter(removed)).elements())
    if not (left if banes else removed or bag(ctx, side).count()):
        return Reply(f"A Titan can no longer take {listed(banes) or 'a Bane'} for {enemy}.")
    prompt = f"Does a Titan take {listed(left)} from {enemy}?"
    if not banes:
        prompt = f"Does a Titan draw one of the {BANES[side].title} for {enemy}? A combat gives one at most."
    titans = [faction for faction in ctx.state.factions if faction.kind == "titans"]
    ways = [Action(titan.name, _take_banes, titan, side, *left) for titan in titans]
    ways.append(Action("No", _take_banes, None, side, harmless=True))
    # Named by its prompt, so that it is asked afresh when one of several Banes goes.
    return ctx.choose_action(prompt, prompt, ways, by=[titan.seat for titan in titans])


def _take_banes(ctx: Ctx, titan: Faction | None, side: Side, *names: str) -> Reply:
    if titan is None:
        return Reply("Nobody takes a Bane.")
    for name in names:
        move_bane(ctx, Bane(name, side, REMOVED), place_of(titan))
    return Reply(ctx.recap(f"{titan} took {listed(names)}.")) if names else draw_for(ctx, titan, side)


@menu("build.titan")
def builds(ctx: Ctx, faction: str) -> Iterator[Action]:
    """In the Build phase, any 3 resources buy 1 Threat or 1 Bane."""
    titan = any_faction(ctx, faction)
    too_poor = "" if payments(titan) else f"That costs {BUILD_COST} resources, which {titan} cannot pay."
    yield Action("Gain 1 Threat", build, titan, None, why_not=too_poor)
    for name, side in BAGS.items():
        is_left = bag(ctx, side).count() or bag(ctx, side).count(REMOVED)
        why_not = too_poor if is_left else f"All the {BANES[side].title} are in use. Try the other bag."
        yield Action(f"Draw from the {name.title()} Banes", build, titan, side, why_not=why_not)


def build(ctx: Ctx, titan: Faction, side: Side | None) -> Reply:
    """Buy a Bane from this side's bag, or else 1 Threat."""
    costs = payments(titan)
    pay(ctx, titan, costs[ctx.choose("payment", f"Which {BUILD_COST} resources do you pay?", list(costs))])
    if side:
        return draw_for(ctx, titan, side)
    change(ctx, titan, threat=1)
    return Reply(ctx.recap(f"{titan} grew to Threat {titan.threat}."))


def payments(titan: Faction) -> dict[str, dict[str, int]]:
    """Each mix of Salt, Plunder and Food that it could pay, by its label."""
    mixes = combinations_with_replacement(RESOURCES, BUILD_COST)
    costs = {tally(map(str.title, mix)): {each: mix.count(each) for each in RESOURCES} for mix in mixes}
    return {label: cost for label, cost in costs.items() if all(cost[each] <= getattr(titan, each) for each in cost)}
