import os
import random
import re
from collections import Counter

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus
from rollkeep_plugins.hoplomachus import bag, events

GAMES = int(os.environ.get("ROLLKEEP_GAMES", "8"))
SIDE_MOVES = ["bag draw count:2", "bane", "random_primus", "next", "show", "roll dice:1 red who:Rival"]


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_campaign_played_at_random_ends_with_every_card_in_place(seed):
    chance = random.Random(seed)
    with Playtest(hoplomachus, seed=seed) as table:
        set_up(table, chance)
        cards = all_cards(table.context("hoplomachus"))
        for _ in range(3_000):
            ctx = table.context("hoplomachus")
            check(ctx, cards)
            if ctx.state.phase != "playing":
                break
            answer = play_a_move(table, ctx, chance)
            assert answer.ok, answer.text
            check_secrets(table.context("hoplomachus"), answer.text)
        assert ctx.state.phase in ("won", "lost")
        assert ctx.state.phase == "lost" or ctx.state.act == 4
        assert not table.open_choices()


def set_up(table, chance):
    piles = ("sport", "opportunity", "bloodshed", "neutral_units", "banes")
    fields = {pile: chance.choice(["", "1", "4", "12"]) for pile in piles}
    fields |= {"hero": "Kira", "scion": "Set", "primuses": "", "attack": "2 red"}
    table.do("/dice define name:red faces:hit, hit, blank")
    table.do(f"/hoplomachus setup {chance.choice(['', 'boots:true', 'rivals:true strange_sands:true'])}")
    while table.context("hoplomachus").state.phase == "setup":
        (question,) = table.open_choices()
        assert table.answer_at_random(question, fields).ok


def play_a_move(table, ctx, chance):
    (choice,) = table.open_choices()
    if "Spend nothing" in choice.options and chance.random() < 0.95:
        return table.send("click Spend nothing")  # Or most campaigns would end at the first loss.
    if chance.random() < 0.15 and bag.is_tracked(ctx) and ctx.deck("bag").count() and "banes" in ctx.state.supplies:
        return table.send(f"/hoplomachus {chance.choice(SIDE_MOVES)}")
    unit = chance.choice([*bag.drawn(ctx), "", "Hoplite"])
    return table.answer_at_random(choice, {"unit": unit, "tactics": "", "attack": "3 red"})


def all_cards(ctx):
    decks = [ctx.deck(name) for name in ctx.decks if name == "bag" or events.supplied(ctx, name)]
    return Counter((deck.name, card) for deck in decks for place in deck.places() for card in deck.cards(place))


def check(ctx, cards):
    state = ctx.state
    assert all_cards(ctx) == cards
    assert state.week <= state.last_week
    assert not (state.combat and state.owed)
    assert not state.modules.boots or len(events.held(ctx)) <= state.pad.capacity
    for name in events.in_use(ctx):
        deck = ctx.deck(name)
        assert deck.showing or not events.supplied(ctx, name) or not deck.count() + deck.count("discard")


def check_secrets(ctx, text):
    assert not set(re.findall(r"Bane \d+", text)) & set(ctx.deck("bag").cards(bag.BANE_STACK))
