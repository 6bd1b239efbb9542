from collections import Counter

import pytest

from rollkeep.testing import Playtest, play_at_random
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import decks, dungeon
from rollkeep_plugins.thunderstone.tables import box
from tests.games.seeds import SEEDS
from tests.games.thunderstone.costs import write_made_up_cards
from tests.games.varying import with_words

SCENARIOS = ["", "", "scenario:Goron's Den", "scenario:Ichor Pit", "scenario:Halls of Black Flame"]
TYPED = ["swap rank:1 other:2", "banish rank:2", "banish rank:1 to:bottom", "fight rank:3 result:won", "open"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_played_at_random_ends_with_every_card_in_place(seed):
    setup = [
        f"/campaign set name:thunderstone.after_loss value:{['stays', 'bottom'][seed % 2]}",
        *(line for name in ("ann", "bo")[: seed % 3] for line in (f"as {name}", "/campaign join")),
        f"/thunderstone setup {SCENARIOS[seed % len(SCENARIOS)]} solo:{'false' if seed % 3 else 'true'}",
    ]
    game = play_at_random(
        thunderstone,
        seed=seed,
        setup=setup,
        typed=[f"/thunderstone {line}" for line in TYPED],
        read_only=["/thunderstone hall", "/thunderstone claims"],
        check=check,
        moves=400,
    )
    assert game.ended


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_with_decks_played_at_random_ends_with_every_card_in_place(seed, tmp_path):
    """The Bearer may lie anywhere, and a lost fight moves the hall on too, which keeps a game short."""
    with Playtest(thunderstone) as table:
        sheet = with_words(write_made_up_cards(table, tmp_path), card_kinds.KINDS.values(), seed, tmp_path)
    setup = [
        "as ann",
        *[f"/cards import game:thunderstone file:{sheet}"] * (seed % 2),
        "/start game:thunderstone",
        *(line for name in ("bo", "cy")[: seed % 3] for line in (f"as {name}", "/play", "click Join")),
        "/campaign set name:thunderstone.bearer_depth value:100",
        "/campaign set name:thunderstone.after_loss value:bottom",
    ]
    game = play_at_random(
        thunderstone,
        seed=seed,
        setup=setup,
        typed=[f"/thunderstone {line}" for line in (*TYPED[:-1], *["banish rank:1"] * 4)],
        read_only=["/thunderstone hall", "/thunderstone claims", "/thunderstone village", "/thunderstone decks"],
        weights={
            "Begin, with the board on": 0,
            "Open": 5,
            "Dungeon": 9,
            "Village": 3,
            "Beat": 9,
            "Lose": 6,
            "Size up": 3,
            "Level": 9,
        },
        check=check_decks,
        moves=3_000,
        months=True,
    )
    assert game.ended


def check_decks(table):
    ctx = table.context("thunderstone")
    if not ctx.state.order:
        return
    setup, seats = ctx.state.setup, ctx.state.order
    piles = [dungeon.deck(ctx), decks.village(ctx), *(decks.own(ctx, seat) for seat in seats)]
    found = Counter(card for deck in piles for place in deck.places() for card in deck.cards(place))
    village, dungeon_cards = 4 * 12 + 8 * len(setup.of("village")) + 3 * 15 + 4, all_cards(ctx)
    assert found.total() == village + 12 * len(seats) + dungeon_cards.total()
    assert {name: found[name] for name in dungeon_cards} == dungeon_cards


def check(table):
    if (ctx := table.context("thunderstone")).state.phase != "setup":
        check_cards(ctx)
        check_secrets(ctx, table.do("/campaign status").text)


def all_cards(ctx):
    setup = ctx.state.setup
    monsters = [card for group in setup.of("monster") for card in card_kinds.monsters(ctx, group)]
    return Counter(monsters + setup.of("bearer") + (box.treasures(ctx) if setup.treasures else []))


def check_cards(ctx):
    deck, hall, treasures = dungeon.deck(ctx), dungeon.hall(ctx), set(box.treasures(ctx))
    assert Counter(card for place in deck.places() for card in deck.cards(place)) == all_cards(ctx)
    claimed = [card for claim in ctx.state.claims for card in (*claim.treasures, claim.monster)]
    assert claimed == deck.cards(dungeon.CLAIMED)
    assert [rank.number for rank in hall] == list(range(1, len(hall) + 1))
    assert len(hall) == ctx.state.ranks or not dungeon.cards_left(ctx)
    assert all(rank.monster not in treasures and set(rank.hoard) <= treasures for rank in hall)
    (bearer,) = ctx.state.setup.of("bearer")
    assert bearer in deck.cards("bearer") or deck.count() <= 11


def check_secrets(ctx, text):
    """The board names no card while all its copies are face down. Placeholders' names overlap, so they are left out."""
    face_down, cards = Counter(dungeon.deck(ctx).cards("pile")), all_cards(ctx)
    assert not [name for name in face_down if face_down[name] == cards[name] and name in text and name[-1].isalpha()]
