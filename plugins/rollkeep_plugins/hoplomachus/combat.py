"""A combat, from its event card to its result. The fighting itself happens on the group's arena."""

from collections.abc import Iterator
from typing import Literal

from rollkeep.api import Refusal, Reply, counted, look_up
from rollkeep_plugins.hoplomachus import bag, events, journey, pad, rewards, views
from rollkeep_plugins.hoplomachus.state import ACTS, Combat, Fight, Game, Roll, follows_rivals

SCIONS_REGION = "Vesuvians"


def start_event(ctx: Game, kind: Literal["sport", "bloodshed"]) -> Reply:
    card = events.draw(ctx, kind, "play")
    return _start(ctx, kind, card or "the top card of your deck")


def start_primus(ctx: Game, typed: str) -> Reply:
    state = ctx.state
    name = look_up(typed, state.unbeaten, "an unbeaten primus")
    if state.modules.rivals:
        ctx.note(f"Event card: {events.draw(ctx, 'primus', 'play')}")
    ctx.note(f"Lineup: {_lineup(ctx)}.")
    if state.modules.boots or state.modules.rivals:
        ctx.note("The primus has the Health on its chip.")
    return _start(ctx, "primus", name)


def start_scion(ctx: Game) -> Reply:
    state = ctx.state
    if state.act < ACTS:
        first = (ACTS - 1) * state.act_length + 1
        raise Refusal(f"{state.scion} cannot be faced before Act IV, which begins in week {first}.")
    journey.enter(ctx, SCIONS_REGION)
    if state.modules.boots:
        count = len(state.unbeaten)
        ctx.note(f"{counted(count, 'bane')}, one for each unbeaten primus, in place of Pluto's Domain.")
        if count:
            bag.gain_banes(ctx, count)
    else:
        ctx.note("Pluto's Domain: a bane for each Vesuvian left in the faction stack, with /hoplomachus bane.")
    return _start(ctx, "scion", state.scion or "the scion")


def current(ctx: Game) -> Combat:
    if ctx.state.combat is None:
        raise Refusal("No combat is under way. /hoplomachus next shows what comes now.")
    return ctx.state.combat


def roll(ctx: Game, dice: str, who: str) -> Reply:
    rolled = ctx.roll_pool(dice)
    if ctx.state.combat:
        ctx.state.combat.last_roll = Roll(dice, who)
    return Reply(f"{who}: {rolled}", data={"symbols": dict(rolled.totals)})


def reroll(ctx: Game, opportunity: str, last: Roll) -> Reply:
    events.spend_opportunity(ctx, opportunity)
    ctx.note("Every die is rolled again, and the old roll has no effect.")
    return roll(ctx, last.dice, last.who)


def lose_tribune(ctx: Game) -> Reply:
    combat = current(ctx)
    if combat.kind != "sport":
        raise Refusal("Only a Sport event has a tribune.")
    combat.last_roll = None
    if not ctx.state.modules.boots:
        return Reply("The tribune falls", "Your hero loses HP as the core rules say: /hoplomachus adjust name:hp")
    pad.add(ctx, "influence", ctx.state.act)
    return Reply("The tribune falls", f"That costs no HP, but {ctx.state.act} influence in {views.act_name(ctx)}.")


def win(ctx: Game) -> Reply:
    state, combat = ctx.state, _close(ctx)
    if combat.kind == "scion":
        return journey.finish(ctx, won=True)
    if combat.kind == "primus":
        for primus in state.primuses:
            primus.beaten |= primus.name == combat.title
        ctx.changed(f"Primuses beaten: {len(state.beaten)} of {len(state.primuses)}")
        if state.modules.boots:
            ctx.changed(f"Primus modifier {len(state.beaten)} on the reference sheet applies from now on")
    return rewards.earn(ctx, combat)


def lose(ctx: Game, *, blessing: bool) -> Reply:
    combat = _close(ctx)
    if blessing:
        pad.add(ctx, "blessings", -1)
    ctx.note("Your core rules have any other cost of a loss. Record it with /hoplomachus adjust.")
    return journey.end_week(ctx, f"You lose the {combat.kind.title()} combat")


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
    if not state.modules.boots:
        if kind != "scion":
            ignored = kind == "primus" and not state.modules.rivals
            yield "Act modifiers are ignored." if ignored else f"The modifiers of {views.act_name(ctx)} apply."
    elif kind == "scion":
        yield "No primus modifier applies."
    elif state.beaten:
        yield f"Primus modifiers: the reference sheet's first {len(state.beaten)}, unless the card ignores modifiers."


def _close(ctx: Game) -> Combat:
    state, combat = ctx.state, current(ctx)
    state.combat = None
    events.discard_played(ctx)
    if state.modules.strange_sands:
        state.side = "B" if state.side == "A" else "A"
        ctx.changed(f"The arena flips to side {state.side}")
    return combat
