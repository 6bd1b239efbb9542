"""The buttons of the Villain phase: every move that the rules allow at this point."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from rollkeep.api import Refusal, Reply, counted
from rollkeep_plugins.shurax.ravager import abilities, ambitions, battle, cards, mutants, phase, rings, rituals, sheet
from rollkeep_plugins.shurax.ravager.prompts import Ask, Prompt
from rollkeep_plugins.shurax.ravager.state import RINGS, Phase
from rollkeep_plugins.shurax.state import Ctx

MEET = Ask("A Mutant meets the heroes", mutants.which_to_send)
NUKE = Ask("Nuking a location", mutants.which_to_burn)
_AMBITION = Ask("Playing an Ambition", ambitions.which_ambition)


@dataclass(frozen=True)
class Move:
    """`check` refuses an illegal move. It may look at the hand's size, never its cards: the buttons are public."""

    label: str
    check: Callable[[Ctx], object]
    make: Callable[[Ctx], Reply | Ask] | Ask

    def is_legal(self, ctx: Ctx) -> bool:
        try:
            self.check(ctx)
        except Refusal:
            return False
        return True


def what_next(ctx: Ctx) -> Prompt:
    ravager = sheet.game(ctx)
    if ravager.phase is None:
        return phase.when_to_begin(ctx)
    moves = {move.label: move.make for move in _moves(ctx, ravager.phase) if move.is_legal(ctx)}

    def settle(label: str) -> Reply | Ask:
        make = moves[label]
        return make if isinstance(make, Ask) else make(ctx)

    where = "on the map" if ravager.on_map else "underground"
    standing = f"{ravager.rp} RP, {counted(len(cards.held(ctx)), 'card')}, {where}."
    return Prompt(f"{standing} {_advice(ravager.phase, ravager.mutants)}", settle, {label: label for label in moves})


def slot_question(replacing: str = "") -> Ask:
    return Ask(f"Replacing {replacing}" if replacing else "Opening a Ritual slot", rituals.which_to_slot, replacing)


def _advice(current: Phase, mutant_count: int) -> str:
    if current.step == "mutants" and mutant_count:
        return f"Move {counted(mutant_count, 'Mutant')} up to 2 hexes each, one to a hex. Then take an action."
    return "Anything more?" if current.action else "Take an action."


def _moves(ctx: Ctx, current: Phase) -> Iterator[Move]:
    ravager, has_cards = ctx.state.ravager, bool(cards.held(ctx))
    if current.step == "mutants":
        yield Move("Mutant meets heroes", mutants.check_meeting, MEET)
        if has_cards or ravager.encounters:
            yield Move("Nuke", mutants.check_nuke, NUKE)
    emerge, submerge = ("Emerge (heat wave)", "Submerge") if ravager.on_map else ("Emerge", "Submerge (look at deck)")
    yield Move(emerge, partial(phase.check_action, action="emerge"), abilities.emerge)
    yield Move(submerge, partial(phase.check_action, action="submerge"), abilities.submerge)
    yield from _ritual_moves(ctx)
    yield Move("Gain 1 RP", partial(phase.check_action, action="rest"), phase.rest)
    if has_cards:
        yield Move("Ambition", ambitions.check_ambition, _AMBITION)
        yield from _slot_moves(ctx)
    yield Move("Start the end battle", battle.check_attack, partial(battle.start, by_heroes=False))
    if current.action or current.step == "discard":
        yield from _upgrade_moves(ctx)
        yield Move("End phase", sheet.own_phase, phase.end)


def _ritual_moves(ctx: Ctx) -> Iterator[Move]:
    for ritual in ctx.state.ravager.rituals:
        if not ritual.costs:
            yield Move(f"Enter costs of {ritual.name}", phase.check_step_4, rituals.ask_costs(ritual))
        for use, cost in ritual.costs.items():
            verb = use.title() if use in ("prepare", "perform") else "Augment with"
            check = partial(rituals.check_use, ritual=ritual, use=use)
            yield Move(f"{verb} {ritual.name} ({cost} RP)", check, partial(rituals.play, ritual=ritual, use=use))


def _slot_moves(ctx: Ctx) -> Iterator[Move]:
    yield Move(f"New slot ({rituals.UNLOCK_COST} RP)", rituals.check_slot, slot_question())
    for ritual in ctx.state.ravager.rituals:
        check = partial(rituals.check_slot, replacing=ritual.name)
        yield Move(f"Replace {ritual.name} ({rituals.REPLACE_COST} RP)", check, slot_question(ritual.name))


def _upgrade_moves(ctx: Ctx) -> Iterator[Move]:
    for ring in RINGS:
        cost = rings.next_cost(ctx, ring)
        label = f"Upgrade {ring.title()}" + (f" ({counted(cost, 'card')})" if cost else "")
        yield Move(label, partial(rings.check_ring, ring=ring), partial(rings.choose_ring, ring=ring))
