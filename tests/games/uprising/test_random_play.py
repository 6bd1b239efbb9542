"""Whole games by legal moves. Nothing in this game is secret but the order of draws, which is not stored."""

import os
import random
from collections import Counter

import pytest

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising

GAMES = int(os.environ.get("ROLLKEEP_GAMES", "8"))
FACTIONS = {"Krowh": "", "Druwhn": "", "Titans": "threat:3", "Pirates": ""}
DECKS = ("mercenaries", "imperial_banes", "chaos_banes")
MAX_STEPS = 1_500


def places(ctx, name):
    deck = ctx.deck(name)
    return [(card, place) for place in deck.places() for card in deck.cards(place)]


def inventory(ctx):
    return {name: Counter(card for card, _ in places(ctx, name)) for name in DECKS}


def enemy_moves(ctx, rng, step):
    yield f"enemy blocked piece:{rng.choice(['curse', 'horde', 'garrison', 'legion'])} count:{rng.randint(1, 3)}"
    if len(ctx.state.enemies) < 8:
        maximum = rng.choice(["", "maximum:4", "maximum:7"])
        yield f"enemy add kind:{rng.choice(['legion', 'horde'])} name:Foe {step} threat:{rng.randint(1, 5)} {maximum}"
    if ctx.state.enemies:
        yield f"enemy threat enemy:{rng.choice(ctx.state.enemies)} by:{rng.randint(-4, 3)}"
        yield f"enemy destroy enemy:{rng.choice(ctx.state.enemies)}"


def bane_moves(ctx, rng, faction):
    bag = rng.choice(["imperial", "chaos"])
    banes = places(ctx, f"{bag}_banes")
    holder = rng.choice([faction, *ctx.state.enemies])
    bane, place = rng.choice(banes)
    yield f"bane give bane:{bane} to:{holder}"
    if place != "removed":
        yield f"bane remove bane:{bane}"
    if any(place in ("pile", "removed") for _, place in banes):
        yield f"bane draw bag:{bag} to:{holder}"
        if ctx.state.phase == "build" and faction.kind == "titans" and faction.salt >= 3:
            yield f"titan-build gain:{rng.choice(['threat', f'{bag} bane'])} salt:3 faction:{faction}"


def mercenary_moves(ctx, rng, faction, step):
    state, may_own = ctx.state, faction.kind != "titans"
    if ctx.deck("mercenaries").count() and state.rules.mercenaries:
        yield f"mercenary explore tower:Tower {step}"
    if ctx.deck("mercenaries").count() and faction.kind == "pirates":
        yield f"mercenary gain faction:{faction}"
    if state.towers:
        yield f"mercenary remove-tower tower:{rng.choice(state.towers)}"
    for card, place in places(ctx, "mercenaries"):
        if (may_own and place.startswith("at ")) or (state.phase == "build" and place.endswith(f"kept by {faction}")):
            yield f"mercenary hire mercenary:{card} food:{min(faction.food, 1)} faction:{faction}"
        if place == f"hired by {faction}":
            yield f"mercenary destroy mercenary:{card} graveyard:{rng.choice(['empire', 'chaos'])}"
            yield f"mercenary discard mercenary:{card}"


def legal_moves(ctx, rng, step):
    state, faction = ctx.state, rng.choice(ctx.state.factions)
    yield "show"
    yield f"roll dice:{rng.choice(['2 red white', 'gold blue', '2 gold'])} enemy:gold black"
    yield f"adjust vp:2 ap:{rng.randint(-min(faction.ap, 2), 1)} salt:{rng.randint(-faction.salt, 4)} faction:{faction}"
    if faction.kind == "titans":
        yield f"adjust threat:{rng.choice([-4, -1, 2])} faction:{faction}"
    if state.phase == "actions" and faction.ap:
        yield f"act action:Move faction:{faction}"
    if state.druids:
        druid = rng.choice(state.druids)
        if by := rng.randint(-druid.aether, state.bag):
            yield f"aether druid:{druid} by:{by}"
    yield from enemy_moves(ctx, rng, step)
    yield from bane_moves(ctx, rng, faction)
    yield from mercenary_moves(ctx, rng, faction, step)


def answer(table, rng, choice):
    """Answer at random. Only a menu that mixes its "none" with other picks may be refused."""
    result = table.answer_at_random(choice, {"hexes": rng.randint(0, 1)})
    assert result.ok or (choice.picks and "Pick either" in result.text), result.text
    return result


def set_up(table, rng):
    table.do("/dice define name:gold faces:star, 2 star, skull, blank")
    table.do(f"/uprising setup chapters:{rng.randint(1, 4)} aether:{rng.random() < 0.9}")
    while table.context("uprising").state.phase != "setup":
        answer(table, rng, *table.open_choices())
    for name in rng.sample(sorted(FACTIONS), rng.randint(1, 4)):
        table.send(f"as {rng.choice(['ann', 'bo', 'cy'])}")
        table.do(f"/uprising join faction:{name} {FACTIONS[name]}")
    table.do("click Begin")


def check(ctx, stock):
    state = ctx.state
    assert inventory(ctx) == stock
    assert 0 <= state.bag <= 7
    holders = {"pile", "removed", *(f"on {e}" for e in state.enemies), *(f"held by {f}" for f in state.factions)}
    assert {place for name in DECKS[1:] for _, place in places(ctx, name)} <= holders
    assert all("Titans" not in place for _, place in places(ctx, "mercenaries"))
    assert all(0 < enemy.threat <= (enemy.maximum or 99) for enemy in state.enemies)
    assert bool(ctx.turns.waiting) == (state.phase != "over")


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_ends_with_every_token(seed):
    rng = random.Random(seed)
    with Playtest(uprising, seed=seed) as table:
        set_up(table, rng)
        ctx = table.context("uprising")
        stock, banes = inventory(ctx), 12 if ctx.state.rules.mild_banes else 13
        assert [cards.total() for cards in stock.values()] == [13, banes, banes]
        for step in range(MAX_STEPS):
            choices = table.open_choices()
            assert choices, "dead end"
            if rng.random() < 0.5:
                table.send(f"as {rng.choice(['ann', 'bo', 'cy'])}")
                result = table.do(f"/uprising {rng.choice(list(legal_moves(ctx, rng, step)))}")
            else:
                result = answer(table, rng, rng.choice(choices))
            assert not result.ok or result.text == result.public
            check(ctx := table.context("uprising"), stock)
            if ctx.state.phase == "over":
                assert result.data["won"] == (min(f.vp for f in ctx.state.factions) > max(ctx.state.vp.values()))
                assert not table.open_choices()
                return
    pytest.fail("the game did not end")
