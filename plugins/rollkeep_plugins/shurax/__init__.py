"""HEXplore It: Return to the Sands of Shurax."""

from pathlib import Path

from rollkeep.api import Button, Expansion, Question, hookimpl, modules_in
from rollkeep_plugins.shurax import board, setup
from rollkeep_plugins.shurax.board import sheets
from rollkeep_plugins.shurax.card_kinds import KINDS
from rollkeep_plugins.shurax.needs import needs
from rollkeep_plugins.shurax.rules import flow
from rollkeep_plugins.shurax.rules.basics import backpacks, cards
from rollkeep_plugins.shurax.rules.effects import ShuraxEffects
from rollkeep_plugins.shurax.rules.ravager.cards import placeholders
from rollkeep_plugins.shurax.rules.world import land, seats
from rollkeep_plugins.shurax.settings import SETTINGS
from rollkeep_plugins.shurax.state import Ctx, State
from rollkeep_plugins.shurax.state.counters import COUNTERS, MAX_HEROES
from rollkeep_plugins.shurax.upgrades import list_waiting_steps, put_on_actions, with_posted_menus

_GROUPS = {
    "shurax": "Return to the Sands of Shurax: loot, Chambers, Bosses and the Bazaar.",
    "shurax ally": "Legendary Allies.",
    "shurax banneki": "Banneki the Bane Shadow.",
    "shurax bazaar": "The new Bazaar items.",
    "shurax boss": "Boss fights.",
    "shurax exalted": "Exalted Reputation.",
    "hero": "A Shurax hero: ranks, Stat Tests, Vitals, Mutations and Traits.",
    "hero trait": "A hero's Trait.",
    "pyramid": "An expedition through the Black Pyramid.",
    "ravager": "One vs. All: play the Ravager against the heroes.",
}
_TABLES = [
    Button("Random loot", "shurax loot"),
    Button("Chamber", "shurax chamber"),
    Button("Ravager's Augment", "shurax augment"),
    Button("Banneki's ambush", "shurax banneki ambush"),
]


def _questions(ctx: Ctx) -> list[Question]:
    if ctx.state.stage and ctx.state.has_ended:
        return []
    return [*setup.questions(ctx), *with_posted_menus(ctx, flow.questions(ctx))]


def _advance(ctx: Ctx) -> None:
    setup.advance(ctx)
    flow.advance(ctx)


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="shurax",
        title="Return to the Sands of Shurax",
        api=1,
        help="/start sets up a whole game, together or One vs. All, and /play shows your move. I run the turns, roll "
        "the dice and keep the sheets, and the tiles stay on your table. /shurax loot or /hero test also work alone.",
        commands=modules_in(__name__),
        groups=_GROUPS,
        tables=Path(__file__).with_name("tables"),
        table_buttons=_TABLES,
        state=State,
        upgrades=[list_waiting_steps, put_on_actions],
        cards=KINDS,
        effects=ShuraxEffects,
        needs=needs,
        placeholders=placeholders,
        settings=SETTINGS,
        counters=COUNTERS,
        questions=_questions,
        advance=_advance,
        board=board.blocks,
        pictures={land.MAP: land.picture},
        players=(1, MAX_HEROES + 1),
        drop_in=lambda ctx: not ctx.keeps_board,
        on_table=True,
        join=setup.join,
        start=setup.start,
        progress=board.progress,
        turn=board.turn,
        round_word="Game Turn",
        side=seats.side,
        retire=seats.retire,
        data=lambda _: {"gained": []},
        sheet=sheets.sheet,
        locked=backpacks.locked,
        unavailable=cards.unavailable,
    )
