"""What a campaign stores of effects: those that last, and those that are being played."""

import dataclasses
from dataclasses import dataclass

from rollkeep.model.cards import TEXT, Card
from rollkeep.model.effects.clauses import Clause

EFFECTS = "effects"
"""The field in which a card is reworded. Its text stays as it was typed."""
MAX_LASTING, MAX_CHAIN, MAX_CLAUSES = 60, 4, 200
TOO_LONG = "That effect is too long for me. Do the rest of it by hand."


@dataclass(frozen=True)
class Recalled:
    """What a clause leaves for "it" and "that many": its `cards`, now in this `place` of a `deck`, or a `number`.

    Cards that were only looked at are in the place REST. They are `open` if everyone saw them.
    """

    number: int
    cards: tuple[str, ...] = ()
    place: str = ""
    deck: str = ""
    depth: int = 0
    """How many cards that were looked at are still on top of the deck."""
    rest: tuple[str, ...] = ()
    """Those of them that nothing has been done with."""
    open: bool = False


@dataclass(frozen=True)
class Play:
    """A clause on its way to being played by its `doers`, for the `field` of a `card` of this `kind`, if any."""

    clause: Clause
    doers: tuple[str, ...]
    card: str = ""
    kind: str = ""
    field: str = ""
    whole: str = ""
    """All the words of that field, where some are done by hand and so may be reworded."""
    proposer: int = 0
    """The seat that applies it by hand, and so needs the consent of those whom it harms."""
    is_dealt: bool = True
    """Whether the rules called for it, so that allies are not asked even if it is applied by hand."""
    chain: int = 0
    """How many triggers led to it."""
    effect: str = ""
    """The same for all the clauses of an effect in which one speaks of another. They share what is `recalled`."""
    recalled: dict[str, Recalled | None] = dataclasses.field(default_factory=dict)


@dataclass
class Lasting:
    """A "modify", an "afflict" that ends by itself, or a "when", with its one doer as whom it is on."""

    play: Play
    amount: int = 0
    rounds: int = 1
    """How often its time has still to come."""
    moved: int = 0
    """How far it moved a counter, which moves back when it ends."""

    @property
    def who(self) -> str:
        return self.play.doers[0]


@dataclass
class LastingEffects:
    held: list[Lasting] = dataclasses.field(default_factory=list)
    turn: tuple[int, list[str]] | None = None
    """In a plain game, the round and who was up when they were last looked at."""


def reworded_in(name: str) -> str:
    """The field that holds the rewording of this one."""
    return EFFECTS if name in (TEXT.name, EFFECTS) else f"{name} {EFFECTS}"


def words_on(card: Card, name: str = TEXT.name) -> str:
    """What a card's field is played as: its rewording, if it has one."""
    return str(card.fields.get(reworded_in(name)) or card.fields.get(name, ""))
