"""The cards that a group owns: this box's, from the tables, and the GM's extras."""

from functools import lru_cache

from rollkeep.api import Row, read_cards
from rollkeep_plugins.thunderstone.settings import BASIC_PILES, CURSES, STARTING_DECK
from rollkeep_plugins.thunderstone.state import PILES, Ctx, Kind
from rollkeep_plugins.thunderstone.tables.names import TOR, exactly

GROUP_SIZE = 10
TABLES: dict[Kind, str] = {"hero": "heroes", "village": "village", "monster": "monsters", "bearer": "bearers"}


def rows(ctx: Ctx, table: str) -> dict[str, Row]:
    return {row.name: row for row in ctx.table(table).rows}


def piles(ctx: Ctx, kind: Kind) -> list[str]:
    extras = ctx.state.collection.extras
    return [*rows(ctx, TABLES[kind]), *(name for name in extras if extras[name] == kind)]


def all_piles(ctx: Ctx) -> list[str]:
    return [name for kind in PILES for name in piles(ctx, kind)]


def known_piles(ctx: Ctx, kind: Kind) -> list[str]:
    """With those that the scenarios borrow from Towers of Ruin."""
    borrowed = (name for row in ctx.table("scenarios").rows for name in piles_in(row.data[kind]))
    return [*piles(ctx, kind), *(name.removesuffix(TOR) for name in borrowed)]


def basic_cards(ctx: Ctx) -> list[str]:
    return [*read_cards(ctx.setting(STARTING_DECK)), *read_cards(ctx.setting(BASIC_PILES))]


def curses(ctx: Ctx) -> list[str]:
    return read_cards(ctx.setting(CURSES))


def treasures(ctx: Ctx) -> list[str]:
    return [row.name for row in ctx.table("treasures").rows for _ in range(row.low, (row.high or row.low) + 1)]


def listed_monsters(ctx: Ctx, group: str) -> list[str]:
    """A group's cards, or none if neither the book nor the GM has listed them."""
    if row := rows(ctx, "monsters").get(group):
        return read_cards(row.note)
    supplied = ctx.state.collection.groups
    return supplied.get(exactly(group, supplied) or group, [])


def dungeon_cards(ctx: Ctx) -> list[str]:
    """Every monster and treasure whose name is known."""
    return [*(card for group in piles(ctx, "monster") for card in listed_monsters(ctx, group)), *treasures(ctx)]


def suits_solo(ctx: Ctx, name: str) -> bool:
    return exactly(name, rows(ctx, "not-solo")) is None


@lru_cache(maxsize=256)  # Every move's reply reads all the scenarios.
def piles_in(cell: str) -> tuple[str, ...]:
    """A scenario's piles of one kind, with their Towers of Ruin marks."""
    return tuple(read_cards(cell))


def towers_of_ruin(ctx: Ctx) -> list[str]:
    """The cards of that box that this book names."""
    in_scenarios = [name for row in ctx.table("scenarios").rows for kind in PILES for name in piles_in(row.data[kind])]
    return [name.removesuffix(TOR) for name in (*in_scenarios, *rows(ctx, "not-solo")) if name.endswith(TOR)]
