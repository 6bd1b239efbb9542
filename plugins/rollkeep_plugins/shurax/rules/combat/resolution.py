"""The Resolution phase: defences first, then damage and healing together, and then Conditions."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import prod

from rollkeep.api import Fighter, Hero, fold
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.backpacks import IMPRISONED
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.basics.roster import hero_called
from rollkeep_plugins.shurax.rules.basics.words import DEFENCES
from rollkeep_plugins.shurax.rules.combat.aiming import helped_by, targets_of
from rollkeep_plugins.shurax.rules.combat.hits import Damage, Hit, add_favored_dice, defend, make_hit
from rollkeep_plugins.shurax.rules.combat.reading import WHOLE_FIGHT, Effect, read_lasting
from rollkeep_plugins.shurax.rules.combat.scene import Scene, has
from rollkeep_plugins.shurax.rules.combat.ticks import CORRODED, can_heal
from rollkeep_plugins.shurax.rules.heroes.mutations import mutate
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Move
from rollkeep_plugins.shurax.state.counters import FOOD_RATING

PASSING = "passing"
"""In a fighter's data, the Conditions that end with the fight at the latest."""
_MOST_CONDITIONS, _MOST = 25, 9_999


def resolve(scene: Scene, moves: Iterable[Move]) -> set[str]:
    """Report and apply what these moves do. Gives the names of those who took damage."""
    fighters, hits = scene.standing(), []
    aid: dict[str, list[Effect]] = defaultdict(list)
    for move in moves:
        effects = [effect for effect in scene.action(move).effects if move.is_energetic or not effect.is_energetic]
        effects = [_worked_out(scene, move, effect) for effect in effects]
        harms, source = [effect for effect in effects if effect.harms], scene.named(move.actor)
        for target in filter(None, map(scene.named, (targets_of(scene, move) or []) if harms else [])):
            hits.append(make_hit(scene, source, target, harms))
        for name in helped_by(scene, move) or []:
            aid[name] += [effect for effect in effects if not effect.harms]
    add_favored_dice(scene, hits)
    landed: list[Hit] = []
    for fighter in fighters:
        lasting = scene.lasting(fighter)
        held = set(map(str, lasting))
        fresh = [e for e in aid[fighter.name] if e.verb in DEFENCES and not (e.rounds and str(e) in held)]
        landed += defend(scene, fighter, [hit for hit in hits if hit.target is fighter], lasting + fresh)
    taken = {fighter.name: [hit for hit in landed if hit.target is fighter] for fighter in fighters}
    changes = {f.name: _changes(scene, f, taken[f.name], aid[f.name]) for f in fighters}
    for fighter in fighters:
        if any(hit.irradiates for hit in taken[fighter.name]):
            _resist_mutation(scene, fighter)
    scene.report(", ".join(filter(None, (_worded(f, changes[f.name]) for f in fighters))) or "no change")
    for fighter in fighters:
        for vital, by in changes[fighter.name].items():
            scene.change(fighter, vital, by)
        if not fighter.down:
            _conditions(scene, fighter, taken[fighter.name], aid[fighter.name])
    return {name for name, own in taken.items() if any(damage.amount for hit in own for damage in hit.damage)}


