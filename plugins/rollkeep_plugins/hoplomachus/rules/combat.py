"""A combat, from its event card to its result. The fighting happens in the arena here, or on the group's own."""

from collections.abc import Iterator
from typing import Literal

from rollkeep.api import PLAY, Action, Question, Reply, listed, menu
from rollkeep_plugins.hoplomachus.rules import arena, arena_moves, bag, events, journey, pad, rewards, rolls, views
from rollkeep_plugins.hoplomachus.rules.deploying import set_out
from rollkeep_plugins.hoplomachus.rules.stacks import dealt
from rollkeep_plugins.hoplomachus.state import WHICH, Combat, Ctx, Fight, follows_rivals, hero_of, movers

SCIONS_REGION = "Vesuvians"


def start_event(ctx: Ctx, kind: Literal["sport", "bloodshed"]) -> Reply:
    return _start(ctx, kind, events.draw(ctx, kind, PLAY) or "the top card of your deck")


def start_primus(ctx: Ctx, name: str) -> Reply:
    state, modules = ctx.state, ctx.state.modules
    if modules.rivals:
        ctx.note(f"The event card is {events.draw(ctx, 'primus', PLAY)}.")
    if follows_rivals(ctx):
        ruling = ", as The Rivals overrules Mercury's Boots (our default)" if modules.boots else ""
        ctx.note(f"The lineup is on the event card{ruling}.")
    else:
        source = f"circle {len(state.beaten) + 1} of the reference sheet" if modules.boots else "your core rulebook"
        ctx.note(f"The lineup is in {source}.")
    if modules.boots or modules.rivals:
        ctx.note("The primus has the Health on its chip.")
    return _start(ctx, "primus", name)


def start_scion(ctx: Ctx) -> Reply:
    state = ctx.state
    journey.enter(ctx, SCIONS_REGION)
    if state.modules.boots:
        ctx.note("You gain a bane for each unbeaten primus, in place of Pluto's Domain.")
        bag.gain_banes(ctx, len(state.unbeaten))
    else:
        stack = dealt(ctx).get(SCIONS_REGION)
        how = "" if stack else " Take them with Apply an effect in /play."
        ctx.note(f"Pluto's Domain gives a bane for each Vesuvian left in the faction stack.{how}")
        bag.gain_banes(ctx, stack.count() if stack else 0)
    return _start(ctx, "scion", state.scion or "the scion")


def question(ctx: Ctx, combat: Combat) -> Question:
    kind = combat.kind.title()
    if not ctx.in_fight:
        prompt = f"Fight {'here or ' * ctx.keeps_board}on your own arena, then say how the {kind} combat ends."
    elif not arena.has_rivals(ctx):
        prompt = f"Deploy the rivals of the {kind} combat's lineup, and your own units."
    elif ctx.fight.standing(arena.RIVALS):
        prompt = f"Play both sides in round {ctx.fight.round} of the {kind} combat, and say how it ends."
    else:
        prompt = f"No rival is left standing. Is the {kind} combat won?"
    may_attack = ctx.fight.standing(arena.RIVALS) if ctx.in_fight else ctx.state.pad.attack
    odds = " Any percentage is the chance of at least one hit." if may_attack else ""
    return Question(fight, prompt + odds, by=movers(ctx), fact=True)


@menu("combat.fight")
def fight(ctx: Ctx) -> Iterator[Action]:
    combat, attack = ctx.state.combat, ctx.state.pad.attack
    assert combat
    if ctx.in_fight:
        if arena.has_rivals(ctx) and not ctx.fight.standing(arena.RIVALS):
            yield Action("Won", win)
        yield from arena_moves.offered(ctx, combat)
    elif ctx.keeps_board:
        yield Action("Set out the arena", set_out)
    if combat.last_roll and ctx.state.modules.boots:
        chance = rolls.chance_to_hit(ctx, combat.last_roll.dice)
        yield from (Action(f"Reroll with {card}", rolls.reroll, card, chance=chance) for card in events.held(ctx))
    if attack and not ctx.in_fight:
        yield Action("Hero attacks", rolls.roll, attack, hero_of(ctx), chance=rolls.chance_to_hit(ctx, attack))
    yield Action("Tribune falls", lose_tribune, why_not="Only a Sport combat has a tribune." * (combat.kind != "sport"))
    yield Action("Won", win)
    yield Action("Lost", lose)


