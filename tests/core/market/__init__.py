"""A tiny game on actions: each player in turn buys or passes, and the most goods win."""

import sys
from dataclasses import dataclass, field
from typing import Annotated

from rollkeep.api import (
    Action,
    Expansion,
    Progress,
    Question,
    Ranking,
    Refusal,
    Reply,
    SavedCampaign,
    Seat,
    command,
    hookimpl,
    menu,
    step,
    upgrade,
)

PRICES = {"Bread": 1, "Wine": 3, "Horse": 9}


@dataclass
class State:
    order: list[Seat] = field(default_factory=list)
    coins: dict[Seat, int] = field(default_factory=dict)
    goods: dict[Seat, int] = field(default_factory=dict)
    turns: int = 0

    @property
    def seat(self):
        return self.order[self.turns % len(self.order)]


@step("market.start")
def start(ctx):
    ctx.state = State(ctx.players, dict.fromkeys(ctx.players, 4), dict.fromkeys(ctx.players, 0))


def questions(ctx):
    if ctx.state.order and ctx.state.turns < 4:
        yield Question(turn, "Your turn.", by=ctx.state.seat)


@menu("market.turn")
def turn(ctx):
    coins = ctx.state.coins[ctx.state.seat]
    for ware, price in PRICES.items():
        yield Action(f"Buy {ware}", buy, ware, why_not=f"{ware} costs {price}." if price > coins else "")
    yield Action("Trade", trades, prompt="What do you sell?")
    yield Action("Pass", end_turn)


@menu("market.trades")
def trades(ctx):
    for count in (1, 2):
        yield Action(f"Sell {count}", sell, count, check=check_stock)


def check_stock(ctx, count):
    if ctx.state.goods[ctx.state.seat] < count:
        raise Refusal(f"You do not have {count} to sell.")


def buy(ctx, ware):
    ctx.state.coins[ctx.seat] -= PRICES[ware]
    ctx.state.goods[ctx.seat] += 1
    return Reply(f"{ctx.seat} buys {ware}.")


def sell(ctx, count):
    ctx.state.coins[ctx.seat] += count
    ctx.state.goods[ctx.seat] -= count
    return Reply(f"{ctx.seat} sells {count}.")


def end_turn(ctx):
    state = ctx.state
    state.turns += 1
    scores = {seat: (state.goods[seat], state.coins[seat]) for seat in state.order}
    return ctx.end_game(Ranking.by_score(scores, "goods")) if state.turns == 4 else Reply(f"{ctx.seat} passes.")


@command("market setup", kind="setup")
def set_up(ctx, restart: Annotated[bool, "Abandon the game."] = False):
    """Begin, with the board on the table."""
    ctx.begin(restart=restart, keeps_board=False)
    return ctx.start(start)


@command("market take-over", kind="setup")
def take_over(ctx):
    """Have the bot keep the board of the game that is here."""
    ctx.begin(goes_on=True)
    return Reply("I keep the board.")


@command("market buy", kind="action")
def buy_shortcut(ctx, ware: Annotated[str, "Which."]):
    """Buy something."""
    return ctx.act(buy, ware)


@command("market sell", kind="action")
def sell_shortcut(ctx, count: Annotated[int, "How many."]):
    """Sell goods."""
    return ctx.act(sell, count)


@command("market steal", kind="action")
def steal(ctx):
    """Wrongly go round the question."""
    return buy(ctx, "Horse")


@command("market coins", kind="correction")
def set_coins(ctx, value: Annotated[int, "How many."]):
    """Correct your coins."""
    ctx.state.coins[ctx.seat] = value
    return Reply(f"{ctx.seat} has {value} coins.")


@command("market draft", kind="setup")
def draft(ctx):
    """Have each player pick in secret."""
    return ctx.start(pick)


@step("market.pick")
def pick(ctx):
    picked = ctx.choose_each("pick", "Pick.", lambda seat: [f"A{int(seat)}", "B"], by=ctx.players, sealed=True)
    return Reply(f"Picked: {', '.join(picked.values())}.")


def retire(ctx, seat):
    why_not = "A market takes two." if len(ctx.state.order) < 3 else ""
    return Action("Their goods are lost.", leave_market, seat, why_not=why_not)


def leave_market(ctx, seat):
    ctx.state.order.remove(seat)


@upgrade
def from_purses(saved: SavedCampaign):
    """The first version called the coins purses, and its turn another name."""
    saved.state["coins"] = saved.state.pop("purses")
    saved.rename_steps({"market.move": "market.turn"})


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="market",
        title="Market",
        api=1,
        commands=[sys.modules[__name__]],
        state=State,
        upgrades=[from_purses],
        start=start,
        on_table=True,
        retire=retire,
        turn=lambda ctx: f"Turn {ctx.state.turns + 1}, {ctx.state.seat}" if ctx.state.order else "",
        questions=questions,
        progress=lambda ctx: Progress(ctx.state.turns // 2 + 1) if ctx.state.order else None,
    )
