"""How a modifier was read, in words. Dialects differ, and this is what warns a player used to another."""

from collections.abc import Sequence

from rollkeep_tables.notation.tree import AddDie, Clamp, Explode, Keep, Modifier, Rank, Reroll, Tally, Test

_MOST_LISTED = 6
_TESTS = {"==": "{}", "<": "less than {}", "<=": "{} or less", ">": "more than {}", ">=": "{} or more"}


def reading(modifier: Modifier | Tally, faces: Sequence[int] | None) -> str:
    """`faces` is None where they are not known before the roll."""
    match modifier:
        case Keep():
            return f"{'drops' if modifier.drop else 'keeps'} {_picked(modifier.which)}"
        case Reroll():
            return f"rerolls {_picked(modifier.which, faces)} {'once' if modifier.once else 'every time'}"
        case AddDie():
            return f"adds one die on {_picked(modifier.which, faces)}"
        case Clamp():
            return f"each die counts as at {'least' if modifier.raises else 'most'} {modifier.limit}"
        case Explode():
            trigger = modifier.trigger(faces) if faces else modifier.test
            return f"{modifier.style} on {_picked(trigger, faces) if trigger else 'the top face'}"
        case Tally():
            return f"{'counts' if modifier.worth > 0 else 'takes one off for'} each die of {_picked(modifier.test)}"


def _picked(which: Test | Rank, faces: Sequence[int] | None = None) -> str:
    if isinstance(which, Rank):
        return f"the {'highest' if which.highest else 'lowest'} {which.count}"
    passing = which.among(faces) if faces else ()
    if 0 < len(passing) <= _MOST_LISTED:
        return ", ".join(map(str, dict.fromkeys(passing)))
    words = _TESTS[which.sign].format(which.target)
    return f"{words} (no face of this die)" if faces and not passing else words
