"""The Opponent phase: each opponent and Ally rolls on its Action Key, and the heroes roll their target dice."""

from collections.abc import Iterator

from rollkeep.api import Fighter
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.dice import D6, D10
from rollkeep_plugins.shurax.rules.combat.reading import EVERYONE, KeyLine, User
from rollkeep_plugins.shurax.rules.combat.scene import FOES, Scene, has, is_energetic
from rollkeep_plugins.shurax.state.combat import Move

_MOST_LINES = 12


def moves_of(scene: Scene, fighter: Fighter) -> Iterator[Move]:
    key = scene.profile(fighter).key[:_MOST_LINES]
    lines = [("", line) for line in key if not line.faces]
    if any(line.faces for line in key):
        face = scene.roll(D6)
        unlisted = KeyLine(frozenset(), "its action", f"whatever its card has for a {D6.show(face)}")
        lines.append((f" rolls {D6.show(face)}", next((line for line in key if face in line.faces), unlisted)))
    for die, rolled in lines:
        line, remark = _affordable(scene, fighter, rolled)
        if line is None:
            scene.tell(f"{fighter}{die}: nothing{remark}")
            continue
        action, targets, dice = scene.read(line.words, _user(fighter)), None, ""
        move = Move(fighter.name, line.name, line.words, is_energetic=is_energetic(fighter))
        scene.change(fighter, "energy", -action.cost)
        if fighter.side == FOES and (action.harms or action.unknown):
            targets, dice = roll_targets(scene, fighter, action.reach)
        move.targets = targets
        scene.tell(f"{fighter}{die}: {line.name}{remark}{dice}")
        yield move


def _user(fighter: Fighter) -> User:
    return "opponent" if fighter.side == FOES else "friend"


def _affordable(scene: Scene, fighter: Fighter, line: KeyLine) -> tuple[KeyLine | None, str]:
    """An Ally who cannot pay Attacks instead. The book does not say so of opponents, so that is a setting."""
    key, user = scene.profile(fighter).key, _user(fighter)
    if scene.read(line.words, user).cost <= (fighter["energy"] or 0):
        return line, ""
    free = [other for other in key if other.faces and not scene.read(other.words, user).cost]
    attack = min(free, key=lambda other: other.name.casefold() != "attack", default=None)
    attacks = line.faces and (fighter.side != FOES or scene.ctx.setting(settings.NO_ENERGY) == "attack")
    return attack if attacks else None, f" (no Energy for {line.name})"


def roll_targets(scene: Scene, fighter: Fighter, count: int) -> tuple[list[str], str]:
    """Those who are hit, and the dice to show. An Unyielding opponent rolls anew for each hit, so may repeat one."""
    enemies = scene.enemies(fighter)
    if count == EVERYONE:
        return [enemy.name for enemy in enemies], " at all"
    hit: list[Fighter] = []
    rolls: list[str] = []
    for wanted in [1] * count if "unyielding" in scene.profile(fighter).keywords.flags else [count]:
        hit += _highest(scene, enemies, wanted, rolls)
    dice = f" (target dice: {'; '.join(rolls)})" if rolls else ""
    return [enemy.name for enemy in hit], f" at {' and '.join(map(str, hit))}{dice}" if hit else ""


def _highest(scene: Scene, fighters: list[Fighter], count: int, rolls: list[str]) -> list[Fighter]:
    if len(fighters) <= count:
        return fighters
    exposure = scene.ctx.setting(settings.VULNERABLE_TARGET)
    dice = [(fighter, scene.roll(D10), exposure * has(fighter, "Vulnerable")) for fighter in fighters]
    rolls.append(", ".join(f"{each} {D10.show(die)}{f' + {more}' if more else ''}" for each, die, more in dice))
    cut = sorted((die + more for _, die, more in dice), reverse=True)[count - 1]
    above = [each for each, die, more in dice if die + more > cut]
    level = [each for each, die, more in dice if die + more == cut]
    if len(above) + len(level) > count:
        rolls[-1] += ", a tie"
        if scene.ctx.setting(settings.TIES) == "reroll":
            return above + _highest(scene, level, count - len(above), rolls)
    return above + level
