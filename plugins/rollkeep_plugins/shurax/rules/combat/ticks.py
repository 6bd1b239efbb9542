"""What Conditions and Regen do in each Declaration phase."""

from rollkeep.api import Fighter
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.vitals import is_corroded
from rollkeep_plugins.shurax.rules.combat.scene import Scene, has

CORRODED = "Corroded"
_POISON = 1
_TICKS = {
    "Bleeding": ("health", settings.BLEEDING),
    "Burned": ("health", settings.BURNED),
    "Surrounded": ("health", settings.SURROUNDED),
    "Fatigued": ("energy", settings.FATIGUED),
    "Drained": ("energy", settings.DRAINED),
}


def losses(scene: Scene, fighter: Fighter) -> list[tuple[str, str, int]]:
    """The Condition, the Vital and the amount."""
    due = [(name, vital, scene.ctx.setting(size)) for name, (vital, size) in _TICKS.items() if has(fighter, name)]
    return due + [("Poisoned", "health", _POISON)] * has(fighter, "Poisoned")


def after_losses(scene: Scene, fighter: Fighter, vital: str) -> int:
    """Players declare before their Conditions tick, so that a fight on the real table is left as it is."""
    return (fighter[vital] or 0) - sum(amount for _, what, amount in losses(scene, fighter) if what == vital)


def can_heal(scene: Scene, fighter: Fighter) -> bool:
    return not (is_corroded(scene.ctx, fighter.hero) if fighter.hero else has(fighter, CORRODED))


def tick(scene: Scene) -> None:
    for fighter in scene.standing():
        for effect in scene.lasting(fighter):
            room = (fighter.maximum(effect.what) or 0) - (fighter[effect.what] or 0) if effect.verb == "regen" else 0
            if room > 0 and can_heal(scene, fighter):
                scene.tell(f"{fighter} +{min(effect.amount, room)} {effect.what.title()} (Regen)")
                scene.change(fighter, effect.what, min(effect.amount, room))
        for condition, vital, amount in losses(scene, fighter):
            if fighter[vital] and amount and not fighter.down:
                scene.tell(f"{fighter} −{amount} {vital.title()} ({condition})")
                scene.change(fighter, vital, -amount)
