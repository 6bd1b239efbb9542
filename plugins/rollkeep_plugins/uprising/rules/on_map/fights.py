"""A fight, round by round: Archery once, then Clashes until a force is gone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rollkeep.api import ANYONE, Action, Field, Question, Refusal, Reply, Seat, menu, step
from rollkeep_plugins.uprising.rules.basics import core_rules, rolls
from rollkeep_plugins.uprising.rules.basics.dice import STAR, ask_faces, note_unofficial, throw, with_stars_as, worded
from rollkeep_plugins.uprising.rules.on_map import battles, effects
from rollkeep_plugins.uprising.rules.on_map.damage import DamageRule, chance_to_hit, damage
from rollkeep_plugins.uprising.rules.on_map.forces import (
    Stack,
    ask_dice,
    expendable_first,
    faction_in,
    forces,
    points,
    pools,
    suffer,
)
from rollkeep_plugins.uprising.rules.on_map.library import Dice, read_dice, rule_text, written
from rollkeep_plugins.uprising.state import MAX_THREAT, Battle, Ctx, Roll

MOST_ROUNDS = 12
"""That are fought out for one tap, so that a stalemate comes back to the players."""


def questions(ctx: Ctx) -> Iterator[Question]:
    """Every defender is asked at once. One fight is played at a time, and the others wait."""
    state = ctx.state
    if state.battle:
        yield (_after_roll if state.battle.roll else _before_roll)(ctx, state.battle)
        return
    for battle in battles.brewing(state):
        prompt = f"{battle.foe.title()} attacks {battle.faction} at {battle.at}."
        yield Question(defences, prompt, by=_commander(ctx, battle), arguments={"at": battle.at})


def _commander(ctx: Ctx, battle: Battle) -> tuple[Seat, ...]:
    faction = faction_in(ctx.state, battle)
    return (faction.seat,) if faction else ANYONE


def _round_name(battle: Battle) -> str:
    return "Archery" if battle.archery else "Clash"


def _before_roll(ctx: Ctx, battle: Battle) -> Question:
    try:
        ours, theirs = pools(ctx, battle)
        prompt = f"{_round_name(battle)}: {written(ours) or 'no dice'} against {written(theirs) or 'no dice'}."
    except Refusal as refusal:  # A card was corrected badly.
        prompt = str(refusal)
    return Question(round_actions, prompt, by=_commander(ctx, battle), fact=not battle.faction)


def _chance(ctx: Ctx, battle: Battle) -> Fraction | None:
    try:
        ours, theirs = (tuple(ctx.pool(written(dice))) if dice else () for dice in pools(ctx, battle))
    except Refusal:  # Or a piece with unknown dice has arrived.
        return None
    return chance_to_hit(ours, theirs, _damage_rule(ctx)) if battle.faction else None


def _damage_rule(ctx: Ctx) -> DamageRule:
    return DamageRule(core_rules.holds(ctx, "shields"), core_rules.holds(ctx, "bolts"))


def _after_roll(ctx: Ctx, battle: Battle) -> Question:
    assert battle.roll
    prompt = f"You have {worded(battle.roll.symbols)}, against {worded(battle.foe_symbols)}."
    return Question(damage_actions, prompt, by=_commander(ctx, battle), fact=not battle.faction)


def _proposed(ctx: Ctx, battle: Battle) -> tuple[int, int]:
    """The damage dealt and the damage taken."""
    ours, theirs, rule = battle.roll.symbols if battle.roll else {}, battle.foe_symbols, _damage_rule(ctx)
    return damage(ours, theirs, rule), damage(theirs, ours, rule)


# Beginning


@menu("fight.defend")
def defences(_: Ctx, at: str) -> Iterator[Action]:
    yield Action("Fight round by round", begin, at, False)
    yield Action("Fight it out", begin, at, True, harmless=True)


@step("fight.begin")
def begin(ctx: Ctx, at: str, fight_out: bool = False) -> Reply | None:
    """Begin the fight on a hex, if there is one to begin."""
    battle = next((battle for battle in battles.brewing(ctx.state) if battle.at == at), None)
    if battle is None or ctx.state.battle:
        return None
    ctx.state.battle = battle
    ctx.then(prepare, fight_out=fight_out)
    if fight_out:
        ctx.then(fight_to_the_end)
        return None
    return Reply(battles.summary(ctx.state, battle))


@step("fight.prepare")
def prepare(ctx: Ctx, fight_out: bool) -> None:
    if battle := ctx.state.battle:
        ask_dice(ctx, battle)
        battle.archery = any(pools(ctx, battle))
        for stack in forces(ctx.state, battle)[1]:
            if text := rule_text(stack.card(ctx)):
                ctx.note(text)
        note_unofficial(ctx, *filter(None, map(written, pools(ctx, replace(battle, archery=False)))))
        cards = "are left out" if fight_out else "are yours to apply"
        ctx.note(f"{_damage_rule(ctx)}. Terrain and card text {cards}.")


# A round


@menu("fight.round")
def round_actions(ctx: Ctx) -> Iterator[Action]:
    battle = ctx.state.battle
    assert battle
    chance = _chance(ctx, battle)
    yield Action("Roll to hit", _roll_to_hit, battle, chance=chance)
    # Fighting on with no way to hit might never end.
    yield Action("Fight it out", _fight_out, battle, harmless=battle.archery or chance != 0)
    yield Action("Change the dice", _change_dice, battle)
    yield Action("Enter the damage", _enter_damage, battle)
    yield effects.CARD_EFFECT


def _fight_out(ctx: Ctx, battle: Battle) -> Reply:
    ctx.then(fight_to_the_end)
    return Reply(f"{battle.us}: to the end!")


def _roll_to_hit(ctx: Ctx, battle: Battle) -> Reply:
    ask_dice(ctx, battle)
    return _rolled(battle, _roll(ctx, battle, *pools(ctx, battle)))


def _rolled(battle: Battle, roll: Roll) -> Reply:
    return Reply(f"{_round_name(battle)}: {worded(roll.symbols)} against {worded(battle.foe_symbols)}.")


def _change_dice(ctx: Ctx, battle: Battle) -> Reply:
    ask_dice(ctx, battle)
    ours, theirs = pools(ctx, battle)
    boxes = [
        Field("ours", "Your dice", written(ours) or "none"),
        Field("theirs", "Their dice", written(theirs) or "none"),
    ]
    form = ctx.fill_in("dice", "Which dice, after terrain and cards?", "Enter the dice and roll", boxes)
    ours, theirs = read_dice(ctx, form["ours"]), read_dice(ctx, form["theirs"])
    for colour in ours + theirs:
        ask_faces(ctx, colour)
    return _rolled(battle, _roll(ctx, battle, ours, theirs))


def _roll(ctx: Ctx, battle: Battle, ours: Dice, theirs: Dice) -> Roll:
    roll_ours = throw if battle.faction else rolls.roll_for_enemy
    battle.roll, battle.foe_symbols = Roll(ctx.seat, written(ours), {}), {}
    if ours:
        ctx.note(f"{battle.us}:")
        battle.roll.symbols = roll_ours(ctx, written(ours))
    if theirs:
        ctx.note(f"{battle.them}:")
        battle.foe_symbols = rolls.roll_for_enemy(ctx, written(theirs))
    return battle.roll


@menu("fight.damage")
def damage_actions(ctx: Ctx) -> Iterator[Action]:
    battle = ctx.state.battle
    assert battle
    assert battle.roll
    why_not = "Assign each Star first." if battle.roll.symbols.get(STAR) else ""
    dealt, taken = _proposed(ctx, battle)
    yield Action(f"Deal {dealt}, take {taken}", _accept_damage, battle, why_not=why_not)
    yield Action("Enter the damage", _enter_damage, battle, why_not=why_not)
    if battle.faction and battle.roll.pool:
        yield from rolls.amendments(ctx, battle.roll)
    yield Action("Fight it out", _fight_out, battle, harmless=True)


def _accept_damage(ctx: Ctx, battle: Battle) -> Reply:
    return _settle_round(ctx, battle, *_proposed(ctx, battle))


def _enter_damage(ctx: Ctx, battle: Battle) -> Reply:
    dealt, taken = _proposed(ctx, battle)
    boxes = [
        Field("dealt", "Damage that you deal", str(min(dealt, MAX_THREAT)), low=0, high=MAX_THREAT),
        Field("taken", "Damage that you take", str(min(taken, MAX_THREAT)), low=0, high=MAX_THREAT),
    ]
    form = ctx.fill_in("damage", "What does this round come to?", "Enter both figures", boxes)
    return _settle_round(ctx, battle, form["dealt"], form["taken"])


def _settle_round(ctx: Ctx, battle: Battle, dealt: int, taken: int) -> Reply:
    ours, theirs = forces(ctx.state, battle)
    losses = [*_ask_losses(ctx, "enemy", theirs, dealt), *_ask_losses(ctx, "own", ours, taken)]
    ctx.say(f"{_round_name(battle)}: {dealt} dealt, {taken} taken.")
    _end_round(ctx, battle, losses)
    return Reply("")


def _ask_losses(ctx: Ctx, whose_losses: str, stacks: list[Stack], hits: int) -> list[Stack]:
    """The stack that takes each hit. Nobody is asked where it makes no difference."""
    losses = points(stacks)
    if hits >= len(losses):
        return losses
    by_key, left = {stack.key: stack for stack in stacks}, Counter(stack.key for stack in losses)
    losses = []
    for hit in range(1, hits + 1):
        options = {key: by_key[key].name for key in +left}
        key = ctx.choose(f"{whose_losses} loss {hit}", f"Who takes hit {hit} of {hits}?", options)
        left[key] -= 1
        losses.append(by_key[key])
    return losses


def _end_round(ctx: Ctx, battle: Battle, losses: list[Stack]) -> None:
    for stack in {stack.key: stack for stack in losses}.values():
        suffer(ctx, battle, stack, losses.count(stack))
    battle.archery, battle.roll, battle.foe_symbols = False, None, {}
    battles.end_if_decided(ctx)


@step("fight.to_the_end")
def fight_to_the_end(ctx: Ctx) -> None:
    battle = ctx.state.battle
    if battle is None:
        return
    ask_dice(ctx, battle)
    ctx.note(battles.summary(ctx.state, battle))
    if battle.faction:
        ctx.note("Fought out: no Æther is spent, each Star is a Skull, and the cheapest Unit falls first.")
    else:
        ctx.note("The Empire and Chaos fight where they meet, for no VP (our default).")
    for _ in range(MOST_ROUNDS):
        rolled = battle.roll or _roll(ctx, battle, *pools(ctx, battle))
        rolled.symbols = dict(Counter(with_stars_as(Counter(rolled.symbols).elements(), ("skull",))))
        dealt, taken = _proposed(ctx, battle)
        ours, theirs = (points(expendable_first(ctx, force)) for force in forces(ctx.state, battle))
        ctx.note(f"{_round_name(battle)}: {dealt} dealt, {taken} taken.")
        _end_round(ctx, battle, [*theirs[:dealt], *ours[:taken]])
        if ctx.state.battle is None:
            break
    stalemate = f"Nobody has won after {MOST_ROUNDS} rounds. " if ctx.state.battle else ""
    ctx.note(f"{stalemate}Left standing: {battles.strengths(ctx.state, battle) or 'nobody'}.")
