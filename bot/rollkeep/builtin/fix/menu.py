"""/fix: walking the folders, and the form at the end.

A button holds the way to its entry as one short digest for each label on it, so the menu stores nothing. An entry's
label has its present value, so a button that is out of date finds nothing, rather than the wrong thing.
"""

from base64 import urlsafe_b64encode
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Annotated

from rollkeep.builtin.fix import cards, numbers, pieces
from rollkeep.builtin.fix.entries import Entry, Folder, Node, plain
from rollkeep.builtin.fix.saving import settle_fix
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.commands import Option, command
from rollkeep.model.parsing import read_field
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

PAGE, HANDLE = 20, 6
REASON = Field("reason", "Why? Everyone sees this.", required=False, example="I forgot a bonus")
STALE = "That has changed since this menu was shown, so nothing was fixed. Tap Fix in /play to see it as it is now."
Way = Annotated[str, "The handles that lead there."]


@command("fix")
def fix(ctx: CoreContext) -> Reply:
    """Put a mistake right: set a number, or move a card or a piece."""
    return open_folder(ctx)


@command("_fix")
def open_folder(ctx: CoreContext, at: Way = "", page: Annotated[int, Option("Which page.", low=1)] = 1) -> Reply:
    """Show one page of a folder."""
    *above, here = _trail(ctx, at)
    inside = _inside(here)
    if not (inside and isinstance(here, Folder)):
        raise Refusal(STALE if at else "This game keeps no number, card or piece that could be fixed.")
    if len(inside) == 1 and isinstance(inside[min(inside)], Folder):
        return open_folder(ctx, at + min(inside))
    pages = -(-len(inside) // PAGE)
    page = min(page, pages)
    shown = list(inside.items())[(page - 1) * PAGE : page * PAGE]
    for handle, node in shown:
        opens = "_fix" if isinstance(node, Folder) else "_fix_form"
        ctx.button(Button(shorten(plain(ctx, node.label), LONGEST_LABEL), opens, {"at": at + handle}))
    for label, number in (("Previous", page - 1), ("Next", page + 1)):
        ctx.button(*[Button(label, "_fix", {"at": at, "page": number})] * (1 <= number <= pages))
    forks = [depth for depth, node in enumerate(above) if len(_inside(node)) > 1]
    ctx.button(Button("Back", "_fix", {"at": at[: forks[-1] * HANDLE]}) if forks else Button("Back", "play"))
    headline = " › ".join(node.label for node in (*above, here))
    too_long = [f"• {label}" for _, node in shown if len(label := plain(ctx, node.label)) > LONGEST_LABEL]
    return Reply(headline, here.prompt, *too_long, f"Page {page} of {pages}" if pages > 1 else "", private=True)


@command("_fix_form")
def open_form(ctx: CoreContext, at: Way) -> Form:
    """Ask for an entry's new value, and the reason."""
    title, entry = _entry(ctx, at)
    return Form(Button(plain(ctx, title), "_fixed", {"at": at}), (entry.box, REASON))


@command("_fixed", kind="correction")
def submit(
    ctx: CoreContext, at: Way, value: Annotated[str, "The new value."] = "", reason: Annotated[str, "Why."] = ""
) -> Reply:
    """Make the fix that the form was given."""
    title, entry = _entry(ctx, at)
    ctx.event.command, ctx.event.input = "fix", {}  # A handle could be matched with a hidden card's name.
    change = entry.change(title, read_field(replace(entry.box, label="The new value"), value))
    reply = Reply(f"{ctx.member.seat} {change.done}")
    return settle_fix(ctx, change.proposed, reply, reason=reason, is_own=change.is_own)


def _root(ctx: CoreContext) -> Folder:
    ctx.require_player()
    if ctx.started.game and not ctx.started.begun:
        raise Refusal("The game has not begun, so there is nothing to fix yet.")
    kinds = [
        Folder("A number", partial(numbers.contents, ctx), "Which number is wrong, or whose is it?"),
        Folder("A card", partial(cards.contents, ctx), "From which deck?"),
        Folder("A piece", partial(pieces.contents, ctx), pieces.PROMPT),
    ]
    is_over = ctx.started.game in ctx.started.results
    return Folder(
        "Fix",
        lambda: [kind for kind in kinds if any(kind.contents())],
        "What is wrong? For anything else, such as a place or a name, tap “A number”."
        + " The game is over, and only Go back reopens it." * is_over,
    )


def _inside(node: Node) -> dict[str, Node]:
    """By their handles. Entries that read the same are alike, so one stands for all."""
    contents = node.contents() if isinstance(node, Folder) else ()
    return {urlsafe_b64encode(sha256(each.label.encode()).digest())[:HANDLE].decode(): each for each in contents}


def _trail(ctx: CoreContext, at: str) -> list[Node]:
    trail: list[Node] = [_root(ctx)]
    for start in range(0, len(at), HANDLE):
        if (node := _inside(trail[-1]).get(at[start : start + HANDLE])) is None:
            raise Refusal(STALE)
        trail.append(node)
    return trail


def _entry(ctx: CoreContext, at: str) -> tuple[str, Entry]:
    *above, entry = _trail(ctx, at)
    if not isinstance(entry, Entry):
        raise Refusal(STALE)
    return " › ".join([*(node.label for node in above[2:]), entry.name]), entry
