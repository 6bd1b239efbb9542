"""A combat, from its event card to its result. The fighting happens in the arena here, or on the group's own."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rollkeep.api import Question, Reply, command, counted, listed, step
from rollkeep_plugins.hoplomachus import (
    arena,
    arena_moves,
    bag,
    deploying,
    events,
    journey,
    pad,
    rewards,
    rolls,
    stacks,
    views,
)
from rollkeep_plugins.hoplomachus.state import WHICH, Combat, Fight, Game, follows_rivals, movers, require_playing

SCIONS_REGION = "Vesuvians"
REROLL, HERO_ATTACKS = "Reroll with ", "Hero attacks"


def start_event(ctx: Game, kind: Literal["sport", "bloodshed"]) -> Reply:
    card = events.draw(ctx, kind, "play")
    return _start(ctx, kind, card or "the top card of your deck")


def start_primus(ctx: Game, name: str) -> Reply:
    state = ctx.state
    if state.modules.rivals:
        ctx.note(f"Event card: {events.draw(ctx, 'primus', 'play')}")
    ctx.note(f"Lineup: {_lineup(ctx)}.")
    if state.modules.boots or state.modules.rivals:
        ctx.note("The primus has the Health on its chip.")
    return _start(ctx, "primus", name)


def start_scion(ctx: Game) -> Reply:
    state = ctx.state
    journey.enter(ctx, SCIONS_REGION)
    if state.modules.boots:
        count = len(state.unbeaten)
        ctx.note(f"{counted(count, 'bane')}, one for each unbeaten primus, in place of Pluto's Domain.")
        if count:
            bag.gain_banes(ctx, count)
    elif stack := stacks.dealt(ctx).get(SCIONS_REGION):
        ctx.note(f"Pluto's Domain: {counted(stack.count(), 'bane')}, one for each Vesuvian left in the faction stack.")
        if stack.count():
            bag.gain_banes(ctx, stack.count())
    else:
        ctx.note("Pluto's Domain: a bane for each Vesuvian left in the faction stack, with More in /play.")
    return _start(ctx, "scion", state.scion or "the scion")


def question(ctx: Game, combat: Combat) -> Question:
    state, kind = ctx.state, combat.kind.title()
    pools = {}
    if combat.last_roll and state.modules.boots:
        pools = {REROLL + card: combat.last_roll.dice for card in events.held(ctx)}
    if ctx.in_fight:
        moves = [*arena_moves.offered(ctx, combat), *pools]
        pools |= {move: arena.stats(ctx, unit).attack for move, (unit, _) in arena_moves.attacks(ctx).items()}
        prompt = f"{kind} combat, round {ctx.fight.round}. Play both sides, then say how it ends."
        if not arena.has_rivals(ctx):
            prompt = f"{kind} combat. Deploy the rivals of its lineup, and your own units."
        elif not ctx.fight.standing(arena.RIVALS):
            prompt, moves = f"{kind} combat. No rival is left standing: is it won?", ["Won", *moves]
    else:
        pools |= {HERO_ATTACKS: state.pad.attack} if state.pad.attack else {}
        moves = [deploying.SET_OUT] * state.boards + list(pools)
        prompt = f"Fight {'here or ' * state.boards}on your own arena, then say how the {kind} combat ends."
    moves = list(dict.fromkeys([*moves, *["Tribune falls"] * (combat.kind == "sport"), "Won", "Lost"]))
    odds = {move: rolls.chance_to_hit(ctx, pools[move]) for move in moves if move in pools and state.boards}
    if chances := {move: chance for move, chance in odds.items() if chance}:
        prompt += " Odds are of one hit or more."
    return Question(fight, prompt, moves, by=movers(ctx), fact=True, chances=chances)


@step("combat.fight")
def fight(ctx: Game, move: str) -> Reply | None:
    combat, hero = ctx.state.combat, ctx.state.pad
    assert combat
    if move.startswith(REROLL) and combat.last_roll:
        return rolls.reroll(ctx, combat.last_roll, move.removeprefix(REROLL))
    if move == HERO_ATTACKS:
        return rolls.ask_and_roll(ctx, hero.attack or "", hero.hero or "Your hero")
    actions = {"Won": _win, "Lost": _lose, "Tribune falls": _lose_tribune, deploying.SET_OUT: deploying.set_out}
    if ctx.in_fight and move in ("Won", "Lost") and (rivals := ctx.fight.standing(arena.RIVALS)):
        ctx.require_consent(f"end the combat as {move.lower()}, with {listed(rivals)} still standing")
    if move in actions:
        return actions[move](ctx, combat)
    return arena_moves.make(ctx, combat, move)


def fall_question(ctx: Game) -> Question:
    loses = "If that loses the combat, what" if ctx.state.combat else "What"
    prompt = f"{ctx.state.pad.hero} is at 0 HP. {loses} do your core rules make of it?"
    return Question(pay_for_loss, prompt, _costs(ctx), by=movers(ctx), fact=True)


@step("combat.fall")
def pay_for_loss(ctx: Game, cost: str) -> Reply:
    state, combat = ctx.state, ctx.state.combat
    if cost == "The campaign is lost":
        return journey.finish(ctx, won=False)
    if combat:
        _close(ctx, "lost")
    if cost == "Spend a blessing":
        pad.add(ctx, "blessings", -1)
    if state.pad.hp == 0:
        state.pad.hp = state.pad.health or None
        ctx.changed(f"HP is back at full Health (our default): {pad.shown(state.pad.hp)}")
    ctx.note("Your core rules have any other cost. Record it with More in /play.")
    if combat:
        return journey.end_week(ctx, f"You lose the {combat.kind.title()} combat")
    return Reply(f"{state.pad.hero} gets up")


@command("hoplomachus result")
def result(
    ctx: Game, outcome: Annotated[Literal["won", "lost", "tribune"], "How it ended, or that the tribune fell."]
) -> Reply:
    """Report how the combat went."""
    require_playing(ctx)
    return ctx.answer(fight, "Tribune falls" if outcome == "tribune" else outcome.title())


def _lose_tribune(ctx: Game, combat: Combat) -> Reply:
    combat.last_roll = None
    if not ctx.state.modules.boots:
        return Reply("The tribune falls", "Your hero loses HP as the core rules say. Record it with More in /play.")
    pad.add(ctx, "influence", ctx.state.act)
    return Reply("The tribune falls", f"That costs no HP, but {ctx.state.act} influence in {views.act_name(ctx)}.")


def _win(ctx: Game, combat: Combat) -> Reply:
    state = ctx.state
    state.rivals = rewards.recruitable(ctx)
    _close(ctx, "won")
    if combat.kind == "scion":
        return journey.finish(ctx, won=True)
    if combat.kind == "primus":
        for primus in state.primuses:
            primus.beaten |= primus.name == combat.title
        ctx.changed(f"Primuses beaten: {len(state.beaten)} of {len(state.primuses)}")
        if state.modules.boots:
            ctx.changed(f"Primus modifier {len(state.beaten)} on the reference sheet applies from now on")
    return rewards.earn(ctx, combat)


def _lose(ctx: Game, combat: Combat) -> Reply:
    return pay_for_loss(ctx, ctx.choose(WHICH, "What do your core rules make of this loss?", _costs(ctx), fact=True))


def _costs(ctx: Game) -> list[str]:
    return ["Spend a blessing"] * bool(ctx.state.pad.blessings) + ["Spend nothing", "The campaign is lost"]


def _start(ctx: Game, kind: Fight, title: str) -> Reply:
    ctx.state.combat = Combat(kind, title)
    for line in _conditions(ctx, kind):
        ctx.note(line)
    return Reply(f"{kind.title()} combat: {title}")


def _lineup(ctx: Game) -> str:
    modules = ctx.state.modules
    if follows_rivals(ctx):
        return "on the event card" + (
            ", as The Rivals overrules Mercury's Boots (our default)" if modules.boots else ""
        )
    return f"circle {len(ctx.state.beaten) + 1} of the reference sheet" if modules.boots else "in your core rules"


def _conditions(ctx: Game, kind: Fight) -> Iterator[str]:
    state = ctx.state
    if state.modules.strange_sands:
        yield f"Use side {state.side} of the arena reference."
    yield from filter(None, [views.arena_rules(ctx)])
    if not state.modules.boots:
        if kind != "scion":
            ignored = kind == "primus" and not state.modules.rivals
            yield "Act modifiers are ignored." if ignored else f"The modifiers of {views.act_name(ctx)} apply."
    elif kind == "scion":
        yield "No primus modifier applies."
    elif state.beaten:
        yield f"Primus modifiers: the reference sheet's first {len(state.beaten)}, unless the card ignores modifiers."


def _close(ctx: Game, outcome: str) -> None:
    state = ctx.state
    state.combat = None
    ctx.end_fight(outcome)
    events.discard_played(ctx)
    if state.modules.strange_sands:
        state.side = "B" if state.side == "A" else "A"
        ctx.changed(f"The arena flips to side {state.side}")
