"""A small game in which every card plays itself: each player plays one from a hidden hand, for six rounds."""

import sys
from dataclasses import dataclass, field

from rollkeep.api import (
    DISCARD,
    EFFECT_MENU,
    SUPPLY,
    Card,
    CardKind,
    Context,
    Counter,
    Deed,
    Die,
    Effects,
    Expansion,
    Field,
    Progress,
    Question,
    Reply,
    Seat,
    Verb,
    Vocabulary,
    hand,
    hookimpl,
    step,
)

WARE = CardKind("ware", [Field("cost", "Cost", required=False)])
TEXTS = {
    "Purse": "Gain 1d4 Gold. The party loses 1 Torch.",
    "Dice": "Each other player loses 1 Gold. Gain 2 Gold.",
    "Draught": "Each player discards a card, then draws a card.",
    "Stair": "You may discard a Purse to gain 3 Gold.",
    "Niche": "Choose one: deal 2 damage to an opponent; heal 2; buy a card.",
    "Whetstone": "+1 damage this turn. Deal 1 damage to each other player.",
    "Lamp": "Look at the top 2 cards of your deck. Draw a card. Put a card on top of your deck.",
    "Riddle": "Gain 1 Gold. Hum a tune.",
    "Pit": "Test Luck. If you fail, take 1d4 damage and become Dazed until your next turn.",
    "Bell": "At the start of your next turn, pray 2.",
    "Echo": "Whenever you pray, pray 1.",
    "Omen": "At the start of your next turn, stand on one leg.",
    "Urn": "Discard up to 2 cards. When discarded: gain 5 Gold.",
}


@dataclass
class State:
    seats: list[Seat] = field(default_factory=list)
    turn: int = 0


class CellarEffects(Effects[State]):
    words = Vocabulary(
        counters=("gold|coin", "torches"),
        vitals=("health",),
        modifiers=("damage",),
        conditions=("Dazed",),
        tests=("luck",),
        cards=tuple(TEXTS),
        triggers=("start of turn", "whenever you pray"),
        timings=("discarded|when discarded",),
        times=("end of turn", "start of turn"),
        verbs=(Verb("pray", amount=True),),
    )

    def test(self, who, stat):
        return self.ctx.roll(Die(6), stat) > 3

    def price(self, card):
        return "2 Gold"

    def do_pray(self, deed: Deed):
        self.change(deed.who, "gold", deed.amount)
        self.ctx.trigger("whenever you pray", deed.who)


def card_called(name):
    return Card(WARE, name, {"text": TEXTS[name]})


def hero_up(ctx):
    return ctx.party.heroes[ctx.state.turn % len(ctx.party.heroes)]


@step("deal")
def deal(ctx: Context[State]) -> Reply:
    ctx.state, wares = State(ctx.players), ctx.new_deck("wares", [])
    wares.add(["Purse", "Purse", "Lamp"], SUPPLY)
    for seat, name in zip(ctx.players, ("Kira", "Orm", "Pell"), strict=False):
        ctx.party.add_hero(name, seat).set("health", 8)
        wares.add_player(seat, TEXTS).draw(hand(seat), len(TEXTS) - 3)
    return Reply("The cards are dealt.")


def questions(ctx):
    if ctx.state.seats and not progress(ctx).ended:
        yield EFFECT_MENU
        if not ctx.running(end_turn):
            seat = hero_up(ctx).seat
            held = ctx.deck("wares").of(seat).cards(hand(seat))
            yield Question(play_card, "Play a card.", [*held, "Pass"], by=seat, secret=True)


@step("play")
def play_card(ctx: Context[State], name: str) -> Reply:
    if name != "Pass":
        ctx.deck("wares").of(ctx.seat).move(name, hand(ctx.seat), DISCARD)
        ctx.play_effect(card=card_called(name), hero=hero_up(ctx))
        ctx.play_effect(card=card_called(name), hero=hero_up(ctx), when="discarded")
    ctx.then(end_turn)
    return Reply(f"{hero_up(ctx)} plays {name}.")


@step("end turn")
def end_turn(ctx: Context[State]) -> None:
    ctx.expire("end of turn")
    ctx.state.turn += 1
    if not progress(ctx).ended:
        ctx.expire("start of turn", hero_up(ctx))
        ctx.trigger("start of turn", hero_up(ctx))


def progress(ctx):
    rounds = ctx.state.turn // len(ctx.state.seats) if ctx.state.seats else None
    return None if rounds is None else Progress(rounds + 1, ended=rounds >= 6)


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="cellar",
        title="Cellar",
        api=1,
        commands=[sys.modules[__name__]],
        state=State,
        players=(2, 3),
        counters=[Counter("gold", start=2), Counter("torches", on="party", start=12)],
        cards=[WARE],
        effects=CellarEffects,
        start=deal,
        questions=questions,
        progress=progress,
    )
