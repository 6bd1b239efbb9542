"""What a player can do: one declaration behind a button and its typed shortcut."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVarTuple

from rollkeep.model.replies import Reply
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

Ts = TypeVarTuple("Ts")


class Action:
    """A label, and what it does: `function(ctx, *arguments)`, which may ask questions as a step does.

    It is illegal if it has a `why_not`, or if `check(ctx, *arguments)` raises a Refusal. It then has no button, and its
    shortcut is refused with that reason. The label shows any `chance` of success. If the function is a `@menu`, the
    action opens that as a sub-menu under `prompt`, with any `picture`. A `harmless` one, such as Defend, is taken for
    an absent player. A menu's `only_if_absent` one is too, and has no button. An argument is text, a number, a Seat, or
    anything with a `name`.
    """

    def __init__(
        self,
        label: str,
        function: Callable[[Any, *Ts], object],
        *arguments: *Ts,
        why_not: str = "",
        check: Callable[[Any, *Ts], object] | None = None,
        chance: Fraction | None = None,
        prompt: str = "",
        harmless: bool = False,
        only_if_absent: bool = False,
        picture: str = "",
    ) -> None:
        self.harmless, self.only_if_absent, self.picture = harmless or only_if_absent, only_if_absent, picture
        self.label, self.why_not, self.chance, self.prompt = label, why_not, chance, prompt
        self.function: Callable[..., Any] = function
        self.arguments: tuple[Any, ...] = arguments
        self._check: Callable[..., object] | None = check

    @property
    def key(self) -> str:
        """What tells it from the others of its menu, whatever its label comes to say."""
        return key_of(self.function, *self.arguments)

    def refusal(self, ctx: object) -> str:
        """Why it is not legal now, or "" if it is."""
        try:
            if self._check and not self.why_not:
                self._check(ctx, *self.arguments)
        except Refusal as refusal:
            return str(refusal)
        return self.why_not

    def take(self, ctx: object) -> Reply | None:
        reply: Reply | None = self.function(ctx, *self.arguments)
        return reply


def key_of(function: Callable[..., object], *arguments: object) -> str:
    return " ".join((function.__name__.strip("_"), *map(_word, arguments)))


def _word(argument: object) -> str:
    if argument is None or isinstance(argument, str | int):
        return str(int(argument) if isinstance(argument, Seat) else argument)
    if isinstance(name := getattr(argument, "name", None), str):
        return name
    raise TypeError(f"an action's argument must be text, a number or have a name, unlike {type(argument).__name__}")
