"""Rolls inside a post: "I leap the pit [[1d10]] and search it [[table:shurax/item]]"."""

import re
from typing import Annotated

from rollkeep.builtin.dice.symbols import names_symbol_dice
from rollkeep.builtin.tables.lookup import find_table
from rollkeep.builtin.tables.roll import offer_effects, roll_and_tell
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import DETAIL, result, throw
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Reply
from rollkeep.model.text import bold, listed, quoted
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables.limits import TextBudget
from rollkeep_tables.tables.text import shorten

MAX_ROLLS = 20
_INLINE = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\](?!\])")


@command("_post")
def post(ctx: CoreContext, text: Annotated[str, Option("The post.", length=4_000, multiline=True)]) -> Reply:
    """Answer a post with its rolls in place."""
    count = len(_INLINE.findall(text))
    if not 1 <= count <= MAX_ROLLS:
        raise Refusal(f"A post takes 1 to {MAX_ROLLS} rolls, each in double brackets on one line, like [[1d10]].")
    results: list[str] = []
    shown: list[str] = []
    table_text = TextBudget()

    def rolled(inline: re.Match[str]) -> str:
        try:
            plain, worded = _roll(ctx, inline[1].strip(), DETAIL // count, table_text)
        except Refusal as mistake:
            raise Refusal(f"Nothing was rolled, because of {shorten(inline[0], 60)}. {mistake}") from mistake
        results.append(plain)
        shown.append(worded)
        return bold(worded)

    lines = [quoted(line) for line in _INLINE.sub(rolled, text).split("\n") if line.strip()]
    ctx.log_event()
    return Reply(f"{ctx.seat}: {shorten(' · '.join(shown), 200)}", *lines, data={"results": results})


def _roll(ctx: CoreContext, inline: str, detail: int, table_text: TextBudget) -> tuple[str, str]:
    """The result for the data, and as the post shows it: a comparison is 1 in one and Success in the other."""
    kind, colon, name = inline.partition(":")
    if colon and kind.strip().lower() == "table":
        found = roll_and_tell(ctx, find_table(ctx, name.strip()), table_text)
        offer_effects(ctx, found)
        return listed(each.text for each in found) or "nothing", listed(each.shown[0] for each in found) or "nothing"
    if names_symbol_dice(ctx, inline):
        rolled = str(ctx.roll_pool(inline))
        return rolled, rolled
    line = notation.parse_line(inline, ctx.sheet_values)
    rolls = [(each, total) for each in line for total in throw(each, ctx.dice, ctx.note, detail // len(line))]
    return ", ".join(str(total) for _, total in rolls), ", ".join(result(*roll) for roll in rolls)
