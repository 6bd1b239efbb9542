"""What a release kept in a game's state, and is now elsewhere.

A module named for the game has `moved(ctx)`, which gives those fields as that release would have had them.
"""

from importlib import import_module
from importlib.util import find_spec


def moved_fields(ctx, game):
    module = f"{__name__}.{game}"
    return import_module(module).moved(ctx) if find_spec(module) else {}
