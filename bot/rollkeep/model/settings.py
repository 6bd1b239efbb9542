"""What a GM can change about one campaign."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollkeep.model.parsing import read_choice, read_number, read_truth

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A bool, int or str named like "shurax.halves". Its type is the default's.

    With a default of None it is unset at first, and is a number if it has a bound. `check` may raise a Refusal.
    """

    name: str
    help: str
    default: T
    choices: tuple[str, ...] = ()
    low: int | None = None
    high: int | None = None
    check: Callable[[Any], object] | None = None


def read_setting(setting: Setting[Any], typed: str) -> bool | int | str:
    value: bool | int | str = typed
    if isinstance(setting.default, bool):
        value = read_truth(typed, setting.name)
    elif isinstance(setting.default, int) or setting.low is not None or setting.high is not None:
        value = read_number(typed, setting.name, setting.low, setting.high)
    elif setting.choices:
        value = read_choice(typed, setting.name, setting.choices)
    if setting.check:
        setting.check(value)
    return value


JOINING = Setting("campaign.joining", "Whether new players may join while a GM is seated.", True)
PASS_AT_DEADLINE = Setting(
    "campaign.pass_at_deadline", "Whether a harmless answer is given when a move is overdue.", False
)
ENTERED_DICE = Setting("campaign.entered_dice", "Whether players may enter real dice while a GM is seated.", False)
