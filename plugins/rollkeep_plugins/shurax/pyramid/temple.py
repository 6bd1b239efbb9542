"""Lost Temples. A hero's pick also says how they want their prize, so that one click settles it all."""

from collections.abc import Sequence

from rollkeep.api import Field, Hero, Refusal, Seat, listed
from rollkeep_plugins.shurax.counters import FOOD, MASTERIES, VITALS
from rollkeep_plugins.shurax.dice import PYRAMID
from rollkeep_plugins.shurax.pyramid.scene import NOT_NOW, Scene, Waiting, step
from rollkeep_plugins.shurax.pyramid.settings import SAND_DICE, read_sand_dice
from rollkeep_plugins.shurax.pyramid.vault import vault
from rollkeep_plugins.shurax.stat_tests import stat_test
from rollkeep_plugins.shurax.vitals import damage, heal, raise_vital

FAILURE_DAMAGE, CRITICAL_RAISE = 4, 6
PICKS = {
    "Attack": ("attack", ""),
    "Defend for Food": ("defend", FOOD),
    "Defend for Gear": ("defend", "gear"),
    **{f"{mastery.title()} for {vital.title()}": (mastery, vital) for mastery in MASTERIES for vital in VITALS},
}


@step
def temple(scene: Scene) -> None:
    scene.announce("Lost Temple", "every hero tests an Ability")
    scene.say("Attack wins a Treasure Vault, and Defend wins Food or Gear Upgrades.")
    scene.say(f"A Mastery wins an item, and Heals one Vital for everyone. Failure costs {FAILURE_DAMAGE} Nonlethal.")
    scene.then(search_temple)


@step
def search_temple(scene: Scene) -> None:
    """Each hero rolls as soon as their player picks. What needs further answers waits until all have."""
    won: dict[str, str | None] = scene.answers.setdefault("won", {})
    picked: dict[str, str] = scene.answers.setdefault("picked", {})
    undecided = [hero for hero in scene.heroes() if hero.name not in picked]
    for seat in dict.fromkeys(hero.seat for hero in undecided):
        picked |= _picks(scene, seat, [hero for hero in undecided if hero.seat == seat])
    for unused in scene.answers.keys() - {"won", "picked"}:  # A second answer, from a player who had picked.
        del scene.answers[unused]
    for hero in scene.heroes(picked.keys() - won.keys()):
        pick = picked[hero.name]
        if not scene.lacks([hero], PICKS[pick][0], *VITALS):
            won[hero.name] = pick if _attempt(scene, hero, *PICKS[pick]) else None
    if any(hero.name not in won for hero in scene.heroes()):
        raise Waiting
    prizes = [(name, *PICKS[pick]) for name, pick in won.items() if pick]
    for name, ability, prize in prizes:
        if ability == "defend":
            scene.then(forage, name, prize)
    for name, ability, _ in prizes:  # Last, since fleeing a vault's Guards ends the Chamber.
        if ability == "attack":
            scene.then(vault, name)


def _picks(scene: Scene, seat: Seat, heroes: Sequence[Hero]) -> dict[str, str]:
    """One player's picks: a button for all of their heroes, or a form to split them. An answer serves once."""
    button, form = f"ability {int(seat)}", f"abilities {int(seat)}"
    if typed := scene.answers.pop(form, None):
        return {hero.name: _read_pick(hero, typed["picks"]) for hero in heroes}
    if pick := scene.answers.pop(button, None):
        return {hero.name: pick for hero in heroes}
    scene.offer(
        button, f"Which Ability {'does' if len(heroes) == 1 else 'do'} {listed(heroes)} test?", list(PICKS), [seat]
    )
    if len(heroes) > 1:
        lines = "\n".join(f"{hero}: Attack" for hero in heroes)
        field = Field("picks", "Such as: defend food, first health", lines, multiline=True)
        scene.offer_form(form, "Or pick for each of them.", "Hero by hero", [field], [seat])
    return {}


def _read_pick(hero: Hero, text: str) -> str:
    lines = (line.rpartition(":") for line in text.casefold().splitlines())
    words = next((pick.split() for name, _, pick in lines if name.strip() == hero.name.casefold()), [])
    fits = [pick for pick in PICKS if words and all(f" {word}" in f" {pick.lower()}" for word in words)]
    if len(fits) != 1:
        raise Refusal(f"Give {hero} a line such as “{hero}: Attack”, with one of {listed(fits or PICKS, 'or')}.")
    return fits[0]


def _attempt(scene: Scene, hero: Hero, ability: str, prize: str) -> bool:
    ctx = scene.ctx
    outcome = stat_test(ctx, hero, ability)
    if not outcome.success:
        vital = ctx.pick([vital.title() for vital in VITALS], "Damage type (even odds)")
        scene.say(f"{hero} fails at {ability.title()}, for {FAILURE_DAMAGE} Nonlethal {vital} damage.")
        damage(ctx, hero, vital.lower(), FAILURE_DAMAGE, nonlethal=True)
    elif ability in MASTERIES:
        scene.say(f"{hero}'s {ability.title()} succeeds: everyone Heals all their {prize.title()}.")
        scene.loot("item", hero)
        for other in scene.heroes():
            heal(ctx, other, prize)
        if outcome.critical:
            scene.say(f"A Critical Success Raises {hero}'s Health and Energy by {CRITICAL_RAISE} each (our ruling).")
            for vital in VITALS:
                raise_vital(ctx, hero, vital, CRITICAL_RAISE)
    else:
        scene.say(f"{hero}'s {ability.title()} succeeds, and finds {prize.title() or 'a Treasure Vault'}.")
    return outcome.success


@step
def forage(scene: Scene, name: str, prize: str) -> None:
    if "pyramid" not in scene.answers:
        scene.answers["pyramid"] = scene.ctx.roll(PYRAMID, f"{name}, the Pyramid")
    sand = _sand_dice(scene, name)
    total = scene.answers["pyramid"] + sum(sand)
    scene.say(f"{name} finds {total} Food." if prize == FOOD else f"{name} finds Gear Upgrades worth {total} Gold.")
    if not sand:
        scene.say("Add both Sand dice to that by hand.")
    if prize == FOOD:
        scene.ctx.party.adjust(FOOD, total)


def _sand_dice(scene: Scene, name: str) -> list[int]:
    """Both results, or none if the player would rather add them later."""
    if faces := scene.ctx.setting(SAND_DICE):
        return [scene.ctx.pick(die, "Sand die") for die in read_sand_dice(faces)]
    by = [hero.seat for hero in scene.heroes([name])]
    prompt = f"I can roll the Sand dice once their faces are set: /campaign set name:{SAND_DICE.name}"
    if scene.offer("skip", prompt, [NOT_NOW], by):
        return []
    fields = [Field(die, f"{die.title()} Sand die", low=0, high=99) for die in ("first", "second")]
    thrown = scene.offer_form("sand", f"Until then, throw both for {name}.", "Enter the Sand dice", fields, by)
    if thrown is None:
        raise Waiting
    scene.ctx.note(f"✋ Sand dice, entered by hand: {listed(thrown.values())}")
    return list(thrown.values())
