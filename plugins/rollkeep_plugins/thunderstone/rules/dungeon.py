"""The dungeon deck and the hall. Each rank is a place of the deck, with its hoard first and its monster last."""

from dataclasses import dataclass

from rollkeep.api import PILE, REMOVED, Deck, Refusal, counted, listed, tally
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.settings import BEARER_DEPTH
from rollkeep_plugins.thunderstone.state import MAX_RANKS, Ctx
from rollkeep_plugins.thunderstone.tables import box

CLAIMED, LOST, UNCLAIMED = "claimed", "lost", "unclaimed"
UNDER = "under the deck"
_WAITING = "bearer"


@dataclass(frozen=True)
class Rank:
    number: int
    monster: str
    hoard: list[str]

    @property
    def place(self) -> str:
        return _place(self.number)

    @property
    def label(self) -> str:
        return f"Rank {self.number}: {self.monster}"


def deck(ctx: Ctx) -> Deck:
    return ctx.deck("dungeon")


def build(ctx: Ctx, ranks: int) -> None:
    state = ctx.state
    state.phase, state.ranks, state.bearer_depth = "dungeon", ranks, ctx.setting(BEARER_DEPTH)
    cards = [card for group in state.setup.of("monster") for card in card_kinds.monsters(ctx, group)]
    treasures = box.treasures(ctx) if state.setup.treasures else []
    ctx.new_deck("dungeon", cards + treasures).add(state.setup.of("bearer"), to=_WAITING)


def cards_left(ctx: Ctx) -> int:
    return sum(map(deck(ctx).count, (PILE, _WAITING, UNDER)))


def hall(ctx: Ctx) -> list[Rank]:
    """From rank 1, which is the farthest from the deck."""
    dungeon = deck(ctx)
    stacks = {number: dungeon.cards(_place(number)) for number in range(1, MAX_RANKS + 1)}
    return [Rank(number, cards[-1], cards[:-1]) for number, cards in stacks.items() if cards]


def at(ctx: Ctx, number: int) -> Rank:
    ranks = hall(ctx)
    for rank in ranks:
        if rank.number == number:
            return rank
    raise Refusal(f"Rank {number} is empty. The hall holds {counted(len(ranks), 'monster')}: see /thunderstone hall.")


def is_bearer(ctx: Ctx, monster: str) -> bool:
    return monster in ctx.state.setup.of("bearer")


def bearer_is_out(ctx: Ctx) -> bool:
    """Whether the Bearer has reached the front of the hall or left the game, when the core rules may end it."""
    front = [rank.monster for rank in hall(ctx)[:1]]
    gone = [*(claim.monster for claim in ctx.state.claims), *deck(ctx).cards(CLAIMED), *deck(ctx).cards(REMOVED)]
    return any(is_bearer(ctx, card) for card in (*front, *gone))


def darkness(ctx: Ctx, rank: Rank) -> int:
    """A rank that a correction has added is as dark as the board's last."""
    return [0, *ctx.state.darkness][: rank.number + 1][-1]


def lose_hoard(ctx: Ctx, rank: Rank, monster_to: str) -> None:
    for treasure in rank.hoard:
        deck(ctx).move(treasure, rank.place, LOST)
    if rank.hoard:
        ctx.note(f"Its hoard of {listed(rank.hoard)} is lost for good.")
    deck(ctx).move_all(rank.place, monster_to)


def refill(ctx: Ctx) -> list[Rank]:
    """Close the gaps, hoards and all, then fill the open ranks. Gives the newcomers."""
    staying = hall(ctx)
    for number, rank in enumerate(staying, 1):
        deck(ctx).move_all(rank.place, _place(number))
    for number in range(len(staying) + 1, (ctx.state.ranks or len(staying)) + 1):
        _fill(ctx, _place(number))
    _shuffle_in_bearer(ctx)  # So that /deck odds counts it for the next draw.
    return hall(ctx)[len(staying) :]


def _fill(ctx: Ctx, place: str) -> None:
    treasures = box.treasures(ctx)
    while cards_left(ctx):
        if _reveal(ctx, place) not in treasures:
            return
    if stranded := deck(ctx).move_all(place, UNCLAIMED):
        ctx.note(f"No monster is left to hoard {tally(stranded)}, so nobody can claim that.")


def _shuffle_in_bearer(ctx: Ctx) -> None:
    """The pile has no order, so adding the Bearer now is the same as shuffling it with the bottom cards at first."""
    if deck(ctx).count() <= ctx.state.bearer_depth:
        deck(ctx).move_all(_WAITING, PILE)


def _reveal(ctx: Ctx, place: str) -> str:
    _shuffle_in_bearer(ctx)
    cards = deck(ctx)
    return cards.draw(place)[0] if cards.count() else cards.move(cards.cards(UNDER)[0], UNDER, place)


def _place(number: int) -> str:
    return f"rank {number}"
