"""Legions and Hordes: their Threat, and what their side gets when it cannot do something."""

from rollkeep.api import ANYONE, REMOVED, Action, Refusal, Reply, counted, named, step
from rollkeep_plugins.uprising.card_kinds import BANE, HORDE, LEGION
from rollkeep_plugins.uprising.rules.basics.banes import banes_of, draw_bane, move_bane
from rollkeep_plugins.uprising.rules.basics.card_text import play_reward
from rollkeep_plugins.uprising.rules.basics.factions import change, score_side
from rollkeep_plugins.uprising.rules.basics.titans import offer_banes
from rollkeep_plugins.uprising.state import Ctx, Enemy, Side

MAX_ENEMIES, NOBODY = 30, "Nobody"
TROOPS: dict[Side, str] = {"empire": "Legion", "chaos": "Horde"}
SIDE_OF: dict[str, Side] = {"legion": "empire", "garrison": "empire", "horde": "chaos", "curse": "chaos"}


def enter(ctx: Ctx, side: Side, name: str, threat: int, maximum: int | None, bane: str | None = None) -> Reply:
    """Bring one into play, with the Bane that the group drew or else a random one."""
    state = ctx.state
    if named(name, state.names):
        raise Refusal(f"{name} is already in play. Give this one another name.")
    if len(state.enemies) >= MAX_ENEMIES:
        raise Refusal(f"At most {MAX_ENEMIES} enemies can be in play. Take one off with /uprising enemy destroy.")
    enemy = Enemy(name, side, min(threat, maximum or threat), maximum)
    state.enemies.append(enemy)
    headline = ctx.recap(f"{enemy} comes into play as a {TROOPS[side]}, with Threat {enemy.threat}.")
    if (bane or state.rules.banes) and (bane := draw_bane(ctx, side, enemy, bane)) and not state.hexes:
        ctx.note("Resolve its card's immediate effects, then the Bane's, and only then any combat.")
    if side == "empire" and state.rules.capital == "storms" and not state.hexes:
        ctx.note("If it is placed on the Capital of Storms, it gets 1 Activation Token.")
    move_threat(ctx, enemy, threat - enemy.threat)
    return Reply(headline, data={"bane": bane})


def change_threat(ctx: Ctx, target: Enemy, by: int) -> Reply:
    if target.threat + by <= 0:
        return destroy(ctx, target)
    move_threat(ctx, target, by)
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


def _take_threat(ctx: Ctx, enemy: Enemy, owed: int) -> Reply:
    move_threat(ctx, enemy, 1)
    if owed > 1:
        ctx.then(ragnarok, side=enemy.side, owed=owed - 1)
    return Reply(f"{enemy} gains 1 Threat.")


def _take_vp(ctx: Ctx, side: Side, vp: int) -> Reply:
    score_side(ctx, side, vp)
    return Reply(f"{side.title()} gets {f'{vp} VP' if vp else 'nothing'}.")


def destroy(ctx: Ctx, enemy: Enemy) -> Reply:
    """Outside a fight's rounds. At a real table, the players read their own cards."""
    if ctx.keeps_board:
        ctx.start(give_reward, name=enemy.name, side=enemy.side, banes=[bane.name for bane in banes_of(ctx, enemy)])
    remove_enemy(ctx, enemy, offer_to_titans=any(faction.kind == "titans" for faction in ctx.state.factions))
    return Reply("" if ctx.keeps_board else "Enter the reward on its card yourself.", data={"threat": 0})


@step("enemy.reward")
def give_reward(ctx: Ctx, name: str, side: Side, banes: list[str]) -> Reply:
    options, prompt = [*map(str, ctx.state.factions), NOBODY], f"Who gets the reward for destroying {name}?"
    picked = ctx.choose("winner", prompt, options, by=ANYONE, harmless=NOBODY, says="The reward goes to {}.")
    if not (winner := named(picked, ctx.state.factions)):
        return Reply(f"Nobody gets the reward for {name}.")
    card = ctx.cards.ask(LEGION if side == "empire" else HORDE, name, "vp")
    for bane in banes:
        ctx.play_effect(card=ctx.cards.get(BANE, bane), hero=winner, when="reward")
    change(ctx, winner, vp=play_reward(ctx, card, winner))
    return Reply(ctx.recap(f"{winner} took the reward for {name}."))


def remove_enemy(ctx: Ctx, enemy: Enemy, *, offer_to_titans: bool) -> None:
    state, banes = ctx.state, banes_of(ctx, enemy)
    for bane in banes:
        move_bane(ctx, bane, REMOVED)
    state.enemies.remove(enemy)
    ctx.say(ctx.recap(f"{enemy} is destroyed."))
    own = [bane.name for bane in banes if bane.side == enemy.side]
    if offer_to_titans and (own or not state.rules.banes):
        ctx.start(offer_banes, side=enemy.side, banes=own, enemy=enemy.name)


def move_threat(ctx: Ctx, enemy: Enemy, by: int) -> None:
    if taken := min(by, enemy.room):
        enemy.threat += taken
        ctx.changed(f"{enemy}: Threat {enemy.threat - taken} → {enemy.threat}")
    if by > 0 and enemy.maximum is None:
        ctx.note(f"The highest Threat of {enemy} is not known. /uprising enemy threat takes it as maximum:.")
    if by > taken:
        ctx.note(f"{enemy} cannot take {by - taken} more Threat. Its side is repaid for each point (our default).")
        compensate(ctx, enemy.side, by - taken)


def compensate(ctx: Ctx, side: Side, owed: int) -> None:
    """Give a side 1 VP for each thing it could not do or, under Ragnarok, 1 Threat to its weakest enemy."""
    if not ctx.state.rules.ragnarok:
        score_side(ctx, side, owed)
    elif owed:
        ctx.note(f"Under Ragnarok, the weakest {TROOPS[side]} gains {owed} Threat in place of VP.")
        ctx.start(ragnarok, side=side, owed=owed)
