"""Options and menus that several commands share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated

from rollkeep.api import Hero, Option, look_up, named
from rollkeep_plugins.nexus import flow
from rollkeep_plugins.nexus.rules import sides
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import Game

FORM_BOXES = 5
BACK = {"": "Back"}
"""The way out of a private menu. No card has an empty name."""

Whose = Annotated[Hero | None, Option("Which of your Heroes, if that is not clear.", any_hero=True)]


def suggest_mine(names: Callable[[Game, Side], Iterable[object]]) -> Callable[[Game, Mapping[str, str]], Iterator[str]]:
    """Autocomplete from the caller's own sides, whichever hero they have typed, so that it shows no other hand."""

    def suggest(ctx: Game, given: Mapping[str, str]) -> Iterator[str]:
        own = sides.mine(ctx) if ctx.state.phase in flow.DEALT else []
        typed = named(given.get("hero", ""), own)
        for side in [typed] if typed else own:
            yield from map(str, names(ctx, side))

    return suggest


my_cards = suggest_mine(lambda _, side: side.cards)
my_pieces = suggest_mine(lambda ctx, side: [piece for piece in ctx.state.pieces if piece.owner == side.name])


def as_menu(names: Iterable[object]) -> dict[str, str]:
    return {str(name): str(name) for name in names} | BACK


def each_copy(side: Side) -> dict[str, str]:
    """A hand as a menu from which several copies of one card can be picked."""
    return {f"{number} {card}": card for number, card in enumerate(side.cards)}


def picked(side: Side, values: list[str]) -> list[str]:
    """The cards picked from such a menu."""
    return [look_up(value.partition(" ")[2], side.cards, "in that hand") for value in values]
