"""Small games with a leak planted in them, which the random player must find. Without it, each must pass."""

from dataclasses import dataclass, field
from types import ModuleType
from typing import Annotated

import pytest

from rollkeep.api import (
    Expansion,
    Facts,
    Field,
    Option,
    Progress,
    Question,
    Refusal,
    Reply,
    Seat,
    Secret,
    command,
    face_down,
    hand,
    hookimpl,
    listed,
    step,
)
from rollkeep.testing import play_at_random
from tests.games.seeds import SEEDS

TREASURES = ["Crown", "Harp", "Idol", "Lamp", "Mask", "Orb", "Ring", "Sword", "Tome", "Urn", "Vase", "Wand"]
DISHES = ["Bun", "Rice", "Soup", "Tart"] * 6
ROUNDS = 4
SETUP = ["as ann", "/campaign join", "as bo", "/campaign join", "as cy", "/campaign join", "/game begin"]


@dataclass
class State:
    round: int = 0
    notes: dict[Seat, str] = field(default_factory=dict)


def held(ctx, seat):
    return ctx.deck("cards").cards(hand(seat))


def worth(cards):
    return sum(map(TREASURES.index, cards))


def game(cards, commands, **hooks):
    @command("game begin", kind="setup")
    def begin(ctx) -> Reply:
        """Deal."""
        ctx.state.round, deck = 1, ctx.new_deck("cards", cards)
        for seat in ctx.players:
            deck.draw(hand(seat), len(cards) // 6 + 1)
        return Reply("The cards are dealt.")

    def progress(ctx):
        return Progress(ctx.state.round, ctx.state.round > ROUNDS) if ctx.state.round else None

    module = ModuleType("game")
    module.rollkeep_expansion = hookimpl(
        lambda: Expansion(
            name="game", title="Game", api=1, commands=[begin, *commands], state=State, progress=progress, **hooks
        )
    )
    return module


def auction(leak):
    """Players take turns to put up a card from their hand, and all bid for it in secret."""

    def questions(ctx):
        if 1 <= ctx.state.round <= ROUNDS and not ctx.running(bidding):
            seller = ctx.players[ctx.state.round % 3]
            yield Question(sell, "Which do you sell?", held(ctx, seller), by=seller, secret=leak != "open question")

    @step("sell")
    def sell(ctx, card: str) -> Reply:
        ctx.deck("cards").move(card, hand(ctx.seat), "play")
        ctx.then(bidding)
        if leak == "whisper to another":
            ctx.whisper(ctx.players[ctx.players.index(ctx.seat) - 1], f"You keep {listed(held(ctx, ctx.seat))}.")
        return Reply(f"{ctx.seat} puts the {card} up for auction.")

    @step("bidding")
    def bidding(ctx) -> Reply:
        bids = ctx.choose_each("bid", "What do you bid?", ["0", "1", "2", "3"], by=ctx.players, sealed=True)
        ctx.state.round += 1
        winner = max(bids, key=bids.get)
        ctx.state.notes[winner] = bids[winner]
        return Reply(f"{winner} wins.", Facts({str(seat): bid for seat, bid in bids.items()}, "Bids"))

    def board(ctx):
        for seat in ctx.players if ctx.state.round else ():
            cards = f"Your hand: {listed(held(ctx, seat))}"
            is_open = leak == "hand on the board" or (leak == "hand on the board, later" and ctx.state.round > 1)
            yield cards if is_open else Secret(seat, [cards])
            if leak == "hint on the board":
                yield f"Worth {worth(held(ctx, seat))}"

    def names(ctx, _):
        seats = ctx.players if leak == "autocomplete" else [ctx.seat]
        return [card for seat in seats for card in held(ctx, seat)] if ctx.state.round else []

    @command("game hand", kind="view")
    def show(ctx, card: Annotated[str | None, Option("Just one.", suggest=names)] = None) -> Reply:
        """Look at your hand."""
        data = {"hands": [held(ctx, seat) for seat in ctx.players]} if leak == "data" else {}
        return Reply(f"You hold {listed(held(ctx, ctx.seat))}.", private=True, data=data)

    return game(TREASURES, [sell, bidding, show], questions=questions, board=board)


def picked(ctx, seat):
    return ctx.deck("cards").cards(face_down(f"pick {int(seat)}"))


@step("serve")
def serve(ctx) -> Reply | None:
    if not all(picked(ctx, seat) for seat in ctx.players):
        return None
    deck, hands = ctx.deck("cards"), {seat: held(ctx, seat) for seat in ctx.players}
    served = [card for seat in hands for card in deck.move_all(face_down(f"pick {int(seat)}"), "play")]
    for number, (seat, cards) in enumerate(hands.items()):
        for card in cards:
            deck.move(card, hand(seat), hand(ctx.players[number - 1]))
        ctx.whisper(ctx.players[number - 1], f"You are passed {listed(cards)}.")
    ctx.state.round += 1
    return Reply(f"Served: {listed(served)}.")


def draft(leak):
    """All lay a card face down and draw another. Then the picks are turned up, and the hands passed on."""

    def questions(ctx):
        for seat in ctx.players if 1 <= ctx.state.round <= ROUNDS else ():
            if not picked(ctx, seat):
                yield Question(pick, "Which do you take?", held(ctx, seat), by=seat, secret=True)

    @step("pick")
    def pick(ctx, card: str) -> Reply:
        deck = ctx.deck("cards")
        deck.move(card, hand(ctx.seat), face_down(f"pick {int(ctx.seat)}"))
        drawn = deck.draw(hand(ctx.seat))
        ctx.whisper(ctx.seat, f"You take {card}, and draw {listed(drawn)}.")
        if leak == "pick in the state":
            ctx.state.notes[ctx.seat] = card
        ctx.then(serve)
        said = f"{ctx.seat} has picked {card}." if leak == "pick announced" else f"{ctx.seat} has picked."
        return Reply(said, f"They draw {listed(drawn)}." * (leak == "draw announced"))

    def board(ctx):
        for seat in ctx.players if ctx.state.round else ():
            line = f"Face down: {listed(picked(ctx, seat))}"
            yield line if leak == "face-down card on the board" else Secret(seat, [line])

    return game(DISHES, [pick, serve], questions=questions, board=board)


def wager(leak):
    """All stake a number in a sealed form. The bot shows a card of the pile, and shuffles it back."""

    def questions(ctx):
        stake = [Field("stake", "Stake", low=0, high=9)]
        for seat in ctx.players if 1 <= ctx.state.round <= ROUNDS else ():
            if seat not in ctx.state.notes:
                yield Question(place, "Your stake?", ["Stake"], by=seat, fields=stake, sealed=True)

    @step("place")
    def place(ctx, form: dict) -> Reply:
        deck, stake = ctx.deck("cards"), str(form["stake"])
        deck.add([stake], face_down("stakes"))
        ctx.state.notes[ctx.seat] = stake if leak == "answer in the state" else "in"
        if len(ctx.state.notes) < 3:
            return Reply(f"{ctx.seat} is in" + f" for {stake}" * (leak == "answer announced"))
        stakes, shown = deck.move_all(face_down("stakes"), "removed"), deck.draw("shown")
        deck.reshuffle("shown")
        ctx.state.notes, ctx.state.round = {}, ctx.state.round + 1
        return Reply(f"The stakes were {listed(stakes)}, on the {listed(shown)}.")

    @command("game guess")
    def guess(ctx) -> Reply:
        """Guess that the other hands are worth an even number."""
        others = [card for seat in ctx.players if seat != ctx.seat for card in held(ctx, seat)]
        if leak == "refusal" and worth(others) % 2:
            raise Refusal("You cannot guess now.")
        return Reply(f"{ctx.seat} guesses even.")

    return game(TREASURES, [place, guess], questions=questions)


LEAKS = {
    auction: ["open question", "hand on the board", "hint on the board", "autocomplete", "data"],
    draft: ["pick announced", "pick in the state", "draw announced", "face-down card on the board"],
    wager: ["answer announced", "answer in the state"],
}
GUESS = ["/game guess"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", LEAKS)
def test_a_game_that_keeps_its_secrets_passes_at_random(make, seed):
    assert play_at_random(make(None), seed=seed, setup=SETUP, typed=GUESS * (make is wager)).ended


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("make", "leak"), [(make, leak) for make, leaks in LEAKS.items() for leak in leaks])
def test_a_planted_leak_is_found_with_any_seed(make, leak, seed):
    with pytest.raises(AssertionError, match=r"^a leak"):
        play_at_random(make(leak), seed=seed, setup=SETUP)


@pytest.mark.parametrize(
    ("make", "leak"), [(auction, "hand on the board, later"), (auction, "whisper to another"), (wager, "refusal")]
)
def test_a_leak_that_only_some_moves_show_is_found_with_some_seed(make, leak):
    def play():
        for seed in range(30):
            play_at_random(make(leak), seed=seed, setup=SETUP, typed=GUESS * (make is wager))

    with pytest.raises(AssertionError, match=r"^a leak"):
        play()
