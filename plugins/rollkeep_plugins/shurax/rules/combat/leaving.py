"""Ways out of a fight, which one player proposes and the group decides on: fleeing, bribing and surrendering."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rollkeep.api import KEEPER, Action, Hero, Question, Reply, Setting, listed, menu, step
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.stat_tests import chance_of_passes, stats_needed
from rollkeep_plugins.shurax.rules.combat import spoils
from rollkeep_plugins.shurax.rules.combat.profiles import ask_once, card_of, says
from rollkeep_plugins.shurax.rules.combat.reading import clauses
from rollkeep_plugins.shurax.rules.combat.scene import Scene
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import BRIBED, FLED, SURRENDERED, Battle, Opponent
from rollkeep_plugins.shurax.state.counters import RANKS

_LABELS = {FLED: "Flee", BRIBED: "Bribe", SURRENDERED: "Surrender"}
_FIGHT_ON = "fight on"


def may_flee(battle: Battle) -> bool:
    return not any(opponent.no_fleeing for opponent in battle.opponents)


def may_bribe(battle: Battle) -> bool:
    return not any(opponent.no_bribes or opponent.kind == "Guards" for opponent in battle.opponents)


def ways_out(scene: Scene) -> dict[str, str]:
    is_held = any("tenacious" in scene.profile(foe).keywords.flags for foe in scene.foes)
    is_open = {
        FLED: may_flee(scene.battle) and not (is_held or scene.round.tried_to_flee),
        BRIBED: may_bribe(scene.battle) and not _why_no_bribe(scene),
        SURRENDERED: any(opponent.takes_surrender for opponent in scene.battle.opponents),
    }
    return {way: label for way, label in _LABELS.items() if is_open[way]}


def propose(ctx: Ctx, hero: Hero, way: str) -> Reply:
    """In a step. What the Core book or the card says is asked first, so that the group decides knowing it."""
    scene = Scene(ctx)
    if way == FLED:
        _learn_fleeing(ctx)
    elif way == BRIBED:
        for opponent in _leaders(scene.battle):
            ask_once(ctx, card_of(ctx, opponent), "bribe")
        if why := _why_no_bribe(scene):
            return Reply(why)
    scene.round.proposal = way
    return Reply(f"{hero} proposes to {_LABELS[way]}.")


def question(scene: Scene) -> Question:
    way = scene.round.proposal if scene.round.proposal in ways_out(scene) else ""
    price = f" It costs {listed(_prices(scene))}." if way == BRIBED else ""
    prompt = f"Does the party {_LABELS[way]}?{price}" if way else "That way out has closed."
    return Question(decision, prompt, by=scene.seats)


@menu("combat.leave")
def decision(ctx: Ctx) -> Iterator[Action]:
    scene = Scene(ctx)
    way = scene.round.proposal
    if way in ways_out(scene):
        yield Action(_LABELS[way], _leave, way, chance=_chance_to_flee(scene) if way == FLED else None)
    yield Action("Fight on", _fight_on, harmless=True)


def _leave(ctx: Ctx, way: str) -> None:
    if way == FLED:
        ctx.say("The party tries to Flee.")
        ctx.then(flee)
        return
    Scene(ctx).round.proposal = ""
    ctx.end_fight(way)


def _fight_on(ctx: Ctx) -> Reply:
    Scene(ctx).round.proposal = ""
    return Reply("The party fights on.")


@step("combat.flee")
def flee(ctx: Ctx) -> None:
    if not (ctx.in_fight and ctx.state.combat.battle and (scene := Scene(ctx)).round.proposal == FLED):
        return
    stat = ctx.setting(settings.FLEE_TEST) or settings.ON_THE_TABLE
    if stat == settings.ON_THE_TABLE:
        prompt = "Roll to Flee by the Core book. Did you get away?"
        is_away = ctx.choose("away", prompt, ["Yes", "No"], by=scene.seats, fact=True) == "Yes"
    elif stat == settings.NO_ROLL:
        is_away = True
    else:
        ask_missing(ctx, scene.heroes, *stats_needed(stat, scene.test_terms(scene.heroes[0], stat)[1]))
        is_away = sum(scene.test(hero, stat) for hero in scene.heroes) >= _passes_needed(scene)
    scene.round.proposal, scene.round.tried_to_flee = "", True
    if is_away:
        ctx.end_fight(FLED)
    elif ctx.setting(settings.FLEE_FAILURE) == _FIGHT_ON:
        ctx.tell("The party fails to get away, and fights on.")
    else:
        scene.round.declared, scene.round.phase = {}, "opponent"
        ctx.tell("The party fails to get away, and loses the round.")


def _learn_fleeing(ctx: Ctx) -> None:
    rules: dict[Setting[Any], str] = {}

    def ask(setting: Setting[str | None], prompt: str, **labels: str) -> str:
        options = {choice: labels.get(choice, choice.capitalize()) for choice in setting.choices}
        rules[setting] = ctx.setting(setting) or ctx.choose(setting.name, prompt, options, by=KEEPER)
        return rules[setting]

    test = ask(settings.FLEE_TEST, "By the Core book, what is tested to Flee? I ask only once.", table="We roll it")
    if test in RANKS:
        ask(settings.FLEE_PASSES, "How many heroes must pass that test?", half="Half, rounded up")
    if test != settings.NO_ROLL:
        ask(settings.FLEE_FAILURE, "What do the heroes do if they fail to Flee?")
    for setting, value in rules.items():
        if ctx.setting(setting) is None:
            ctx.configure(setting, value)


def _passes_needed(scene: Scene) -> int:
    count = len(scene.heroes)
    return {"one": 1, "half": (count + 1) // 2}.get(scene.ctx.setting(settings.FLEE_PASSES) or "", count)


def _chance_to_flee(scene: Scene) -> Fraction | None:
    stat, heroes = scene.ctx.setting(settings.FLEE_TEST) or "", scene.heroes
    if stat not in RANKS or any(scene.test_terms(hero, stat) != (0, None) for hero in heroes):
        return None
    return chance_of_passes(scene.ctx, heroes, stat, _passes_needed(scene), or_critical=False)


def _leaders(battle: Battle) -> list[Opponent]:
    return [opponent for opponent in battle.opponents if not opponent.minion]


def _prices(scene: Scene) -> list[str]:
    return [part for each in _leaders(scene.battle) for part in clauses(says(card_of(scene.ctx, each), "bribe"))]


def _why_no_bribe(scene: Scene) -> str:
    for opponent in _leaders(scene.battle):
        price = card_of(scene.ctx, opponent).fields.get("bribe")
        if opponent.vitals or (price is not None and not clauses(str(price))):
            return f"{opponent.name} takes no bribes."
    if spoils.can_pay(scene.ctx, _prices(scene)):
        return ""
    return f"The party cannot pay {listed(_prices(scene))}."
