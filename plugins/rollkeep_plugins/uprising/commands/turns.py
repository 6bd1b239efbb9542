"""Shortcuts for a faction's moves, and moving the game on."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, command, listed, look_up
from rollkeep_plugins.uprising.commands.options import Mine, Paid, faction_meant
from rollkeep_plugins.uprising.rules import turns
from rollkeep_plugins.uprising.rules.basics import titans
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.chapters import end_phase
from rollkeep_plugins.uprising.rules.basics.factions import amounts, figures_of
from rollkeep_plugins.uprising.state import MAX_FIGURE, Ctx, require_phase, under_way


def _action_names(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    mine = [faction for faction in ctx.state.factions if faction.seat == ctx.seat] or ctx.state.factions
    menus = [turns.turn(ctx, each.name, each.ap) for each in mine if ctx.state.phase == "actions"]
    return list(dict.fromkeys(action.label for actions in menus for action in actions))


def _held_banes(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [bane.name for faction in ctx.state.factions for bane in banes_of(ctx, faction)]


@command("uprising act", kind="action")
def act(
    ctx: Ctx,
    action: Annotated[str, Option("What you do.", suggest=_action_names)],
    ap: Annotated[int | None, Option("AP spent, if not the usual: 3 for three Moves.", low=0, high=MAX_FIGURE)] = None,
    bane: Annotated[str | None, Option("A Bane to discard in a Feast.", suggest=_held_banes)] = None,
    faction: Mine = None,
) -> Reply:
    """Take an action as its button does: at another cost, or out of turn if the group agrees."""
    require_phase(ctx, "actions", "Actions are taken")
    actor = faction_meant(ctx, faction)
    if actor.name not in ctx.state.owing:
        raise Refusal(f"There is no turn left for {actor}. /play shows what the game is waiting for.")
    offered = turns.turn(ctx, actor.name, actor.ap) if ap is None else turns.paid_actions(ctx, actor, ap)
    by_label = {each.label: each for each in offered}
    chosen = by_label[look_up(action, by_label, f"an action of {actor}")]
    if bane and chosen.label != "Feast":
        raise Refusal("Only a Feast takes a Bane. Leave bane: out.")
    if bane:
        chosen = by_label[f"Feast on {look_up(bane, banes_of(ctx, actor), f'a Bane held by {actor}')}"]
    if ap is None:
        return ctx.act(chosen.function, *chosen.arguments)
    if why_not := chosen.refusal(ctx):
        raise Refusal(why_not)
    return ctx.act(turns.act_at_another_cost, actor, answers={"cost": {"ap": ap}, "action": chosen.key})


@command("uprising titan-build", kind="action")
def titan_build(
    ctx: Ctx,
    gain: Annotated[Literal["threat", "imperial bane", "chaos bane"], "What you gain."],
    salt: Paid = None,
    plunder: Paid = None,
    food: Paid = None,
    faction: Mine = None,
) -> Reply:
    """As a Titan in the Build phase, pay any 3 resources for 1 Threat or 1 Bane."""
    require_phase(ctx, "build", "A Titan builds")
    titan, cost = faction_meant(ctx, faction), {"salt": salt or 0, "plunder": plunder or 0, "food": food or 0}
    if titan.kind != "titans":
        raise Refusal("Only Titans build this way.")
    if (total := sum(cost.values())) != titans.BUILD_COST:
        raise Refusal(f"That costs {titans.BUILD_COST} resources, not {total}. Mix any, as in salt:2 food:1.")
    if not (payment := next((label for label, mix in titans.payments(titan).items() if mix == cost), "")):
        raise Refusal(f"{titan} cannot pay that with {amounts(figures_of(titan))}.")
    bag = {"threat": None, "imperial bane": "empire", "chaos bane": "chaos"}[gain]
    return ctx.act(titans.build, titan, bag, answers={"payment": payment})


@command("uprising next", kind="correction", access="gm")
def next_phase(ctx: Ctx) -> Reply:
    """Go on to the next phase, without waiting for anyone."""
    state = under_way(ctx)
    unspent = [f"{each} with {each.ap} AP" for each in state.factions if state.phase == "actions" and each.ap]
    left = unspent or state.owing_factions
    ctx.require_consent("go on to the next phase" + (f", without waiting for {listed(left)}" if left else ""))
    if state.owing_factions:
        ctx.say(f"The game goes on without waiting for {listed(state.owing_factions)}.")
    return end_phase(ctx)
