"""Marked text for a terminal or a program."""

from datetime import UTC, datetime
from itertools import groupby

from rollkeep.engine.responses import Response
from rollkeep.model.text import Span, spans


def words(span: Span) -> str:
    match span.kind:
        case "time":
            return datetime.fromtimestamp(int(span.text), UTC).strftime("%Y-%m-%d %H:%M UTC")
        case "ping":
            return f"@{span.text.partition(' ')[2]}"
        case "channel":
            return "another channel"
        case "link":
            return ""
    return span.text


def plain(line: str) -> str:
    """Without colour, struck text stands between tildes."""
    runs = ((is_struck, "".join(map(words, run))) for is_struck, run in groupby(spans(line), lambda span: span.struck))
    return "".join(f"~~{text}~~" if is_struck else text for is_struck, text in runs).rstrip()


def text_of(response: Response, *, private: bool | None = None) -> str:
    """All that the acting user sees, or only its private or public part."""
    lines = [
        plain(line) for message in response.messages if private in (None, message.private) for line in message.lines
    ]
    if (dialog := response.dialog) and private is not False:
        lines += [dialog.title, *(f"{field.name}: {field.label}" for field in dialog.fields)]
        lines.append("Answer with: submit " + " ".join(f"{field.name}:…" for field in dialog.fields))
    return "\n".join(lines)


def labels_of(response: Response) -> list[str]:
    return [label for message in response.messages for offer in message.offers for label in offer.labels]


def is_private(response: Response) -> bool:
    """Whether the answer itself is private, whatever the channel is told besides."""
    return response.dialog is not None or any(message.private for message in response.messages)
