"""A drafting game, written with only what the authors' pages show: keep a dish, and pass the rest on."""

import sys
from collections import Counter
from dataclasses import dataclass, field

from rollkeep.api import (
    DISCARD,
    Context,
    Expansion,
    Progress,
    Ranking,
    Reply,
    Seat,
    Secret,
    counted,
    hand,
    hookimpl,
    step,
    tally,
)

DISHES = {"Bun": 20, "Dumpling": 20, "Noodles": 12, "Tea": 8}
ROUNDS, HAND = 3, 4


@dataclass
class State:
    round: int = 0
    points: dict[Seat, int] = field(default_factory=dict)


Ctx = Context[State]


def plate(seat):
    return f"plate {int(seat)}"


def worth(dishes):
    held = Counter(dishes)
    return held["Bun"] + held["Dumpling"] // 2 * 5 + held["Noodles"] ** 2 + held["Tea"] * 2


@step("start")
def start(ctx: Ctx):
    ctx.state = State(points=dict.fromkeys(ctx.players, 0))
    ctx.new_deck("dishes", Counter(DISHES).elements())
    ctx.then(deal)


@step("deal")
def deal(ctx: Ctx):
    ctx.state.round += 1
    for seat in ctx.state.points:
        ctx.deck("dishes").draw(hand(seat), HAND)
    for _ in range(HAND):
        ctx.then(draft)
    ctx.then(score)
    return Reply(f"Round {ctx.state.round} is dealt.")


@step("draft")
def draft(ctx: Ctx):
    deck, seats = ctx.deck("dishes"), list(ctx.state.points)
    kept = ctx.choose_from_hands("keep", "Which dish do you keep?", deck, by=seats)
    for seat, dish in kept.items():
        deck.move(dish, hand(seat), plate(seat))
    ctx.pass_hands(deck, seats if ctx.state.round % 2 else reversed(seats))
    return Reply(*(f"{seat} keeps {dish}." for seat, dish in kept.items()))


@step("score")
def score(ctx: Ctx):
    for seat in ctx.state.points:
        points = worth(ctx.deck("dishes").move_all(plate(seat), DISCARD))
        ctx.state.points[seat] += points
        ctx.say(f"{seat} scores {counted(points, 'point')}.")
    if ctx.state.round == ROUNDS:
        return ctx.end_game(Ranking.by_score(ctx.state.points))
    return ctx.then(deal)


def board(ctx: Ctx):
    for seat, points in ctx.state.points.items():
        deck = ctx.deck("dishes")
        yield f"{seat} has {counted(points, 'point')}. On their plate: {tally(deck.cards(plate(seat))) or 'nothing'}."
        yield Secret(seat, [f"Your hand: {tally(deck.cards(hand(seat))) or 'empty'}"])


@hookimpl
def rollkeep_expansion():
    return Expansion(
        name="banquet",
        title="Banquet",
        api=1,
        help="A Bun scores 1, Tea 2 and a pair of Dumplings 5. Noodles score their number, squared.",
        commands=[sys.modules[__name__]],
        state=State,
        players=(2, 5),
        start=start,
        board=board,
        progress=lambda ctx: Progress(ctx.state.round) if ctx.state.round else None,
    )
