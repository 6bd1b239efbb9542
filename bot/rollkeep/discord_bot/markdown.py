"""Marked text as Discord's Markdown, with everything else escaped, in pieces that fit a message."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from rollkeep.engine.responses import PROMPT, WAITING
from rollkeep.model.text import Span, spans

MAX_CONTENT = 2_000
LIVE_ENDINGS = {PROMPT: "\u2063", WAITING: "\u2064"}
"""Invisible characters, which no text can hold. They tell such lines from results when a message is read back."""
_PIECE = 450  # Escapes and surrogate pairs may each double a text, and it must still fit a message.
_TEXTS = ("text", "small")
_INLINE = re.compile(r"[\\*_~|`]|<(?=\S)|(?<=\])\(|:(?=//)")
_LINE_START = re.compile(r"^(\s*)([#>]|[-+](?=[\s#])|\d+\.(?=\s))")
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")  # A backslash changes how one looks, but it still counts.
# Invites, gifts and templates need no scheme, and are looked for in the raw text, whatever its backslashes.
_ADDRESS = re.compile(r"(?:www|discord(?:app)?)\.(?=[a-z])|\.(?=[a-z]{2,}\.?(?::\d+)?[/\\])", re.IGNORECASE)
_FACT = re.compile(r"(?:^|(?<=[·,:] ))[^·,:]{1,26}(?: ·|,|$)")  # Short enough for a phone's line.
_NEEDS_CARE = re.compile(r"[\n\\*_~|`<(:@.]")  # One of these is in all that `escape` changes.


def escape(text: str) -> str:
    if not _NEEDS_CARE.search(text):
        return text
    text = _ADDRESS.sub("\\g<0>\u200b", text.replace("\n", " "))
    return _MENTION.sub("@\u200b", _INLINE.sub(lambda found: f"\\{found[0]}", text))


def length(text: str) -> int:
    """Counted in UTF-16, which is the stricter reading of Discord's limits."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def pinged(lines: Iterable[str]) -> list[int]:
    calls = (span for line in lines if "\x02ping" in line for span in spans(line) if span.kind == "ping")
    return list(dict.fromkeys(int(span.text.split()[0]) for span in calls))


def pages(lines: Iterable[str]) -> list[str]:
    """The lines packed into as few messages as will hold them. Only a line too long for any is broken."""
    packed: list[str] = []
    for piece in pieces(lines):
        if packed and length(packed[-1]) + 1 + length(piece) <= MAX_CONTENT:
            packed[-1] += f"\n{piece}"
        else:
            packed.append(piece)
    return packed


def pieces(lines: Iterable[str]) -> Iterator[str]:
    """Each line rendered, in several pieces if it is too long for a message."""
    return chain.from_iterable(map(_pieces, lines))


def _pieces(line: str) -> Iterator[str]:
    whole = list(spans(line)) if "\x02" in line or not line.isprintable() else [Span(line)]
    if length(rendered := _render(whole)) <= MAX_CONTENT:
        yield from [rendered] if rendered.strip() else []
        return
    piece: list[Span] = []
    for span in chain.from_iterable(map(_cut, whole)):
        if piece and length(_render([*piece, span])) > MAX_CONTENT:
            yield _render(piece)
            piece = whole[:1] if whole[0].kind in ("quote", *LIVE_ENDINGS) else []
        piece.append(span)
    yield _render(piece)


def _cut(span: Span) -> Iterator[Span]:
    parts = (
        re.findall(rf".{{1,{_PIECE}}}(?:\s|$)|.{{{_PIECE}}}", span.text, re.DOTALL)
        if span.kind == "text"
        else [span.text]
    )
    return (span._replace(text=part) for part in parts)


def _render(line: list[Span]) -> str:
    if line and line[0].kind in LIVE_ENDINGS:
        return _render(line[1:]) + LIVE_ENDINGS[line[0].kind]
    if len(line) == 1 and line[0].kind in _TEXTS and not line[0].struck:  # Nearly every line, so worth a short cut.
        out = _wrap(escape(line[0].text), "**" * line[0].bold)
    else:
        out = "".join(_wrap(_bolded(run), "~~" * struck) for struck, run in groupby(line, lambda span: span.struck))
    if line and line[0].kind == "small":
        return f"-# {out}"
    if start := _LINE_START.match(out):
        out = f"{out[: start.end() - 1]}\\{out[start.end() - 1 :]}"
    if line and line[0].kind == "quote":
        return f"> {out}"
    return _FACT.sub(_unbroken, out) if " · " in out or out.startswith("▸ ") else out


def _unbroken(fact: re.Match[str]) -> str:
    """A figure stays on one line with its label."""
    return fact[0].replace(" ", "\u00a0") if any(map(str.isdigit, fact[0])) else fact[0]


def _bolded(stretch: Iterable[Span]) -> str:
    return "".join(_wrap(_words(run), "**" * bold) for bold, run in groupby(stretch, lambda span: span.bold))


def _words(run: Iterable[Span]) -> str:
    """Neighbouring texts are escaped as one, so that markup cannot be put together from halves."""
    out = ""
    for kind, same in groupby(run, lambda span: span.kind):
        texts = [span.text for span in same]
        out += escape("".join(texts)) if kind in _TEXTS else "".join(_reference(kind, t) for t in texts)
    return out


def _reference(kind: str, value: str) -> str:
    match kind:
        case "ping":
            return f"<@{value.split()[0]}>"
        case "channel":
            return f"<#{value.split()[0]}>"
        case "time":
            return f"<t:{value}:R>"
        case "link":
            return (
                f"[message](https://discord.com/channels/{value})"  # A label that is an emoji does not become a link.
            )
    return ""


def _wrap(text: str, marker: str) -> str:
    """Discord ignores a marker that has a space on its inner side."""
    if not (marker and (core := text.strip())):
        return text
    return text.replace(core, f"{marker}{core}{marker}", 1)
