"""The typed /fight commands."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from rollkeep.builtin.fights import actions
from rollkeep.builtin.fights.access import (
    Who,
    Whom,
    current,
    fight_data,
    find_fighters,
    hidden_numbers,
    is_groups_own,
    newest,
    players_of,
    require_control,
    to_change,
    with_verb,
)
from rollkeep.builtin.fights.actions import MAX_NAME, MAX_ROUNDS
from rollkeep.builtin.fights.opponents import MAX_COUNT, add_opponents, suggest_names
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import visible_to
from rollkeep.model.commands import Option, command
from rollkeep.model.fighters import FOES, HEALTH, HEROES, Fighter
from rollkeep.model.fights import Fight
from rollkeep.model.names import fold, named
from rollkeep.model.party import Hero
from rollkeep.model.replies import Reply
from rollkeep.model.text import listed
from rollkeep_tables.errors import Refusal


def _vitals(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [vital for fighter in _fighters(ctx) if not fighter.hidden for vital in fighter.vitals]


def _conditions(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [condition for fighter in _fighters(ctx) for condition in fighter.conditions]


Amount = Annotated[str, "A number, or dice such as 1d8+STR."]
Vital = Annotated[str, Option("Which vital, if not Health.", length=32, suggest=_vitals)]


@command("fight start")
def start(
    ctx: CoreContext,
    name: Annotated[str, Option("What to call it.", length=MAX_NAME)] = "",
    order: Annotated[Literal["initiative", "sides"], "One fighter at a time, or a whole side."] = "initiative",
    initiative: Annotated[str | None, "Dice to roll for each hero, such as 1d20+DEX."] = None,
) -> Reply:
    """Begin a fight, with the party's heroes in it."""
    if newest(ctx):
        raise Refusal("A fight is under way here. /fight show has it, and /fight end ends it.")
    if not ctx.member.gm:
        ctx.add_player(ctx.seat)
    if any(hero.seat != ctx.seat for hero in ctx.party.heroes):
        ctx.require_consent_in_play("run a fight of their own, with every hero in it")
    fight = ctx.new_fight(name, ctx.party.heroes, order=order)
    fight.started_by = ctx.seat
    for fighter in fight.fighters if initiative else ():
        actions.roll_initiative(ctx, fighter, initiative or "")
    unknown = [fighter for fighter in fight.fighters if fighter[HEALTH] is None]
    advice = f"{with_verb(unknown, 'has', 'have')} no Health yet. /party set gives it." if unknown else ""
    headline = f"A fight begins, run by {listed(ctx.fight_runners(fight))}."
    return Reply(headline, *fight.lines, advice, data=fight_data(fight))


@command("fight add")
def add(
    ctx: CoreContext,
    name: Annotated[str, Option("An opponent, a card or a hero.", length=MAX_NAME, suggest=suggest_names)],
    health: Annotated[str | None, Option("A number or dice. Left out, it is the card's.", secret=True)] = None,
    initiative: Annotated[str | None, "A number or dice. The highest goes first."] = None,
    hidden: Annotated[bool, "Show it only as healthy, hurt or down."] = False,
    count: Annotated[int, Option("How many of this kind.", low=1, high=MAX_COUNT)] = 1,
    ally: Annotated[bool, "It is on the heroes' side."] = False,
) -> Reply:
    """Add an opponent to the fight, or a hero who comes late."""
    fight = to_change(ctx)
    if not hidden:
        ctx.event.input |= ctx.event.secret_input
        ctx.event.secret_input, ctx.event.typed_a_secret = {}, False
    if hero := named(name, ctx.party.heroes):
        if hidden or count > 1:
            raise Refusal(f"{hero} is one of the party, so cannot be hidden or copied. Give an opponent another name.")
        return _add_hero(ctx, fight, hero, health, initiative)
    ctx.require_access("gm")
    side = HEROES if ally else FOES
    return add_opponents(ctx, fight, name, health, initiative, count=count, hidden=hidden, side=side)


@command("fight remove")
def remove(ctx: CoreContext, name: Whom) -> Reply:
    """Take someone out of the fight."""
    fight = to_change(ctx)
    for fighter in (leaving := find_fighters(fight, name)):
        require_control(ctx, fighter)
        if is_groups_own(fight) and not fighter.hero:
            ctx.require_consent(f"take {fighter} out of the fight", of=fight.started_by)
        fight.remove(fighter)
    return Reply(f"{with_verb(leaving, 'leaves', 'leave')} the fight.")


