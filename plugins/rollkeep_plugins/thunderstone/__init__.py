"""Thunderstone Advance: Caverns of Bane. The randomizer, the dungeon hall, the village and each player's deck."""

from pathlib import Path

from rollkeep.api import Expansion, hookimpl, modules_in
from rollkeep_plugins.thunderstone import board, card_kinds, setup
from rollkeep_plugins.thunderstone.rules import phases
from rollkeep_plugins.thunderstone.rules.effects import ThunderstoneEffects
from rollkeep_plugins.thunderstone.settings import SETTINGS
from rollkeep_plugins.thunderstone.state import State
from rollkeep_plugins.thunderstone.upgrades import UPGRADES


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="thunderstone",
        title="Thunderstone Advance: Caverns of Bane",
        api=1,
        help="Begin with /start, and take each turn from /play. The bot holds the village, the hall and every deck, "
        "or only the hall if you begin with the board on your table.",
        commands=modules_in(__name__),
        groups={"thunderstone": "Draw a set-up, run the dungeon hall, and look through the cards."},
        tables=Path(__file__).with_name("tables"),
        state=State,
        upgrades=UPGRADES,
        cards=list(card_kinds.KINDS.values()),
        effects=ThunderstoneEffects,
        needs=card_kinds.needs,
        placeholders=card_kinds.placeholders,
        settings=SETTINGS,
        players=(1, 5),
        drop_in=lambda ctx: not ctx.keeps_board,
        on_table=True,
        start=setup.start,
        questions=phases.questions,
        advance=phases.advance,
        retire=phases.retire,
        turn=board.turn,
        progress=board.progress,
        board=board.board,
        data=board.data,
    )
