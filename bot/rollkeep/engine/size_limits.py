"""How large any command's reply, event and documents may be, so that no command needs a limit of its own."""

from collections.abc import Iterable, Mapping
from functools import partial

from rollkeep.engine.responses import Response
from rollkeep_storage.campaigns import Document
from rollkeep_storage.journal import EventRow
from rollkeep_storage.store import Write
from rollkeep_tables.errors import Refusal

MAX_REPLY_CHARACTERS = 200_000  # Room for the longest row of a table, or a full deck of the longest names.
MAX_EVENT_BYTES, MAX_DOCUMENT_BYTES = 1_000_000, 2_000_000


def check_reply(response: Response) -> None:
    """Files and `data` are not counted: an export is as large as its campaign."""
    if (size := reply_characters(response)) > MAX_REPLY_CHARACTERS:
        raise Refusal(
            f"That reply would have {size:,} characters, and the most I send is {MAX_REPLY_CHARACTERS:,}. "
            "Nothing was changed. Ask for less at a time."
        )


def check_event(event: EventRow) -> None:
    if (size := _bytes((event.record, event.text, event.secret_text, event.undo))) > MAX_EVENT_BYTES:
        raise Refusal(
            f"That would add {size:,} bytes to the log, and one event may add {MAX_EVENT_BYTES:,}. "
            "Nothing was changed. Do it in smaller steps."
        )


def check_document(name: str, before: Document | None, after: Document) -> None:
    """One that is too large already may still shrink."""
    if (size := _bytes(after)) > MAX_DOCUMENT_BYTES and size > _bytes(before or ()):
        raise Refusal(
            f"This campaign's {name} data would take {size:,} bytes, and the limit is {MAX_DOCUMENT_BYTES:,}. "
            "Nothing was changed. Remove something from it first."
        )


def bytes_used(response: Response, writes: Iterable[Write]) -> int:
    """About how much a command sends and stores besides its reply's text: its files, and the text of its writes."""
    files = sum(len(file.data) for message in response.messages for file in message.attachments)
    stored = sum(_bytes(write.keywords.values()) for write in writes if isinstance(write, partial))
    return files + stored


def reply_characters(response: Response) -> int:
    return sum(len("\n".join(message.lines)) + 1 for message in response.messages)


def _bytes(values: Iterable[object]) -> int:
    """The size of the text among these values, and in any rows among them."""
    size = 0
    for value in values:
        if isinstance(value, str):
            size += len(value) if value.isascii() else len(value.encode(errors="replace"))
        elif value is None or isinstance(value, int):  # Most are, and the checks below are slow.
            continue
        elif isinstance(value, bytes):
            size += len(value)
        elif isinstance(value, tuple | list):
            size += _bytes(value)
        elif isinstance(value, Mapping):
            size += _bytes(value.values())
    return size
