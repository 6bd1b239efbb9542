"""`rollkeep play`: a table in the terminal, on a pipe, or as JSON."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

from rollkeep.engine.replies.painter import Painter
from rollkeep.engine.responses import Response
from rollkeep.model.plain import plain, words
from rollkeep.model.text import spans
from rollkeep.model.values import File
from rollkeep.terminal import plain_text
from rollkeep.terminal.session import TerminalSession
from rollkeep_storage.errors import cause_of


def play(session: TerminalSession, lines: Iterable[str], *, as_json: bool, echo: bool) -> None:
    console = Console(highlight=False, soft_wrap=True, emoji=False)
    painter = Painter(session.engine.env.offload)
    for line in lines:
        if echo and line.strip():
            console.print(Text(f"> {plain(line.strip())}", "cyan"))
        if line.strip().lower() in ("quit", "exit"):
            return
        for reminder in session.reminders():
            if not as_json:
                _show(console, reminder, [])
        response = session.send(line)
        if response is None:
            continue
        response = painter.draw(response)
        files = _save_files(response)
        if as_json:
            print(_as_json(response, files), flush=True)
        else:
            _show(console, response, files)


def piped_lines() -> Iterable[str]:
    return (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)


def _as_json(response: Response, files: list[str]) -> str:
    return json.dumps(
        {
            "ok": response.ok,
            "text": plain_text.text_of(response),
            "private": plain_text.is_private(response),
            "event": response.event,
            "dice": [{"sides": sides, "value": value} for sides, value in response.dice],
            "choices": plain_text.labels_of(response, callers_only=True),
            "data": response.data | ({"files": files} if files else {}),
        }
        | ({"form": plain_text.form_of(response.dialog)} if response.dialog else {}),
        default=str,
    )


def _show(console: Console, response: Response, files: list[str]) -> None:
    for message in response.messages:
        if message.private and response.ok:
            console.print(Text("(only you see this)", "magenta"))
        for line in message.lines:
            console.print(_styled(line, response.ok) if console.is_terminal else Text(plain(line)))
        if labels := [label for offer in plain_text.offers_of(message) for label in offer.labels]:
            console.print(Text(" ".join(f"[{label}]" for label in labels), "green"))
    if response.dialog:
        console.print(Text("\n".join(plain_text.form_lines(response.dialog))))
    for path in files:
        console.print(Text(f"Saved {path}", "dim"))


def _styled(line: str, ok: bool) -> Text:
    text = Text(style="" if ok else "red")
    for span in spans(line):
        text.append(words(span), Style(bold=span.bold, strike=span.struck, dim=span.kind == "small"))
    return text


def _save_files(response: Response) -> list[str]:
    """The paths saved to. The command has been applied by now, so a failure only adds a line to its reply."""
    saved = []
    for message in response.messages:
        for file in message.attachments:
            try:
                saved.append(_save(file))
            except (OSError, ValueError) as error:
                message.blocks.append(f"Could not save {file.name}: {cause_of(error)}. TMPDIR chooses where files go.")
    return saved


def _save(file: File) -> str:
    folder = tempfile.mkdtemp(prefix="", dir=_downloads())
    path = Path(folder, Path(file.name).name)
    try:
        path.write_bytes(file.data)
    except (OSError, ValueError):
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return str(path)


@cache
def _downloads() -> str:
    return tempfile.mkdtemp(prefix="rollkeep-files-")
