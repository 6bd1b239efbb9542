"""Where saved rolls are kept."""

import re
from typing import Literal

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.names import fold
from rollkeep_storage import library
from rollkeep_storage.library import Shelf
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal

Scope = Literal["me", "channel"]
SCOPES: tuple[Scope, ...] = ("me", "channel")
_STARTS_WITH_DICE = re.compile(r"[0-9]+d[0-9]")


def shelf(ctx: CoreContext, scope: Scope) -> Shelf:
    if scope == "me":
        return Shelf(ctx.server, "user", ctx.person.id, "macro")
    return Shelf(ctx.server, "channel", ctx.campaign.home, "macro")


def find_saved(ctx: CoreContext, name: str, scopes: tuple[Scope, ...] = SCOPES) -> tuple[Scope, str] | None:
    """The first of these scopes that has the name, and the dice saved there."""
    for scope in scopes:
        if dice := library.get(ctx.db, shelf(ctx, scope), fold(name)):
            return scope, dice
    return None


def saved_dice(ctx: CoreContext, typed: str) -> str | None:
    """The dice saved under what was typed in place of dice. Notation wins over a name."""
    if _STARTS_WITH_DICE.match(typed):
        return None
    if saved := find_saved(ctx, typed):
        return None if notation.is_roll(typed) else saved[1]
    name = re.split(r"[-+*/;<>=\s]", typed)[0]
    if (saved := find_saved(ctx, name)) and not notation.is_roll(typed.partition(";")[0], ctx.sheet_values):
        raise Refusal(f"A saved roll's name must stand alone. To vary {fold(name)}, type its dice: {saved[1]}")
    return None
