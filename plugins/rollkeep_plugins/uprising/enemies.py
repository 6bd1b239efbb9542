"""Legions and Hordes: their Threat, and what their side gets when it cannot do something."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rollkeep.api import ANYONE, Option, Refusal, Reply, command, continuation, counted, listed, look_up, named
from rollkeep_plugins.uprising.banes import (
    BAG,
    REMOVED,
    all_banes,
    banes_of,
    draw_bane,
    move_bane,
    place_of,
    take_from_bag,
)
from rollkeep_plugins.uprising.factions import score_side
from rollkeep_plugins.uprising.state import MAX_NAME, MAX_THREAT, Ctx, Enemy, Side, under_way

MAX_ENEMIES = 30
TROOPS: dict[Side, str] = {"empire": "Legion", "chaos": "Horde"}
SIDE_OF: dict[str, Side] = {"legion": "empire", "garrison": "empire", "horde": "chaos", "curse": "chaos"}
Which = Annotated[str, Option("The Legion or Horde.", suggest=lambda ctx, _: map(str, ctx.state.enemies))]
Maximum = Annotated[int | None, Option("The highest Threat on its card.", low=1, high=MAX_THREAT)]


def _banes_in_bag(ctx: Ctx, given: Mapping[str, str]) -> list[str]:
    side = SIDE_OF.get(given.get("kind", ""))
    return [bane.name for bane in all_banes(ctx) if bane.place == BAG and side in (None, bane.side)]


@command("uprising enemy add")
def add(
    ctx: Ctx,
    kind: Annotated[Literal["legion", "horde"], "What was drawn."],
    name: Annotated[str, Option("The name on its card.", length=MAX_NAME)],
    threat: Annotated[int, Option("Its starting Threat.", low=1, high=MAX_THREAT)],
    maximum: Maximum = None,
    bane: Annotated[str | None, Option("Its Bane, if you drew it yourself.", suggest=_banes_in_bag)] = None,
) -> Reply:
    """Bring a Legion or Horde into play, and draw its Bane."""
    state = under_way(ctx)
    if named(name, (*state.enemies, *state.factions)):
        raise Refusal(f"{name} is already in play. Give this one another name.")
    if len(state.enemies) >= MAX_ENEMIES:
        raise Refusal(f"At most {MAX_ENEMIES} enemies can be in play. Take one off with /uprising enemy destroy.")
    enemy = Enemy(name, SIDE_OF[kind], min(threat, maximum or threat), maximum)
    state.enemies.append(enemy)
    headline = f"New {TROOPS[enemy.side]}: {enemy}, with Threat {enemy.threat}."
    if bane:
        bane = take_from_bag(ctx, enemy.side, bane, enemy)
    elif state.rules.banes:
        bane = draw_bane(ctx, enemy.side, enemy)
    if bane:
        ctx.note("Resolve its card's immediate effects, then the Bane's, and only then any combat.")
    if kind == "legion" and state.rules.capital == "storms":
        ctx.note("If it is placed on the Capital of Storms, it gets 1 Activation Token.")
    _overflow(ctx, enemy, threat - enemy.threat)
    return Reply(headline, data={"bane": bane})


@command("uprising enemy threat")
def threat(
    ctx: Ctx,
    enemy: Which,
    by: Annotated[int, Option("Threat gained, or damage if negative.", low=-MAX_THREAT, high=MAX_THREAT)],
    maximum: Maximum = None,
) -> Reply:
    """Raise or lower an enemy's Threat. At 0 it is destroyed."""
    target = look_up(enemy, under_way(ctx).enemies, "a Legion or Horde in play")
    if maximum and maximum < target.threat + min(by, 0):
        raise Refusal(f"{target} has Threat {target.threat}, so its maximum cannot be {maximum}.")
    target.maximum = maximum or target.maximum
    if target.threat + by <= 0:
        return _destroy(ctx, target)
    taken = min(by, target.room)
    _move_threat(ctx, target, taken)
    _overflow(ctx, target, by - taken)
    return Reply(f"{target} has Threat {target.threat}.", data={"threat": target.threat})


@command("uprising enemy destroy")
def destroy(ctx: Ctx, enemy: Which) -> Reply:
    """Take a Legion or Horde out of play, whatever its Threat."""
    return _destroy(ctx, look_up(enemy, under_way(ctx).enemies, "a Legion or Horde in play"))


@command("uprising enemy blocked")
def blocked(
    ctx: Ctx,
    piece: Annotated[Literal["curse", "horde", "garrison", "legion"], "What could not be placed."],
    count: Annotated[int, Option("How many.", low=1, high=20)] = 1,
) -> Reply:
    """Chaos or the Empire cannot place a piece, and gets VP for it, or Threat under Ragnarok."""
    under_way(ctx)
    _compensate(ctx, SIDE_OF[piece], count)
    return Reply(f"{SIDE_OF[piece].title()} cannot place {counted(count, piece.title())}.")