def _worked_out(scene: Scene, move: Move, effect: Effect) -> Effect:
    """Dice are rolled once for all its targets."""

    def worth(found: re.Match[str]) -> str:
        stat, hero = found[2].removesuffix("rank").strip() or move.name.lower(), hero_called(scene.ctx, move.actor)
        whole = len(scene.heroes) if stat == "player" else 0
        if hero and hero[stat] is not None and stat != "player":
            whole = scene.rank(hero, stat)
        return str((whole + (scene.ctx.setting(settings.HALVES) == "up")) // 2 if found[1] else whole)

    if not (dice := re.sub("{(half )?(.*?)}", worth, effect.formula)):
        return effect
    if "d" in dice:
        scene.ctx.state.combat.unattended += sum(int(count or 1) for count in re.findall("([0-9]*)d", dice))
        total = scene.ctx.roll_dice(dice, move.name)
    else:
        total = sum(prod(map(int, term.split("*"))) for term in re.findall("-?[0-9*]+", dice))
    return replace(effect, amount=max(0, min(total, _MOST)), formula="")


def _changes(scene: Scene, fighter: Fighter, hits: list[Hit], aid: list[Effect]) -> dict[str, int]:
    """How each Vital moves. Health is last, so that a Canopic Jar's revival is not hit by the same round."""
    damage = [each for hit in hits for each in hit.damage if each.amount]
    if not (can_heal(scene, fighter) and not any("corrosive" in each.kinds for each in damage)):
        if any(effect.verb == "heal" for effect in aid):
            scene.tell(f"Corrosive damage stops {fighter}'s healing")
        aid[:] = [effect for effect in aid if effect.verb != "heal"]
    energy = _after(scene, fighter, "energy", damage, aid)
    for drain in [each for each in damage if each.what == "drain"]:
        damage.append(replace(drain, what="health", amount=max(drain.amount - energy, 0)))
        energy = max(energy - drain.amount, 0)
    after = {"energy": energy} | {vital: _after(scene, fighter, vital, damage, aid) for vital in ("outlast", "health")}
    return {vital: value - held for vital, value in after.items() if (held := fighter[vital]) not in (None, value)}


def _after(scene: Scene, fighter: Fighter, vital: str, damage: list[Damage], aid: list[Effect]) -> int:
    def lost(*, nonlethal: bool) -> int:
        return sum(each.amount for each in damage if each.what == vital and ("nonlethal" in each.kinds) == nonlethal)

    def gained(verb: str) -> int:
        return sum(effect.amount for effect in aid if effect.verb == verb and effect.what == vital)

    held = fighter[vital] or 0
    sapped, least = held - lost(nonlethal=False), min(held, scene.ctx.setting(settings.NONLETHAL))
    left = sapped - lost(nonlethal=True)
    healed = max(left, min(left + gained("heal"), fighter.maximum(vital) or 0)) + gained("raise")
    return max(healed, min(sapped + gained("heal") + gained("raise"), least), 0)


def _resist_mutation(scene: Scene, fighter: Fighter) -> None:
    if (rating := fighter[FOOD_RATING]) is None:
        return
    die = scene.roll(D10)
    resists = die <= 2 * rating
    scene.tell(f"{fighter} {'resists' if resists else 'gains'} a Mutation ({D10} {D10.show(die)} vs {2 * rating})")
    if not resists:
        scene.ctx.start(mutate, hero=fighter.hero)


def _conditions(scene: Scene, fighter: Fighter, hits: list[Hit], aid: list[Effect]) -> None:
    ctx = scene.ctx
    for effect in aid:
        if effect.verb == "cure":
            cure(scene.ctx, fighter, effect.what)
        elif effect.verb == "heal" and effect.what == "health":
            fighter.cure("Wounded")
        elif effect.verb == "regen":
            _afflict(fighter, str(effect), effect.rounds or 1, from_next=True)
        elif effect.rounds:
            _afflict(fighter, str(effect), effect.rounds)
    for effect in (effect for hit in hits for effect in hit.conditions):
        _afflict(fighter, effect.what.title(), effect.rounds, from_next=True)
    is_corroded = any(damage.amount and "corrosive" in damage.kinds for hit in hits for damage in hit.damage)
    if is_corroded and ctx.setting(settings.CORROSIVE) == "turn" and can_heal(scene, fighter):
        if fighter.hero:
            ctx.state.combat.corroded[fighter.name] = ctx.state.turn
            ctx.note(f"{fighter} takes Corrosive damage, and cannot be healed in this Game Turn.")
        else:
            _afflict(fighter, CORRODED, None)


def cure(ctx: Ctx, body: Fighter | Hero, condition: str) -> None:
    """With none named, all but its own defences. Astonal's prisoners stay so."""
    for cured in [condition] if condition else [held for held in body.conditions if not read_lasting(held)]:
        if fold(cured) != fold(IMPRISONED) or not ctx.state.bosses.captive:
            body.cure(cured)


def _afflict(fighter: Fighter, condition: str, rounds: int | None, *, from_next: bool = False) -> None:
    """A duration never cuts a lasting Condition short. A full sheet takes no more: a refusal would stop the round."""
    passing = [other for other in fighter.data.get(PASSING, []) if other != condition]
    is_for_good = has(fighter, condition) and condition not in fighter.data.get(PASSING, [])
    if not is_for_good and len(fighter.conditions) < _MOST_CONDITIONS:
        fighter.afflict(condition, None if rounds in (None, WHOLE_FIGHT) else (rounds or 0) + from_next)
        fighter.data[PASSING] = [*passing, condition] if rounds else passing


def _worded(fighter: Fighter, moved: dict[str, int]) -> str:
    parts = [
        f"{'+' if by > 0 else '−'}{abs(by)} {vital.title()}"
        + f" ({(fighter[vital] or 0) + by} left)" * (vital == "outlast")
        for vital, by in reversed(moved.items())
    ]
    return f"{fighter} {' '.join(parts)}" if parts else ""
