"""Uprising: Titans of the First Age."""

from pathlib import Path

from rollkeep.api import Expansion, hookimpl, modules_in
from rollkeep_plugins.uprising import board, keeper, setup
from rollkeep_plugins.uprising.card_kinds import KINDS
from rollkeep_plugins.uprising.rules import effects, flow, seating
from rollkeep_plugins.uprising.rules.basics.dice import DICE
from rollkeep_plugins.uprising.rules.on_map import view
from rollkeep_plugins.uprising.settings import SETTINGS
from rollkeep_plugins.uprising.state import MAX_FACTIONS, State
from rollkeep_plugins.uprising.upgrades import UPGRADES


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="uprising",
        title="Uprising: Titans of the First Age",
        api=1,
        help="Begin with /start, and play from /play: the bot keeps the map, runs the fights, and asks once for what a "
        "card says. If the map is on your own table, it keeps just the figures, dice and tokens.",
        commands=modules_in(__name__),
        groups={
            "uprising": "Factions against the Empire and Chaos: chapters, dice, Æther, Threat and VP.",
            "uprising enemy": "Legions and Hordes.",
            "uprising bane": "The Imperial and Chaos Banes.",
            "uprising mercenary": "The Mercenaries.",
        },
        tables=Path(__file__).with_name("tables"),
        state=State,
        upgrades=UPGRADES,
        cards=KINDS,
        effects=effects.UprisingEffects,
        settings=SETTINGS,
        dice=DICE,
        players=(1, MAX_FACTIONS),
        join=seating.join,
        start=setup.start,
        on_table=True,
        questions=lambda ctx: (*setup.questions(ctx), *flow.questions(ctx)),
        round_word="Chapter",
        advance=flow.advance,
        progress=board.progress,
        board=board.board,
        pictures={"map": lambda ctx, values: view.picture(ctx.state, values)},
        turn=board.turn,
        side=lambda _ctx, _seat: "the uprising",
        retire=seating.retire,
        needs=keeper.needs,
        placeholders=keeper.placeholders,
    )
