"""The book's party is of 1 to 6 heroes. Rollkeep seats more, so a larger one is told."""

from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import MAX_HEROES


def mention_size(ctx: Ctx, reckoned: int | None = None) -> None:
    """Say so if the party is too large for the book, or is not the number that the Ravager has `reckoned` with."""
    count = len(ctx.party.heroes)
    if count > MAX_HEROES:
        ctx.note(f"The book is for 1 to {MAX_HEROES} heroes and the party has {count}, so the balance will be off.")
    elif count and reckoned not in (None, count):
        ctx.note(f"You gave heroes:{reckoned}, but the party has {count}. If that is a mistake, use /undo.")
