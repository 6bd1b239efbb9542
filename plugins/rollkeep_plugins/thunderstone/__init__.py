"""Thunderstone Advance: Caverns of Bane. The randomizer, the dungeon hall, the village and each player's deck."""

from collections.abc import Iterable
from pathlib import Path

from rollkeep.api import Expansion, Question, Reply, hookimpl
from rollkeep_plugins.thunderstone import (
    battle,
    browsing,
    collection,
    effects,
    glossary,
    hall,
    opening,
    scoring,
    setup,
    turns,
    views,
)
from rollkeep_plugins.thunderstone.card_kinds import KINDS
from rollkeep_plugins.thunderstone.state import SETTINGS, Game, State


def questions(ctx: Game) -> Iterable[Question]:
    if ctx.state.phase == "dungeon":
        return turns.questions(ctx) if ctx.state.with_decks else hall.questions(ctx)
    return setup.questions(ctx) if ctx.state.phase == "setup" else ()


def advance(ctx: Game) -> Reply | None:
    if ctx.state.phase == "scoring":
        scoring.advance(ctx)
    elif ctx.state.phase == "dungeon":
        return hall.advance(ctx) or (turns.advance(ctx) if ctx.state.with_decks else None)
    return None


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="thunderstone",
        title="Thunderstone Advance: Caverns of Bane",
        api=1,
        help="Begin with /start, and take each turn from /play: the bot holds the village, the hall and every deck. "
        "To play your decks at the table and keep only the hall here, begin with /thunderstone setup.",
        commands=[setup, opening, turns, battle, effects, scoring, hall, browsing, collection, glossary],
        groups={"thunderstone": "Draw a set-up, run the dungeon hall, and look through the cards."},
        tables=Path(__file__).with_name("tables"),
        state=State,
        cards=list(KINDS.values()),
        settings=SETTINGS,
        players=(1, 5),
        drop_in=lambda ctx: not ctx.state.with_decks,
        join=setup.join,
        start=setup.start,
        questions=questions,
        advance=advance,
        progress=views.progress,
        board=views.board,
        data=views.data,
    )