@continuation
def settle_ragnarok(ctx: Ctx, answer: str, side: Side, owed: int) -> Reply:
    under_way(ctx)
    if answer not in _ragnarok_options(ctx, side):
        _compensate(ctx, side, owed)
        return Reply("The enemies have changed since that was asked.")
    if answer in ("vp", "nothing"):
        score_side(ctx, side, owed if answer == "vp" else 0)
        return Reply(f"{side.title()} gets {f'{owed} VP' if answer == 'vp' else 'nothing'}.")
    enemy = look_up(answer.removeprefix("enemy:"), ctx.state.enemies, "in play")
    _move_threat(ctx, enemy, 1)
    _compensate(ctx, side, owed - 1)
    return Reply(f"{enemy} takes the Threat.")


@continuation
def take_banes(ctx: Ctx, answer: str, side: Side, banes: list[str]) -> Reply:
    titan = named(answer.removeprefix("titan:"), under_way(ctx).factions) if answer != "no" else None
    if titan is None:
        return Reply("Nobody takes a Bane.")
    if not banes:
        drawn = draw_bane(ctx, side, titan)
        return Reply(f"{titan} drew {drawn or 'no Bane'}.")
    for name in banes:
        token = named(name, (bane for bane in all_banes(ctx) if (bane.side, bane.place) == (side, REMOVED)))
        if token is None:
            return Reply(f"{name} has moved on since. /uprising bane give can still fetch it.")
        move_bane(ctx, token, place_of(titan))
    return Reply(f"{titan} took {listed(banes)}.")


def _destroy(ctx: Ctx, enemy: Enemy) -> Reply:
    banes = banes_of(ctx, enemy)
    for bane in banes:
        move_bane(ctx, bane, REMOVED)
    ctx.state.enemies.remove(enemy)
    titans = [faction for faction in ctx.state.factions if faction.kind == "titans"]
    own = [bane.name for bane in banes if bane.side == enemy.side]
    if titans and (own or not ctx.state.rules.banes):
        prompt = "Does a Titan take its Bane?" if own else "Does a Titan draw a Bane for it? Only one a combat."
        options = {f"titan:{titan}": titan.name for titan in titans} | {"no": "No"}
        ctx.ask(
            take_banes,
            prompt,
            options,
            by=[titan.seat for titan in titans] if ctx.gms else ANYONE,
            side=enemy.side,
            banes=own,
        )
    return Reply(f"{enemy} is destroyed.", "Enter its card's reward with /uprising adjust.", data={"threat": 0})


def _move_threat(ctx: Ctx, enemy: Enemy, by: int) -> None:
    if by:
        enemy.threat += by
        ctx.changed(f"{enemy}: Threat {enemy.threat - by} → {enemy.threat}")
    if by > 0 and enemy.maximum is None:
        ctx.note(f"{enemy} has no maximum on record. Give its card's to /uprising enemy threat, as maximum:.")


def _overflow(ctx: Ctx, enemy: Enemy, excess: int) -> None:
    if excess:
        ctx.note(f"{enemy} cannot take {excess} more Threat. By default each point over counts once.")
        _compensate(ctx, enemy.side, excess)


def _compensate(ctx: Ctx, side: Side, owed: int) -> None:
    """Give a side 1 VP for each thing it could not do or, under Ragnarok, 1 Threat to its weakest enemy."""
    if not ctx.state.rules.ragnarok:
        score_side(ctx, side, owed)
        return
    if owed:
        ctx.note(f"Ragnarok: {owed} Threat to the weakest {TROOPS[side]}, in place of VP.")
    while owed and len(weakest := _weakest(ctx, side)) == 1:
        _move_threat(ctx, weakest[0], 1)
        owed -= 1
    if owed:
        options = _ragnarok_options(ctx, side)
        prompt = f"The weakest {TROOPS[side]}s are tied. Which takes 1 Threat?"
        if "vp" in options:
            prompt = f"No weakest {TROOPS[side]} can take it, and the book is silent. What becomes of {owed} Threat?"
        ctx.ask(settle_ragnarok, prompt, options, by=ANYONE, side=side, owed=owed)


def _weakest(ctx: Ctx, side: Side) -> list[Enemy]:
    """Those with the side's lowest Threat that can take more."""
    troops = [enemy for enemy in ctx.state.enemies if enemy.side == side]
    return [enemy for enemy in troops if enemy.room and enemy.threat == min(other.threat for other in troops)]


def _ragnarok_options(ctx: Ctx, side: Side) -> Mapping[str, str]:
    if weakest := _weakest(ctx, side):
        return {f"enemy:{enemy}": enemy.name for enemy in weakest}
    others = {f"enemy:{enemy}": enemy.name for enemy in ctx.state.enemies if enemy.side == side and enemy.room}
    return others | {"vp": f"VP to {side.title()}", "nothing": "Nothing happens"}
