"""What a fight asks now, and what it does by itself."""

from collections.abc import Callable, Iterator

from rollkeep.api import Question, Reply, step
from rollkeep_plugins.shurax.rules.combat import aiming, allies, by_hand, declaring, ending, entering, leaving, rounds
from rollkeep_plugins.shurax.rules.combat.scene import Scene, has_heroes, is_on_the_table
from rollkeep_plugins.shurax.rules.combat.start import open_next
from rollkeep_plugins.shurax.state import Ctx


def questions(ctx: Ctx) -> Iterator[Question]:
    battle = ctx.state.combat.battle
    if battle is None or not ctx.in_fight:
        return
    scene, outcome = Scene(ctx), list(ending.questions(ctx, battle))
    if is_on_the_table(ctx):
        yield from outcome
        if has_heroes(ctx):
            prompt, offer = f"I can run the fight with {battle.title} for you.", ["Fight it here"]
            yield Question(take_over, prompt, offer, waits=False, posted=False, fact=True)
    elif entering.absent(battle):
        yield from (*entering.questions(scene), *outcome)
    elif ctx.running(go_on, leaving.flee):
        yield from outcome
    elif battle.round.phase == "declaration":
        yield from (*declaring.questions(scene), *outcome)
    else:
        yield from (*_before_resolution(scene), *outcome)


def advance(ctx: Ctx) -> None:
    combat, present = ctx.state.combat, {hero.name for hero in ctx.party.heroes}
    combat.tactics = {name: tactics for name, tactics in combat.tactics.items() if name in present}
    combat.corroded = {name: turn for name, turn in combat.corroded.items() if turn == ctx.state.turn}
    if not combat.owed:
        combat.unattended = 0
        ctx.end_fight("stopped")  # The game was begun again in the middle of one.
        return
    if combat.battle is None:
        open_next(ctx)
    allies.keep_in_step(ctx, combat.owed[0])
    if not ctx.in_fight:
        if not ctx.running(ending.over):
            ctx.stop(go_on)
            ctx.start(ending.over)
    elif not ctx.running(go_on, leaving.flee) and _next_job(Scene(ctx)):
        ctx.start(go_on)


@step("combat.take_over")
def take_over(ctx: Ctx, _: str) -> Reply:
    Scene(ctx).battle.was_taken_over = True
    return Reply("I run this fight.", "The GM can have me run them all, with /campaign set.")


@step("combat.go_on")
def go_on(ctx: Ctx) -> None:
    """Play on until a player is needed."""
    if not (ctx.state.combat.battle and ctx.in_fight):
        return
    scene = Scene(ctx)
    while ctx.in_fight and (job := _next_job(scene)):
        job(scene)
        if job is _call_hook:
            break
    scene.report()


def _next_job(scene: Scene) -> Callable[[Scene], None] | None:
    this = scene.round
    if is_on_the_table(scene.ctx):
        return None
    if entering.absent(scene.battle) and scene.heroes:
        return entering.enter if entering.ready(scene) else None
    if this.phase == "resolution" and scene.heroes:
        return None if any(_before_resolution(scene)) else rounds.finish
    if scene.outcome:
        return _end
    if this.phase == "declaration":
        return _close_declarations if declaring.is_complete(scene) else None
    return _call_hook if scene.battle.each_round and not this.hook_has_run else rounds.act


def _before_resolution(scene: Scene) -> Iterator[Question]:
    yield from aiming.questions(scene)
    if scene.round.by_hand:
        yield by_hand.question(scene)


def _close_declarations(scene: Scene) -> None:
    if declaring.follow_plans(scene):
        scene.round.phase = "opponent"


def _call_hook(scene: Scene) -> None:
    scene.round.hook_has_run = True
    scene.ctx.then(scene.battle.each_round, **scene.battle.arguments)
    scene.ctx.then(go_on)


def _end(scene: Scene) -> None:
    scene.ctx.end_fight(scene.outcome)
