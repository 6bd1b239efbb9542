"""Battle plans: how a hero fights, said once and kept for later fights."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from rollkeep.api import Action, Field, Hero, Question, Refusal, Reply, look_up, read_cards, step, tally
from rollkeep_plugins.shurax.card_kinds import ITEM
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.bazaar.using import EXPLOZINATOR, POTION, SUPPLIES
from rollkeep_plugins.shurax.rules.combat import actions, items
from rollkeep_plugins.shurax.rules.combat.reading import clauses
from rollkeep_plugins.shurax.rules.combat.scene import Scene
from rollkeep_plugins.shurax.rules.combat.ticks import after_losses, can_heal
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Plan, Planned
from rollkeep_plugins.shurax.state.counters import MASTERIES, MOST_VITAL

MAX_ITEMS = 10


class Uncovered(Exception):
    """The plan does not say what to do. The message says why, or is empty if there is no plan."""


def follow(scene: Scene, hero: Hero) -> str:
    """The action that the hero's plan declares now."""
    plan, fighter = scene.ctx.state.combat.seen(hero.name).plan, scene.fight.fighter(hero.name)
    if plan is None or scene.round.halt:
        raise Uncovered(scene.round.halt)
    if not plan.bosses and any(opponent.kind in ("Boss", "Ravager") for opponent in scene.battle.opponents):
        raise Uncovered(f"{hero}'s plan is not for Bosses.")
    left = Counter(plan.items) - Counter(scene.spent(hero).items)
    at_hand = [use for use in items.uses(scene, hero) if left[items.item_of(use)]] if left else []
    if (health := after_losses(scene, fighter, "health")) <= plan.stop_at:
        if can_heal(scene, fighter) and (cure := _healing(scene, at_hand, "health")):
            return cure
        soon = "is at" if health == fighter["health"] else "will be at"
        raise Uncovered(f"{hero} {soon} {max(health, 0)} Health, and the plan stops at {plan.stop_at}.")
    if (blast := f"{EXPLOZINATOR}|") in at_hand:
        return blast
    offered, action = actions.open_to(scene, hero), plan.action
    if action in MASTERIES:
        mastery = scene.ctx.state.combat.seen(hero.name).masteries.get(action)
        if mastery is None or hero[action] is None:
            raise Uncovered(f"I do not know {hero}'s {action.title()}.")
        is_allowed = scene.spent(hero).energy + actions.upkeep(scene, hero) + mastery.cost <= plan.energy
        is_allowed &= not _is_wasted(scene, hero, action)
        if is_allowed and action in offered:
            return action
        is_spent = (hero["energy"] or 0) < mastery.cost <= (hero.maximum("energy") or 0)
        if is_allowed and is_spent and can_heal(scene, fighter) and (tonic := _healing(scene, at_hand, "energy")):
            return tonic
        action = "attack"
    if action == actions.ATTACK and not any(foe["health"] for foe in scene.foes):
        return next(each for each in (actions.OUTLAST, actions.DEFEND, actions.NOTHING) if each in offered)
    if action not in offered:
        raise Uncovered(f"{hero} cannot {action.title()}.")
    return action


def _is_wasted(scene: Scene, hero: Hero, stat: str) -> bool:
    """Whether all that a Mastery does is damage to Vitals that no opponent has."""
    action = scene.read(actions.mastery_words(scene, hero, stat), "mastery")
    hits_nothing = (e.verb == "damage" and not any(foe[e.what] for foe in scene.foes) for e in action.effects)
    return bool(action.effects) and not action.unknown and all(hits_nothing)


def why_asked(scene: Scene, hero: Hero) -> str | None:
    """Why the player has to declare, or None if their plan does."""
    try:
        follow(scene, hero)
    except Uncovered as why:
        return str(why)
    return None


def describe(hero: Hero, plan: Plan) -> str:
    action = plan.action.title()
    if plan.action in MASTERIES:
        action = f"use {action} for up to {plan.energy} Energy a fight, then Attack"
    packed = f", may use {tally(plan.items)}," if plan.items else ""
    bosses = "also holds" if plan.bosses else "does not hold"
    return f"{hero} will {action}{packed} and ask at {plan.stop_at} Health or less. The plan {bosses} against Bosses."


