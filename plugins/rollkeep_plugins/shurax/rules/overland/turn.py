"""The Game Turn: each phase begins as soon as the one before has nothing left to ask."""

from collections.abc import Iterator

from rollkeep.api import Question, step
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.overland import acts, caravans, card_play, movement, visits
from rollkeep_plugins.shurax.rules.overland.skills import skill_phase
from rollkeep_plugins.shurax.rules.world.villain import villain_phase
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.overland import Phase

_NEXT: dict[Phase, Phase] = {"movement": "skill", "skill": "circumstance", "circumstance": "event"}


def is_heroes_move(ctx: Ctx) -> bool:
    """Whether the party is outside the Pyramid, with no fight to finish and no Ravager to wait for."""
    state, overland, ravager = ctx.state, ctx.state.overland, ctx.state.ravager
    if overland.ravager_seat is not None or state.has_ended or not living(ctx):
        return False
    is_ravagers_move = ravager.playing and (ravager.called or ravager.phase or ravager.battle)
    return not (state.pyramid.route or is_fight_owed(ctx) or is_ravagers_move)


def questions(ctx: Ctx) -> Iterator[Question]:
    turn = ctx.state.overland.turn
    if not (is_heroes_move(ctx) and _awaits_the_party(ctx)) or ctx.running():
        return
    if turn.card:
        yield from card_play.questions(ctx, turn.card)
    elif turn.caravan:
        yield from caravans.questions(ctx, turn.caravan)
    else:
        yield from visits.questions(ctx) if turn.visiting else movement.questions(ctx)


def advance(ctx: Ctx) -> None:
    """Anything that still waits for an answer holds the next phase up."""
    if is_heroes_move(ctx) and not ctx.running() and not (_awaits_the_party(ctx) or acts.are_due(ctx)):
        ctx.start(next_phase)


@step("overland.next_phase")
def next_phase(ctx: Ctx) -> None:
    turn = ctx.state.overland.turn
    turn.phase = "villain" if ctx.state.pyramid.villain_phases else _NEXT.get(turn.phase, "villain")
    phases = {"skill": skill_phase, "circumstance": card_play.circumstance_phase, "event": visits.event_phase}
    ctx.then(phases.get(turn.phase, villain_phase))


def _awaits_the_party(ctx: Ctx) -> bool:
    turn = ctx.state.overland.turn
    is_to_move = turn.phase == "movement" and turn.pace is None
    is_open = is_to_move or turn.card or turn.caravan or (turn.visiting and visits.has_business(ctx))
    return bool(is_open) and not ctx.state.pyramid.villain_phases
