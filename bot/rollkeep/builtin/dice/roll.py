"""/roll, and dice thrown at a real table."""

from collections.abc import Sequence
from typing import Annotated

from rollkeep.builtin.dice.faces import unknown_faces
from rollkeep.builtin.dice.saved import saved_dice
from rollkeep.builtin.dice.symbols import names_symbol_dice, pool
from rollkeep.builtin.hidden import Hidden
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import DETAIL, result, throw
from rollkeep.engine.journal.events import Event
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Button, Reply
from rollkeep.model.settings import ENTERED_DICE
from rollkeep.model.text import counted
from rollkeep_storage import journal
from rollkeep_tables import notation
from rollkeep_tables.dice import MAX_DICE
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.text import shorten

ENTERED_MINUTES = 15

Dice = Annotated[str, Option("Such as 2d6+1, 4d6kh3, 1d20+STR or 1d20 kick the door.", length=500)]


@command("roll")
def roll(ctx: CoreContext, dice: Dice, hidden: Hidden = False) -> Reply:
    """Roll dice."""
    ctx.dice.hiding = hidden
    if saved := saved_dice(ctx, dice):
        return roll_expression(ctx, saved, name=dice)
    if names_symbol_dice(ctx, dice):
        return pool(ctx, dice, hidden)
    return roll_expression(ctx, dice)


def roll_expression(ctx: CoreContext, dice: str, name: str = "") -> Reply:
    """Roll, with a button to do it again. A saved roll's name stands in for a missing comment."""
    reply = roll_line(ctx, notation.parse_line(dice, ctx.sheet_values))
    if name and not reply.data["comment"]:
        reply.headline += f" · {fold(name)}"
    ctx.event.input["dice"] = dice
    ctx.log_event()
    ctx.button(Button("Roll again", "_again", {"event": ctx.event.number}))
    return reply


def roll_line(ctx: CoreContext, expressions: Sequence[notation.Expression]) -> Reply:
    """Roll each in turn, with their results and comments as the headline."""
    totals, results, comments = [], [], []
    for expression in expressions:
        rolled = throw(expression, ctx.dice, ctx.note, DETAIL // len(expressions))
        totals += rolled
        results.append(", ".join([result(expression, total) for total in rolled]))
        if expression.comment:
            comments.append(expression.comment)
            results[-1] += f" · {expression.comment}"
    return Reply("; ".join(results), data={"totals": totals, "comment": "; ".join(comments) or None})


def check_line(dice: str) -> list[notation.Expression]:
    """Read rolls that are for later, when each name will be looked up for whoever rolls."""
    return notation.parse_line(dice, lambda name: (1, f"{name} comes from the sheet of whoever rolls"))


@command("_again")
def again(ctx: CoreContext, event: Annotated[int, "The roll to repeat."]) -> Reply:
    """Roll the same dice again."""
    row = journal.numbered(ctx.db, ctx.campaign.id, event)
    dice = Event(row).text.get("input", {}).get("dice") if row else None
    if not dice:
        raise Refusal("That roll is no longer in the log. Type it again with /roll.")
    ctx.event.command = "roll"
    reply = roll_expression(ctx, dice)
    reply.lines.append(f"Rolled again by {ctx.member.seat}.")
    return reply


@command("dice enter")
def enter(
    ctx: CoreContext,
    faces: Annotated[str, Option("The faces in order, such as hex 3.", length=4_000)],
    force: Annotated[bool, "Take a face that is on no die that I know."] = False,
) -> Reply:
    """Give dice thrown at a real table, for your next roll to use."""
    if not ctx.may_enter_dice:
        raise Refusal(f"The GM has not allowed entered dice. They can: /campaign set name:{ENTERED_DICE.name} value:on")
    entered = faces.replace(",", " ").replace("−", "-").split()
    if not 1 <= len(entered) <= MAX_DICE:
        raise Refusal(f"Enter 1 to {MAX_DICE:,} faces with spaces between them, such as “hex 3”.")
    if not force and (unknown := unknown_faces(ctx, entered)):
        raise Refusal(
            f"“{shorten(unknown[0], 40)}” is not a number or a face of any die that I know here. "
            "Give only the faces, such as “4 6”. If your game's die does have it, add force:true"
        )
    member = ctx.member
    member.entered, member.entered_until = entered, ctx.now + ENTERED_MINUTES * 60
    ctx.log_event()
    return Reply(
        f"✋ {member.seat} entered {counted(len(entered), 'die', 'dice')}: {' '.join(entered)}",
        f"Their next open roll here uses them, within {ENTERED_MINUTES} minutes.",
    )


@command("dice clear")
def clear(ctx: CoreContext) -> Reply:
    """Drop the dice that you entered and have not used."""
    member = ctx.member
    if member.entered_until <= ctx.now:
        raise Refusal("You have no entered dice waiting here.")
    member.entered, member.entered_until = [], 0
    ctx.log_event()
    return Reply(f"{member.seat} dropped their entered dice.")
