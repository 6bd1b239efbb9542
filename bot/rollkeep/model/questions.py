"""What a game tells the core about who may do what, and how far it has got."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rollkeep.model.replies import Field
from rollkeep.model.values import Seat


class _Keeper(tuple[Seat, ...]):
    """It names no seat, since the keeper may change while a question is open."""

    def __repr__(self) -> str:
        return "KEEPER"


ANYONE: tuple[Seat, ...] = ()
KEEPER: Sequence[Seat] = _Keeper()
Options = Iterable[str] | Mapping[str, str]
Owners = Seat | Sequence[Seat]


@dataclass(frozen=True)
class Question:
    """Something that a player may answer now. The answer runs `step(ctx, answer, **arguments)`.

    A step that asks for itself gives a name in place of `step`, and gets the answer back under that name.
    With a `@menu` in place of `step`, its legal actions are the options, and it is not asked if there are none.
    Options are labels, or values to labels. With `fields`, the one option is the button that opens the form.

    `by` may answer, and with `each` every one of them does. With `picks` (fewest, most) the answer is a list.
    With `by=KEEPER` it is a `fact` that waits for whoever has the box, and that any player or the GM may answer.
    Only its one owner sees a `secret` question. Everyone sees a `sealed` one, but not its answers.
    The game `waits` for it, with pings and reminders, or else it is merely allowed. One that is not `posted` is
    shown only when asked for. A `fact` reports what is on the real table, so the group never votes on it.
    `chances` gives each option's odds of success, which its label shows. Arguments must hold no secret.
    `harmless` is the value to give for a player who is absent. Left out, it is that of an option labelled Pass.
    `picture` names one of the expansion's `pictures`, to be shown with it.
    `says` tells of an answer that only leads to another question: a sentence with {} for the label, or one by label.
    """

    step: Callable[..., Any] | str
    prompt: str
    options: Options = ()
    _: KW_ONLY
    by: Owners = ANYONE
    arguments: Mapping[str, Any] = field(default_factory=dict)
    fields: Sequence[Field] = ()
    picks: tuple[int, int] | None = None
    each: bool = False
    secret: bool = False
    sealed: bool = False
    waits: bool = True
    posted: bool = True
    fact: bool = False
    harmless: str = ""
    chances: Mapping[str, Fraction] = field(default_factory=dict)
    picture: str = ""
    says: str | Mapping[str, str] = ""


class Progress(NamedTuple):
    """How far a game has got. The round is 0 during set-up."""

    round: int
    ended: bool = False
