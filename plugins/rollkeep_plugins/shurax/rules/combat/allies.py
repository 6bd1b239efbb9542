"""Keeping an Ally's Vitals the same in the tracker and in the party's record, whichever of them is changed."""

from rollkeep.api import Fighter
from rollkeep_plugins.shurax.rules.heroes.legendary import bury
from rollkeep_plugins.shurax.state import Ally, Ctx
from rollkeep_plugins.shurax.state.combat import Battle
from rollkeep_plugins.shurax.state.counters import VITALS


def load(fighter: Fighter, record: Ally, *, is_dead: bool = False) -> None:
    for vital in VITALS:
        full = record.full.get(vital, 0)
        fighter.set(vital, 0 if is_dead and vital == "health" else record.vitals.get(vital, full), maximum=full)
    fighter.data["loaded"] = _vitals(fighter)


def keep_in_step(ctx: Ctx, battle: Battle) -> None:
    fighters = {fighter.name: fighter for fighter in ctx.fight.fighters}
    for ally in [ally for ally in battle.allies if ally.fighter in fighters]:
        fighter, record = fighters[ally.fighter], ctx.state.allies.setdefault(ally.name, Ally())
        if fighter.data.get("loaded") != _vitals(fighter):
            record.vitals = {vital: min(fighter[vital] or 0, record.full.get(vital, 0)) for vital in VITALS}
            fighter.data["loaded"] = _vitals(fighter)
            if fighter.down and ctx.party.holds(ally.name):
                ctx.note(f"💀 {bury(ctx, ally.name).headline}")
        elif not ctx.party.holds(ally.name) or any(
            record.vitals.get(vital, full) != min(fighter[vital] or 0, full) for vital, full in record.full.items()
        ):
            load(fighter, record, is_dead=not ctx.party.holds(ally.name))


def _vitals(fighter: Fighter) -> list[int | None]:
    return [fighter[vital] for vital in VITALS]
