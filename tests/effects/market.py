"""A game with nothing but decks that are always laid out alike, to try effects on."""

import sys
from dataclasses import dataclass, field

from rollkeep.api import (
    EFFECT_MENU,
    PLAY,
    SUPPLY,
    Context,
    Counter,
    Effects,
    Expansion,
    Reply,
    Seat,
    Verb,
    Vocabulary,
    hand,
    hookimpl,
    step,
)

WARES = {"Pearl": ("Gem", 1), "Ruby": ("Gem", 4), "Axe": ("Tool", 3), "Bow": ("Tool", 5)}
HELD, FROM_THE_TOP = ["Axe", "Pearl", "Pearl"], ["Bow", "Ruby", "Axe", "Pearl"]


@dataclass
class State:
    seats: list[Seat] = field(default_factory=list)


class MarketEffects(Effects[State]):
    words = Vocabulary(
        counters=("gold",),
        vitals=("health",),
        cards=("Gem", "Tool"),
        triggers=("whenever you wield",),
        verbs=(Verb("wield", cards=True),),
    )

    def is_a(self, card, what):
        return what in (card, WARES[card][0])

    def price(self, card):
        return f"{WARES[card][1]} Gold"

    def do_wield(self, deed):
        for card in self.cards_of(deed):
            self.deck(deed.who).move(card, self.place(deed.who, "hand"), PLAY)
            self.ctx.trigger("whenever you wield", deed.who, card=card)


@step("deal")
def deal(ctx: Context[State]) -> Reply:
    ctx.state, wares = State(ctx.players), ctx.new_deck("wares", [])
    wares.add([*WARES] * 2, SUPPLY)
    for seat, name in zip(ctx.players, ("Kira", "Orm"), strict=True):
        ctx.party.add_hero(name, seat).set("health", 8)
        own = wares.add_player(seat, [])
        own.add(HELD + FROM_THE_TOP, hand(seat))
        for card in reversed(FROM_THE_TOP):
            own.stack(card, hand(seat))
    return Reply("The cards are dealt.")


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="market",
        title="Market",
        api=1,
        commands=[sys.modules[__name__]],
        state=State,
        players=(2, 2),
        counters=[Counter("gold", start=0)],
        effects=MarketEffects,
        start=deal,
        questions=lambda ctx: [EFFECT_MENU] * bool(ctx.state.seats),
    )