def lose_tribune(ctx: Ctx) -> Reply:
    rolls.settle(ctx)
    cost = "Your hero loses HP as the core rulebook says. Record it with Apply an effect in /play."
    if ctx.state.modules.boots:
        pad.add(ctx, "influence", ctx.state.act)
        cost = f"That costs no HP, but {ctx.state.act} influence in {views.act_name(ctx)}."
    return Reply(ctx.recap("The tribune falls."), cost)


def win(ctx: Ctx) -> Reply:
    _require_consent_to_stop(ctx, "won")
    state, combat = ctx.state, ctx.state.combat
    assert combat
    state.rivals = rewards.recruitable(ctx)
    if combat.kind != "scion":
        events.play(ctx, "won")
    _close(ctx, "won")
    if combat.kind == "scion":
        return journey.finish(ctx, won=True)
    if combat.kind == "primus":
        for primus in [each for each in state.primuses if each.name == combat.title and not each.beaten][:1]:
            primus.beaten = True  # Only one, since a rename may give two the same name.
        ctx.changed(f"Primuses beaten: {len(state.beaten)} of {len(state.primuses)}")
        if state.modules.boots:
            ctx.note(f"Primus modifier {len(state.beaten)} on the reference sheet applies from now on.")
    return rewards.earn(ctx, combat)


def lose(ctx: Ctx) -> Reply | None:
    _require_consent_to_stop(ctx, "lost")
    return ctx.choose_action(WHICH, "By your core rulebook, what does this loss cost?", costs(ctx), fact=True)


def _require_consent_to_stop(ctx: Ctx, outcome: str) -> None:
    if ctx.in_fight and (rivals := ctx.fight.standing(arena.RIVALS)):
        ctx.require_consent(f"end the combat as {outcome}, with {listed(rivals)} still standing")


@menu("combat.fall")
def costs(ctx: Ctx) -> Iterator[Action]:
    yield Action("Spend a blessing", _recover, 1, why_not="" if ctx.state.pad.blessings else "No blessing is left.")
    yield Action("Spend nothing", _recover, 0)
    yield Action("The campaign is lost", journey.give_up)


def _recover(ctx: Ctx, blessings: int) -> Reply:
    state, combat = ctx.state, ctx.state.combat
    if combat:
        events.play(ctx, "lost")
        _close(ctx, "lost")
    if blessings:
        pad.add(ctx, "blessings", -blessings)
    if state.pad.hp == 0:
        state.pad.hp = state.pad.health or None
        ctx.changed(f"HP: 0 → {pad.shown(state.pad.hp)}, which is full Health (our default)")
    ctx.note("If your core rulebook gives any other cost, record it with Apply an effect in /play.")
    if combat:
        return journey.end_week(ctx, f"You lose the {combat.name}.")
    return Reply(ctx.recap(f"{state.pad.hero} falls, and gets up again."))


def _start(ctx: Ctx, kind: Fight, title: str) -> Reply:
    ctx.state.combat = Combat(kind, title)
    for line in _conditions(ctx, kind):
        ctx.note(line)
    events.play(ctx, "start of combat")
    return Reply(ctx.recap(f"{ctx.state.pad.hero} begins a {ctx.state.combat.name}."))


def _conditions(ctx: Ctx, kind: Fight) -> Iterator[str]:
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
        yield f"Primus modifiers up to number {len(state.beaten)} apply, unless the card ignores modifiers."


def _close(ctx: Ctx, outcome: str) -> None:
    state = ctx.state
    state.combat = None
    ctx.end_fight(outcome)
    events.discard_played(ctx)
    if state.modules.strange_sands:
        state.side = "B" if state.side == "A" else "A"
        ctx.changed(f"The arena flips to side {state.side}")
