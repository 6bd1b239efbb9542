"""Hoplomachus: Victorum, Pandora's Ruin. The weeks, the world map, the arena, the decks and the rewards."""

from pathlib import Path

from rollkeep.api import Action, Expansion, hookimpl, modules_in
from rollkeep_plugins.hoplomachus import board, setup
from rollkeep_plugins.hoplomachus.card_kinds import KINDS
from rollkeep_plugins.hoplomachus.rules import arena, effects, keeper, phases
from rollkeep_plugins.hoplomachus.settings import SETTINGS
from rollkeep_plugins.hoplomachus.state import State
from rollkeep_plugins.hoplomachus.upgrades import UPGRADES


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="hoplomachus",
        title="Hoplomachus: Victorum, Pandora's Ruin",
        api=1,
        help="Begin with /start, and then /play has each week's move. Travel and fight here or on your own boards, "
        "and say who won. Beat the scion in Act IV to win.",
        commands=modules_in(__name__),
        groups={
            "hoplomachus": "A journey to the scion: its weeks, combats, rewards and tracking pad.",
            "hoplomachus bag": "Draw chips from the bag, or change what it holds.",
        },
        tables=Path(__file__).with_name("tables"),
        state=State,
        upgrades=UPGRADES,
        cards=KINDS,
        effects=effects.HoplomachusEffects,
        needs=keeper.needs,
        placeholders=keeper.placeholders,
        settings=SETTINGS,
        questions=phases.questions,
        advance=phases.advance,
        start=setup.start,
        drop_in=True,
        on_table=True,
        side=lambda ctx, seat: "the hero",
        retire=lambda ctx, seat: Action("The other players go on with the hero.", phases.share_hero, seat),
        turn=board.turn,
        round_word="Week",
        progress=board.progress,
        board=board.board,
        pictures={"arena": arena.picture},
        data=board.data,
    )
