"""A faction's turn in the Actions phase."""

from collections.abc import Iterator

from rollkeep.api import APPLY_EFFECT, REMOVED, Action, Field, Question, Reply, look_up, menu
from rollkeep_plugins.uprising.rules.basics import card_text
from rollkeep_plugins.uprising.rules.basics.banes import banes_of, move_bane
from rollkeep_plugins.uprising.rules.basics.chapters import strike_off
from rollkeep_plugins.uprising.rules.basics.factions import Cost, any_faction, change, check_cost, costs, spend
from rollkeep_plugins.uprising.rules.on_map import actions, building
from rollkeep_plugins.uprising.rules.on_map.pieces import find
from rollkeep_plugins.uprising.state import MAX_FIGURE, Ctx, Faction


def questions(ctx: Ctx) -> Iterator[Question]:
    actor = ctx.state.owing_factions[0]
    # The AP is an argument so that the buttons, whose prompt gives it, are replaced when it changes.
    yield Question(turn, _prompt(ctx, actor), by=actor.seat, arguments={"faction": actor.name, "ap": actor.ap})
    for faction in ctx.state.owing_factions:
        prompt, whose = f"{faction} may make an exception, by a card or by agreement.", {"faction": faction.name}
        yield Question(exceptions, prompt, by=faction.seat, arguments=whose, waits=False, posted=False)


def _prompt(ctx: Ctx, faction: Faction) -> str:
    prices = building.prices(building.for_hire(ctx, faction)) if ctx.keeps_board else ""
    return f"What do you do? You have {faction.ap} AP left for {faction}{_heros_place(ctx, faction)}.{prices}"


def _heros_place(ctx: Ctx, faction: Faction) -> str:
    return "".join(f", with the Hero at {hero.at}" for hero in find(ctx.state, "hero", owner=faction))


@menu("turn.act")
def turn(ctx: Ctx, faction: str, ap: int) -> Iterator[Action]:
    actor = any_faction(ctx, faction)
    yield from paid_actions(ctx, actor)
    yield Action("End turn", _end_turn, actor, False, why_not="" if ap else "No AP is left for another turn.")
    yield Action("Done this chapter", _end_turn, actor, True, harmless=True)
    if ctx.keeps_board:
        yield APPLY_EFFECT


@menu("turn.exceptions")
def exceptions(ctx: Ctx, faction: str) -> Iterator[Action]:
    actor = any_faction(ctx, faction)
    if actor is not ctx.state.owing_factions[0]:
        yield Action("Act out of turn", turn, faction, actor.ap, prompt=_prompt(ctx, actor))
    yield Action("Act at another cost", act_at_another_cost, actor)


def act_at_another_cost(ctx: Ctx, faction: Faction) -> Reply | None:
    box = Field("ap", "AP spent", low=0, high=min(faction.ap, MAX_FIGURE), example="0")
    ap = ctx.fill_in("cost", f"How much AP do you spend for {faction}?", "Enter the AP", [box])["ap"]
    return ctx.choose_action("action", f"Which action do you take for {ap} AP?", paid_actions(ctx, faction, ap))


def paid_actions(ctx: Ctx, faction: Faction, ap: int | None = None) -> Iterator[Action]:
    cost = costs(ctx, faction, ap)
    if ctx.keeps_board:
        yield from actions.on_map(ctx, faction, cost)
    else:  # The players move their own pieces, and are reminded how.
        rows = (row for row in ctx.table("action").rows if row.name in cost and row.data.get("on_table"))
        yield from (Action(row.name, spend, faction, cost[row.name], "", row.note, check=check_cost) for row in rows)
    if faction.kind == "titans":
        for bane in ("", *map(str, banes_of(ctx, faction))):
            yield Action(f"Feast on {bane}" if bane else "Feast", feast, faction, cost["Feast"], bane, check=check_cost)
    yield Action("Other action", spend, faction, cost["Other action"], check=check_cost)


def feast(ctx: Ctx, titan: Faction, cost: Cost, bane: str) -> Reply:
    if bane:
        move_bane(ctx, look_up(bane, banes_of(ctx, titan), f"a Bane held by {titan}"), REMOVED)
    change(ctx, titan, threat=2 if bane else 1)
    return spend(ctx, titan, cost, bane and f" on {bane}")


def _end_turn(ctx: Ctx, faction: Faction, is_last: bool) -> Reply:
    """It goes to the back of the turn order, unless it was acting out of turn."""
    state, faction.acted = ctx.state, False
    if is_up := state.owing[0] == faction.name:
        change(ctx, faction, ap=-min(faction.turn_ap, faction.ap))
        card_text.play_moment(ctx, card_text.END_OF_TURN, faction)
        state.rolls = []
    if is_up and not is_last:
        state.owing = [*state.owing[1:], faction.name]
        card_text.start_turn(ctx)
    ending = "finished for this chapter" if is_last else "ended the turn"
    news = ctx.recap(f"{faction} {ending}{_heros_place(ctx, faction)}.")
    return strike_off(ctx, [faction.name] if is_last else [], news)
