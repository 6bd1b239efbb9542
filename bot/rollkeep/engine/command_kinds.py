"""Holding a game's command to its kind, so that every change to a game is an action or is marked as a correction."""

from collections.abc import Collection

from rollkeep.engine.questions.procedures import BOOKKEEPING
from rollkeep.engine.transaction import Transaction
from rollkeep.model.commands import Command
from rollkeep.model.text import mark


def check(tx: Transaction, command: Command) -> None:
    """For tests, once the command's own function has returned."""
    if command.kind not in ("action", "view"):
        return
    is_answer = tx.draft.answered or tx.draft.voted_on
    went_on = tx.resumed and not (is_answer and command.kind == "action")
    if went_on or tx.documents.unsaved(ignoring=BOOKKEEPING):
        how = "a view, and changed the game" if command.kind == "view" else "a shortcut, and went round its question"
        raise TypeError(f"/{command.path} is {how}")


def correction_notice(tx: Transaction, changed: Collection[str]) -> list[str]:
    """In a game, a free roll that changes anything is a correction too, unless a question asked for it."""
    if tx.command_kind == "roll" and tx.draft.answered:
        return []
    if tx.command_kind not in ("correction", "roll") or not (tx.started.begun and set(changed) - set(BOOKKEEPING)):
        return []
    tx.event.facts["correction"] = True
    return [mark("small", "✏️ This was entered by hand, as a correction.")]
