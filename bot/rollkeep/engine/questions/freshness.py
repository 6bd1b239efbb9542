"""Knowing that the stored questions still follow from the campaign, without deriving them again."""

from rollkeep.engine.journal.events import digest
from rollkeep.engine.transaction import Transaction


def are_fresh(tx: Transaction) -> bool:
    """Whether nothing that they were derived from has changed. Ask before the command itself changes anything."""
    is_same = tx.campaign.meta.derived_from == _sources(tx, tx.campaign.revision)
    return is_same and not (tx.agreed or tx.documents.upgraded)


def note_derived(tx: Transaction) -> None:
    """This is saved with the command's changes, and holds until the campaign is saved again."""
    if not tx.has_failed_hook:
        tx.campaign.meta.derived_from = _sources(tx, tx.campaign.revision + 1)


def _sources(tx: Transaction, revision: int) -> str:
    """The code, the campaign's documents and seats, the server's cards and kept texts, and the expansions it has on."""
    rows = tx.rows
    return digest(f"{tx.env.catalog.id} {revision} {rows.library_edition} {rows.switches} {rows.added}")[:16]
