"""A fight, round by round: Archery once, then Clashes until a force is gone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rollkeep.api import ANYONE, APPLY_EFFECT, Action, Field, Question, Refusal, Reply, Seat, menu, step
from rollkeep_plugins.uprising.rules.basics import core_rules, dice, rolls
from rollkeep_plugins.uprising.rules.basics.dice import STAR, DamageRule, chance_to_hit, damage, worded
from rollkeep_plugins.uprising.rules.on_map import battles
from rollkeep_plugins.uprising.rules.on_map.battles import Stack, ask_dice, forces, points, pools
from rollkeep_plugins.uprising.rules.on_map.library import Dice, read_dice, written
from rollkeep_plugins.uprising.state import MAX_THREAT, Battle, Ctx, Roll

FOUGHT_OUT = "It is fought out, so no Æther is spent, each Star is a Skull, and the cheapest Unit falls first."
MOST_ROUNDS = 12
"""That are fought out for one tap, so that a stalemate comes back to the players."""


def questions(ctx: Ctx) -> Iterator[Question]:
    """Every defender is asked at once. One fight is played at a time, and the others wait."""
    if battle := ctx.state.battle:
        actions, prompt = (damage_actions, _results(battle)) if battle.roll else (round_actions, _dice(ctx, battle))
        yield Question(actions, prompt, by=_commander(ctx, battle), fact=not battle.faction)
        return
    for battle in battles.brewing(ctx.state):
        prompt = f"{battle.them} attacks {battle.faction} at {battle.at}. How do you fight?"
        yield Question(defences, prompt, by=_commander(ctx, battle), arguments={"at": battle.at})


def _commander(ctx: Ctx, battle: Battle) -> tuple[Seat, ...]:
    return tuple(faction.seat for faction in ctx.state.factions if faction.name == battle.faction) or ANYONE


def _dice(ctx: Ctx, battle: Battle) -> str:
    try:
        ours, theirs = (written(pool) or "no dice" for pool in pools(ctx, battle))
    except Refusal as refusal:  # A card was corrected badly.
        return str(refusal)
    return f"Next is {battle.round}, with {ours} for {battle.us} and {theirs} for {battle.them}."


def _results(battle: Battle) -> str:
    ours, theirs = (worded(each, "nothing") for each in (battle.symbols, battle.foe_symbols))
    return f"{battle.us} got {ours}. {battle.them} got {theirs}. What is the damage?"


def _chance(ctx: Ctx, battle: Battle) -> Fraction | None:
    try:
        ours, theirs = (tuple(ctx.pool(written(pool))) if pool else () for pool in pools(ctx, battle))
    except Refusal:  # Or a piece with unknown dice has arrived.
        return None
    return chance_to_hit(ours, theirs, _damage_rule(ctx)) if battle.faction else None


def _damage_rule(ctx: Ctx) -> DamageRule:
    return DamageRule(core_rules.holds(ctx, "shields"), core_rules.holds(ctx, "bolts"))


def _proposed(ctx: Ctx, battle: Battle) -> tuple[int, int]:
    """The damage dealt and the damage taken."""
    ours, theirs, rule = battle.symbols, battle.foe_symbols, _damage_rule(ctx)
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
    return Reply(battles.summary(ctx.state, battle))


@step("fight.prepare")
def prepare(ctx: Ctx, fight_out: bool) -> None:
    if battle := ctx.state.battle:
        ask_dice(ctx, battle)
        battle.archery = any(pools(ctx, battle))
        for text in battles.foe_texts(ctx, battle):
            ctx.note(text)
        dice.note_unofficial(ctx, *filter(None, map(written, pools(ctx, replace(battle, archery=False)))))
        ctx.note(f"{_damage_rule(ctx)}. Terrain and card text {'are left out' if fight_out else 'are yours to apply'}.")


# A round


@menu("fight.round")
def round_actions(ctx: Ctx) -> Iterator[Action]:
    battle = ctx.state.battle
    assert battle
    chance = _chance(ctx, battle)
    yield Action("Roll to hit", _roll_to_hit, battle, False, chance=chance)
    # Fighting on with no way to hit might never end.
    yield Action("Fight it out", fight_to_the_end, harmless=battle.archery or chance != 0)
    yield Action("Change the dice", _roll_to_hit, battle, True)
    yield Action("Enter the damage", _enter_damage, battle)
    yield APPLY_EFFECT


def _roll_to_hit(ctx: Ctx, battle: Battle, with_changes: bool) -> Reply:
    ask_dice(ctx, battle)
    ours, theirs = pools(ctx, battle)
    if with_changes:
        boxes = [Field("ours", "Your dice", written(ours) or "none")]
        boxes.append(Field("theirs", "Their dice", written(theirs) or "none"))
        form = ctx.fill_in("dice", "What is rolled, after terrain and cards?", "Enter the dice and roll", boxes)
        ours, theirs = read_dice(ctx, form["ours"]), read_dice(ctx, form["theirs"])
        for colour in ours + theirs:
            dice.ask_faces(ctx, colour)
    return _roll(ctx, battle, ours, theirs)


def _roll(ctx: Ctx, battle: Battle, ours: Dice, theirs: Dice) -> Reply:
    battle.roll, battle.foe_symbols = Roll(ctx.seat, written(ours), {}), {}
    if ours:
        ctx.note(f"The dice of {battle.us}:")
        battle.roll.symbols = dice.throw(ctx, written(ours), for_enemy=not battle.faction)
    if theirs:
        ctx.note(f"The dice of {battle.them}:")
        battle.foe_symbols = dice.throw(ctx, written(theirs), for_enemy=True)
    return Reply(f"The dice are rolled for {battle.round}.")


@menu("fight.damage")
def damage_actions(ctx: Ctx) -> Iterator[Action]:
    battle = ctx.state.battle
    assert battle
    why_not = "Assign each Star first." if battle.symbols.get(STAR) else ""
    dealt, taken = _proposed(ctx, battle)
    yield Action(f"Deal {dealt}, take {taken}", _settle_round, battle, dealt, taken, why_not=why_not)
    yield Action("Enter the damage", _enter_damage, battle, why_not=why_not)
    if battle.faction and battle.roll and battle.roll.pool:
        yield from rolls.amendments(ctx, battle.roll)
    yield Action("Fight it out", fight_to_the_end, harmless=True)


def _enter_damage(ctx: Ctx, battle: Battle) -> None:
    dealt, taken = _proposed(ctx, battle)
    boxes = [
        Field("dealt", "Damage that you deal", str(min(dealt, MAX_THREAT)), low=0, high=MAX_THREAT),
        Field("taken", "Damage that you take", str(min(taken, MAX_THREAT)), low=0, high=MAX_THREAT),
    ]
    form = ctx.fill_in("damage", "How much damage does each side do?", "Enter both figures", boxes)
    _settle_round(ctx, battle, form["dealt"], form["taken"])


def _settle_round(ctx: Ctx, battle: Battle, dealt: int, taken: int) -> None:
    ours, theirs = forces(ctx.state, battle)
    losses = [*_ask_losses(ctx, "enemy", theirs, dealt), *_ask_losses(ctx, "own", ours, taken)]
    _end_round(ctx, battle, dealt, taken, losses)


def _ask_losses(ctx: Ctx, whose_losses: str, stacks: list[Stack], hits: int) -> list[Stack]:
    """The stack that takes each hit. Nobody is asked where it makes no difference."""
    losses = points(stacks)
    if hits >= len(losses):
        return losses
    by_key, left = {stack.key: stack for stack in stacks}, Counter(stack.key for stack in losses)
    losses = []
    for hit in range(1, hits + 1):
        options = {key: by_key[key].name for key in +left}
        prompt = f"Who on {'your' if whose_losses == 'own' else 'the enemy'} side takes hit {hit} of {hits}?"
        key = ctx.choose(f"{whose_losses} loss {hit}", prompt, options)
        left[key] -= 1
        losses.append(by_key[key])
    return losses


def _end_round(ctx: Ctx, battle: Battle, dealt: int, taken: int, losses: list[Stack]) -> None:
    ctx.say(f"In {battle.round}, {battle.us} dealt {dealt} damage and took {taken}.")
    for stack in {stack.key: stack for stack in losses}.values():
        battles.suffer(ctx, battle, stack, losses.count(stack))
    battle.archery, battle.roll, battle.foe_symbols = False, None, {}
    battles.end_if_decided(ctx)


@step("fight.to_the_end")
def fight_to_the_end(ctx: Ctx, fought: int = 0) -> Reply | None:
    """A step for each round, so that its dice stand with its result."""
    if not (battle := ctx.state.battle):
        return None
    if fought == MOST_ROUNDS:
        return Reply(f"Nobody has won after {MOST_ROUNDS} rounds.", battles.summary(ctx.state, battle))
    ask_dice(ctx, battle)
    if not fought:
        ctx.say(FOUGHT_OUT if battle.faction else "The Empire and Chaos fight each other, for no VP (our default).")
    if not battle.roll:
        _roll(ctx, battle, *pools(ctx, battle))
    battle.symbols["skull"] = battle.symbols.get("skull", 0) + battle.symbols.pop(STAR, 0)
    dealt, taken = _proposed(ctx, battle)
    ours, theirs = (points(battles.expendable_first(ctx, force)) for force in forces(ctx.state, battle))
    _end_round(ctx, battle, dealt, taken, [*theirs[:dealt], *ours[:taken]])
    ctx.then(fight_to_the_end, fought=fought + 1)
    return None
