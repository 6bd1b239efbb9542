"""The Ravager's moves. A check may look at the hand's size, never at its cards: the buttons are public."""

from collections.abc import Iterator
from functools import partial

from rollkeep.api import APPLY_EFFECT, Action, counted, menu
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.ravager import (
    abilities,
    ambitions,
    battle,
    cards,
    marching,
    mutants,
    phase,
    rings,
    rituals,
    sheet,
    tokens,
)
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import RINGS


@menu("ravager.move")
def moves(ctx: Ctx, posted: bool) -> Iterator[Action]:
    """Those that the Villain phase's buttons put forward, or else the others."""
    return (move for move, is_put_forward in _all_moves(ctx) if is_put_forward == posted)


def _all_moves(ctx: Ctx) -> Iterator[tuple[Action, bool]]:
    ravager, has_cards = ctx.state.ravager, cards.hand_size(ctx) > 0
    now = ravager.phase.step if ravager.phase and not ravager.battle else None
    in_phase, has_acted = now is not None, now == "discard" or bool(now and ravager.phase and ravager.phase.action)
    yield Action("Mutants close in", marching.close_in, check=marching.check_march), in_phase
    yield Action("Move a Mutant", marching.move_one, check=marching.check_march), in_phase
    meet = Action("Mutant meets heroes", mutants.choose_encounters, check=mutants.check_meeting)
    yield meet, now == "mutants" and not tokens.mutants(ctx)
    nuke = Action("Nuke", mutants.nuke, check=mutants.check_nuke)
    yield nuke, in_phase and (has_cards or bool(ravager.encounters))
    emerge, submerge = ("Emerge (heat wave)", "Submerge") if ravager.on_map else ("Emerge", "Submerge (look at deck)")
    yield Action(emerge, abilities.emerge, check=partial(phase.check_action, action="emerge")), in_phase
    yield Action(submerge, abilities.submerge, check=partial(phase.check_action, action="submerge")), in_phase
    for ritual in ravager.rituals:
        costs = Action(f"Enter costs of {ritual.name}", rituals.enter_costs, ritual)
        yield costs, not ritual.costs and now in ("mutants", "action")
        for use in ritual.costs:
            cost = rituals.cost_label(ritual, use)
            label = f"{use.title() if use in ('prepare', 'perform') else 'Augment:'} {ritual.name} ({cost} RP)"
            yield Action(label, rituals.play, ritual, use, check=rituals.check_use), in_phase
    yield Action("Gain 1 RP", phase.rest, check=partial(phase.check_action, action="rest"), harmless=True), in_phase
    yield Action("Ambition", ambitions.play_ambition, check=ambitions.check_ambition), in_phase and has_cards
    for old in ("", *(ritual.name for ritual in ravager.rituals)):
        label = f"Replace {old} ({rituals.REPLACE_COST} RP)" if old else f"New slot ({rituals.UNLOCK_COST} RP)"
        yield Action(label, rituals.fill_slot, old, check=rituals.check_slot), in_phase and has_cards
    yield Action("Start the end battle", battle.attack, check=battle.check_attack), in_phase
    for ring in RINGS:
        label = f"Upgrade {ring.title()}" + (
            f" ({counted(price, 'card')})" if (price := rings.next_cost(ctx, ring)) else ""
        )
        yield Action(label, rings.upgrade, ring, check=rings.check_ring), has_acted
    yield Action("End phase", phase.end, check=sheet.own_phase, harmless=not phase.excess(ctx)), has_acted
    if phase.excess(ctx):
        yield Action("Discard at random and end", phase.end_unasked, check=sheet.own_phase, harmless=True), has_acted
    if has_cards:
        yield Action("Play a card", ambitions.play_card), in_phase and ctx.keeps_board and not is_fight_owed(ctx)
    yield APPLY_EFFECT, False
