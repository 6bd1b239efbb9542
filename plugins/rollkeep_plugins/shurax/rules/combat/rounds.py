"""A round, phase by phase, and when the plans must stop."""

from dataclasses import replace

from rollkeep.api import listed
from rollkeep_plugins.shurax.rules.basics.words import END_OF_ROUND
from rollkeep_plugins.shurax.rules.combat import actions, allies, opponents
from rollkeep_plugins.shurax.rules.combat.items import LATER
from rollkeep_plugins.shurax.rules.combat.resolution import resolve
from rollkeep_plugins.shurax.rules.combat.scene import HEROES, Scene, is_energetic
from rollkeep_plugins.shurax.rules.combat.ticks import tick
from rollkeep_plugins.shurax.state.combat import Round

GUARDS_HOLD_FOR, GUARDS_GAIN = 4, 2
MOST_IDLE_ROUNDS = 3
LONGEST_RUN, A_ROUND = 300, 10
"""In dice, with some added for each round. It keeps a run within one command's dice, and its report readable."""


def act(scene: Scene) -> None:
    """Tick Conditions, pay for what was declared, and play the Opponent phase."""
    this = scene.round
    this.strength, this.standing = _strength(scene), [fighter.name for fighter in scene.standing(HEROES)]
    tick(scene)
    for fighter in [] if scene.outcome else scene.standing():
        if hero := fighter.hero:
            was_energetic = is_energetic(fighter)
            this.moves += [replace(move, is_energetic=was_energetic) for move in actions.moves_of(scene, hero)]
        else:
            this.moves += opponents.moves_of(scene, fighter)
    this.phase, this.by_hand = "resolution", left_to_players(scene)


def left_to_players(scene: Scene) -> list[str]:
    return [
        f"{move.actor} uses {move.name}{f' at {listed(move.targets)}' if move.targets else ''}: “{', '.join(unknown)}”."
        for move in scene.round.moves
        if (unknown := scene.action(move).unknown)
    ]


def finish(scene: Scene) -> None:
    """Resolve the round, and begin the next unless the fight is decided."""
    battle, this, combat = scene.battle, scene.round, scene.ctx.state.combat
    later = [move for move in this.moves if move.name.endswith(LATER)]
    hurt = resolve(scene, [move for move in this.moves if move not in later])
    for move in this.delayed:
        if move.actor in hurt and scene.named(move.actor):
            scene.tell(f"{move.actor}'s potion works")
            resolve(scene, [move])
        else:
            scene.ctx.note(f"{move.actor}'s potion is wasted.")
    allies.keep_in_step(scene.ctx, battle)
    battle.was_played, battle.round = True, Round(delayed=later)
    if scene.outcome:
        return
    for foe in scene.foes:
        entry = scene.entry(foe)
        if entry and entry.kind == "Guards" and foe["outlast"] and scene.fight.round >= GUARDS_HOLD_FOR:
            scene.change(foe, "outlast", GUARDS_GAIN)
            scene.ctx.note(f"Lasting {GUARDS_HOLD_FOR} rounds gives {foe} +{GUARDS_GAIN} Outlast.")
    scene.ctx.expire(END_OF_ROUND)
    scene.fight.next_round()
    combat.unattended += A_ROUND
    battle.idle_rounds = battle.idle_rounds + 1 if this.by_plan and _strength(scene) >= this.strength else 0
    if fallen := [name for name in this.standing if not scene.named(name)]:
        battle.round.halt = f"{listed(fallen)} fell, so no plan is followed in this round."
    elif battle.idle_rounds >= MOST_IDLE_ROUNDS:
        battle.round.halt, battle.idle_rounds = f"The plans got nowhere in {MOST_IDLE_ROUNDS} rounds.", 0
    elif combat.unattended >= LONGEST_RUN:
        battle.round.halt = "The plans have run for a long time."


def _strength(scene: Scene) -> int:
    return sum((foe["health"] or 0) + (foe["outlast"] or 0) for foe in scene.foes)
