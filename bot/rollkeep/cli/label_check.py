"""Finding the buttons that a phone would cut short."""

import ast
from collections.abc import Iterator
from pathlib import Path

from rollkeep.model.blocks import LONGEST_LABEL

_LABELS_AT = {"Action": 0, "Button": 0, "Question": 2, "choose": 2, "fill_in": 2}
"""For each call that makes buttons, which argument has their labels."""


def long_labels(path: Path) -> Iterator[str]:
    """A note for each label in a plugin's source whose fixed words alone are too long."""
    for file in _sources(path):
        for call in (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)):
            place = _LABELS_AT.get(getattr(call.func, "id", "") or getattr(call.func, "attr", ""))
            for label in () if place is None or place >= len(call.args) else _texts(call.args[place]):
                if len(label) > LONGEST_LABEL and not label.endswith("."):  # A `retire` hook's is a sentence.
                    yield f"{file}, line {call.lineno}: the button “{label}” has over {LONGEST_LABEL} characters."


def _sources(path: Path) -> list[Path]:
    """A project's packages, without any virtual environment beside them."""
    if not path.is_dir():
        return [path]
    packages = [path] if (path / "__init__.py").is_file() else [*path.glob("*/"), *path.glob("src/*/")]
    return sorted(file for each in packages if (each / "__init__.py").is_file() for file in each.rglob("*.py"))


def _texts(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["".join("".join(_texts(part)) or "…" for part in parts)]
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Dict(values=items):
            return [text for item in items for text in _texts(item)]
        case ast.IfExp(body=one, orelse=other):
            return [*_texts(one), *_texts(other)]
    return []
