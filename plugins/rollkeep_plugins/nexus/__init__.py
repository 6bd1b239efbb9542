"""Beneath Nexus: one Blight Lord against the Heroes, over three encounters, with secret hands on both sides."""

from collections.abc import Iterator

from rollkeep.api import Expansion, Question, Reply, hookimpl, modules_in
from rollkeep_plugins.nexus import board, setup
from rollkeep_plugins.nexus.card_kinds import KINDS
from rollkeep_plugins.nexus.effects import NexusEffects
from rollkeep_plugins.nexus.rules import (
    aiming,
    applying,
    dungeon,
    interlude,
    passing,
    phases,
    pieces,
    reactions,
    reading,
    roster,
    stocking,
    turn,
)
from rollkeep_plugins.nexus.settings import SETTINGS
from rollkeep_plugins.nexus.state import DEALT, MAX_HEROES, Ctx, State
from rollkeep_plugins.nexus.upgrades import UPGRADES

QUESTIONS = {
    "setup": [setup.questions],
    "dungeon": [dungeon.ask_door],
    "arranging": [dungeon.ask_hit_points, dungeon.ask_arranging],
    "fight": [
        dungeon.ask_hit_points,
        interlude.ask_completion,
        aiming.questions,
        reactions.questions,
        aiming.ask_volunteers,
        turn.questions,
    ],
    "between": [interlude.questions],
}


def questions(ctx: Ctx) -> Iterator[Question]:
    for ask in QUESTIONS.get(ctx.state.phase, []):
        yield from ask(ctx)
    if ctx.state.phase in DEALT:
        yield from applying.questions(ctx)
        yield from passing.questions(ctx)


def advance(ctx: Ctx) -> Reply | None:
    aiming.aim_again(ctx, pieces.number_copies(ctx))
    setup.advance(ctx)
    news = phases.advance(ctx)
    reading.advance(ctx)
    return news


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="nexus",
        title="Beneath Nexus",
        api=1,
        help="Begin with /start, and play by tapping in /play. Rollkeep keeps the hands, turns and hit points, and "
        "asks once for what each card says. The /nexus commands are shortcuts and corrections.",
        commands=modules_in(__name__),
        groups={"nexus": "Heroes against a Blight Lord: secret hands, turns and hit points."},
        state=State,
        cards=KINDS,
        effects=NexusEffects,
        upgrades=UPGRADES,
        settings=SETTINGS,
        players=(2, MAX_HEROES + 1),
        join=setup.join,
        start=setup.begin,
        on_table=True,
        questions=questions,
        advance=advance,
        turn=board.turn_name,
        side=lambda ctx, seat: seat == ctx.state.lord,
        retire=roster.retire,
        needs=reading.needs,
        placeholders=stocking.placeholders,
        progress=board.progress,
        data=board.data,
        board=board.board,
        sheet=board.sheet,
    )
