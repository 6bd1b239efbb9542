"""Treasure Vaults."""

from rollkeep.api import Hero, listed
from rollkeep_plugins.shurax.loot import Kind
from rollkeep_plugins.shurax.pyramid.fights import ENDINGS, GUARDS, WON, end_fight, meet_guards
from rollkeep_plugins.shurax.pyramid.rewards import reward_vault
from rollkeep_plugins.shurax.pyramid.scene import Scene, Waiting, step
from rollkeep_plugins.shurax.settings import half
from rollkeep_plugins.shurax.vitals import damage, drain


@step
def vault(scene: Scene, finder: str | None = None) -> None:
    """A `finder` has fought their way here from a Lost Temple."""
    (result,) = scene.ctx.roll_table("vault")
    row, news = result.row.data, result.text[0].lower() + result.text[1:]
    if finder:
        scene.say(f"{finder}'s Treasure Vault: {news}")
    else:
        scene.announce("Treasure Vault", news)
    scene.say(result.row.note)
    if row.get("rush"):
        scene.then(rush)
    if row.get("chest"):
        scene.then(open_chest, finder)
    if row.get("guards"):
        meet_guards(scene)
        scene.then(storm_vault, row["drain"])
    elif "drain" in row:
        scene.then(enter_vault, row["drain"], row.get("prize", "item"))


@step
def rush(scene: Scene) -> None:
    for hero in scene.heroes():
        if (energy := hero["energy"]) is None:
            scene.ctx.note(f"{hero} loses half their Energy: mark it on the card, as Energy is not set here.")
        else:
            damage(scene.ctx, hero, "energy", half(scene.ctx, energy))


@step
def open_chest(scene: Scene, finder: str | None) -> None:
    heroes = scene.heroes([finder] if finder else None) or scene.heroes()
    if len(heroes) > 1:
        heroes = scene.heroes([scene.choose("opener", "Who opens the chest?", [hero.name for hero in heroes])])
    scene.loot("item", heroes[0] if heroes else None)


@step
def storm_vault(scene: Scene, cost: int) -> None:
    """Saying who goes in also says that the fight was won, which saves a click."""
    ending = scene.offer("ending", f"How did the fight with {GUARDS} end?", ENDINGS)
    names, entrants = [hero.name for hero in scene.heroes()], None
    if ending is None and len(names) > 1:
        prompt = f"Or, if you won, just pick who goes in, for {cost} Energy Drain each."
        entrants = scene.offer("entrants", prompt, names, picks=(1, len(names)))
    if not (ending or entrants):
        raise Waiting
    end_fight(scene, ending or WON, GUARDS)
    if entrants or ending == WON:
        scene.then(enter_vault, cost, "item", entrants)


@step
def enter_vault(scene: Scene, cost: int, prize: Kind, names: list[str] | None = None) -> None:
    if not scene.heroes():
        scene.loot(prize, None)
        scene.say("That is for one entrant, as no hero has joined. Roll for any others with /shurax loot kind:item.")
        reward_vault(scene)
        return
    named = scene.heroes(names or [])
    entrants, claimant = (named, None) if named else _entrants(scene, cost, prize)
    scene.say(f"{listed(entrants)} {'goes' if len(entrants) == 1 else 'go'} into the vault.")
    for hero in entrants:
        drain(scene.ctx, hero, cost)
        scene.loot(prize if hero is claimant else "item", hero)
    reward_vault(scene)


def _entrants(scene: Scene, cost: int, prize: Kind) -> tuple[list[Hero], Hero]:
    """Who goes in, and which of them takes the prize. One menu answers both."""
    heroes, card = scene.heroes(), prize.title()
    if len(heroes) == 1:
        return heroes, heroes[0]
    options = {f"in {hero}": hero.name for hero in heroes}
    if prize != "item":
        options |= {f"prize {hero}": f"{hero} takes the {card}" for hero in heroes}
    prompt = f"Who goes in, for {cost} Energy Drain each? Pick at least one."
    picked = scene.choose("entrants", prompt, options, picks=(1, len(options)))
    entrants = scene.heroes(value.partition(" ")[2] for value in picked)
    claimants = [hero for hero in entrants if f"prize {hero}" in picked] or entrants
    if prize != "item" and len(claimants) > 1:
        names = [hero.name for hero in claimants]
        if "claimant" not in scene.answers:
            scene.say(f"Only one of {listed(names)} can take the {card}.")
        claimants = scene.heroes([scene.choose("claimant", f"Who takes the {card}?", names)])
    return entrants, claimants[0]