@command("fight initiative")
def set_initiative(
    ctx: CoreContext, name: Whom, value: Annotated[str, "Dice, or a number. 12.5 breaks a tie at 12."]
) -> Reply:
    """Set or roll a fighter's place in the order."""
    fight = to_change(ctx)
    for fighter in find_fighters(fight, name):
        require_control(ctx, fighter)
        actions.roll_initiative(ctx, fighter, value)
    return Reply(fight.heading, *fight.lines, data=fight_data(fight))


@command("fight target")
def target(ctx: CoreContext, name: Whom, at: Who) -> Reply:
    """Say whom a fighter is going for."""
    fight = to_change(ctx)
    for fighter in (aiming := find_fighters(fight, name)):
        require_control(ctx, fighter)
        fighter.target = fight.fighter(at).name
    return Reply(f"{with_verb(aiming, 'targets', 'target')} {fight.fighter(at)}.")


@command("fight hit")
def hit(ctx: CoreContext, name: Whom, by: Amount, vital: Vital = "") -> Reply:
    """Deal damage."""
    fight = to_change(ctx)
    return actions.hit(ctx, fight, find_fighters(fight, name), by, _actor(ctx, fight), fold(vital))


@command("fight heal")
def heal(ctx: CoreContext, name: Whom, by: Amount, vital: Vital = "") -> Reply:
    """Give Health back, up to its maximum."""
    fight = to_change(ctx)
    return actions.heal(ctx, find_fighters(fight, name), by, _actor(ctx, fight), fold(vital))


@command("fight condition")
def set_condition(
    ctx: CoreContext,
    name: Whom,
    condition: Annotated[str, Option("Such as Stunned.", length=MAX_NAME, suggest=_conditions)],
    rounds: Annotated[
        int | None, Option("How long it lasts. 0 ends it now.", low=0, high=MAX_ROUNDS, dice=True)
    ] = None,
) -> Reply:
    """Give a fighter a condition, or end one."""
    fight = to_change(ctx)
    return actions.set_condition(ctx, find_fighters(fight, name), condition, rounds, _actor(ctx, fight))


@command("fight next")
def next_turn(ctx: CoreContext) -> Reply:
    """End the turn, and call whoever is next."""
    fight = current(ctx)
    if not fight.buttons:
        raise Refusal("The game runs this fight's rounds. /pending shows what it waits for.")
    if not fight.up:
        raise Refusal("Nobody in this fight can act. Use /fight add, or /fight end.")
    for fighter in (ending := _mine(ctx, fight) or fight.up):
        require_control(ctx, fighter)
    return actions.end_turn(fight, ending)


@command("fight show")
def show(ctx: CoreContext) -> Reply:
    """Show the fight, with its buttons."""
    fight = current(ctx)
    ctx.aside(*visible_to(ctx.viewers, hidden_numbers(ctx, fight, fight.in_order)))
    asked = [question for question in ctx.listed_questions() if question.then.startswith("fight.")]
    ctx.offer(question for question in asked if question.waits or set(question.owners) & set(ctx.viewers))
    return Reply(fight.heading, *fight.lines, data=fight_data(fight))


@command("fight end", access="gm")
def end(
    ctx: CoreContext,
    outcome: Annotated[Literal["won", "lost", "fled", "stopped"] | None, "How it went for the heroes."] = None,
) -> Reply:
    """End the fight."""
    fight = current(ctx)
    if not fight.decided or outcome not in (None, fight.decided):
        ctx.require_consent(f"end the fight{f' as {outcome}' if outcome else ''}", of=fight.started_by)
    return actions.end(ctx, fight, outcome or "")


def _add_hero(ctx: CoreContext, fight: Fight, hero: Hero, health: str | None, initiative: str | None) -> Reply:
    ctx.require_hero(hero)
    fighter, kept = fight.add_hero(hero), ""
    if health and hero[HEALTH] is None:
        hero.set(HEALTH, actions.roll_amount(ctx, health, "Health", hero))
    elif health and health != str(hero[HEALTH]):
        kept = f"{hero} keeps the Health on their sheet. /party set changes it."
    if initiative:
        actions.roll_initiative(ctx, fighter, initiative)
    return Reply(f"{hero} is in the fight.", kept, fight.heading, *fight.lines, data=fight_data(fight))


def _mine(ctx: CoreContext, fight: Fight) -> list[Fighter]:
    """Those who are up and are the caller's to play."""
    return [fighter for fighter in fight.up if fight.buttons and ctx.seat in players_of(ctx, fight, fighter)]


def _actor(ctx: CoreContext, fight: Fight) -> Fighter | None:
    return next(iter(_mine(ctx, fight)), None)


def _fighters(ctx: CoreContext) -> list[Fighter]:
    return fight.fighters if (fight := newest(ctx)) else []
