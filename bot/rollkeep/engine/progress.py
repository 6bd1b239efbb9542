"""How far a campaign's games have got."""

from functools import partial

from rollkeep.engine.context import Context
from rollkeep.engine.hooks import call_hook
from rollkeep.engine.transaction import Transaction
from rollkeep.model.questions import Progress


def progress_by_game(tx: Transaction) -> dict[str, Progress]:
    """Of the games that have begun here. While players gather, any state is that of the game before."""
    if tx.started.game and not tx.started.begun:
        return {}
    hooked = ((game, game.expansion.progress) for game in tx.games.values())
    found = {game.name: call_hook(tx, game, "round", partial(hook, Context(tx, game))) for game, hook in hooked if hook}
    return {name: progress for name, progress in found.items() if progress}


def progress_of(tx: Transaction) -> Progress | None:
    """That of the first game that has begun here."""
    return next(iter(progress_by_game(tx).values()), None)


def games_in_progress(tx: Transaction) -> dict[str, Progress]:
    return {name: progress for name, progress in progress_by_game(tx).items() if not progress.ended}
