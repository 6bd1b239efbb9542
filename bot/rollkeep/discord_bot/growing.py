"""How a posted message changes: it gains the results of further taps, and loses its settled questions.

A message is read as what it tells, which no edit takes away, and what it asks: each question's picture, prompt and
buttons, and the line that says who is awaited.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from rollkeep.discord_bot import layout, markdown
from rollkeep.discord_bot.markdown import LIVE_ENDINGS, MAX_CONTENT
from rollkeep.discord_bot.parts import (
    Button,
    ButtonRow,
    Image,
    Menu,
    Part,
    Post,
    TextWithButton,
    control_of,
    fits,
    joined,
    text_length,
)
from rollkeep.discord_bot.rows import in_rows
from rollkeep.engine.replies.question_pictures import ASKING
from rollkeep.engine.responses import PROMPT, WAITING, Response

TOLD, SETTLED = "", "-# Settled."
SCROLLED_AWAY = 3
"""After this many of the members' own messages."""
_FOOTER = re.compile(r"-# Events? (\d+)(?:–(\d+))?")
_LEADS_ON = re.compile(r":/(play|_agree)\?")
_BACK = re.compile(r"/_back\?choice=")


@dataclass
class Visit:
    """A channel's latest message of play."""

    message: int
    post: Post
    event: int
    """The campaign's latest event that it has kept up with. Growing past a gap would tell things out of order."""
    room: int = SCROLLED_AWAY
    """How many more messages may come below it."""

    def grown_by(self, response: Response) -> Post | None:
        is_next = self.room > 0 and response.effects.in_play and response.effects.follows == self.event
        return grown(self.post, response) if is_next else None

    def pass_over(self, response: Response) -> None:
        """Note a response that went elsewhere."""
        if any(not message.private for message in response.messages):
            self.room = 0
        elif response.event and response.effects.follows == self.event:
            self.event = response.event


def visit_after(response: Response, message: int, post: Post) -> Visit:
    return Visit(message, post, response.event or response.effects.follows)


def leads_on(post: Post) -> bool:
    """Whether play goes on from this message, as it does not from a free roll."""
    owners = (owner for owner, _ in _owned(post))
    return not post.files and any(owner and (":/" not in owner or _LEADS_ON.search(owner)) for owner in owners)


def is_empty(post: Post) -> bool:
    """Whether a message that only asked has nothing left but its footer."""
    return not post.files and all(line == SETTLED or _footers([line]) for line in _lines(post.parts))


def last_event(post: Post) -> int | None:
    found = _footers(_lines(post.parts))
    return int(found[-1][2] or found[-1][1]) if found else None


def grown(post: Post, response: Response) -> Post | None:
    """The message with a response's public part added, or None if that needs a message of its own."""
    added, *more = layout.posts(Response([message for message in response.messages if not message.private]))
    if more or added.pings or added.files:
        return None
    old, new = _by_owner(post), _by_owner(added)
    told = old.pop(TOLD, [])
    footer = _footer(told, response.event)
    parts = [*told, *new.pop(TOLD, []), *footer]
    for control, lines in response.effects.reworded.items():
        if asked := old.get(control):
            pictures, rows = ([p for p in asked if isinstance(p, kind)] for kind in (Image, ButtonRow | Menu))
            old[control] = [*pictures, *markdown.pieces(lines), *rows]
    asks = {owner: some for owner, some in old.items() if owner not in (WAITING, *response.effects.withdrawn)} | new
    commands = {owner: row for owner, (row, *_) in asks.items() if ":/" in owner and isinstance(row, ButtonRow)}
    asks = {owner: some for owner, some in asks.items() if owner not in commands}
    waiting = [*asks.pop(WAITING, []), *markdown.pieces([response.effects.waiting])]
    questions = [part for some in asks.values() for part in some]
    prompts = {part[:-1] for part in questions if isinstance(part, str)}
    parts += [line for line in waiting if str(line)[:-1] not in prompts]
    buttons = [button for row in commands.values() for button in row.buttons]
    parts = joined(_with_distinct_names([*parts, *questions, *in_rows(buttons)]))
    is_plain = len(asks) < 2 and not (post.is_v2 or added.is_v2) and fits(parts, is_v2=False)
    is_full = text_length(parts) > MAX_CONTENT or not fits(parts, is_v2=not is_plain)
    return None if is_full or _is_ambiguous(parts, buttons) else Post(parts, private=False, is_v2=not is_plain)


