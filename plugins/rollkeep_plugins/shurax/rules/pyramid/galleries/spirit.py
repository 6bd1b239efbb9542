"""Gallery 6, the Lost Spirit, and Gallery 7, the Spring where it comes to rest."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollkeep.api import Field, Refusal, counted, listed, step
from rollkeep_plugins.shurax.card_kinds import CARAVAN_MASTER
from rollkeep_plugins.shurax.rules.basics.cards import gain
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.roster import box_seats
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances, roll_together, stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import heal, living
from rollkeep_plugins.shurax.rules.pyramid.maps import read_reward
from rollkeep_plugins.shurax.rules.pyramid.play import NO_HEROES, ask_keeper, ask_party, fill_in_from_box, read_card
from rollkeep_plugins.shurax.rules.pyramid.rewards import pay
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.rules.world.villain import owe_villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import RANKS, VITALS
from rollkeep_plugins.shurax.state.pyramid import Spirit

ANOTHER = "Another card"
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


@step("pyramid.meet_spirit")
def meet_spirit(ctx: Ctx) -> None:
    if not living(ctx):
        ctx.tell(NO_HEROES)
        return
    if has_map(ctx):
        _meet_from_the_library(ctx)
        return
    fields = [
        Field("health", "Full Health", low=1, high=999),
        Field("energy", "Full Energy", low=0, high=999),
        Field("specialties", "Stat Specialties", example="Attack, Explore"),
    ]
    card = read_card(ctx, "Draw a Caravan Master for the Lost Spirit.", "Enter the card", fields)
    if card:
        _join(ctx, card)


def _meet_from_the_library(ctx: Ctx) -> None:
    prompt, known = "Draw a Caravan Master. Which is it?", ctx.cards.names(CARAVAN_MASTER)
    says = {ANOTHER: "That Caravan Master is new to this server.", "": "The Lost Spirit is {}."}
    name = ask_keeper(ctx, "master", prompt, [*known, ANOTHER], says=says)
    if name == ANOTHER:
        box = Field("name", "The Caravan Master's name", example="Old Maro")
        prompt, named = "Which Caravan Master is it?", "The Lost Spirit has a name now."
        name = ctx.fill_in("new master", prompt, "Name the card", [box], by=box_seats(ctx), says=named)["name"]
    _join(ctx, ctx.cards.ask(CARAVAN_MASTER, name, *VITALS, "specialties").fields)
    ctx.cards.show(name, kind=CARAVAN_MASTER)


def _join(ctx: Ctx, card: Mapping[str, Any]) -> None:
    if expedition := ctx.state.pyramid.expedition:
        expedition.spirit = Spirit(card["health"], card["energy"], list(read_stats(card["specialties"])))
        ctx.tell(ctx.recap(f"The Lost Spirit joins the party, with {spirit_vitals(expedition.spirit)}."))


def spirit_vitals(spirit: Spirit) -> str:
    return f"{spirit.health} Health and {spirit.energy} Energy"


@step("pyramid.drain_spirit")
def drain_spirit(ctx: Ctx) -> None:
    """The tests cost nothing, so every hero makes them unasked."""
    expedition, heroes = ctx.state.pyramid.expedition, living(ctx)
    if not (expedition and (spirit := expedition.spirit)):
        return
    ask_missing(ctx, heroes, *spirit.specialties)
    ctx.tell("The heroes test the Lost Spirit's Specialties, to shield it.")
    successes = [sum(roll.success for roll in roll_together(ctx, hero, spirit.specialties).values()) for hero in heroes]
    best = max(successes, default=0)
    amount = max(0, BASE_DRAIN + len(heroes) - RELIEF * best)
    spirit.health = max(0, spirit.health - max(0, amount - spirit.energy))
    spirit.energy = max(0, spirit.energy - amount)
    working = f"{BASE_DRAIN} + {counted(len(heroes), 'hero', 'heroes')} − {RELIEF} × {counted(best, 'passed test')}"
    ctx.tell(f"The Lost Spirit takes {amount} Energy Drain ({working}), and has {spirit_vitals(spirit)} left.")
    if not spirit.health:
        expedition.spirit = None
        ctx.tell(ctx.recap("The Lost Spirit fades away.") + " Discard its card.")


@step("pyramid.spring")
def spring(ctx: Ctx) -> None:
    expedition = ctx.state.pyramid.expedition
    if ctx.state.pyramid.route and expedition and expedition.spirit:
        vitals = spirit_vitals(expedition.spirit)
        box = Field("reward", "Its Reward, before doubling", example="4 Gold")
        prompt = f"The Lost Spirit finds rest. What Reward does its card give for {vitals}?"
        reward = read_reward(fill_in_from_box(ctx, "reward", prompt, "Enter the Spirit's Reward", [box])["reward"])
        ctx.tell(ctx.recap(f"The Lost Spirit departs, and leaves {pay(ctx, reward, 2)}"))
        expedition.spirit = None
    if not ctx.state.pyramid.dream:
        ctx.then(camp_at_spring)


@step("pyramid.camp_at_spring")
def camp_at_spring(ctx: Ctx) -> None:
    prompt = "Does the party Camp here, which costs a Villain phase? The button shows the chance to uncover the Trial."
    heroes = living(ctx)
    odds = chances(ctx, {CAMP: (heroes, "explore")})
    says = "The party will Camp at the Spring."
    if ask_party(ctx, "camp", prompt, [CAMP, MOVE_ON], chances=odds, harmless=MOVE_ON, says=says) == MOVE_ON:
        ctx.tell("The party does not linger at the Spring.")
        return
    ask_missing(ctx, heroes, "explore")
    ctx.tell(ctx.recap(f"The party Camps at the Spring, and everyone Heals {SPRING_HEALING} Health."))
    for hero in heroes:
        heal(ctx, hero, "health", SPRING_HEALING)
    if ctx.state.pyramid.route:
        owe_villain_phase(ctx)
    if not heroes:
        ctx.tell(f"A successful Explore test uncovers the Harrowing Trial, which wins a {STONE}. {NO_HEROES}")
    elif sum(stat_test(ctx, hero, "explore").success for hero in heroes):
        ctx.tell("Something glints in the pool. One at a time, heroes may try the Arena's Harrowing Trial.")
        ctx.tell("Play it on your table, as Deadly and with no Occurrences.")
        ctx.then(harrowing_trial)


@step("pyramid.harrowing_trial")
def harrowing_trial(ctx: Ctx) -> None:
    options = {f"hero {hero}": hero.name for hero in living(ctx)} | {NOBODY: "Nobody"}
    answer = ask_party(ctx, "winner", "Who won the Harrowing Trial?", options, fact=True)
    if answer == NOBODY:
        ctx.tell("Nobody wins the Harrowing Trial.")
        return
    gain(ctx, STONE, ctx.party.hero(options[answer]))
    ctx.tell(ctx.recap(f"{options[answer]} wins the Harrowing Trial, and gains a {STONE}."), gained=[STONE])
