"""The Declaration phase: every player is asked at once, unless their plan answers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction

from rollkeep.api import APPLY_EFFECT, KEEPER, Action, Field, Hero, Question, Reply, listed, menu, step
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing, stat_questions
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.bazaar.using import SUPPLIES, choose_patient
from rollkeep_plugins.shurax.rules.combat import actions, items, leaving, plans
from rollkeep_plugins.shurax.rules.combat.reading import clauses
from rollkeep_plugins.shurax.rules.combat.scene import Scene, has
from rollkeep_plugins.shurax.rules.heroes import abilities
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD_RATING, MASTERIES, VITALS

_PASSIVE = (actions.DEFEND, actions.NOTHING)
_PLAIN_LABELS = {"item": "Use an item", **{str(stat): stat.title() for stat in MASTERIES}}
"""For a button that several heroes share, where their costs or items differ."""


def questions(scene: Scene) -> Iterator[Question]:
    if scene.round.proposal:
        yield leaving.question(scene)
        return
    if _lacks_outlast_rule(scene):
        prompt = "In the Core rulebook, does a test against Outlast take a hero's action? I ask only once."
        yield Question(outlast_rule, prompt, {"action": "Their action", "free": "Free"}, by=KEEPER)
        return
    lacking = [(hero, stat) for hero in scene.heroes for stat in _stats_needed(scene, hero) if hero[stat] is None]
    yield from stat_questions(lacking)
    yield from (_favored_question(hero) for hero in scene.heroes if _lacks_favored(scene, hero))
    ready = [hero for hero in scene.heroes if not any(hero is other for other, _ in lacking)]
    awaited = [hero for hero in ready if _why_awaited(scene, hero) is not None]
    for offer, alike in _alike(scene).items() if awaited else ():
        if asked := [hero for hero in alike if hero in awaited]:
            ready = [hero for hero in ready if hero not in asked]
            seats, which = [hero.seat for hero in asked], {"offer": offer, "round": scene.fight.round}
            yield Question(declarations, _prompt(scene, asked), by=seats, arguments=which, each=True)
    yield from (_declaration(scene, hero, waits=hero in awaited) for hero in ready)


def is_complete(scene: Scene) -> bool:
    return not any(question.waits for question in questions(scene))


def follow_plans(scene: Scene) -> bool:
    """Declare for those who have not. False if that took a roll which failed, or an item that another plan needed."""
    for hero in scene.heroes:
        if hero.name not in scene.round.declared:
            if plans.why_asked(scene, hero) is not None or not actions.declare(scene, hero, plans.follow(scene, hero)):
                return False
            scene.round.by_plan.append(hero.name)
    return True


@menu("combat.declare")
def declarations(ctx: Ctx, hero: Hero | None = None, offer: str = "", **_: object) -> Iterable[Action]:
    """One hero's, or those that the heroes with this `offer` share."""
    scene = Scene(ctx)
    if hero:
        return _options(scene, hero).values()
    first, *others = [_options(scene, each) for each in _alike(scene).get(offer, [])] or [{}]
    shared = []
    for name, action in first.items():
        label = action.label if all(other[name].label == action.label for other in others) else _PLAIN_LABELS[name]
        shared.append(Action(label, _for_own_hero, name, chance=action.chance, harmless=action.harmless))
    return shared


def _options(scene: Scene, hero: Hero) -> dict[str, Action]:
    offered, options = actions.open_to(scene, hero), {}
    harmless = _harmless(scene, hero, offered)
    for action, label in offered.items():
        chance = _chance_to_outlast(scene, hero) if action == actions.OUTLAST else None
        declare = _use_mastery if action in MASTERIES else _declare
        options[action] = Action(label, declare, hero, action, chance=chance, harmless=action == harmless)
    if uses := list(items.uses(scene, hero).values()):
        options["item"] = Action(f"Use {uses[0]}" if len(uses) == 1 else "Use an item", _use_item, hero)
    return options | {"plan": Action("Battle plan", plans.ask, hero), "more": Action("More", _open_more, hero)}


def _alike(scene: Scene) -> dict[str, list[Hero]]:
    """Heroes with the same options and odds share one row of buttons, unless a player has to tell two apart."""
    seats, groups = [hero.seat for hero in scene.heroes], defaultdict(list)
    for hero in scene.heroes if len(seats) > 1 and not scene.round.asks_apart else ():
        if seats.count(hero.seat) == 1 and all(hero[stat] is not None for stat in _stats_needed(scene, hero)):
            options = _options(scene, hero).items()
            offer = [(_PLAIN_LABELS.get(name, each.label), str(each.chance), each.harmless) for name, each in options]
            groups[str(offer)].append(hero)
    return groups


