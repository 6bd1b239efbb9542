"""Calling a game's hooks from commands that serve every game, so that one game's fault breaks no other."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.transaction import Transaction
from rollkeep_storage.errors import StorageError, explain
from rollkeep_tables.errors import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)


def call_hook(tx: Transaction, expansion: LoadedExpansion, what: str, hook: Callable[[], T]) -> T | None:
    """The hook's result, or None if it fails: the reply then says that the game could not give its `what`."""
    try:
        return hook()
    except Refusal as refusal:
        cause = str(refusal)
    except (Exception, SystemExit) as error:
        if tx.raise_bugs or isinstance(explain(error), StorageError):
            raise
        log.exception(
            "The plugin %s failed to give its %s (interaction %s).", expansion.name, what, tx.origin.interaction
        )
        cause = "The bot's log has the details for its host."
    tx.has_failed_hook = True
    notice = f"⚠ {expansion.title} (the plugin {expansion.name}) could not give its {what}. {cause}"
    if notice not in (*tx.draft.steps, *(line for _, reply in tx.draft.replies for line in reply.lines)):
        tx.draft.steps.append(notice)
    return None


def hook_texts(
    tx: Transaction, expansion: LoadedExpansion, what: str, hook: Callable[..., Iterable[str]], *given: object
) -> list[str]:
    """All the strings that `hook(*given)` yields, or none of them if it fails."""
    return call_hook(tx, expansion, what, lambda: [str(text) for text in hook(*given)]) or []
