"""Telling the faces of dice from other words, for /dice enter."""

import inspect
import json
import re
from collections.abc import Iterable, Iterator

from rollkeep.builtin.tables.lookup import own_tables, shelf
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep_storage import library
from rollkeep_tables.dice import Die
from rollkeep_tables.notation.tree import FUDGE


def unknown_faces(ctx: CoreContext, faces: Iterable[str]) -> list[str]:
    """Those that are no number, and are on no die known here."""
    words = {face.casefold(): face for face in faces if not re.fullmatch(r"-?[0-9]{1,10}", face)}
    names = _face_names(ctx)
    while words and (name := next(names, None)) is not None:
        words.pop(name.casefold(), None)
    return list(words.values())


def _face_names(ctx: CoreContext) -> Iterator[str]:
    """The group's own tables come last, as they are the slowest to read."""
    yield from (name for _, name in FUDGE.die.names)
    for expansion in ctx.expansions.values():
        yield from (name for die in _dice_of(expansion) for _, name in die.names)
        yield from (name for table in expansion.tables.values() for _, name in table.faces)
    for owner in (None, *ctx.expansions.values()):
        yield from (label for die in ctx.symbol_dice(owner).values() for label in die.labels())
    for table, scope in own_tables(ctx).items():
        stored = json.loads(library.get(ctx.db, shelf(ctx, scope), table) or "{}")
        yield from (name for _, name in stored.get("faces", ()))


def _dice_of(expansion: LoadedExpansion) -> set[Die]:
    """Games do not declare their numbered dice, so these are the ones that their commands' modules hold."""
    functions = [declared.function for declared in expansion.commands.values()]
    functions += [declared.function for declared in expansion.steps.values()]
    modules = [getattr(inspect.unwrap(function), "__globals__", {}) for function in functions]
    return {value for module in modules for value in module.values() if isinstance(value, Die)}
