"""Gallery 6, the Lost Spirit, and Gallery 7, the Spring where it comes to rest."""

from collections.abc import Sequence

from rollkeep.api import Field, Refusal, counted, listed
from rollkeep_plugins.shurax.cards import gain
from rollkeep_plugins.shurax.counters import RANKS, VITALS
from rollkeep_plugins.shurax.pyramid.scene import NO_HEROES, Scene, step
from rollkeep_plugins.shurax.pyramid.state import Spirit
from rollkeep_plugins.shurax.pyramid.villain import owe_villain_phase
from rollkeep_plugins.shurax.stat_tests import stat_test
from rollkeep_plugins.shurax.vitals import heal

BASE_DRAIN, RELIEF, SPRING_HEALING = 4, 2, 3
CAMP, MOVE_ON, STONE, NOBODY = "Camp at the Spring", "Do not camp", "Conqueror's Stone", "nobody"


def read_stats(text: str) -> Sequence[str]:
    """The stats in a line such as "first mastery, nav"."""
    stats = []
    for typed in (" ".join(part.split()) for part in text.lower().replace(" and ", ",").split(",")):
        fits = [stat for stat in (*RANKS, *VITALS) if typed and stat.startswith(typed)]
        if len(fits) != 1:
            names = listed((stat.title() for stat in (*RANKS, *VITALS)), "or")
            raise Refusal(f"“{typed[:30]}” is not one stat. Use {names}, with commas between them.")
        stats += fits
    return list(dict.fromkeys(stats))


@step
def meet_spirit(scene: Scene) -> None:
    if not scene.heroes():
        scene.say(NO_HEROES)
        return
    fields = [
        Field("health", "Full Health", low=1, high=999),
        Field("energy", "Full Energy", low=0, high=999),
        Field("specialties", "Stat Specialties, such as: Attack, Explore"),
    ]
    card = scene.read_card("The Caravan Master's figures are on its card.", "Enter the card", fields)
    if card and (expedition := scene.pyramid.expedition):
        expedition.spirit = Spirit(card["health"], card["energy"], list(read_stats(card["specialties"])))
        scene.say(f"The Lost Spirit joins the party, with {spirit_vitals(expedition.spirit)}.")


def spirit_vitals(spirit: Spirit) -> str:
    return f"{spirit.health} Health and {spirit.energy} Energy"


@step
def drain_spirit(scene: Scene) -> None:
    """The tests cost nothing, so every hero makes them unasked."""
    expedition, heroes = scene.pyramid.expedition, scene.heroes()
    if not (expedition and (spirit := expedition.spirit)):
        return
    scene.need(heroes, *spirit.specialties)
    scene.ctx.note("To shield the Lost Spirit:")
    successes = [sum(stat_test(scene.ctx, hero, stat).success for stat in spirit.specialties) for hero in heroes]
    best = max(successes, default=0)
    amount = max(0, BASE_DRAIN + len(heroes) - RELIEF * best)
    spirit.health = max(0, spirit.health - max(0, amount - spirit.energy))
    spirit.energy = max(0, spirit.energy - amount)
    working = f"{BASE_DRAIN} + {counted(len(heroes), 'hero', 'heroes')} − {RELIEF} × {best}"
    scene.ctx.changed(f"Lost Spirit: {amount} Energy Drain ({working}) leaves {spirit_vitals(spirit)}")
    if not spirit.health:
        expedition.spirit = None
        scene.say("The Lost Spirit fades away. Discard its card.")


@step
def spring(scene: Scene) -> None:
    expedition = scene.pyramid.expedition
    if scene.pyramid.route and expedition and expedition.spirit:
        vitals = spirit_vitals(expedition.spirit)
        scene.say(f"The Lost Spirit finds rest. Take its card's Reward for {vitals} twice, then discard it.")
        expedition.spirit = None
    if not scene.pyramid.dream:
        scene.then(camp_at_spring)


@step
def camp_at_spring(scene: Scene) -> None:
    if scene.choose("camp", "Does the party camp here, which costs a Villain phase?", [CAMP, MOVE_ON]) == MOVE_ON:
        scene.say("The party does not linger at the Spring.")
        return
    heroes = scene.heroes()
    scene.need(heroes, "explore")
    scene.say(f"The party camps at the Spring, and everyone Heals {SPRING_HEALING} Health.")
    for hero in heroes:
        heal(scene.ctx, hero, "health", SPRING_HEALING)
    if scene.pyramid.route:
        owe_villain_phase(scene)
    if not heroes:
        scene.say(f"A successful Explore test uncovers the Harrowing Trial, which wins a {STONE}. {NO_HEROES}")
    elif sum(stat_test(scene.ctx, hero, "explore").success for hero in heroes):
        scene.say("Something glints in the pool. One at a time, heroes may try the Arena's Harrowing Trial.")
        scene.say("It is Deadly, and has no Occurrences.")
        scene.then(harrowing_trial)


@step
def harrowing_trial(scene: Scene) -> None:
    options = {f"hero {hero}": hero.name for hero in scene.heroes()} | {NOBODY: "Nobody"}
    answer = scene.choose("winner", "Who won the Harrowing Trial?", options)
    if answer == NOBODY:
        scene.say("The pool keeps its prize.")
        return
    gain(scene.ctx, STONE, scene.ctx.party.hero(options[answer]))
    scene.gained.append(STONE)
    scene.say(f"{options[answer]} gains a {STONE}.")