def questions(ctx: Ctx) -> Iterator[Question]:
    """With no game begun there is no hero's menu, so between fights /play offers this."""
    for hero in () if ctx.in_fight else ctx.party.heroes:
        if plan := ctx.state.combat.seen(hero.name).plan:
            prompt = describe(hero, plan)
            options, who = ["Change battle plan"], {"hero": hero}
            yield Question(change, prompt, options, by=hero.seat, arguments=who, waits=False, posted=False)


@step("combat.change_plan")
def change(ctx: Ctx, _: str, hero: Hero) -> Reply | None:
    return ask(ctx, hero)


@step("combat.make_plan")
def ask(ctx: Ctx, hero: Hero) -> Reply | None:
    """In a step, make or drop a plan: a button for the action, and a form for the rest."""
    old = ctx.state.combat.seen(hero.name).plan
    prompt = f"What does {hero} do in each round, in this fight and in later ones? A plan hits the first foe listed."
    ways = [Action(action.title(), _set_limits, hero, action) for action in get_args(Planned)]
    ways += [Action("Drop the plan", _drop, hero)] if old else []
    return ctx.choose_action("plan", prompt, ways, by=hero.seat)


def _set_limits(ctx: Ctx, hero: Hero, action: Planned) -> Reply:
    old = ctx.state.combat.seen(hero.name).plan
    stop_at, energy, packed = (str(old.stop_at), str(old.energy), ", ".join(old.items)) if old else ("", "", "")
    bosses = "yes" if old and old.bosses else "no"
    boxes = [
        Field("stop_at", "Stop and ask at this Health or less", stop_at, low=0, high=MOST_VITAL, example="3"),
        Field("energy", "Most Energy to spend in a fight", energy, low=0, high=MOST_VITAL, example="4"),
        Field("items", "Items that it may use in a fight", packed, required=False, example=POTION),
        Field("bosses", "Against Bosses too? yes or no", bosses, choices=("no", "yes"), example="no"),
    ]
    fields = [box for box in boxes if box.name != "energy" or action in MASTERIES]
    form = ctx.fill_in("limits", f"How far may {hero}'s plan go?", "Set the limits", fields, by=hero.seat)
    return keep(ctx, hero, action, form["stop_at"], form.get("energy", 0), form["items"] or "", form["bosses"] == "yes")


@step("combat.keep_plan")
def keep(ctx: Ctx, hero: Hero, action: Planned, stop_at: int, energy: int, packed: str, bosses: bool) -> Reply:
    """Whatever the plan will need is asked now, so that no fight stops for it."""
    plan = Plan(action, energy, _read_items(ctx, hero, packed), stop_at, bosses)
    for item in plan.items:
        items.learn(ctx, item)
    if action in MASTERIES:
        ask_missing(ctx, [hero], action)
        mastery = actions.ask_mastery(ctx, hero, action)
        ctx.state.combat.of(hero.name).masteries[action] = mastery
    ctx.state.combat.of(hero.name).plan, ctx.state.combat.unattended = plan, 0
    return Reply(f"{hero} has a battle plan.", describe(hero, plan))


def _drop(ctx: Ctx, hero: Hero) -> Reply:
    ctx.state.combat.of(hero.name).plan = None
    return Reply(f"{hero} has no battle plan now.")


def _read_items(ctx: Ctx, hero: Hero, text: str) -> list[str]:
    known = dict.fromkeys((*hero.items, *ctx.party.items, *ctx.cards.names(ITEM)))
    typed = [name for clause in clauses(text) for name in ([clause] if clause.isdigit() else read_cards(clause))]
    if len(typed) > MAX_ITEMS:
        raise Refusal(f"A plan names at most {MAX_ITEMS} items, and that has {len(typed)}.")
    names = [look_up(name, known, "an item that I know", loosely=True) for name in typed]
    if wrong := [name for name in names if name == SUPPLIES or not items.may_be_used(ctx, name)]:
        raise Refusal(f"A plan cannot use {wrong[0]}. It takes items that heal, and the {EXPLOZINATOR}.")
    return names


def _healing(scene: Scene, uses: list[str], vital: str) -> str:
    """The first of these that restores this Vital, if any does."""
    for use in uses:
        item = items.item_of(use)
        words = "" if item == POTION else items.words_of(scene.ctx, item) or ""
        if use == f"{POTION}|{vital}" or scene.read(words, "friend").heals(vital):
            return use
    return ""
