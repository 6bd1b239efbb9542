"""What the game asks now, and what it does by itself."""

from collections.abc import Callable, Iterable, Iterator

from rollkeep.api import Question
from rollkeep_plugins.shurax.rules.basics import cards
from rollkeep_plugins.shurax.rules.combat import boss_fights, idryil, plans
from rollkeep_plugins.shurax.rules.combat import flow as combat
from rollkeep_plugins.shurax.rules.events import encounters
from rollkeep_plugins.shurax.rules.heroes import legendary
from rollkeep_plugins.shurax.rules.menus import fallen, more, shop
from rollkeep_plugins.shurax.rules.overland import acts, endings, turn
from rollkeep_plugins.shurax.rules.pyramid import crossroads, journey, rewards
from rollkeep_plugins.shurax.rules.pyramid.galleries import battles
from rollkeep_plugins.shurax.rules.ravager import questions as ravager
from rollkeep_plugins.shurax.rules.world import game_turn, standing
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx

_Questions = Callable[[Ctx], Iterable[Question]]


def questions(ctx: Ctx) -> Iterator[Question]:
    parts: list[_Questions] = [combat.questions, boss_fights.questions, idryil.questions]
    parts += [crossroads.questions, rewards.questions, battles.questions]
    parts += (
        [turn.questions, acts.questions, endings.questions, ravager.questions, shop.questions]
        if has_map(ctx)
        else [standing.questions, ravager.questions]
    )
    parts += [fallen.questions, more.questions] if ctx.state.stage == "playing" else [plans.questions]
    for part in parts:
        yield from part(ctx)


def advance(ctx: Ctx) -> None:
    """What a fight or a Chamber leaves to do comes before the next phase of the turn."""
    parts = [encounters.advance, boss_fights.advance, combat.advance, journey.advance, ravager.advance]
    parts += [game_turn.advance, cards.advance, legendary.advance, endings.advance]
    if has_map(ctx):
        parts += [ravager.advance_on_the_map, turn.advance]
    for part in parts:
        part(ctx)
