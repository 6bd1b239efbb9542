"""/macro: saved rolls."""

from typing import Annotated

from rollkeep.builtin.authors import note_author, require_author
from rollkeep.builtin.dice.roll import Dice, check_line, roll_expression
from rollkeep.builtin.dice.saved import SCOPES, Scope, find_saved, shelf
from rollkeep.builtin.hidden import Hidden
from rollkeep.builtin.paging import Page, paged
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import read_as
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import bold, counted, did_you_mean
from rollkeep_storage import library
from rollkeep_tables.errors import Refusal


def _saved(ctx: CoreContext) -> list[tuple[str, Scope]]:
    return [(name, scope) for scope in SCOPES for name in library.names(ctx.db, shelf(ctx, scope))]


def _names(ctx: CoreContext, _: object) -> list[str]:
    return [name for name, _ in _saved(ctx)]


Name = Annotated[str, Option("The saved roll's name.", length=40, suggest=_names)]


@command("macro save")
def save(
    ctx: CoreContext,
    name: Name,
    dice: Dice,
    scope: Annotated[Scope, "For you anywhere in this server, or for everyone in this channel."] = "me",
) -> Reply:
    """Save a roll under a name."""
    name = fold(name)
    _admit(ctx, scope)
    expressions = check_line(dice)
    old = library.get(ctx.db, shelf(ctx, scope), name)
    if scope == "channel" and old:
        require_author(ctx, "change", "saved roll", [name])
    elif scope == "channel":
        note_author(ctx, "saved roll", [name])
    ctx.save_entries(shelf(ctx, scope), {name: dice})
    ctx.button(Button("Roll", "macro roll", {"name": name}))
    return Reply(
        f"Saved {name} for {'you' if scope == 'me' else 'this channel'}: {dice}",
        *dict.fromkeys(map(read_as, expressions)),
        f"It was: {old}" if old and old != dice else "",
        private=scope == "me",
    )


@command("macro roll")
def roll(ctx: CoreContext, name: Name, hidden: Hidden = False) -> Reply:
    """Roll a saved roll: yours, or else the channel's."""
    ctx.dice.hiding = hidden
    return roll_expression(ctx, _find(ctx, name, SCOPES)[1], name)


@command("macro list")
def list_macros(ctx: CoreContext, page: Page = 1) -> Reply:
    """Show your saved rolls and the channel's."""
    saved = [(name, scope, library.get(ctx.db, shelf(ctx, scope), name)) for name, scope in _saved(ctx)]
    data = {"macros": [{"name": name, "scope": scope, "dice": dice} for name, scope, dice in saved]}
    if not saved:
        return Reply("You have no saved rolls here.", "Add one with /macro save.", data=data, private=True)
    lines = [f"{bold(name)}{' (channel)' if scope == 'channel' else ''}: {dice}" for name, scope, dice in saved]
    shown = paged(ctx, lines, page, Button("", "macro list"))
    return Reply(counted(len(saved), "saved roll"), *shown, data=data, private=True)


@command("macro delete")
def delete(
    ctx: CoreContext,
    name: Name,
    scope: Annotated[Scope | None, "Which one, if you and the channel each have it."] = None,
) -> Reply:
    """Delete a saved roll."""
    scope, dice = _find(ctx, name, (scope,) if scope else SCOPES)
    _admit(ctx, scope)
    if scope == "channel":
        require_author(ctx, "delete", "saved roll", [fold(name)])
    ctx.delete_entry(shelf(ctx, scope), fold(name))
    whose = "your" if scope == "me" else "this channel's"
    return Reply(f"Deleted {whose} saved roll {fold(name)}.", f"It was: {dice}", private=scope == "me")


def _admit(ctx: CoreContext, scope: Scope) -> None:
    """The channel's rolls are its players' to change, and the log shows it."""
    if scope == "channel":
        ctx.require_player()
        ctx.log_event()


def _find(ctx: CoreContext, name: str, scopes: tuple[Scope, ...]) -> tuple[Scope, str]:
    if found := find_saved(ctx, name, scopes):
        return found
    advice = did_you_mean(name, (known for known, scope in _saved(ctx) if scope in scopes))
    raise Refusal(f"There is no saved roll “{name}”.{advice} /macro save makes one.")
