"""How far a campaign's games have got."""

from rollkeep.engine.context.context import progress_by_game
from rollkeep.engine.transaction import Transaction
from rollkeep.model.questions import Progress


def progress_of(tx: Transaction) -> Progress | None:
    """That of the first game that has begun here."""
    return next(iter(progress_by_game(tx).values()), None)


def games_in_progress(tx: Transaction) -> dict[str, Progress]:
    return {name: progress for name, progress in progress_by_game(tx).items() if not progress.ended}
