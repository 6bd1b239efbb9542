"""Everything that touches SQLite."""

import importlib
import sys


def _import_sqlite_utils_alone() -> None:
    """It would load numpy and pandas wherever they are installed, only to know their types, which we never store."""
    hidden = {"numpy", "pandas"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail.
    try:
        importlib.import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]


_import_sqlite_utils_alone()
