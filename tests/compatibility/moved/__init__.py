"""What a release kept in a game's state, and is now elsewhere.

A module named for the game has `moved(ctx)`, which gives those fields as that release would have had them.
Its `RELABELLED` gives the present labels of a button that was renamed, with an upgrade step in the changelog.
"""

from importlib import import_module
from importlib.util import find_spec


def moved_fields(ctx, game):
    module = f"{__name__}.{game}"
    return import_module(module).moved(ctx) if find_spec(module) else {}


def as_labelled_now(labels, game, offered):
    module = f"{__name__}.{game}"
    renamed = getattr(import_module(module), "RELABELLED", {}) if find_spec(module) else {}
    return [next((new for new in renamed.get(label, ()) if new in offered), label) for label in labels]
