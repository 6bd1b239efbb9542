"""/deck odds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from fractions import Fraction
from typing import Annotated, Any

from rollkeep.builtin.decks.access import DeckName, find_deck, is_personal
from rollkeep.builtin.decks.wording import empty
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.chances import chance
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Reply
from rollkeep.model.text import bold, tally
from rollkeep_tables.decks import MAX_CARDS, PILE, is_secret
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten


@command("deck odds")
def odds(
    ctx: CoreContext,
    deck: DeckName = None,
    draws: Annotated[int, Option("Among this many draws.", low=1, high=MAX_CARDS)] = 1,
    card: Annotated[str | None, "Any card with this in its name, such as Hearts."] = None,
) -> Reply:
    """Give the odds of the next draws, from what everyone knows."""
    with ctx.game_cards.as_others_know_them() if ctx.game else nullcontext():
        found = find_deck(ctx, deck)
    if is_personal(ctx, found):
        raise Refusal(f"Nobody may know what is left in a player's pile of {found.name}, so I give no odds for it.")
    if not found.count():
        raise empty(found)
    draws = min(draws, found.count())
    chances = found.odds(draws)
    data: dict[str, Any] = {"outcomes": {name: str(share) for name, share in chances.items()}}
    if card:
        wanted = [name for name in chances if _has_in_name(name, card)]
        data["chance"] = str(share := found.chance(wanted, draws))
        lines = [f"At least one “{card}”: {bold(chance(share))}", shorten(tally(wanted), 600)]
    else:
        lines = list(_odds_lines(chances))
    if any(is_secret(place) for place in found.places() if place != PILE):
        lines.append("A card that nobody saw go into a hand, or face down, counts as if it might be in the pile.")
    return Reply(f"{found.name}: the next {'draw' if draws == 1 else f'{draws} draws'}", *lines, data=data)


def _has_in_name(name: str, part: str) -> bool:
    """From the start of a word, and numbers whole: `ace` is not in `Mace`, nor `Card 1` in `Card 10`."""
    whole_number = "(?![0-9])" if part[-1].isdigit() else ""
    return bool(re.search(f"(?<![a-z0-9]){re.escape(fold(part))}{whole_number}", fold(name)))


def _odds_lines(chances: dict[str, Fraction]) -> Iterator[str]:
    alike: defaultdict[Fraction, list[str]] = defaultdict(list)
    for name, share in chances.items():
        alike[share].append(name)
    for share in sorted(alike, reverse=True):
        yield f"{bold(chance(share))}{' each' if len(alike[share]) > 1 else ''} · {tally(alike[share])}"
