# auction.py
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from rollkeep.api import (
    Block,
    Context,
    Expansion,
    Facts,
    Meter,
    Progress,
    Question,
    Reply,
    Seat,
    Secret,
    command,
    hand,
    hookimpl,
    listed,
    step,
)

TREASURES = ["Crown", "Harp", "Idol", "Lamp", "Mask", "Orb", "Ring", "Sword", "Tome", "Urn", "Vase", "Wand"]
ROUNDS, PURSE = 4, 6


@dataclass
class State:
    round: int = 0
    coins: dict[Seat, int] = field(default_factory=dict)


Game = Context[State]


@command("auction join", joins=True)
def join(ctx: Game) -> Reply:
    """Take a seat at the auction."""
    return Reply(f"{ctx.seat} is in.")


@command("auction begin")
def begin(ctx: Game) -> Reply:
    """Deal to everyone who has joined."""
    return ctx.start(deal)


@step("deal")
def deal(ctx: Game) -> Reply:
    ctx.state = State(round=1, coins=dict.fromkeys(ctx.players[:3] or [ctx.seat], PURSE))
    deck = ctx.new_deck("treasures", TREASURES)
    for seat in ctx.state.coins:
        deck.draw(hand(seat), ROUNDS)
    return Reply(f"{listed(ctx.state.coins)} sit down.")


def questions(ctx: Game) -> Iterator[Question]:
    """Who may do what now. Nothing else in the plugin checks whose turn it is."""
    if 1 <= ctx.state.round <= ROUNDS and not ctx.running(auction):
        seller = list(ctx.state.coins)[(ctx.state.round - 1) % len(ctx.state.coins)]
        yield Question(sell, "Which do you sell?", ctx.deck("treasures").cards(hand(seller)), by=seller, secret=True)


@step("sell")
def sell(ctx: Game, card: str) -> Reply:
    ctx.deck("treasures").move(card, hand(ctx.seat), "play")
    ctx.then(auction, card=card)
    return Reply(f"{ctx.seat} puts the {card} up for auction.")


@step("auction")
def auction(ctx: Game, card: str) -> Reply:
    """It is run again after each bid, so it asks first and changes things last."""
    coins = ctx.state.coins
    picked = ctx.choose_each("bid", f"Bid for the {card}.", ["0", "1", "2", "3"], by=list(coins), sealed=True)
    bids = {seat: min(int(bid), coins[seat]) for seat, bid in picked.items()}
    winner = ctx.pick([seat for seat in bids if bids[seat] == max(bids.values())], "Highest bidder")
    coins[winner] -= bids[winner]
    ctx.deck("treasures").move(card, "play", f"won by {int(winner)}")
    ctx.state.round += 1
    return Reply(f"{winner} wins the {card}.", Facts({str(seat): bid for seat, bid in bids.items()}, "Bids"))


def board(ctx: Game) -> Iterator[Block]:
    for seat, coins in ctx.state.coins.items():
        deck = ctx.deck("treasures")
        yield f"{seat} has won {listed(deck.cards(f'won by {int(seat)}')) or 'nothing'}."
        yield Meter("Coins", coins, PURSE)
        yield Secret(seat, [f"Your hand: {listed(deck.cards(hand(seat)))}"])


@hookimpl
def rollkeep_expansion() -> Expansion:
    return Expansion(
        name="auction",
        title="The Auction",
        api=1,
        help="Up to three players bid in secret for treasures. Whoever wins the most has won.",
        commands=[sys.modules[__name__]],
        state=State,
        start=deal,
        questions=questions,
        board=board,
        progress=lambda ctx: Progress(ctx.state.round, ctx.state.round > ROUNDS) if ctx.state.round else None,
    )
