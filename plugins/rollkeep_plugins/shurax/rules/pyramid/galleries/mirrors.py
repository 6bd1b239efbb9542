"""Gallery 10, the Hall of Reflection. A group is a list of heroes' names, and a lone hero is a group of one."""

from collections import defaultdict

from rollkeep.api import Hero, Question, listed, step
from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.rules.basics.loot import find_loot
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import rank, stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import damage, living
from rollkeep_plugins.shurax.rules.pyramid.galleries.keystone import roll_target
from rollkeep_plugins.shurax.rules.pyramid.galleries.numbers import MIRRORS
from rollkeep_plugins.shurax.rules.pyramid.play import NO_HEROES
from rollkeep_plugins.shurax.rules.pyramid.rewards import reward_gallery
from rollkeep_plugins.shurax.state import Ctx

FAILURE_DAMAGE, ITEM = 3, "item"
Groups = list[list[str]]


@step("pyramid.mirrors")
def mirrors(ctx: Ctx) -> None:
    groups = [[hero.name] for hero in living(ctx)]
    if not groups:
        ctx.tell(NO_HEROES)
        ctx.then(reward_gallery, gallery=MIRRORS)
    elif len(groups) > 1:
        ctx.then(seek, groups=groups, round_=1)
    else:
        ctx.then(wander, groups=groups, alone=groups[0], round_=0)


@step("pyramid.seek")
def seek(ctx: Ctx, groups: Groups, round_: int) -> None:
    ctx.tell(f"Round {round_}: each hero rolls to find the others.")
    rolls = {name: ctx.roll(D6, name) for group in groups for name in group}
    ctx.then(match_dice, groups=groups, rolls=rolls, round_=round_)


@step("pyramid.match_dice")
def match_dice(ctx: Ctx, groups: Groups, rolls: dict[str, int], round_: int) -> None:
    groups = _present(ctx, groups)
    choices = {f"die {group[0]}": (group, dice) for group in groups if (dice := _dice_to_choose(group, rolls))}
    kept = ctx.ask_all(*(_which_die(ctx, name, group, dice, round_) for name, (group, dice) in choices.items()))
    for name, (group, dice) in choices.items():
        ctx.tell(f"{listed(group)} keep the die marked “{dice[kept[name]]}”.")
    meetings = defaultdict[int, Groups](list)
    for group in groups:
        meetings[int(kept.get(f"die {group[0]}", min(rolls[name] for name in group)))].append(group)
    merged = [[name for group in meeting for name in group] for meeting in meetings.values()]
    for group in merged:
        if group not in groups:
            ctx.tell(f"{listed(group)} find each other.")
    ctx.then(wander, groups=merged, alone=[group[0] for group in merged if len(group) == 1], round_=round_)


def _dice_to_choose(group: list[str], rolls: dict[str, int]) -> dict[str, str]:
    """Its dice, the best first, and whom each would find. Empty unless the choice can matter."""
    own = sorted({rolls[name] for name in group})
    finds = {die: [name for name, roll in rolls.items() if roll == die and name not in group] for die in own}
    best_first = sorted(own, key=lambda die: -len(finds[die])) if len(own) > 1 and any(finds.values()) else []
    return {str(die): f"{D6.show(die)} ({listed(finds[die]) or 'nobody'})" for die in best_first}


def _which_die(ctx: Ctx, name: str, group: list[str], dice: dict[str, str], round_: int) -> Question:
    prompt = f"Which die do {listed(group)} keep in round {round_}? They join whoever is named beside it."
    return Question(name, prompt, dice, by=[hero.seat for hero in living(ctx, group)], harmless=next(iter(dice)))


@step("pyramid.wander")
def wander(ctx: Ctx, groups: Groups, alone: list[str], round_: int) -> None:
    """The next unmatched hero tests Energy. Round 0 is that of a party of one."""
    groups = _present(ctx, groups)
    waiting = [hero for hero in living(ctx, alone) if [hero.name] in groups]
    if not waiting:
        _end_round(ctx, groups, round_)
        return
    hero, later = waiting[0], [other.name for other in waiting[1:]]
    ask_missing(ctx, [hero], "energy")
    outcome = stat_test(ctx, hero, "energy")
    if outcome.critical_success:
        ctx.then(find_way, groups=groups, name=hero, alone=later, round_=round_)
        return
    if outcome.critical_failure:
        others = [other for other in living(ctx) if other is not hero]
        ctx.then(doppelganger, name=hero, double=roll_target(ctx, others or [hero]))
    elif not outcome.success:
        damage(ctx, hero, "energy", FAILURE_DAMAGE)
    ctx.then(wander, groups=groups, alone=later, round_=round_)


@step("pyramid.doppelganger")
def doppelganger(ctx: Ctx, name: str, double: str) -> None:
    ask_missing(ctx, living(ctx, [double]), "attack")
    for hero, model in zip(living(ctx, [name]), living(ctx, [double]), strict=False):
        attack = rank(ctx, model, "attack")
        ctx.tell(f"{hero} meets {model}'s doppelganger, and takes {attack} Nonlethal Health damage.")
        damage(ctx, hero, "health", attack, nonlethal=True)


@step("pyramid.find_way")
def find_way(ctx: Ctx, groups: Groups, name: str, alone: list[str], round_: int) -> None:
    groups = _present(ctx, groups)
    for hero in living(ctx, [name]):
        others = [group for group in groups if name not in group]
        if company := _chosen_company(ctx, hero, others):
            ctx.tell(f"{hero} finds {listed(company)}.")
            groups = [[*group, name] if group is company else group for group in others]
        else:
            ctx.tell(f"{hero} finds an item.")
            find_loot(ctx, "item", hero)
    ctx.then(wander, groups=groups, alone=alone, round_=round_)


def _chosen_company(ctx: Ctx, hero: Hero, others: Groups) -> list[str] | None:
    if not others:
        return None
    by_key = {f"join {group[0]}": group for group in others}
    options = {key: f"Join {listed(group)}" for key, group in by_key.items()} | {ITEM: "Find an item"}
    prompt = f"{hero} has a Critical Success. Do they join others, or find an item?"
    return by_key.get(ctx.choose("way", prompt, options, by=hero.seat, harmless=next(iter(by_key))))


def _end_round(ctx: Ctx, groups: Groups, round_: int) -> None:
    if len(groups) > 1:
        ctx.then(seek, groups=groups, round_=round_ + 1)
        return
    ctx.tell(
        f"The party is together again in round {round_}."
        if round_
        else "The way out is found. One hero alone earns no triple reward (our ruling)."
    )
    ctx.then(reward_gallery, gallery=MIRRORS, times=3 if round_ == 1 else 1)


def _present(ctx: Ctx, groups: Groups) -> Groups:
    names = {hero.name for hero in living(ctx)}
    return [left for group in groups if (left := [name for name in group if name in names])]
