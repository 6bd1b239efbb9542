"""The Villain phase: its Ability dice and draw, its one action, and its end."""

from fractions import Fraction

from rollkeep.api import Refusal, Reply, counted, step
from rollkeep_plugins.shurax.rules.basics.dice import D10
from rollkeep_plugins.shurax.rules.basics.stat_tests import Outcome, judge
from rollkeep_plugins.shurax.rules.ravager import cards, effects, sheet
from rollkeep_plugins.shurax.rules.world.calling import call_ravager
from rollkeep_plugins.shurax.rules.world.villain import settle_villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, Ability, Phase, PhaseAction, Turn

_ACTIONS: dict[PhaseAction, str] = {
    "emerge": "Emerge",
    "submerge": "Submerge",
    "rituals": "playing Rituals",
    "rest": "gaining 1 RP",
}


def chance_to_succeed(rank: int) -> Fraction:
    return Fraction(sum(judge(face, rank).success for face in range(1, D10.sides + 1)), D10.sides)


def roll_ability(ctx: Ctx, ability: Ability) -> Outcome:
    rank, face = ctx.state.ravager.ranks[ability], ctx.roll(D10)
    outcome = judge(face, rank)
    ctx.note(f"🎲 {ability.title()} {rank}, {D10}: {D10.show(face)} → {outcome}")
    return outcome


@step("ravager.begin")
def call_or_begin(ctx: Ctx, _: str) -> Reply:
    if ctx.seat == sheet.seat(ctx):
        return begin(ctx)
    call_ravager(ctx)
    return Reply("The heroes are done, so it is the Ravager's turn.")


@step("ravager.phase")
def begin(ctx: Ctx, name: str = "Villain phase") -> Reply:
    """Steps 1 and 2: the Ability dice, and a card."""
    ravager = ctx.state.ravager
    ravager.called = False
    ravager.phase = Phase("mutants" if ravager.mutants else "action", surfaced=ravager.on_map)
    ctx.tell(f"The {name} of Game Turn {ctx.state.turn} begins.")
    rolls = [roll_ability(ctx, ability) for ability in ABILITIES]
    points = sum(3 if roll.critical else 1 for roll in rolls if roll.success)
    sheet.change(ctx, "rp", points)
    ctx.tell(f"The dice give the Ravager {points or 'no'} RP.")
    cards.draw(ctx, 1)
    return Reply("", data={"rp": ravager.rp})


def check_step_4(ctx: Ctx) -> Phase:
    phase = sheet.own_phase(ctx)
    if phase.step == "discard":
        raise Refusal("The Ravager has discarded, so it can take no more actions in this phase. Use /ravager end.")
    return phase


def check_action(ctx: Ctx, action: PhaseAction) -> Phase:
    phase = check_step_4(ctx)
    if phase.action and not phase.action == action == "rituals":
        raise Refusal(f"The Ravager has one action a phase, and this phase's was {_ACTIONS[phase.action]}.")
    return phase


def take_action(ctx: Ctx, action: PhaseAction) -> Phase:
    phase = check_action(ctx, action)
    phase.step, phase.action = "action", action
    return phase


def rest(ctx: Ctx) -> Reply:
    take_action(ctx, "rest")
    sheet.change(ctx, "rp", 1)
    return Reply(ctx.recap("The Ravager bides its time, and gains 1 RP."))


def reach_step_5(ctx: Ctx) -> None:
    phase = sheet.own_phase(ctx)
    if phase.action is None and phase.step != "discard":
        ctx.tell(rest(ctx).headline)
    phase.step = "discard"


def end(ctx: Ctx) -> Reply:
    ravager = ctx.state.ravager
    if excess(ctx):
        _discard_to_limit(ctx)
    reach_step_5(ctx)
    if ravager.turn.extra_phases:
        ravager.turn.extra_phases -= 1
        return begin(ctx, "extra Villain phase")
    ctx.tell("The Villain phase is over.")
    ravager.phase, ravager.turn = None, Turn()
    for ritual in ravager.rituals:
        ritual.in_effect, ritual.prepared = ritual.prepared, False
    settle_villain_phase(ctx)
    for ritual in ravager.rituals:
        if ritual.in_effect:
            ctx.tell(ctx.recap(f"The prepared Ritual {ritual.name} is in effect for Game Turn {ctx.state.turn}."))
            cards.show(ctx, ritual.card)
            effects.follow_card(ctx, ritual.card)
    return Reply("")


def excess(ctx: Ctx) -> int:
    """How many cards ending the phase would cost. The hand limit waits for the Game Turn's last."""
    return 0 if ctx.state.ravager.turn.extra_phases else max(cards.hand_size(ctx) - cards.HAND_LIMIT, 0)


def end_unasked(ctx: Ctx) -> Reply:
    cards.discard_at_random(ctx, excess(ctx))
    return end(ctx)


def _discard_to_limit(ctx: Ctx) -> None:
    kept, discards = cards.held(ctx), []
    while (count := min(len(kept) - cards.HAND_LIMIT, cards.MAX_MENU)) > 0:
        prompt = f"The Ravager ends its turn with {cards.HAND_LIMIT} cards at most. Discard {counted(count, 'card')}."
        for card in cards.choose_discards(ctx, prompt, kept, count, count):
            kept.remove(card)
            discards.append(card)
    cards.leave_hand(ctx, discards, cards.UNSEEN_DISCARD)
