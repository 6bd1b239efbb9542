"""Drawing randomizer cards, within the solo filter and the GM's tags."""

from collections.abc import Sequence

from rollkeep.api import DISCARD, Refusal, listed
from rollkeep_plugins.thunderstone.state import Ctx, Kind
from rollkeep_plugins.thunderstone.tables import box
from rollkeep_plugins.thunderstone.tables.names import key

TREASURE_CARD = "Treasure randomizer"


def draw(ctx: Ctx, kind: Kind, count: int, *, barred: Sequence[str] = (), with_treasure: bool = False) -> list[str]:
    """Add piles to the set-up, and give their names. The treasure card takes no pile's place."""
    setup = ctx.state.setup
    chosen = setup.piles.setdefault(kind, [])
    deck = ctx.new_deck("randomizer", _candidates(ctx, kind, [*chosen, *barred]) + [TREASURE_CARD] * with_treasure)
    drawn: list[str] = []
    while len(drawn) < count:
        if not deck.count():
            raise Refusal(
                f"Too few {kind} piles are left to draw. Add some with /thunderstone add, or loosen /thunderstone tag."
            )
        (name,) = deck.draw(DISCARD)
        if name == TREASURE_CARD:
            setup.treasures = True
        elif _fits(ctx, name, chosen):
            chosen.append(name)
            drawn.append(name)
    return drawn


def can_draw(ctx: Ctx, kind: Kind, count: int, *, beside: Sequence[str] = (), barred: Sequence[str] = ()) -> bool:
    """Whether that many more piles fit `beside` these. Tags only cap counts, so the order of a draw cannot matter."""
    chosen = list(beside)
    for name in _candidates(ctx, kind, [*beside, *barred]):
        if _fits(ctx, name, chosen):
            chosen.append(name)
    return len(chosen) - len(beside) >= count


def tags_in_use(ctx: Ctx) -> str:
    """How far the draw followed the core game's limits, which only the GM can supply."""
    tags = {"village types": ctx.state.collection.types, "monster levels": ctx.state.collection.levels}
    if ignored := listed(name for name, known in tags.items() if not known):
        return f"The draw ignores {ignored}, which this box's book lacks. Enter them with /thunderstone tag."
    return "The draw follows your village types and monster levels."


def _candidates(ctx: Ctx, kind: Kind, barred: list[str]) -> list[str]:
    keys = set(map(key, barred))
    names = [name for name in box.piles(ctx, kind) if key(name) not in keys]
    return [name for name in names if not ctx.state.setup.solo or box.suits_solo(ctx, name)]


def _fits(ctx: Ctx, name: str, chosen: list[str]) -> bool:
    """No two monster groups share a level, and no village type passes its limit. Untagged piles always fit."""
    collection = ctx.state.collection
    if name in collection.levels:
        return all(collection.levels.get(other) != collection.levels[name] for other in chosen)
    village_type = collection.types.get(name)
    if village_type in collection.limits:
        return sum(collection.types.get(other) == village_type for other in chosen) < collection.limits[village_type]
    return True
