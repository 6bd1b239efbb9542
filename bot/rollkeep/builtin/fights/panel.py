"""A fight's buttons: the questions that follow from it, and the steps that take their answers."""

from collections.abc import Iterator
from typing import Any

from rollkeep.builtin.fights import actions
from rollkeep.builtin.fights.access import current, is_groups_own, newest, players_of
from rollkeep.builtin.fights.opponents import MAX_COUNT, add_opponents
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import step
from rollkeep.model.fighters import Fighter
from rollkeep.model.fights import LOST, MAX_FIGHTERS, WON, Fight
from rollkeep.model.parsing import read_truth
from rollkeep.model.questions import Question
from rollkeep.model.replies import Field, Reply
from rollkeep.model.values import Seat
from rollkeep_tables.tables.text import shorten

HIT, AGAIN, HEAL, CONDITION, END_TURN, END_ALL = "hit", "again", "heal", "condition", "end turn", "end all"
_WHOM = {HIT: "Who does {} hit?", HEAL: "Who does {} heal?", CONDITION: "Who gains or loses a condition?"}
NAMED_TARGETS = 4
"""With more than this, one Hit button asks whom."""
OPPONENT = (
    Field("name", "Name", example="Goblin"),
    Field("health", "Health (leave empty to use its card)", required=False, example="2d6"),
    Field("count", "How many", required=False, low=1, high=MAX_COUNT),
    Field("initiative", "Initiative", required=False, example="1d20+2"),
    Field("hidden", "Hide its numbers? yes or no", required=False, example="no"),
)
AMOUNT = Field("by", "A number, or dice", example="1d6+1")
AFFLICTION = (
    Field("condition", "Condition", example="Stunned"),
    Field("rounds", "How many rounds? Empty: no end. 0: remove it", required=False, low=0, high=actions.MAX_ROUNDS),
)


def advance(ctx: CoreContext) -> None:
    for fight in ctx.fights.values():
        fight.catch_up()


def questions(ctx: CoreContext) -> Iterator[Question]:
    fight = newest(ctx)
    if fight is None or not fight.buttons:
        return
    runners, is_empty = ctx.fight_runners(fight), all(fighter.is_hero for fighter in fight.fighters)
    is_empty = is_empty and len({fighter.side for fighter in fight.fighters}) < 2
    if is_groups_own(fight) and len(fight.fighters) < MAX_FIGHTERS:  # Sealed, since a number may be hidden.
        prompt = "Who do the heroes face?" if is_empty else "You can add more opponents."
        yield Question(add, prompt, ["Add opponent"], by=runners, fields=OPPONENT, sealed=True, waits=is_empty)
    if fight.decided or is_empty:
        news = {WON: "Every opponent is down.", LOST: "Every hero is down."}.get(fight.decided, "No opponent is here.")
        waits = bool(fight.decided) or not is_groups_own(fight)
        yield Question(end, news, ["End the fight"], by=runners, waits=waits, posted=waits)
        return
    for seats, (first, *others) in _up_by_player(ctx, fight).items():
        options = _options(ctx, fight, first, seats) | ({END_ALL: f"End all {len(others) + 1} turns"} if others else {})
        harmless = END_TURN if first.hero else ""
        yield Question(turn, f"{first} is up.", options, by=seats, arguments={"name": first.name}, harmless=harmless)


@step("fight.turn")
def turn(ctx: CoreContext, answer: str, name: str) -> Reply:
    fight = current(ctx)
    actor = fight.fighter(name)
    action, _, whom = answer.partition(":")
    if action == END_TURN:
        return actions.end_turn(fight, [actor])
    if action == END_ALL:
        return actions.end_turn(fight, _up_by_player(ctx, fight)[tuple(players_of(ctx, fight, actor))])
    if action == AGAIN:
        return actions.hit(ctx, fight, [fight.fighter(actor.target)], actor.damage, actor)
    names = [whom] if whom else list(map(str, _targets(ctx, fight, actor, action, (ctx.seat,))))
    target = fight.fighter(ctx.choose("target", _WHOM[action].format(actor), names))
    if action == CONDITION:
        form = ctx.fill_in("condition", f"Which condition for {target}?", "Enter condition", AFFLICTION)
        return actions.set_condition(ctx, [target], form["condition"], form["rounds"], actor)
    if action == HEAL:
        dice = ctx.fill_in("healing", f"How much is {target} healed?", "Enter healing", [AMOUNT])["by"]
        return actions.heal(ctx, [target], dice, actor)
    dice = ctx.fill_in("damage", f"How much damage does {target} take?", "Enter damage", [AMOUNT])["by"]
    return actions.hit(ctx, fight, [target], dice, actor)


@step("fight.add")
def add(ctx: CoreContext, form: dict[str, Any]) -> Reply:
    count, hidden = form["count"] or 1, read_truth(form["hidden"] or "no", "Hide its numbers")
    return add_opponents(
        ctx, current(ctx), form["name"], form["health"], form["initiative"], count=count, hidden=hidden
    )


@step("fight.end")
def end(ctx: CoreContext, _: str) -> Reply:
    return actions.end(ctx, current(ctx))


def _up_by_player(ctx: CoreContext, fight: Fight) -> dict[tuple[Seat, ...], list[Fighter]]:
    """The players of a side act at once, and each plays their own fighters one by one."""
    up: dict[tuple[Seat, ...], list[Fighter]] = {}
    for fighter in fight.up:
        up.setdefault(tuple(players_of(ctx, fight, fighter)), []).append(fighter)
    return up


def _options(ctx: CoreContext, fight: Fight, actor: Fighter, seats: tuple[Seat, ...]) -> dict[str, str]:
    options, enemies = {}, list(map(str, _targets(ctx, fight, actor, HIT, seats)))
    if actor.damage and actor.target in enemies:
        options[AGAIN] = f"{shorten(actor.damage, 24)} at {actor.target}"
    options |= {HIT: "Hit"} if len(enemies) > NAMED_TARGETS else {f"{HIT}:{name}": f"Hit {name}" for name in enemies}
    options |= {action: action.title() for action in (HEAL, CONDITION) if _targets(ctx, fight, actor, action, seats)}
    return options | {END_TURN: "End turn"}


def _targets(ctx: CoreContext, fight: Fight, actor: Fighter, action: str, seats: tuple[Seat, ...]) -> list[Fighter]:
    """Only those whom these seats may change: with a GM, a player may do nothing to another's hero but heal it."""
    is_free = not ctx.gms or any(seat in ctx.gms for seat in seats)
    allowed = [fighter for fighter in fight.in_order if is_free or not fighter.hero or fighter.hero.seat in seats]
    if action == HIT:
        return [fighter for fighter in allowed if fighter.side != actor.side and fighter[fighter.life]]
    if action == HEAL:
        return [fighter for fighter in fight.in_order if fighter.side == actor.side and fighter.state != "healthy"]
    return allowed