def _for_own_hero(ctx: Ctx, option: str) -> Reply | None:
    scene = Scene(ctx)
    return _options(scene, next(hero for hero in scene.heroes if hero.seat == ctx.seat))[option].take(ctx)


def _harmless(scene: Scene, hero: Hero, offered: Collection[str]) -> str:
    """An absent player's hero Defends. With nobody else there to win the fight, that would never end it."""
    is_helped = any(other.seat != hero.seat and _is_attended(scene.ctx, other) for other in scene.heroes)
    choices = _PASSIVE if is_helped else (actions.ATTACK, actions.OUTLAST, *_PASSIVE)
    return next(action for action in choices if action in offered)


def _is_attended(ctx: Ctx, hero: Hero) -> bool:
    return hero.seat in (*ctx.players, *ctx.gms) and hero.seat not in ctx.turns.away


def _chance_to_outlast(scene: Scene, hero: Hero) -> Fraction | None:
    stat = actions.outlast_stat(scene, hero)
    return chances(scene.ctx, {stat: ([hero], stat)}).get(stat) if scene.test_terms(hero, stat) == (0, None) else None


def _declare(ctx: Ctx, hero: Hero, action: str, label: str = "") -> Reply:
    scene = Scene(ctx)
    label = label or actions.open_to(scene, hero)[action]
    if _is_attended(ctx, hero):
        ctx.state.combat.unattended = 0
    if not actions.declare(scene, hero, action):
        return Reply(f"{hero} is too sick to spend Energy in this round.")
    return Reply(f"{hero} declares {label}.")


def _use_mastery(ctx: Ctx, hero: Hero, stat: str) -> Reply:
    ask_missing(ctx, [hero], stat)
    mastery = actions.ask_mastery(ctx, hero, stat)
    ctx.state.combat.of(hero.name).masteries[stat] = mastery
    if stat not in actions.open_to(Scene(ctx), hero):
        return Reply(f"{hero}'s {stat.title()} is noted, but cannot be used now.")
    return _declare(ctx, hero, stat)


def _use_item(ctx: Ctx, hero: Hero) -> Reply:
    uses = items.uses(Scene(ctx), hero)
    use = ctx.choose("use", f"What does {hero} use while Defending?", uses, by=hero.seat)
    items.learn(ctx, item := items.item_of(use))
    if not items.may_be_used(ctx, item):
        return Reply(f"{item} is of no use in combat.")
    if item == SUPPLIES:
        choose_patient(ctx, hero)
    return _declare(ctx, hero, actions.DEFEND if item == SUPPLIES else use, f"Defend, with {uses[use]}")


@step("combat.favored")
def set_favored(ctx: Ctx, form: dict[str, str | None], hero: Hero) -> Reply:
    favored = ctx.state.combat.of(hero.name).favored = ", ".join(clauses(form["type"] or ""))
    return Reply(f"{hero}'s Favored Opponent is {favored}." if favored else f"{hero} has no Favored Opponent.")


@step("combat.outlast_rule")
def outlast_rule(ctx: Ctx, test: str) -> Reply:
    box = Field("step", "Outlast lost", low=1, high=99, example="1")
    form = ctx.fill_in("step", "How much Outlast does a passed test take?", "Enter the amount", [box])
    ctx.configure(settings.OUTLAST_TEST, test)
    ctx.configure(settings.OUTLAST_STEP, form["step"])
    return Reply(f"A passed test takes {form['step']} Outlast.", "The GM can change that with /campaign set.")


def _why_awaited(scene: Scene, hero: Hero) -> str | None:
    return None if hero.name in scene.round.declared else plans.why_asked(scene, hero)


def _prompt(scene: Scene, heroes: list[Hero]) -> str:
    whys = dict.fromkeys(filter(None, (_why_awaited(scene, hero) for hero in heroes)))
    vitals = [", ".join(f"{vital.title()} {hero[vital]}" for vital in VITALS) for hero in heroes]
    if len(heroes) > 1:
        vitals = [f"{hero}: {own}" for hero, own in zip(heroes, vitals, strict=True)]
    asking = f"In round {scene.fight.round}, what {'do' if len(heroes) > 1 else 'does'} {listed(heroes)} do?"
    return " ".join([*whys, f"{asking} ({' · '.join(vitals)})"])


