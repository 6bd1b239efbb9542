"""The Villain phase of a co-operative game. The Ravager's Acts are in the box, so the keeper plays them."""

from collections.abc import Iterator

from rollkeep.api import KEEPER, Action, Question, Reply, menu
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.combat.start import is_fight_owed
from rollkeep_plugins.shurax.rules.pyramid.journey import walk_on
from rollkeep_plugins.shurax.rules.ravager.tokens import RAVAGER, lair, whereabouts
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.ending import ask_if_lost
from rollkeep_plugins.shurax.rules.world.picking import pick_hex
from rollkeep_plugins.shurax.rules.world.villain import settle_villain_phase
from rollkeep_plugins.shurax.state import Ctx


def are_due(ctx: Ctx) -> bool:
    """At the end of a Game Turn, or in the Pyramid once the Chamber that calls for them is over."""
    state = ctx.state
    is_one_vs_all = state.ravager.playing or state.overland.ravager_seat is not None
    if is_one_vs_all or state.has_ended or is_fight_owed(ctx) or not living(ctx):
        return False
    if state.pyramid.route:
        return bool(state.pyramid.villain_phases) and not ctx.running(walk_on)
    return state.overland.turn.phase == "villain"


def questions(ctx: Ctx) -> Iterator[Question]:
    if not are_due(ctx) or ctx.running(ask_if_lost):
        return
    turn, cell = ctx.state.turn, lair(ctx)
    prompt = "Play the Ravager's part in the Villain phase on your table."
    prompt += f" It stands {whereabouts(ctx, cell)}." if cell else ""
    prompt += " If I should not wait for this in later turns, tell me with /orders set." if turn == 1 else ""
    yield Question(acts, prompt, by=KEEPER, arguments={"turn": turn})


@menu("overland.acts")
def acts(ctx: Ctx, turn: int) -> Iterator[Action]:
    yield Action("End the Villain phase", _end_phase, harmless=True)
    yield Action("Move the Ravager" if lair(ctx) else "Place the Ravager", _place)
    if lair(ctx):
        yield Action("Take the Ravager off", _take_off)


def _end_phase(ctx: Ctx) -> Reply:
    settle_villain_phase(ctx)
    return Reply("The Villain phase is over.")


def _place(ctx: Ctx) -> Reply:
    cell = pick_hex(ctx, "Where is the Ravager now?")
    ctx.map(land.MAP).place(RAVAGER, cell, side=RAVAGER)
    return Reply(ctx.recap(f"The Ravager stands {whereabouts(ctx, cell)}."))


def _take_off(ctx: Ctx) -> Reply:
    ctx.map(land.MAP).remove(RAVAGER)
    return Reply(ctx.recap("The Ravager leaves the map."))
