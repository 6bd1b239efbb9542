"""Gallery 10, the Hall of Reflection. A group is a list of heroes' names, and a lone hero is a group of one."""

from collections import defaultdict

from rollkeep.api import Hero, bold, listed
from rollkeep_plugins.shurax.dice import D6
from rollkeep_plugins.shurax.pyramid.galleries.keystone import roll_target
from rollkeep_plugins.shurax.pyramid.rewards import reward_gallery
from rollkeep_plugins.shurax.pyramid.scene import NO_HEROES, Scene, Waiting, step
from rollkeep_plugins.shurax.stat_tests import rank, stat_test
from rollkeep_plugins.shurax.vitals import damage

GALLERY, FAILURE_DAMAGE, ITEM = 10, 3, "item"
Groups = list[list[str]]


@step
def mirrors(scene: Scene) -> None:
    groups = [[hero.name] for hero in scene.heroes()]
    if not groups:
        scene.say(NO_HEROES)
        scene.then(reward_gallery, GALLERY)
    elif len(groups) > 1:
        scene.then(seek, groups, 1)
    else:
        scene.then(wander, groups, [hero.name for hero in scene.heroes()], 0)


@step
def seek(scene: Scene, groups: Groups, round_: int) -> None:
    scene.ctx.note(bold(f"Round {round_}"))
    rolls = {name: scene.ctx.roll(D6, name) for group in groups for name in group}
    scene.then(match_dice, groups, rolls, round_)


@step
def match_dice(scene: Scene, groups: Groups, rolls: dict[str, int], round_: int) -> None:
    groups = _present(scene, groups)
    kept = [_kept_die(scene, group, rolls) for group in groups]
    if None in kept:
        scene.say(f"In round {round_}, the party is in {len(groups)} groups.")
        raise Waiting
    meetings = defaultdict[int | None, Groups](list)
    for group, die in zip(groups, kept, strict=True):
        meetings[die].append(group)
    merged = [[name for group in meeting for name in group] for meeting in meetings.values()]
    for group in merged:
        if group not in groups:
            scene.say(f"{listed(group)} find each other.")
    scene.then(wander, merged, [group[0] for group in merged if len(group) == 1], round_)


def _kept_die(scene: Scene, group: list[str], rolls: dict[str, int]) -> int | None:
    """A group is asked only when its choice can matter. None while it has yet to answer."""
    own = sorted({rolls[name] for name in group})
    finds = {die: [name for name, roll in rolls.items() if roll == die and name not in group] for die in own}
    if len(own) == 1 or not any(finds.values()):
        return own[0]
    best_first = sorted(own, key=lambda die: -len(finds[die]))
    options = {str(die): f"{D6.show(die)} ({listed(finds[die]) or 'nobody'})" for die in best_first}
    prompt = f"Which die do {listed(group)} keep? Beside each is who else rolled it."
    answer = scene.offer(f"die {group[0]}", prompt, options, [hero.seat for hero in scene.heroes(group)])
    return int(answer) if answer else None


@step
def wander(scene: Scene, groups: Groups, alone: list[str], round_: int) -> None:
    """The next unmatched hero tests Energy. Round 0 is that of a party of one."""
    groups = _present(scene, groups)
    waiting = [hero for hero in scene.heroes(alone) if [hero.name] in groups]
    if not waiting:
        _end_round(scene, groups, round_)
        return
    hero, later = waiting[0], [other.name for other in waiting[1:]]
    scene.need([hero], "energy")
    outcome = stat_test(scene.ctx, hero, "energy")
    if outcome.critical_success:
        scene.then(find_way, groups, hero.name, later, round_)
        return
    if outcome.critical_failure:
        others = [other for other in scene.heroes() if other is not hero]
        scene.then(doppelganger, hero.name, roll_target(scene.ctx, others or [hero]).name)
    elif not outcome.success:
        damage(scene.ctx, hero, "energy", FAILURE_DAMAGE)
    scene.then(wander, groups, later, round_)


@step
def doppelganger(scene: Scene, name: str, double: str) -> None:
    scene.need(scene.heroes([double]), "attack")
    for hero, model in zip(scene.heroes([name]), scene.heroes([double]), strict=False):
        attack = rank(scene.ctx, model, "attack")
        scene.say(f"{hero} meets {model}'s doppelganger, for {attack} Nonlethal Health damage.")
        damage(scene.ctx, hero, "health", attack, nonlethal=True)


@step
def find_way(scene: Scene, groups: Groups, name: str, alone: list[str], round_: int) -> None:
    groups = _present(scene, groups)
    for hero in scene.heroes([name]):
        others = [group for group in groups if name not in group]
        if company := _chosen_company(scene, hero, others):
            scene.say(f"{hero} finds {listed(company)}.")
            groups = [[*group, name] if group is company else group for group in others]
        else:
            scene.loot("item", hero)
    scene.then(wander, groups, alone, round_)


def _chosen_company(scene: Scene, hero: Hero, others: Groups) -> list[str] | None:
    if not others:
        return None
    by_key = {f"join {group[0]}": group for group in others}
    options = {key: f"Join {listed(group)}" for key, group in by_key.items()} | {ITEM: "Find an item"}
    return by_key.get(scene.choose("way", f"What does {hero} do with a Critical Success?", options, [hero.seat]))


def _end_round(scene: Scene, groups: Groups, round_: int) -> None:
    if len(groups) > 1:
        scene.then(seek, groups, round_ + 1)
        return
    scene.say(
        f"The party is together again in round {round_}."
        if round_
        else "The way out is found. One hero alone earns no triple reward (our ruling)."
    )
    scene.then(reward_gallery, GALLERY, 3 if round_ == 1 else 1)


def _present(scene: Scene, groups: Groups) -> Groups:
    names = {hero.name for hero in scene.heroes()}
    return [left for group in groups if (left := [name for name in group if name in names])]
