"""Finding a typed name among those in play."""

from collections.abc import Iterable

from rollkeep.api import Refusal, did_you_mean, fold


def spelling(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if fold(name) == fold(typed)), None)


def find(typed: str, names: list[str], what: str) -> str:
    """`what` completes "X is not …"."""
    if (name := spelling(typed, names)) is None:
        raise Refusal(f"“{typed}” is not {what}.{did_you_mean(typed, names)}")
    return name
