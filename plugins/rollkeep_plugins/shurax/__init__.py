"""HEXplore It: Return to the Sands of Shurax."""

from collections.abc import Callable, Iterable
from pathlib import Path

from rollkeep.api import Block, Expansion, Question, Reply, hookimpl, modules_in
from rollkeep_plugins.shurax import backpacks, cards, game_turn, legacy, legendary, sheets, standing
from rollkeep_plugins.shurax.bazaar import shop
from rollkeep_plugins.shurax.bosses import fights, idryil
from rollkeep_plugins.shurax.card_kinds import KINDS
from rollkeep_plugins.shurax.combat import flow as combat
from rollkeep_plugins.shurax.combat.settings import SETTINGS as COMBAT_SETTINGS
from rollkeep_plugins.shurax.counters import COUNTERS, MAX_HEROES
from rollkeep_plugins.shurax.menus import hero, party
from rollkeep_plugins.shurax.overland import board, endings, setup, turn
from rollkeep_plugins.shurax.pyramid import crossroads, journey, rewards, status
from rollkeep_plugins.shurax.pyramid.galleries import battles
from rollkeep_plugins.shurax.pyramid.settings import CHAMBERS, GUARD_LEVEL, SAND_DICE
from rollkeep_plugins.shurax.ravager import battle, overview, rings
from rollkeep_plugins.shurax.ravager import questions as ravager
from rollkeep_plugins.shurax.settings import SETTINGS
from rollkeep_plugins.shurax.state import Ctx, State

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
_QUESTIONS: list[Callable[[Ctx], Iterable[Question]]] = [
    combat.questions,
    fights.questions,
    idryil.questions,
    crossroads.questions,
    rewards.questions,
    battles.questions,
    standing.questions,
    setup.questions,
    turn.questions,
    endings.questions,
    ravager.questions,
]
_MENUS = [shop.questions, hero.questions, party.questions]
_ADVANCES: list[Callable[[Ctx], Reply | None]] = [
    legacy.start_parked,
    fights.advance,
    combat.advance,
    journey.advance,
    ravager.advance,
    setup.advance,
    game_turn.advance,
    cards.advance,
    legendary.advance,
    endings.advance,
    turn.advance,
]
_BOARDS: list[Callable[[Ctx], Iterable[Block]]] = [sheets.board, board.board, status.board, overview.board]


def _questions(ctx: Ctx) -> list[Question]:
    stage = ctx.state.overland.stage
    if stage and ctx.state.has_ended:
        return []
    parts = [*_QUESTIONS, *_MENUS] if stage == "playing" else _QUESTIONS
    return [question for part in parts for question in part(ctx)]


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
        state=State,
        upgrades=[legacy.park_procedures],
        cards=KINDS,
        settings=[
            *SETTINGS,
            *COMBAT_SETTINGS,
            CHAMBERS,
            GUARD_LEVEL,
            SAND_DICE,
            *rings.SETTINGS.values(),
            battle.ABILITY_NAMES,
        ],
        counters=COUNTERS,
        questions=_questions,
        advance=lambda ctx: next(filter(None, (part(ctx) for part in _ADVANCES)), None),
        board=lambda ctx: [block for part in _BOARDS for block in part(ctx)],
        players=(1, MAX_HEROES + 1),
        drop_in=lambda ctx: not ctx.state.overland.stage,
        join=setup.join,
        start=setup.start,
        progress=standing.progress,
        data=lambda _: {"gained": []},
        sheet=sheets.sheet,
        locked=backpacks.locked,
        unavailable=cards.unavailable,
    )
