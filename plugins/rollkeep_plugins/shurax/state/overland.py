"""What a campaign remembers of the Game Turn. The party's place is on the map."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rollkeep.api import Internal, Seat
from rollkeep_plugins.shurax.state.counters import Count

Phase = Literal["movement", "skill", "circumstance", "event", "villain"]
Pace = Literal["camp", "cautious", "normal", "reckless"]
Ending = Literal["platinum", "killed", "subdued", "core", "fallen", "conceded"]


@dataclass
class OpenCard:
    """A card that the group is playing out. Its name is empty if nobody has given it."""

    kind: Literal["circumstance", "event"]
    name: str = ""
    slot: Count = 0
    """Where a Circumstance that has no name lies on the table's bar."""


@dataclass
class Caravan:
    master: str
    events: Count = 0
    food: Count = 0
    """The Food cost of the Events so far, which is paid when the Journey ends."""


@dataclass
class Turn:
    phase: Phase = "movement"
    pace: Pace | None = None
    """None until the party has moved or camped."""
    origin: Annotated[str, "Set out from"] = ""
    """The hex that it set out from."""
    card: OpenCard | None = None
    visiting: bool = False
    """Whether the party has yet to finish its business at this place."""
    caravan: Caravan | None = None
    shoppers: Internal[list[Seat]] = field(default_factory=list)
    """Who has shopped in this turn while the shop was not posted for everyone."""


@dataclass
class OverlandState:
    ravager_seat: Internal[Seat | None] = None
    """Who has asked to play the Ravager, until it is set up."""
    deals: Annotated[bool, "The bot deals the cards"] = False
    """Whether the bot deals the cards from the library. If not, they are drawn on the table."""
    camps: Annotated[Count, "Camps in a row"] = 0
    """How many Game Turns in a row the party has camped."""
    masters: Annotated[list[str], "Caravan Masters met"] = field(default_factory=list)
    """The Caravan Masters whom the party has met."""
    turn: Turn = field(default_factory=Turn)
    ending: Ending | None = None
