"""How a Titan gains Threat and Banes."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from rollkeep.api import REMOVED, Action, Question, Reply, listed, menu, step, tally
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
        prompt = f"Does a Titan draw one of the {BANES[side].title} for {enemy}? Only one a combat."
    titans = [faction for faction in ctx.state.factions if faction.kind == "titans"]
    ways = [Action(titan.name, _take_banes, titan, side, *left) for titan in titans]
    ways.append(Action("No", _leave_banes, harmless=True))
    # Named by its prompt, so that it is asked afresh when one of several Banes goes.
    return ctx.choose_action(prompt, prompt, ways, by=[titan.seat for titan in titans])


def _take_banes(ctx: Ctx, titan: Faction, side: Side, *names: str) -> Reply:
    for name in names:
        move_bane(ctx, Bane(name, side, REMOVED), place_of(titan))
    return Reply(f"{titan} took {listed(names)}.") if names else draw_for(ctx, titan, side)


def _leave_banes(_: Ctx) -> Reply:
    return Reply("Nobody takes a Bane.")


def question_on_table(titan: Faction) -> Question:
    prompt = f"{titan} may pay any {BUILD_COST} resources for one of these."
    return Question(builds_on_table, prompt, by=titan.seat, arguments={"faction": titan.name}, waits=False)


@menu("build.titan")
def builds_on_table(ctx: Ctx, faction: str) -> Iterator[Action]:
    return builds(ctx, any_faction(ctx, faction))


def builds(ctx: Ctx, titan: Faction) -> Iterator[Action]:
    """In the Build phase, any 3 resources buy 1 Threat or 1 Bane."""
    too_poor = "" if payments(titan) else f"That costs {BUILD_COST} resources, and {titan} has fewer."
    yield Action("Gain 1 Threat", build_threat, titan, why_not=too_poor)
    for name, side in BAGS.items():
        is_left = bag(ctx, side).count() or bag(ctx, side).count(REMOVED)
        why_not = too_poor if is_left else f"All the {BANES[side].title} are in use. Try the other bag."
        yield Action(f"Draw from the {name.title()} Banes", build_bane, titan, side, why_not=why_not)


def payments(titan: Faction) -> dict[tuple[int, ...], str]:
    """Each mix of Salt, Plunder and Food that it could pay, and its label."""
    mixes = combinations_with_replacement(RESOURCES, BUILD_COST)
    costs = {tuple(map(mix.count, RESOURCES)): tally(map(str.title, mix)) for mix in mixes}
    stock = [getattr(titan, resource) for resource in RESOURCES]
    return {cost: label for cost, label in costs.items() if all(map(int.__le__, cost, stock))}


def _pay_any_three(ctx: Ctx, titan: Faction) -> None:
    costs = {label: cost for cost, label in payments(titan).items()}
    pay(ctx, titan, *costs[ctx.choose("payment", f"Pay which {BUILD_COST}?", list(costs))])


def build_threat(ctx: Ctx, titan: Faction) -> Reply:
    _pay_any_three(ctx, titan)
    change(ctx, titan, threat=1)
    return Reply(f"{titan} grew to Threat {titan.threat}.")


def build_bane(ctx: Ctx, titan: Faction, side: Side) -> Reply:
    _pay_any_three(ctx, titan)
    return draw_for(ctx, titan, side)
