"""Saying what a play does and to whom, before anyone is asked for a Reaction to it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rollkeep.api import APPLY_EFFECT, Action, Question, Refusal, Reply, menu, named, step
from rollkeep_plugins.nexus.rules import effects, pieces, sides, stack, targets
from rollkeep_plugins.nexus.rules.applying import DECLINED, ask_amount, ask_effect
from rollkeep_plugins.nexus.rules.effects import KINDS
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.settings import HEROES_AIM
from rollkeep_plugins.nexus.state import Ctx, Effect, Play

AIMED_LAST = {"damage": "dealt {} damage", "heal": "healed {} HP", "prevent": "spared {} damage"}
"""The kinds whose amount is known first. The tap that names their last target also declares the play."""
AT_HAND = (*AIMED_LAST, "cancel")
PLAYING_TEXT = ("words.play", "words.ask", "words.do", "words.wait")
MAX_EFFECTS = 30
ADDED = "That is added to the play."


def questions(ctx: Ctx) -> Iterator[Question]:
    play = stack.undeclared(ctx)
    if play is None or play.stage == "unread" or ctx.running(*PLAYING_TEXT):
        return
    side = sides.called(ctx, play.by)
    effect = next(_unaimed(ctx, side, play), None)
    so_far = f"{effects.foretold(play)} " if effects.aims(play) else ""
    prompt = f"{so_far}Does it do anything else?" if so_far else f"What does {play.title} do?"
    if effect:
        prompt = f"{so_far}Who is {AIMED_LAST[effect.kind].format(effect.amount)} by {'it' if so_far else play.title}?"
    if effect and play.stage == "with the heroes":
        yield sides.ask_party(sides.standing(ctx), heroes_aim, prompt, _legal(ctx, side, play, effect))
    else:
        yield Question(aim, prompt, by=side.seat)


@menu("play.aim")
def aim(ctx: Ctx) -> Iterator[Action]:
    side, play = _aimed_play(ctx)
    effect, has_room = next(_unaimed(ctx, side, play), None), len(play.effects) < MAX_EFFECTS
    if effect is None:
        if has_room:
            yield from additions(ctx, AT_HAND)
            yield APPLY_EFFECT
        yield Action("Done", declare, harmless=True)
        return
    names = _legal(ctx, side, play, effect)
    if effect.kind == "damage" and len(names) > 1 and _is_monsters(ctx, play) and ctx.setting(HEROES_AIM):
        yield Action("The Heroes choose", leave_to_heroes)
    else:
        yield from (Action(name, aim_at, name) for name in names)
    if has_room and len(list(KINDS[effect.kind].targets(ctx, side))) > 1:
        yield Action("Each of them", aim_at_each)
        if effect.spread and effect.amount > 1:
            yield Action("Spread it", spread)
    yield Action("Change the amount", change_amount)
    if has_room:
        yield APPLY_EFFECT
    yield Action("Skip the rest", declare, harmless=True)


def additions(ctx: Ctx, kinds: Iterable[str]) -> Iterator[Action]:
    side, play = _aimed_play(ctx)
    for kind in kinds:
        why_not = effects.why_not(ctx, side, kind, reacting=play.is_reaction)
        yield Action(KINDS[kind].label, add_effect, kind, why_not=why_not)


def aim_at(ctx: Ctx, name: str) -> Reply:
    _, play, effect = _next_effect(ctx)
    _give(play, effect, name, effect.amount)
    return _go_on(ctx)


def aim_at_each(ctx: Ctx) -> Reply:
    side, play, effect = _next_effect(ctx)
    play.effects += [replace(effect, target=str(each)) for each in KINDS[effect.kind].targets(ctx, side)]
    effect.amount = 0
    return _go_on(ctx)


def spread(ctx: Ctx) -> Reply:
    side, play, effect = _next_effect(ctx)
    name = ctx.choose("target", "Who gets a part of it?", _legal(ctx, side, play, effect))
    _give(play, effect, name, ask_amount(ctx, effect.amount))
    return _go_on(ctx)


def change_amount(ctx: Ctx) -> Reply:
    _, play, effect = _next_effect(ctx)
    effect.amount = ask_amount(ctx, least=0)
    ctx.state.usual[str(play)] = replace(effect)
    return Reply(f"The amount is {effect.amount} this time.", private=True)


def add_effect(ctx: Ctx, kind: str) -> Reply:
    side, play = _aimed_play(ctx)
    if kind in AIMED_LAST:
        play.effects.append(added := Effect(kind, ask_amount(ctx), spread=True))
        ctx.state.usual[str(play)] = replace(added)
        return Reply(f"The amount is {added.amount}.", private=True)
    effect = ask_effect(ctx, side, kind)
    if effect is None:
        return Reply(DECLINED)
    play.effects.append(effect)
    return Reply(ADDED, private=True)


def declare(ctx: Ctx) -> Reply:
    _, play = _aimed_play(ctx)
    play.stage, play.effects = "declared", [effect for effect in play.effects if effect.target]
    return Reply(effects.foretold(play))


def leave_to_heroes(ctx: Ctx) -> Reply:
    _, play = _aimed_play(ctx)
    play.stage = "with the heroes"
    return Reply(f"The Heroes choose the target of {play.name}.")


@step("play.heroes_aim")
def heroes_aim(ctx: Ctx, name: str) -> Reply:
    _, play = _aimed_play(ctx)
    play.stage = "aiming"
    return aim_at(ctx, name)


def aim_again(ctx: Ctx, shared_names: list[str]) -> None:
    """Naming a placeholder can leave it unclear what a waiting play is aimed at. Its player is then asked again."""
    plays = list(map(str, ctx.state.stack))
    for play in ctx.state.stack:
        for effect in [effect for effect in play.effects if effect.target]:
            if effect.target in shared_names or (effect.kind == "cancel" and effect.target not in plays):
                ctx.note(
                    f"Names have changed, so {play.title} must be aimed again. It was to {effects.worded(effect)}."
                )
                effect.target, play.stage, play.passed = "", "aiming", [play.by]
                if effect.kind not in AIMED_LAST:
                    play.effects.remove(effect)


def ask_volunteers(ctx: Ctx) -> Iterator[Question]:
    """The rulebook has the Heroes aim a Monster. To save a wait the Blight Lord does, and they may overrule that."""
    if seats := [hero.seat for hero in _volunteers(ctx).values()]:
        prompt = "Another Hero may take this Monster's hit instead."
        yield Question(volunteer, prompt, ["Take the hit"], by=seats, waits=False)


@step("play.take_the_hit")
def volunteer(ctx: Ctx, _: str) -> Reply:
    own = {name: hero for name, hero in _volunteers(ctx).items() if hero.seat == ctx.seat}
    hero, play = own[ctx.choose("hero", "Which of your Heroes takes it?", list(own))], ctx.state.stack[-1]
    hits = {effect.target: effect for effect in play.effects if effect.kind == "damage"}
    hit = hits[ctx.choose("for", "Whose hit do you take?", list(hits))]
    spared, hit.target = hit.target, hero.name
    return Reply(f"{hero} takes the hit for {spared}.")


def _volunteers(ctx: Ctx) -> dict[str, Side]:
    if not stack.is_open(ctx) or not _is_monsters(ctx, play := ctx.state.stack[-1]) or ctx.setting(HEROES_AIM):
        return {}
    hit = [effect.target for effect in play.effects if effect.kind == "damage"]
    exposed = targets.exposed(ctx, sides.lord(ctx), []) if hit else []
    return {hero.name: hero for hero in exposed if isinstance(hero, Side) and hero.name not in hit}


def _aimed_play(ctx: Ctx) -> tuple[Side, Play]:
    """The play that is being aimed, and whose it is."""
    play = stack.undeclared(ctx)
    if play is None:
        raise Refusal("That play has been aimed already.")
    return sides.called(ctx, play.by), play


def _next_effect(ctx: Ctx) -> tuple[Side, Play, Effect]:
    """For the actions that are offered only while there is one."""
    side, play = _aimed_play(ctx)
    return side, play, next(_unaimed(ctx, side, play))


def _go_on(ctx: Ctx) -> Reply:
    side, play = _aimed_play(ctx)
    return Reply(ADDED, private=True) if any(_unaimed(ctx, side, play)) else declare(ctx)


def _give(play: Play, effect: Effect, name: str, amount: int) -> None:
    """Aim some of an effect. The shares that one target gets of a Spread are one hit."""
    effect.amount -= amount
    earlier = [e for e in play.effects if (e.kind, e.target) == (effect.kind, name) and e.spread and effect.spread]
    if earlier:
        earlier[0].amount += amount
    else:
        play.effects.append(replace(effect, target=name, amount=amount))


def _unaimed(ctx: Ctx, side: Side, play: Play) -> Iterator[Effect]:
    """The effects that need a target, and have one to be had."""
    return (e for e in play.effects if e.amount and not e.target and _legal(ctx, side, play, e))


def _legal(ctx: Ctx, side: Side, play: Play, effect: Effect) -> list[str]:
    return list(map(str, effects.legal(ctx, side, effect.kind, play.effects)))


def _is_monsters(ctx: Ctx, play: Play) -> bool:
    return not play.fate and bool(named(play.name, pieces.monsters(ctx)))
