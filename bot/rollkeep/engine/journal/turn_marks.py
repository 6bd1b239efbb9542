"""Marking the event with which each turn begins, for a group to go back to."""

from functools import partial

from rollkeep.engine.context.context import Context
from rollkeep.engine.context.hooks import call_hook
from rollkeep.engine.context.progress import progress_of
from rollkeep.engine.saved.documents import STARTED
from rollkeep.engine.transaction import Transaction
from rollkeep.model.text import capitalized, listed


def mark_turn(tx: Transaction) -> None:
    """After a change to the game. One that was saved before turns were marked has its first mark at the next turn."""
    meta, name = tx.campaign.meta, _turn(tx)
    is_known = meta.turn is not None or not tx.documents.stored.get(STARTED.name) or not name
    if name != (meta.turn or "") and is_known and not tx.event.restores:
        tx.event.facts["turn"] = name  # An empty one says that the last turn is over.
    meta.turn = name


def _turn(tx: Transaction) -> str:
    game = tx.expansions.get(tx.started.game) if tx.started.begun else None
    if game and (hook := game.declared.turn):
        return call_hook(tx, game, "turn", partial(hook, Context(tx, game))) or ""
    if tx.turns.waiting and not tx.turns.task:
        whose = "" if tx.turns.together else f", {listed(tx.turns.waiting)}"
        return f"{capitalized(tx.round_word)} {tx.turns.round}{whose}"
    progress = progress_of(tx) if game else None
    return f"{capitalized(tx.round_word)} {progress.round}" if progress and progress.round else ""
