"""Questions as values. The rules describe them, and the guide puts one at a time to the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rollkeep.api import Field, Reply

MAX_MENU = 24
"""The most options of a menu with several picks, leaving room for Cancel."""


@dataclass(frozen=True)
class Prompt:
    """Buttons, a menu with several `picks`, or a form under one `button`. `settle` is given the answer."""

    text: str
    settle: Callable[[Any], "Reply | Ask"]
    options: Mapping[str, str] = field(default_factory=dict)
    picks: int | None = None
    """The most options that may be picked. With it, the answer is a list."""
    fields: Sequence[Field] = ()
    button: str = ""
    secret: bool = False
    anyone: bool = False


class Ask:
    """A move that needs one more answer, to `prompt(ctx, *arguments)`. Nothing is spent yet, so it can be cancelled.

    The channel hears nothing of a secret prompt, unless the headline is `public`.
    """

    def __init__(self, headline: str, prompt: Callable[..., Prompt], *arguments: str, public: bool = False) -> None:
        self.public = public
        self.headline = headline
        self.prompt = prompt
        self.arguments = arguments


def card_options(cards: Iterable[str]) -> dict[str, str]:
    """Options that tell copies of a card apart. `card_of` reads one back."""
    return {f"{index} {card}": card for index, card in enumerate(cards)}


def card_of(option: str) -> str:
    return option.partition(" ")[2]
