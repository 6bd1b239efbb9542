"""A response as Discord messages: which kind each is, what goes in it, and which one pings."""

import asyncio
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rollkeep.discord_bot import markdown
from rollkeep.discord_bot.parts import (
    INDEX,
    MAX_V2_TEXT,
    MOST_ROWS,
    Button,
    Image,
    Part,
    Post,
    TextWithButton,
    can_upload,
    fits,
    joined,
    text_length,
)
from rollkeep.discord_bot.rows import button_label, rows_of
from rollkeep.engine import controls
from rollkeep.engine.replies.question_pictures import ASKING
from rollkeep.engine.responses import AS_PROMPT, AS_WAITING, Message, Response
from rollkeep.engine.size_limits import reply_characters
from rollkeep.model.blocks import Picture, Section, Visible, flatten
from rollkeep.model.plain import plain
from rollkeep.model.text import mark, unmarked
from rollkeep.model.values import File

MAX_TEXT = 4 * markdown.MAX_CONTENT
"""A message with more goes as a file."""
CUT, BOARD_CUT = "… The whole reply is in the file. It ends:", "… /campaign status has the rest."
NO_FILE = "⚠ Discord did not take the file that goes with this."


async def lay_out(response: Response, *, over_v2: bool = False) -> list[Post]:
    """`posts`, on a thread if the reply is long enough to hold up the event loop."""
    if reply_characters(response) > MAX_TEXT:
        return await asyncio.to_thread(posts, response, over_v2=over_v2)
    return posts(response, over_v2=over_v2)


def posts(response: Response, *, over_v2: bool = False) -> list[Post]:
    """`over_v2` says that the first is to replace a Components v2 message, which can never be a classic one again."""
    laid_out: list[Post] = []
    is_all_private = all(message.private for message in response.messages)
    footer = [mark("small", f"Event {response.event}")] if response.event else []
    for private, same in itertools.groupby(response.messages, lambda message: message.private):
        first, *others = same
        if footer and private == is_all_private:
            first, footer = Message(_above_prompt(first.blocks, footer), private, first.offers, first.files), []
        is_v2 = (over_v2 and not laid_out) or bool(others) or not all(map(_is_text, first.blocks))
        whole = None if is_v2 else _in_one_classic(first)
        laid_out += [whole] if whole else _spread([first, *others], is_v2=is_v2)
    return laid_out


def board(message: Message) -> Post:
    """A status as one message that pings nobody. What does not fit is cut from the end, and its buttons stay."""
    rows: list[Part] = []
    for row in rows_of(_distinct_offers([message])[0].offers):
        rows += [row] if fits([BOARD_CUT, *rows, row], is_v2=True) else []
    kept: list[Part] = []
    for part in _parts(message.blocks, itertools.count(1)):
        if not fits(joined([*kept, part, BOARD_CUT, *rows]), is_v2=True):
            kept.append(BOARD_CUT)
            break
        kept = joined([*kept, part])
    return Post(joined([*kept, *rows]), private=False, is_v2=True)


def echo(response: Response) -> Response:
    """A move as its player's own panel shows it: all of it in private, less the questions that are for others.

    A ping begins a new message below the panel, so the questions in that are not shown twice.
    """
    messages, is_below = [], any(post.pings for post in posts(response))
    for message in sorted(response.messages, key=lambda message: message.private):
        offers = [offer for offer in message.offers if offer.for_caller or message.private]
        offers = [offer for offer in offers if message.private or ":/" in offer.control or not is_below]
        is_anothers = any(":/" not in offer.control for offer in message.offers if offer not in offers)
        blocks = [block for block in message.blocks if not (is_anothers and _belongs_to_a_question(block))]
        messages.append(Message(blocks, True, offers, message.files if message.private else []))
    return replace(response, messages=[message for message in messages if message.blocks or message.offers])


