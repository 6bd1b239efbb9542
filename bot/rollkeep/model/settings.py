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


JOINING = Setting("campaign.joining", "Whether new players may join when there is a GM.", True)
PASS_AT_DEADLINE = Setting(
    "campaign.pass_at_deadline",
    "Whether I pass for a player whose move is overdue, where the game allows passing.",
    False,
)
CURRENCY = Setting("campaign.currency", "The counter that pays for a card whose cost is only a number.", "")
ENTERED_DICE = Setting("campaign.entered_dice", "Whether players may enter real dice when there is a GM.", False)