def without(post: Post, gone: Collection[str]) -> Post | None:
    """The message less these controls and all that belongs to them, or None if it has none of them."""
    owners = {owner for owner, _ in _owned(post)}
    if owners.isdisjoint(gone):
        return None
    questions = {owner for owner in owners - {TOLD, WAITING} if ":/" not in owner}
    dropped = {*gone, WAITING} if questions and questions <= {*gone} else gone
    kept: list[Part] = []
    for owner, part in _owned(post, whole_rows=True):
        if isinstance(part, ButtonRow):
            kept += in_rows([button for button in part.buttons if _owner(button.custom_id) not in dropped])
        elif owner not in dropped:
            kept.append(part)
    has_text = post.is_v2 or any(isinstance(part, str) for part in kept)
    return replace(post, parts=joined(kept if kept and has_text else [SETTLED, *kept]))


def _owned(post: Post, *, whole_rows: bool = False) -> list[tuple[str, Part]]:
    """Its lines, pictures and rows, each with the control that it belongs to, or TOLD, or WAITING."""
    owned: list[tuple[str, Part]] = []
    below = TOLD
    for part in reversed([*_lines(post.parts)]):
        match part:
            case ButtonRow():
                owners = [_owner(button.custom_id) for button in part.buttons]
                below = next((owner for owner in owners if ":/" not in owner), below)
                for owner in [TOLD] if whole_rows else reversed(dict.fromkeys(owners)):
                    own = tuple(button for button in part.buttons if _owner(button.custom_id) == owner)
                    owned.append((owner, part if whole_rows else ButtonRow(own)))
            case Menu():
                owned.append((below := _owner(part.custom_id), part))
            case str() if part.endswith(LIVE_ENDINGS[WAITING]):
                owned.append((WAITING, part))
            case str():
                owned.append((below if part.endswith(LIVE_ENDINGS[PROMPT]) else TOLD, part))
            case _:
                owned.append((below if isinstance(part, Image) and ASKING in part.file.name else TOLD, part))
    return owned[::-1]


def _by_owner(post: Post) -> dict[str, list[Part]]:
    grouped: dict[str, list[Part]] = {}
    for owner, part in _owned(post):
        grouped.setdefault(owner, []).append(part)
    return grouped


def _lines(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from part.split("\n") if isinstance(part, str) else [part]


def _owner(custom_id: str) -> str:
    """Back belongs to the question that it backs out of."""
    return _BACK.sub("", control_of(custom_id))


def _footers(lines: Iterable[Part]) -> list[re.Match[str]]:
    return [footer for line in lines if isinstance(line, str) and (footer := _FOOTER.fullmatch(line))]


def _footer(told: list[Part], event: int | None) -> list[str]:
    """Take the old footer out, and give one for all the events."""
    if not (found := _footers(told)):
        return [f"-# Event {event}"] if event else []
    told.remove(found[-1][0])
    return [f"-# Events {found[-1][1]}–{event}" if event else found[-1][0]]


def _with_distinct_names(parts: list[Part]) -> Iterator[Part]:
    """A new picture may have the name of one that is kept."""
    names = {part.file.name for part in parts if isinstance(part, Image) and part.is_kept}
    for part in parts:
        if isinstance(part, Image) and not part.is_kept:
            name = part.file.name
            while name in names:
                name = f"x{name}"
            names.add(name)
            yield part._replace(file=replace(part.file, name=name))
        else:
            yield part


def _is_ambiguous(parts: list[Part], buttons: list[Button]) -> bool:
    """Two buttons called Look could not be told apart, and Discord refuses two with one id."""
    ids = [part.button.custom_id for part in parts if isinstance(part, TextWithButton)]
    ids += [button.custom_id for button in buttons]
    return len({*ids}) < len(ids) or len({button.label for button in buttons}) < len(buttons)
