"""A faction's turn in the Actions phase."""

from collections.abc import Iterator

from rollkeep.api import REMOVED, Action, Field, Question, Reply, look_up, menu
from rollkeep_plugins.uprising.rules.basics.action_points import Cost, check_cost, costs, spend
from rollkeep_plugins.uprising.rules.basics.banes import banes_of, move_bane
from rollkeep_plugins.uprising.rules.basics.chapters import strike_off
from rollkeep_plugins.uprising.rules.basics.factions import any_faction, change
from rollkeep_plugins.uprising.rules.on_map import actions, effects
from rollkeep_plugins.uprising.rules.on_map.pieces import find
from rollkeep_plugins.uprising.state import MAX_FIGURE, Ctx, Faction


def questions(ctx: Ctx) -> Iterator[Question]:
    actor = ctx.state.owing_factions[0]
    # The AP is an argument so that the buttons, whose prompt gives it, are replaced when it changes.
    yield Question(turn, _prompt(ctx, actor), by=actor.seat, arguments={"faction": actor.name, "ap": actor.ap})
    for faction in ctx.state.owing_factions:
        prompt, whose = f"For {faction}, if a card says so or the group agrees:", {"faction": faction.name}
        yield Question(exceptions, prompt, by=faction.seat, arguments=whose, waits=False, posted=False)


def _prompt(ctx: Ctx, faction: Faction) -> str:
    where = "".join(f", whose Hero is at {hero.at}" for hero in find(ctx.state, "hero", owner=faction))
    return f"{faction.ap} AP left for {faction}{where}."


@menu("turn.act")
def turn(ctx: Ctx, faction: str, ap: int) -> Iterator[Action]:
    actor = any_faction(ctx, faction)
    yield from paid_actions(ctx, actor)
    yield Action("End turn", _end_turn, actor, why_not="" if ap else f"{actor} has no AP left for another turn.")
    yield Action("Done this chapter", _finish, actor, harmless=True)
    if ctx.keeps_board:
        yield effects.CARD_EFFECT


@menu("turn.exceptions")
def exceptions(ctx: Ctx, faction: str) -> Iterator[Action]:
    actor = any_faction(ctx, faction)
    if actor is not ctx.state.owing_factions[0]:
        yield Action("Act out of turn", turn, faction, actor.ap, prompt=_prompt(ctx, actor))
    yield Action("Act at another cost", act_at_another_cost, actor)


def act_at_another_cost(ctx: Ctx, faction: Faction) -> Reply | None:
    box = Field("ap", "AP spent", low=0, high=min(faction.ap, MAX_FIGURE), example="0")
    ap = ctx.fill_in("cost", f"How much AP does {faction} spend?", "Enter the AP", [box])["ap"]
    return ctx.choose_action("action", f"Which action, for {ap} AP?", paid_actions(ctx, faction, ap))


def paid_actions(ctx: Ctx, faction: Faction, ap: int | None = None) -> Iterator[Action]:
    cost = costs(ctx, faction, ap)
    yield from (actions.on_map if ctx.keeps_board else _on_table)(ctx, faction, cost)
    if faction.kind == "titans":
        yield Action("Feast", feast, faction, cost["Feast"], check=check_cost)
        for bane in banes_of(ctx, faction):
            yield Action(f"Feast on {bane}", feast_on, faction, cost["Feast"], bane.name, check=check_cost)
    yield Action("Other action", spend, faction, cost["Other action"], check=check_cost)


def _on_table(ctx: Ctx, faction: Faction, cost: dict[str, Cost]) -> Iterator[Action]:
    """The players move their own pieces, and are reminded how."""
    for row in ctx.table("action").rows:
        if row.name in cost and row.data.get("on_table"):
            yield Action(row.name, _play_on_table, faction, cost[row.name], check=check_cost)


def _play_on_table(ctx: Ctx, faction: Faction, cost: Cost) -> Reply:
    if note := next(row.note for row in ctx.table("action").rows if row.name == cost.name):
        ctx.note(note)
    return spend(ctx, faction, cost)


def feast(ctx: Ctx, titan: Faction, cost: Cost) -> Reply:
    change(ctx, titan, threat=1)
    return spend(ctx, titan, cost)


def feast_on(ctx: Ctx, titan: Faction, cost: Cost, bane: str) -> Reply:
    move_bane(ctx, look_up(bane, banes_of(ctx, titan), f"a Bane held by {titan}"), REMOVED)
    change(ctx, titan, threat=2)
    return spend(ctx, titan, cost)


def _end_turn(ctx: Ctx, faction: Faction) -> Reply:
    """It goes to the back of the turn order, unless it was acting out of turn."""
    state, faction.acted = ctx.state, False
    if state.owing[0] == faction.name:
        state.rolls, state.owing = [], [*state.owing[1:], faction.name]
    return Reply(f"{faction} ended the turn.")


def _finish(ctx: Ctx, faction: Faction) -> Reply:
    _end_turn(ctx, faction)
    return strike_off(ctx, [faction.name], f"{faction}: done for this chapter.")
