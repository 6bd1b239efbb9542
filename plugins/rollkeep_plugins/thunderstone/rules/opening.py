"""Opening the dungeon: what the board says, the first hands and the first turn."""

import re

from rollkeep.api import KEEPER, Field, Refusal, Reply, Seat, counted, read_cards, step, tally
from rollkeep_plugins.thunderstone.rules import decks, dungeon, hall
from rollkeep_plugins.thunderstone.settings import HAND_SIZE, STARTING_DECK
from rollkeep_plugins.thunderstone.state import MAX_DARKNESS, MAX_RANKS, Ctx


@step("setup.begin")
def begin(ctx: Ctx) -> Reply:
    state, sizes = ctx.state, map(str, range(1, MAX_RANKS + 1))
    ranks = int(ctx.choose("ranks", "How many ranks does the hall on your board have?", sizes, by=KEEPER))
    if ctx.keeps_board:
        state.darkness, state.light_penalty = _ask_about_light(ctx, ranks)
    ctx.stop()
    state.setup.by = None  # Or one who has left by now would seem to have a seat to take over.
    dungeon.build(ctx, ranks)
    depth = counted(state.bearer_depth, "card")
    ctx.note(f"The Bearer is shuffled with the bottom {depth} of the dungeon deck.")
    # Whoever opens the dungeon plays too, but a GM plays only by joining or when alone.
    is_settled = ctx.seat in ctx.players or (ctx.players and ctx.seat in ctx.gms)
    seats = ctx.players if is_settled else [ctx.seat, *ctx.players]
    if ctx.keeps_board:
        _deal(ctx, seats)
    elif len(seats) > 1 and not ctx.turns.order:
        ctx.turns.start(seats)
        ctx.note("After your turn, tap End my turn in /play.")
    return hall.refill(ctx, "The dungeon opens.")


def _ask_about_light(ctx: Ctx, ranks: int) -> tuple[list[int], int]:
    example = ", ".join(map(str, range(1, ranks + 1)))
    last = ctx.state.darkness
    darkness = ", ".join(map(str, last)) if len(last) == ranks else ""
    penalty = str(ctx.state.light_penalty) if last else ""
    boxes = [
        Field("darkness", "Darkness of each rank, from rank 1", darkness, example=example),
        Field("penalty", "Attack lost for each Darkness beyond Light", penalty, low=0, high=MAX_DARKNESS, example="1"),
    ]
    prompt = "What do your board and core rules say about Darkness?"
    board = ctx.fill_in("light", prompt, "Enter the Darkness", boxes, by=KEEPER)
    numbers = [word for word in re.split(r"[\s,;/]+", board["darkness"]) if word]
    if len(numbers) != ranks or not all(re.fullmatch("[0-9]", word) for word in numbers):
        raise Refusal(f"Darkness takes one number from 0 to {MAX_DARKNESS} for each rank, such as {example}.")
    return list(map(int, numbers)), board["penalty"]


def _deal(ctx: Ctx, seats: list[Seat]) -> None:
    ctx.turns.stop()
    first = seats.index(ctx.pick(seats, "First player"))
    decks.deal(ctx, seats[first:] + seats[:first])
    cards = tally(read_cards(ctx.setting(STARTING_DECK)))
    ctx.note(f"Each player's deck has {cards}, and a hand has {counted(ctx.setting(HAND_SIZE), 'card')}.")
    ctx.note("This box's book leaves out the core rules, so check these figures and the bot's sums against yours.")
