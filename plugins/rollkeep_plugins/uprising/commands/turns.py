"""Shortcuts for a faction's moves and rolls, the odds of a roll, and moving the game on."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from rollkeep.api import Option, Refusal, Reply, command, listed, look_up, percent
from rollkeep_plugins.uprising.commands.options import Mine, Paid, faction_meant
from rollkeep_plugins.uprising.rules import turns
from rollkeep_plugins.uprising.rules.basics import rolls, titans
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.chapters import end_phase
from rollkeep_plugins.uprising.rules.basics.dice import STAR, SYMBOLS, chances_of, note_unofficial, singular
from rollkeep_plugins.uprising.rules.basics.factions import amounts, figures_of
from rollkeep_plugins.uprising.rules.on_map import hands
from rollkeep_plugins.uprising.state import IN_PLAY, MAX_FIGURE, Ctx, require_phase, under_way

MAX_COLUMNS = 8
FLEETS = "For Pirate archery: neighbouring hexes with Bladeships, however many ships."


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


@command("uprising roll", kind="roll")
def roll(
    ctx: Ctx,
    dice: Annotated[str, Option("Your dice, such as 2 red 1 white.")] = "",
    enemy: Annotated[str, Option("The enemy's dice, rolled at the same time.")] = "",
    bladeship_hexes: Annotated[int, Option(FLEETS, low=0, high=rolls.MOST_BLADESHIP_HEXES)] = 0,
) -> Reply:
    """Roll your dice, the enemy's or both, then spend Æther and assign Stars by button."""
    if ctx.state.phase not in IN_PLAY:
        return rolls.roll(ctx, dice, enemy, bladeship_hexes)
    form = {"dice": dice, "enemy": enemy, "bladeship_hexes": bladeship_hexes}
    if ctx.keeps_board:
        return ctx.act(hands.roll_dice, answers={"dice": form})
    return ctx.answer(rolls.roll_as_entered, form)


@command("uprising odds", kind="view")
def odds(
    ctx: Ctx,
    dice: Annotated[str, Option("The dice, such as 2 red 1 white.")],
    enemy: Annotated[bool, "For a Legion or Horde, whose Stars are a Shield and a Bolt."] = False,
    reroll: Annotated[bool, "Spend Æther on a reroll if the first roll falls short."] = False,
) -> Reply:
    """Show the exact chance of at least so many Skulls, Shields or Bolts, counting Stars."""
    pool, tries = ctx.pool(dice), 2 if reroll and not enemy else 1
    chances = {symbol: chances_of(symbol, pool, tries, for_enemy=enemy) for symbol in SYMBOLS}
    if any(STAR in singular(face) for die in pool for face in die.faces):
        ctx.note("Each Star is a Shield and a Bolt." if enemy else "Each line counts every Star as its symbol.")
    if reroll:
        ctx.note("Enemies have no reroll." if enemy else "These allow one reroll if the first roll falls short.")
    note_unofficial(ctx, dice)
    return Reply(
        f"Odds of {dice}",
        *(f"{symbol.title()}s: {_row(row)}" for symbol, row in chances.items()),
        data={"at_least": {s: {str(count): str(p) for count, p in row.items()} for s, row in chances.items()}},
    )


def _row(chances: dict[int, Fraction]) -> str:
    """The counts nearest to an even chance, which in a small pool are all of them."""
    shown = sorted(sorted(chances, key=lambda count: abs(chances[count] - Fraction(1, 2)))[:MAX_COLUMNS])
    return " · ".join(f"{count}+ {percent(chances[count])}" for count in shown) or "none possible"