def herald(post: Post) -> Post | None:
    """The text that rings phones for a Components v2 post, which is sent as this and then edited into its own form."""
    lines = [line for part in post.parts if isinstance(part, str) for line in part.split("\n")]
    pinging = [line for line in lines if any(f"<@{user}>" in line for user in post.pings)]
    texts = (joined(some) for some in (lines, dict.fromkeys([*lines[:1], *pinging]), pinging))
    return next((Post(text, False, pings=post.pings) for text in texts if fits(text, is_v2=False)), None)


def without_pictures(response: Response) -> Response:
    """For where the bot may not attach files. Each picture is then shown as its text."""

    def as_text(message: Message) -> Message:
        blocks = [replace(block, file=None) if isinstance(block, Picture) else block for block in message.blocks]
        return replace(message, blocks=blocks)

    return replace(response, messages=[as_text(message) for message in response.messages])


def without_uploads(post: Post) -> Post:
    """For when Discord has refused them. Each picture gives way to as much of its text as the message holds."""
    if post.files:
        noted = joined([post.parts[0], NO_FILE, *post.parts[1:]])
        return replace(post, parts=noted if fits(noted, is_v2=False) else post.parts, files=[])
    room = MAX_V2_TEXT - text_length(post.parts) - 3 * len(post.parts)  # Each may add line breaks and an ellipsis.
    parts: list[Part] = []
    for part in post.parts:
        if isinstance(part, Image):
            sizes = itertools.accumulate(markdown.length(line) + 1 for line in part.text)
            kept = [line for line, size in zip(part.text, sizes, strict=True) if size <= room]
            room -= text_length(kept) + len(kept)
            parts += kept if len(kept) == len(part.text) else [*kept, "…"]
        else:
            parts.append(part)
    return replace(post, parts=joined(parts))


def _above_prompt(blocks: list[Visible], footer: list[str]) -> list[Visible]:
    """So that a prompt stands right above its buttons."""
    end = len(blocks)
    while end and (_belongs_to_a_question(last := blocks[end - 1]) or _is_waiting(last)):
        end -= 1
    return [*blocks[:end], *footer, *blocks[end:]]


def _is_waiting(block: Visible) -> bool:
    return isinstance(block, str) and block.startswith(AS_WAITING)


def _belongs_to_a_question(block: Visible) -> bool:
    return (
        block.startswith(AS_PROMPT) if isinstance(block, str) else isinstance(block, Picture) and ASKING in block.name
    )


def _in_one_classic(message: Message) -> Post | None:
    """Nearly every reply fits."""
    lines, offers = message.lines, {offer.control: offer for offer in message.offers}
    pages, rows = markdown.pages(lines) or ["…"], rows_of(offers.values())
    if len(pages) > 1 or len(rows) > MOST_ROWS or (message.files and not can_upload(message.files)):
        return None
    pings = () if message.private else markdown.pinged(lines)
    return Post([*pages, *rows], message.private, pings=pings, files=message.files)


def _spread(messages: list[Message], *, is_v2: bool) -> list[Post]:
    """One audience's messages."""
    messages, private = _commands_last(_distinct_offers(messages)), messages[0].private
    calls = [] if private else [line for message in messages for line in message.lines if markdown.pinged([line])]
    files = [file for message in messages for file in message.files]
    groups: list[list[Part]] = []
    numbers = itertools.count(1)
    for message in messages:
        parts = list(_parts(message.blocks, numbers))
        if text_length(parts) > MAX_TEXT:
            files.append(File("reply.txt", "\n".join(map(plain, message.lines)).encode()))
            parts = _ends(parts)
        groups += _with_rows(parts, message)
    laid_out = [Post(parts, private, is_v2) for parts in _packed(groups, is_v2=is_v2)]
    return _with_pings(_with_files(laid_out, files, private), calls)


def _is_text(block: Visible) -> bool:
    return isinstance(block, str) or (isinstance(block, Picture) and not block.file)


def _distinct_offers(messages: Iterable[Message]) -> list[Message]:
    """Discord refuses a message in which an id is repeated."""
    seen: set[str] = set()
    distinct = []
    for message in messages:
        offers = {offer.control: offer for offer in message.offers if offer.control not in seen}
        seen.update(offers)
        distinct.append(replace(message, offers=list(offers.values())))
    return distinct


