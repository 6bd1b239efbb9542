"""Saving to the library, within its limits."""

from collections.abc import Mapping
from functools import partial

from rollkeep.engine.transaction import Transaction
from rollkeep_storage import library
from rollkeep_storage.library import Shelf
from rollkeep_tables.errors import Refusal

MAX_ENTRIES, MAX_CHARACTERS = 1_000, 32_000_000


def put(tx: Transaction, shelf: Shelf, bodies: Mapping[str, str]) -> None:
    """Add or replace these entries when the command commits."""
    names = set(library.names(tx.db, shelf))
    if len(names | bodies.keys()) > MAX_ENTRIES:
        raise Refusal(f"A {shelf.scope} keeps at most {MAX_ENTRIES:,} of these. Delete some first.")
    replaced = sum(len(library.get(tx.db, shelf, name) or "") for name in names & bodies.keys())
    if library.size(tx.db, shelf) - replaced + sum(map(len, bodies.values())) > MAX_CHARACTERS:
        raise Refusal(f"A {shelf.scope} keeps at most {MAX_CHARACTERS:,} characters of these. Delete some first.")
    tx.writes += [partial(library.put, shelf=shelf, name=name, body=body) for name, body in bodies.items()]


def remove(tx: Transaction, shelf: Shelf, name: str) -> None:
    tx.writes.append(partial(library.remove, shelf=shelf, name=name))
