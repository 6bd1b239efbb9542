import os
import random
from collections import Counter

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone import box, dungeon

GAMES = int(os.environ.get("ROLLKEEP_GAMES", "8"))
SCENARIOS = ["", "", "scenario:Goron's Den", "scenario:Ichor Pit", "scenario:Halls of Black Flame"]


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_game_played_at_random_ends_with_every_card_in_place(seed):
    chance = random.Random(seed)
    with Playtest(thunderstone, seed=seed) as table:
        table.do(f"/campaign set name:thunderstone.after_loss value:{chance.choice(['stays', 'bottom'])}")
        table.do(f"/thunderstone setup {chance.choice(SCENARIOS)} solo:{chance.choice(['true', 'false'])}")
        for _ in range(1_000):
            if table.context("thunderstone").state.phase == "over":
                break
            answer = play_a_move(table, chance)
            assert answer.ok, answer.text
            if (ctx := table.context("thunderstone")).state.phase != "setup":
                check_cards(ctx)
                check_secrets(ctx, answer.text)
        assert table.context("thunderstone").state.phase == "over"
        assert not table.open_choices()


def play_a_move(table, chance):
    table.do(f"as {chance.choice(['ann', 'bo', 'cy'])}")
    ctx = table.context("thunderstone")
    ranks = len(dungeon.hall(ctx)) if ctx.state.phase == "dungeon" else 0
    if ranks > 1 and chance.random() < 0.2:
        rank, other = chance.sample(range(1, ranks + 1), 2)
        moves = [f"swap rank:{rank} other:{other}", f"banish rank:{rank}", f"banish rank:{rank} to:bottom"]
        return table.send(f"/thunderstone {chance.choice(moves)}")
    (choice,) = table.open_choices()
    return table.answer_at_random(choice)


def all_cards(ctx):
    setup = ctx.state.setup
    monsters = [card for group in setup.of("monster") for card in box.monsters(ctx, group)]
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
    """No reply names a card while all its copies are face down. Placeholders' names overlap, so they are left out."""
    face_down, cards = Counter(dungeon.deck(ctx).cards("pile")), all_cards(ctx)
    assert not [name for name in face_down if face_down[name] == cards[name] and name in text and name[-1].isalpha()]
