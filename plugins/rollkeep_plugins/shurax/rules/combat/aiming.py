"""Whom the heroes' side harms and helps. That is chosen after the opponents have rolled."""

from collections.abc import Iterator

from rollkeep.api import Fighter, Question, Reply, listed, step
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.bazaar.using import EXPLOZINATOR
from rollkeep_plugins.shurax.rules.combat.items import throngs
from rollkeep_plugins.shurax.rules.combat.scene import Scene
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Move

_MOST_ON_A_MENU = 25


def targets_of(scene: Scene, move: Move) -> list[str] | None:
    """None if a player has to say. A fighter keeps its target until that is down. A plan takes them in turn."""
    actor, action = scene.named(move.actor), scene.action(move)
    if move.targets is not None or actor is None or not action.harms:
        return move.targets or []
    names = _reachable(scene, actor, move)
    if len(names) <= action.reach:
        return names
    if action.reach == 1 and actor.target in names:
        return [actor.target]
    deciders = [actor] if actor.hero else scene.heroes
    if all(each.name in scene.round.by_plan for each in deciders):
        return sorted(names, key=lambda name: _may_be_spared(scene, name))[: action.reach]
    return None


def helped_by(scene: Scene, move: Move) -> list[str] | None:
    """None if a player has to say. A plan, an Ally or an opponent helps whoever lacks the most Health."""
    actor, action = scene.named(move.actor), scene.action(move)
    if move.helped is not None or actor is None:
        return move.helped or []
    friends = scene.standing(actor.side) if action.helps else [actor]
    if len(friends) <= max(action.helps, 1):
        return [friend.name for friend in friends]
    if actor.hero and actor.name not in scene.round.by_plan:
        return None
    return [max(friends, key=lambda friend: (friend.maximum("health") or 0) - (friend["health"] or 0)).name]


def questions(scene: Scene) -> Iterator[Question]:
    for place, move in enumerate(scene.round.moves):
        if (actor := scene.named(move.actor)) is None:
            continue
        by, which = [actor.hero.seat] if actor.hero else scene.seats, {"place": place}
        if targets_of(scene, move) is None:
            reach, names = scene.action(move).reach, _reachable(scene, actor, move)
            picks, names = ((reach, reach), names[:_MOST_ON_A_MENU]) if reach > 1 else (None, names)
            prompt, first = f"Whom does {actor}'s {move.name} hit?", "" if picks else names[0]
            yield Question(aim, prompt, names, by=by, arguments=which, picks=picks, harmless=first)
        elif helped_by(scene, move) is None:
            friends = [friend.name for friend in scene.standing(actor.side)]
            prompt = f"Whom does {actor}'s {move.name} help?"
            yield Question(aid, prompt, friends, by=by, arguments=which, harmless=actor.name)


@step("combat.aim")
def aim(ctx: Ctx, picked: str | list[str], place: int) -> Reply:
    move = Scene(ctx).round.moves[place]
    move.targets = [picked] if isinstance(picked, str) else picked
    ctx.fight.fighter(move.actor).target = move.targets[0]
    return Reply(sentence(f"{move.actor} goes for {listed(move.targets)}"))


@step("combat.aid")
def aid(ctx: Ctx, friend: str, place: int) -> Reply:
    move = Scene(ctx).round.moves[place]
    move.helped = [friend]
    return Reply(f"{move.actor} helps {friend}.")


def _may_be_spared(scene: Scene, name: str) -> bool:
    """Such a one comes last, since sparing Astonal's Legion earns an Ally."""
    entry = scene.entry(scene.fight.fighter(name))
    return bool(entry and entry.minion)


def _reachable(scene: Scene, actor: Fighter, move: Move) -> list[str]:
    """Damage needs a target with that Vital."""
    if move.name == EXPLOZINATOR:
        return throngs(scene)
    harms = [effect for effect in scene.action(move).effects if effect.harms]
    enemies = scene.enemies(actor)
    return [enemy.name for enemy in enemies if any(effect.verb != "damage" or enemy[effect.what] for effect in harms)]
