"""Legions and Hordes: their Threat, and what their side gets when it cannot do something."""

from rollkeep.api import ANYONE, REMOVED, Action, Refusal, Reply, counted, named, step
from rollkeep_plugins.uprising.card_kinds import BANE
from rollkeep_plugins.uprising.rules.basics.banes import banes_of, draw_bane, move_bane, take_from_bag
from rollkeep_plugins.uprising.rules.basics.factions import score_side
from rollkeep_plugins.uprising.rules.basics.titans import offer_banes
from rollkeep_plugins.uprising.state import Ctx, Enemy, Side

MAX_ENEMIES = 30
TROOPS: dict[Side, str] = {"empire": "Legion", "chaos": "Horde"}
SIDE_OF: dict[str, Side] = {"legion": "empire", "garrison": "empire", "horde": "chaos", "curse": "chaos"}


def enter(ctx: Ctx, side: Side, name: str, threat: int, maximum: int | None, bane: str | None = None) -> Reply:
    """Bring one into play, with the Bane that the group drew or else a random one."""
    state = ctx.state
    if named(name, (*state.enemies, *state.factions)):
        raise Refusal(f"{name} is already in play. Give this one another name.")
    if len(state.enemies) >= MAX_ENEMIES:
        raise Refusal(f"At most {MAX_ENEMIES} enemies can be in play. Take one off with /uprising enemy destroy.")
    enemy = Enemy(name, side, min(threat, maximum or threat), maximum)
    state.enemies.append(enemy)
    headline = f"New {TROOPS[enemy.side]}: {enemy}, with Threat {enemy.threat}."
    if bane:
        bane = take_from_bag(ctx, enemy.side, bane, enemy)
    elif state.rules.banes:
        bane = draw_bane(ctx, enemy.side, enemy)
    if bane:
        ctx.cards.show(bane, kind=BANE)
        ctx.note("Resolve its card's immediate effects, then the Bane's, and only then any combat.")
    if side == "empire" and state.rules.capital == "storms" and not ctx.keeps_board:
        ctx.note("If it is placed on the Capital of Storms, it gets 1 Activation Token.")
    _overflow(ctx, enemy, threat - enemy.threat)
    return Reply(headline, data={"bane": bane})


def change_threat(ctx: Ctx, target: Enemy, by: int) -> Reply:
    if target.threat + by <= 0:
        return destroy(ctx, target)
    taken = min(by, target.room)
    move_threat(ctx, target, taken)
    _overflow(ctx, target, by - taken)
    return Reply(f"{target} has Threat {target.threat}.", data={"threat": target.threat})


def blocked(ctx: Ctx, piece: str, count: int = 1) -> Reply:
    compensate(ctx, SIDE_OF[piece], count)
    return Reply(f"{SIDE_OF[piece].title()} cannot place {counted(count, piece.title())}.")


@step("enemy.ragnarok")
def ragnarok(ctx: Ctx, side: Side, owed: int) -> Reply | None:
    """Give out Threat a point at a time, asking only where there is no one weakest enemy to take it."""
    troops = [enemy for enemy in ctx.state.enemies if enemy.side == side]
    with_room = [enemy for enemy in troops if enemy.room]
    weakest = [enemy for enemy in with_room if enemy.threat == min(other.threat for other in troops)]
    ways = [Action(enemy.name, _take_threat, enemy, owed) for enemy in weakest or with_room]
    if weakest:
        prompt = f"The weakest {TROOPS[side]}s are tied. Which takes 1 Threat?"
        return ctx.choose_action(f"tie of {len(weakest)}", prompt, ways, by=ANYONE)
    prompt = f"No weakest {TROOPS[side]} can take it, and the book is silent. What becomes of {owed} Threat?"
    ways += [Action(f"VP to {side.title()}", _take_vp, side, owed), Action("Nothing happens", _take_vp, side, 0)]
    return ctx.choose_action("instead", prompt, ways, by=ANYONE)


def _take_threat(ctx: Ctx, enemy: Enemy, owed: int) -> None:
    move_threat(ctx, enemy, 1)
    if owed > 1:
        ctx.then(ragnarok, side=enemy.side, owed=owed - 1)


def _take_vp(ctx: Ctx, side: Side, vp: int) -> Reply:
    score_side(ctx, side, vp)
    return Reply(f"{side.title()} gets {f'{vp} VP' if vp else 'nothing'}.")


def destroy(ctx: Ctx, enemy: Enemy) -> Reply:
    remove_enemy(ctx, enemy, offer_to_titans=any(faction.kind == "titans" for faction in ctx.state.factions))
    return Reply(f"{enemy} is destroyed.", "Its card's reward is for you to enter.", data={"threat": 0})


def remove_enemy(ctx: Ctx, enemy: Enemy, *, offer_to_titans: bool) -> None:
    state, banes = ctx.state, banes_of(ctx, enemy)
    for bane in banes:
        move_bane(ctx, bane, REMOVED)
    state.enemies.remove(enemy)
    own = [bane.name for bane in banes if bane.side == enemy.side]
    if offer_to_titans and (own or not state.rules.banes):
        ctx.start(offer_banes, side=enemy.side, banes=own, enemy=enemy.name)


def move_threat(ctx: Ctx, enemy: Enemy, by: int) -> None:
    if by:
        enemy.threat += by
        ctx.changed(f"{enemy}: Threat {enemy.threat - by} → {enemy.threat}")
    if by > 0 and enemy.maximum is None:
        ctx.note(f"{enemy} has no maximum on record. Give its card's to /uprising enemy threat, as maximum:.")


def _overflow(ctx: Ctx, enemy: Enemy, excess: int) -> None:
    if excess:
        ctx.note(f"{enemy} cannot take {excess} more Threat. By default each point over counts once.")
        compensate(ctx, enemy.side, excess)


def compensate(ctx: Ctx, side: Side, owed: int) -> None:
    """Give a side 1 VP for each thing it could not do or, under Ragnarok, 1 Threat to its weakest enemy."""
    if not ctx.state.rules.ragnarok:
        score_side(ctx, side, owed)
    elif owed:
        ctx.note(f"Ragnarok: {owed} Threat to the weakest {TROOPS[side]}, in place of VP.")
        ctx.start(ragnarok, side=side, owed=owed)
