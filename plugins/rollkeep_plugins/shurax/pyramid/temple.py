"""Lost Temples. A hero's pick also says how they want their prize, so that one click settles it all."""

from collections.abc import Sequence
from functools import partial

from rollkeep.api import Field, Hero, Refusal, Reply, Seat, continuation, fold, listed
from rollkeep_plugins.shurax.counters import FOOD, MASTERIES, VITALS
from rollkeep_plugins.shurax.dice import PYRAMID
from rollkeep_plugins.shurax.pyramid.scene import NO_HEROES, Scene, Waiting, step
from rollkeep_plugins.shurax.pyramid.settings import SAND_DICE, read_sand_dice
from rollkeep_plugins.shurax.pyramid.vault import vault
from rollkeep_plugins.shurax.stat_tests import stat_test
from rollkeep_plugins.shurax.state import Ctx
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
    if scene.heroes():
        scene.then(search_temple)
    else:
        scene.say(NO_HEROES)


@step
def search_temple(scene: Scene) -> None:
    """Each hero rolls as soon as their player picks. A vault that they win waits until all have."""
    won: dict[str, str | None] = scene.answers.setdefault("won", {})
    picked: dict[str, str] = scene.answers.setdefault("picked", {})
    undecided = [hero for hero in scene.heroes() if hero.name not in picked]
    for seat in dict.fromkeys(hero.seat for hero in undecided):
        picked |= _picks(scene, seat, [hero for hero in undecided if hero.seat == seat])
    for hero in scene.heroes(picked.keys() - won.keys()):
        pick = picked[hero.name]
        if not scene.lacks([hero], PICKS[pick][0]):
            won[hero.name] = pick if _attempt(scene, hero, *PICKS[pick]) else None
    if any(hero.name not in won for hero in scene.heroes()):
        raise Waiting
    for name, success in won.items():  # Last, since fleeing a vault's Guards ends the Chamber.
        if success == "Attack":
            scene.then(vault, name)


def _picks(scene: Scene, seat: Seat, heroes: Sequence[Hero]) -> dict[str, str]:
    """One player's picks: a button for all of their heroes, or a form to split them. An answer serves once."""
    button, form = f"ability {int(seat)}", f"abilities {int(seat)}"
    typed, pick = scene.answers.pop(form, None), scene.answers.pop(button, None)
    if typed or pick:
        scene.settle(seat, button, form)
        return {hero.name: pick or _read_pick(hero, typed["picks"]) for hero in heroes}
    scene.offer(
        button, f"Which Ability {'does' if len(heroes) == 1 else 'do'} {listed(heroes)} test?", list(PICKS), [seat]
    )
    if len(heroes) > 1:
        lines = "\n".join(f"{hero}: Attack" for hero in heroes)
        field = Field("picks", "Such as: defend food, first health", lines, multiline=True)
        scene.offer_form(form, "Or pick for each of them.", "Hero by hero", [field], [seat])
    return {}


def _read_pick(hero: Hero, text: str) -> str:
    lines = (line.rpartition(":") for line in fold(text).splitlines())
    words = next((pick.split() for name, _, pick in lines if name.strip() == fold(hero.name)), [])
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
    elif ability == "defend":
        _forage(scene, hero, prize)
    else:
        scene.say(f"{hero}'s Attack succeeds, and finds a Treasure Vault.")
    return outcome.success


def _forage(scene: Scene, hero: Hero, prize: str) -> None:
    """Until the Sand dice's faces are set, their results are asked for on the side."""
    ctx = scene.ctx
    total = ctx.roll(PYRAMID, f"{hero}, the Pyramid")
    if faces := ctx.setting(SAND_DICE):
        total += sum(ctx.pick(die, "Sand die") for die in read_sand_dice(faces))
    scene.say(f"{hero} finds {_stow(ctx, prize, total)}{'' if faces else ', plus both Sand dice'}.")
    if not faces:
        prompt = f"Throw both Sand dice for {hero}. I roll them once the setting {SAND_DICE.name} has their faces."
        fields = [Field(die, f"{die.title()} Sand die", low=0, high=99) for die in ("first", "second")]
        ask = partial(ctx.ask_form, add_sand_dice, prompt, "Enter the Sand dice", fields, by=hero.seat)
        scene.asides.append(partial(ask, name=hero.name, prize=prize, pyramid=total))


@continuation
def add_sand_dice(ctx: Ctx, thrown: dict[str, int], name: str, prize: str, pyramid: int) -> Reply:
    ctx.note(f"✋ Sand dice, entered by hand: {listed(thrown.values())}")
    found = _stow(ctx, prize, sum(thrown.values()), earlier=pyramid)
    return Reply(f"In all, {name} finds {found}.", data={"gained": []})


def _stow(ctx: Ctx, prize: str, amount: int, earlier: int = 0) -> str:
    """Put any Food on the party's sheet, and word the whole find."""
    if prize != FOOD:
        return f"Gear Upgrades worth {earlier + amount} Gold"
    ctx.party.adjust(FOOD, amount)
    return f"{earlier + amount} Food"