def _declaration(scene: Scene, hero: Hero, *, waits: bool) -> Question:
    """One who has declared, or has a plan, may still choose otherwise from /play."""
    prompt = _prompt(scene, [hero])
    if hero.name in scene.round.declared:
        prompt = f"{hero} has declared for round {scene.fight.round}, and may still change that."
    who = {"hero": hero, "round": scene.fight.round, "owed": waits}  # So that it is posted anew when these change.
    return Question(declarations, prompt, by=hero.seat, arguments=who, waits=waits, posted=waits)


def _open_more(ctx: Ctx, hero: Hero) -> Reply | None:
    """As a sub-menu, it would look up the ways out for each hero after every tap."""
    return ctx.choose_action("more", f"What else does {hero} do?", _more(ctx, hero))


def _more(ctx: Ctx, hero: Hero) -> Iterator[Action]:
    scene = Scene(ctx)
    for way, label in leaving.ways_out(scene).items():
        yield Action(label, leaving.propose, hero, way)
    yield APPLY_EFFECT
    for card in abilities.usable(ctx, hero):
        yield Action(f"Use {card.name}", abilities.use, hero, card)
    if len(scene.foes) > 1:
        yield Action("Change target", _change_target, hero)
    for stat in scene.spent(hero).sustained:
        yield Action(f"Stop Sustaining {stat.title()}", _release, hero, stat)
    for stat in ctx.state.combat.seen(hero.name).masteries:
        yield Action(f"Correct {stat.title()}", _correct_mastery, hero, stat)
    yield Action("Favored Opponent", _correct_favored, hero)


def _change_target(ctx: Ctx, hero: Hero) -> Reply:
    target = ctx.choose("target", f"Whom does {hero} go for?", [foe.name for foe in Scene(ctx).foes], by=hero.seat)
    ctx.fight.fighter(hero.name).target = target
    return Reply(sentence(f"{hero} goes for {target}"))


def _release(ctx: Ctx, hero: Hero, stat: str) -> Reply:
    Scene(ctx).spend(hero).sustained.remove(stat)
    return Reply(f"{hero} stops Sustaining {stat.title()}.")


def _correct_mastery(ctx: Ctx, hero: Hero, stat: str) -> Reply:
    mastery = actions.ask_mastery(ctx, hero, stat, again=True)
    ctx.state.combat.of(hero.name).masteries[stat] = mastery
    return Reply(f"{hero}'s {stat.title()} costs {mastery.cost} Energy: {mastery.words}")


def _correct_favored(ctx: Ctx, hero: Hero) -> Reply:
    asked = _favored_question(hero)
    return set_favored(ctx, ctx.fill_in("favored", asked.prompt, "Enter the type", asked.fields), hero)


def _favored_question(hero: Hero) -> Question:
    box = Field("type", "Its type, or none", required=False, example="none")
    prompt, who = f"What is {hero}'s Favored Opponent? I ask only once.", {"hero": hero}
    return Question(set_favored, prompt, ["Favored Opponent"], by=hero.seat, arguments=who, fields=[box], fact=True)


def _lacks_favored(scene: Scene, hero: Hero) -> bool:
    """It adds to damage, so no round waits for it from a hero who only Defends."""
    is_known = scene.ctx.state.combat.seen(hero.name).favored is not None
    is_passive = scene.round.declared.get(hero.name) in _PASSIVE and not scene.spent(hero).sustained
    return not (is_known or is_passive) and any(scene.profile(foe).types for foe in scene.foes)


def _lacks_outlast_rule(scene: Scene) -> bool:
    is_known = scene.ctx.setting(settings.OUTLAST_TEST) and scene.ctx.setting(settings.OUTLAST_STEP)
    return not is_known and bool(actions.outlasting(scene))


def _stats_needed(scene: Scene, hero: Hero) -> Iterator[str]:
    """All that the round could read from the sheet, so that nothing is asked once its dice are rolling."""
    yield from (*VITALS, actions.ATTACK, actions.DEFEND)
    yield from ["survival"] * has(hero, "Poisoned")
    yield from scene.spent(hero).sustained
    for foe in scene.foes:
        profile = scene.profile(foe)
        yield from profile.outlast_tests
        effects = (effect for line in profile.key for effect in scene.read(line.words, "opponent").effects)
        if profile.keywords.sizes or any(effect.verb == "irradiated" for effect in effects):
            yield FOOD_RATING
