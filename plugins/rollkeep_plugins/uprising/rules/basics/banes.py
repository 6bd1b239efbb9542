"""The two bags of Banes. Each token is in its bag, on an enemy, held by a faction, or removed."""

from dataclasses import dataclass
from typing import Literal

from rollkeep.api import PILE, REMOVED, Deck, Refusal, Reply, look_up
from rollkeep_plugins.uprising.rules.basics.card_text import play_bane
from rollkeep_plugins.uprising.settings import BANES
from rollkeep_plugins.uprising.state import SIDES, Ctx, Enemy, Named, Side

BagName = Literal["imperial", "chaos"]
BAGS: dict[BagName, Side] = {"imperial": "empire", "chaos": "chaos"}


@dataclass
class Bane(Named):
    side: Side
    place: str

    @property
    def in_full(self) -> str:
        return f"{self.name} ({'in the bag' if self.place == PILE else self.place})"


def place_of(holder: Named) -> str:
    return f"on {holder}" if isinstance(holder, Enemy) else f"held by {holder}"


def bag(ctx: Ctx, side: Side) -> Deck:
    return ctx.deck(BANES[side].key)


def all_banes(ctx: Ctx) -> list[Bane]:
    """Every token, those in use first."""
    bags = {side: bag(ctx, side) for side in SIDES if BANES[side].key in ctx.decks}
    banes = (Bane(name, side, at) for side, deck in bags.items() for at in deck.places() for name in deck.cards(at))
    return sorted(banes, key=lambda bane: bane.place in (PILE, REMOVED))


def banes_of(ctx: Ctx, holder: Named) -> list[Bane]:
    return [bane for bane in all_banes(ctx) if bane.place == place_of(holder)]


def draw_bane(ctx: Ctx, side: Side, holder: Named, name: str | None = None) -> str | None:
    """Draw one for this holder, unless every Bane of that side is in use. A `name` is the group's own draw."""
    _refill_if_empty(ctx, side)
    deck = bag(ctx, side)
    if name:
        drawn = deck.move(look_up(name, deck.cards(PILE), "a Bane in that bag"), PILE, place_of(holder))
    elif deck.count():
        (drawn,) = deck.draw(place_of(holder))
    else:
        ctx.note(f"All the {BANES[side].title} are in use, so none is drawn.")
        return None
    ctx.changed(f"{drawn}: {place_of(holder)} ({deck.count()} left in the bag)")
    ctx.cards.show(drawn, kind=BANES[side].kind)
    _refill_if_empty(ctx, side)
    return drawn


def draw_for(ctx: Ctx, holder: Named, side: Side) -> Reply:
    """The same as a move of its own."""
    if (drawn := draw_bane(ctx, side, holder)) is None:
        raise Refusal(f"All the {BANES[side].title} are in use. Try the other bag.")
    if isinstance(holder, Enemy) and holder.at:  # One that has no hex yet plays its Banes when it appears.
        play_bane(ctx, drawn, holder)
    return Reply(ctx.recap(f"{holder} drew {drawn}."), data={"bane": drawn})


def move_bane(ctx: Ctx, bane: Bane, place: str) -> None:
    bag(ctx, bane.side).move(bane.name, bane.place, place)
    ctx.changed(f"{bane}: {place}")
    if bane.place == PILE:
        _refill_if_empty(ctx, bane.side)


def _refill_if_empty(ctx: Ctx, side: Side) -> None:
    deck = bag(ctx, side)
    if not deck.count() and deck.count(REMOVED):
        deck.reshuffle(REMOVED)
        ctx.changed(f"The empty bag takes back {deck.count()} of the removed {BANES[side].title}")


def give_bane(ctx: Ctx, bane: Bane, holder: Named | None) -> Reply:
    """With no holder, it leaves the game."""
    move_bane(ctx, bane, place_of(holder) if holder else REMOVED)
    return Reply(f"{bane} goes to {holder}." if holder else f"{bane} is removed.")
