"""What an event keeps for /undo: a JSON object with an entry for each document that it changed.

An entry is `null` if the document did not exist, `[version, body]` for the whole of it as it was, or
`{"version": …, "patch": …}`. A patch is the earlier body, compressed by Zstandard with the later body as its
dictionary, in base64. It therefore applies only to exactly those bytes, which its checksum confirms.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from functools import partial, reduce
from typing import Any

import zstandard

from rollkeep.engine.saved.campaign import compact
from rollkeep.engine.saved.documents import DECK
from rollkeep.engine.transaction import Transaction
from rollkeep_storage import journal
from rollkeep_storage.campaigns import Document
from rollkeep_storage.journal import EventRow
from rollkeep_storage.store import Write
from rollkeep_tables.errors import Refusal

_WORTH_PATCHING = 256
_ALL_DECKS = "decks"
"""The one document in which release 0.1.0 kept every deck."""


def undo_data(stored: Mapping[str, Document], changed: Mapping[str, Document | None]) -> str:
    return compact({name: _entry(stored.get(name), after) for name, after in changed.items()})


def documents_before(event: EventRow, stored: Mapping[str, Document]) -> dict[str, Document | None]:
    """The documents that an event changed, as they were. It must be the latest live event to have changed them."""
    entries = json.loads(event.undo or "{}")
    try:
        earlier = {name: _document(entry, stored.get(name)) for name, entry in entries.items()}
    except zstandard.ZstdError:
        raise Refusal(f"Event {event.number} cannot be undone: what it changed has been altered since.") from None
    if _ALL_DECKS in earlier:
        decks = earlier.pop(_ALL_DECKS)
        earlier |= dict.fromkeys(name for name in stored if name.startswith(DECK.prefix))
        for name, layout in json.loads(decks.body if decks else "{}").items():
            earlier[DECK.prefix + name] = Document(1, compact(layout))
    return earlier


def document_before(entries: Iterable[Any], now: Document | None) -> Document | None:
    """A document before some events, given their entries for it, the latest first. If those do not fit, it is `now`."""
    try:
        return reduce(lambda after, entry: _document(entry, after), entries, now)
    except zstandard.ZstdError:
        return now


def repatch(tx: Transaction, changed: Mapping[str, Document | None], *, together: bool = False) -> Iterator[Write]:
    """For a change that cannot be undone: writes that fit earlier patches to the documents as it leaves them."""
    below, documents = tx.event.facts.get("voids", tx.event.number), tx.documents
    for name, after in changed.items():
        base = documents.saved(name) if "voids" in tx.event.facts else documents.stored.get(name)
        # Documents that must come back together, as upgraded ones must, are all taken by the next undo.
        key = None if together or name in documents.upgraded else name
        if after != base and (event := journal.latest_to_change(tx.db, tx.campaign.id, key, before=below)):
            entries = json.loads(event.undo or "")
            try:
                entry = _entry(_document(entries[name], base) if name in entries else base, after)
            except zstandard.ZstdError:
                continue  # That event could not be undone anyway, and says so.
            yield partial(journal.set_undo, campaign=event.campaign, number=event.number, name=name, entry=entry)


def _entry(before: Document | None, after: Document | None) -> object:
    if before is None or len(before.body) < _WORTH_PATCHING:
        return before
    body, dictionary = before.body.encode(), _dictionary(after)
    # The defaults stop finding matches that lie over a megabyte back.
    bits = max((len(body) + len(dictionary)).bit_length(), 12)
    parameters = zstandard.ZstdCompressionParameters.from_level(
        3, window_log=bits, hash_log=bits - 2, chain_log=bits - 2, write_checksum=True
    )
    patch = zstandard.ZstdCompressor(dict_data=dictionary, compression_params=parameters).compress(body)
    return {"version": before.version, "patch": b64encode(patch).decode()}


def _document(entry: Any, after: Document | None) -> Document | None:
    if not isinstance(entry, dict):
        return Document(*entry) if entry else None
    body = zstandard.ZstdDecompressor(dict_data=_dictionary(after)).decompress(b64decode(entry["patch"]))
    return Document(entry["version"], body.decode())


def _dictionary(document: Document | None) -> zstandard.ZstdCompressionDict:
    body = document.body.encode() if document else b""
    return zstandard.ZstdCompressionDict(body, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
