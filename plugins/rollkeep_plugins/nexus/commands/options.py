"""Options that several commands share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated

from rollkeep.api import Hero, Option, named
from rollkeep_plugins.nexus.rules import sides
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import DEALT, Ctx

Whose = Annotated[Hero | None, Option("Which of your Heroes, if that is not clear.", any_hero=True)]


def suggest_mine(names: Callable[[Ctx, Side], Iterable[object]]) -> Callable[[Ctx, Mapping[str, str]], Iterator[str]]:
    """Autocomplete from the caller's own sides, whichever hero they have typed, so that it shows no other hand."""

    def suggest(ctx: Ctx, given: Mapping[str, str]) -> Iterator[str]:
        own = sides.mine(ctx) if ctx.state.phase in DEALT else []
        typed = named(given.get("hero", ""), own)
        for side in [typed] if typed else own:
            yield from map(str, names(ctx, side))

    return suggest


my_cards = suggest_mine(lambda _, side: side.cards)
my_pieces = suggest_mine(lambda ctx, side: [piece for piece in ctx.state.pieces if piece.owner == side.name])
