"""Autocomplete. Only the Ravager's player is offered its cards."""

from collections.abc import Mapping

from rollkeep.api import Option
from rollkeep_plugins.shurax.rules.ravager import cards
from rollkeep_plugins.shurax.state import Ctx


def card_option(description: str, *kinds: cards.Kind) -> Option:
    """An option that names a card of the hand or, for an Encounter, of the pile."""

    def suggest(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
        ravager = ctx.state.ravager
        if not ravager.playing or ravager.seat != ctx.seat or cards.DECK not in ctx.decks:
            return []
        pile = ravager.encounters if "encounter" in kinds else []
        return list(dict.fromkeys([*pile, *cards.fitting(ctx, cards.held(ctx), *kinds)]))

    return Option(description, suggest=suggest, secret=True)


def ritual_option(description: str) -> Option:
    return Option(description, suggest=lambda ctx, _: [ritual.name for ritual in ctx.state.ravager.rituals])