def _commands_last(messages: list[Message]) -> list[Message]:
    """Buttons such as Play follow the leading questions, so that they are not taken for answers to the first."""
    first, *others = messages
    asking = list(itertools.takewhile(lambda each: any(":/" not in offer.control for offer in each.offers), others))
    if not asking:
        return messages
    moved = [offer for offer in first.offers if ":/" in offer.control and ":/_back" not in offer.control]
    others[len(asking) - 1] = replace(asking[-1], offers=[*asking[-1].offers, *moved])
    return [replace(first, offers=[offer for offer in first.offers if offer not in moved]), *others]


def _parts(blocks: Iterable[Visible], numbers: Iterator[int]) -> Iterator[Part]:
    """`numbers` keep apart the ids of sections' buttons, which may run the same command."""
    for block in blocks:
        if isinstance(block, Picture) and block.file:
            yield Image(block.file, block.alt, tuple(markdown.pieces(flatten([block]) or [block.alt])))
        elif (
            isinstance(block, Section) and len(control := controls.of_button(None, block.action)) <= controls.MAX_LENGTH
        ):
            label = button_label(unmarked(block.action.label)) or "…"
            *above, beside = markdown.pages(block.lines) or ["…"]
            yield from above
            yield TextWithButton(beside, Button(f"{control}{INDEX}{next(numbers) % 10_000}", label))
        else:
            yield from markdown.pieces(flatten([block]))


def _ends(parts: Sequence[Part]) -> list[Part]:
    """A page from the start and one from the end, and any pictures between."""

    def page(some: Iterable[Part]) -> int:
        sizes = itertools.accumulate(text_length([part]) + 1 for part in some)
        return max(sum(1 for _ in itertools.takewhile(lambda size: size <= markdown.MAX_CONTENT, sizes)), 1)

    start, end = page(parts), -page(reversed(parts))
    return [*parts[:start], *(part for part in parts[start:end] if isinstance(part, Image)), CUT, *parts[end:]]


def _with_rows(parts: list[Part], message: Message) -> list[list[Part]]:
    """The parts in groups that should not be split: a message's last lines, its prompt among them, and its rows."""
    return [*([part] for part in parts[:-3]), [*parts[-3:], *rows_of(message.offers)]]


def _packed(groups: Iterable[list[Part]], *, is_v2: bool) -> list[list[Part]]:
    """The parts of as few messages as hold them. Only a group too large for any message is split."""
    packed: list[list[Part]] = []
    for group in filter(None, groups):
        for some in [group] if fits(joined(group), is_v2=is_v2) else [[part] for part in group]:
            if packed and fits(more := joined([*packed[-1], *some]), is_v2=is_v2):
                packed[-1] = more
            else:
                packed.append(joined(some))
    return packed


def _with_files(laid_out: list[Post], files: list[File], private: bool) -> list[Post]:
    """Files go on classic messages, which list them with no component."""
    if not files:
        return laid_out
    lots = [files] if can_upload(files) else [[file] for file in files]
    if laid_out and not laid_out[-1].is_v2:
        laid_out[-1].files = lots.pop(0)
    return [*laid_out, *(Post([markdown.escape(lot[0].name)], private, files=lot) for lot in lots)]


def _with_pings(laid_out: list[Post], calls: list[str]) -> list[Post]:
    """Each user is pinged once, by the first post that names them. Lines that none could ring with follow."""
    unpinged = markdown.pinged(calls)
    spare = [Post([page], private=False) for page in markdown.pages(calls)]
    for post in (*laid_out, *spare) if unpinged else ():
        text = "".join(part for part in post.parts if isinstance(part, str))
        post.pings = [user for user in unpinged if f"<@{user}>" in text]
        if post.is_v2 and not herald(post):
            post.pings = []
        unpinged = [user for user in unpinged if user not in post.pings]
    return [*laid_out, *(post for post in spare if post.pings)]
