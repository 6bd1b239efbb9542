"""Whole games by legal moves. Nothing in this game is secret but the order of draws, which is not stored."""

import random
from collections import Counter

import pytest

from rollkeep.testing import play_at_random
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising.card_kinds import KINDS
from rollkeep_plugins.uprising.settings import BANES, CHAPTERS, MERCENARIES
from tests.games.seeds import SEEDS
from tests.games.uprising import made_up
from tests.games.varying import with_words

FACTIONS = {"Krowh": "", "Druwhn": "", "Titans": "threat:3", "Pirates": ""}
DECKS = ("mercenaries", "imperial_banes", "chaos_banes")
WEIGHTS = {"Done this chapter": 3, "End turn": 2}


def places(ctx, name):
    deck = ctx.deck(name)
    return [(card, place) for place in deck.places() for card in deck.cards(place)]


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
        may_build = ctx.state.phase == "build" and faction.name in ctx.state.owing and faction.seat == ctx.seat
        if may_build and faction.kind == "titans" and faction.salt >= 3 and not ctx.state.hexes:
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
    is_mine = faction.seat == ctx.seat
    yield f"roll dice:{rng.choice(['2 red white', 'gold blue', '2 gold'])} enemy:gold black"
    yield f"adjust vp:2 ap:{rng.randint(-min(faction.ap, 2), 1)} salt:{rng.randint(-faction.salt, 4)} faction:{faction}"
    if faction.kind == "titans":
        yield f"adjust threat:{rng.choice([-4, -1, 2])} faction:{faction}"
    if state.phase == "actions" and faction.ap and faction.name in state.owing and is_mine and not state.hexes:
        yield f"act action:Move faction:{faction}"
    if state.druids:
        druid = rng.choice(state.druids)
        if by := rng.randint(-druid.aether, state.bag):
            yield f"aether druid:{druid} by:{by}"
    yield from enemy_moves(ctx, rng, step)
    yield from bane_moves(ctx, rng, faction)
    yield from mercenary_moves(ctx, rng, faction, step)


def typed(table, rng):
    ctx = table.context("uprising")
    if ctx.state.phase in (None, "setup"):
        return "/uprising roll dice:gold"
    return f"/uprising {rng.choice(list(legal_moves(ctx, rng, rng.randrange(1000))))}"


def set_up(rng):
    yield "as ann"
    yield "/dice define name:gold faces:star, 2 star, skull, blank"
    switches = " ".join(f"{name}:{rng.random() < 0.6}" for name in ("aether", "ragnarok", "mild_banes", "valkyrie"))
    difficulty = rng.choice(["rebel", "veteran", "nightmare"])
    yield f"/uprising setup difficulty:{difficulty} chapters:{rng.randint(1, 3)} {switches}"
    for name in rng.sample(sorted(FACTIONS), rng.randint(1, 4)):
        yield f"as {rng.choice(['ann', 'bo', 'cy'])}"
        yield f"/uprising join faction:{name} {FACTIONS[name]}"


def check(table, ctx=None):
    ctx = ctx or table.context("uprising")
    state = ctx.state
    if state.phase == "setup":
        return
    for names in (MERCENARIES, *BANES.values()):
        stock = [card for card in names.names(ctx) if not (state.rules.mild_banes and card == names.printed)]
        assert sorted(card for card, _ in places(ctx, names.key)) == sorted(stock)
    assert 0 <= state.bag <= 7
    holders = {"pile", "removed", *(f"on {e}" for e in state.enemies), *(f"held by {f}" for f in state.factions)}
    assert {place for name in DECKS[1:] for _, place in places(ctx, name)} <= holders
    assert all("Titans" not in place for _, place in places(ctx, "mercenaries"))
    assert all(0 < enemy.threat <= (enemy.maximum or 99) for enemy in state.enemies)
    assert bool(table.open_choices()) == (state.phase != "over")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_ends_with_every_token(seed):
    setup, read_only = set_up(random.Random(seed)), ["/uprising show"]
    game = play_at_random(
        uprising, seed=seed, setup=setup, typed=typed, read_only=read_only, weights=WEIGHTS, check=check, moves=600
    )
    assert game.ended


MAP_WEIGHTS = {
    "Done": 3,
    "End turn": 0.3,
    "Apply an effect": 0.3,
    "Next phase": 6,
    "Play chapter": 9,
    "Fight it out": 0.5,
}
MAP_WEIGHTS |= {"Begin, with the board": 0, "Act ": 0.2}
MAP_WEIGHTS |= {"Name the cards": 0.2, "Command": 5, "Explore": 3, "Haven": 5, "New Legion": 2, "New Horde": 2}
MAP_WEIGHTS |= dict.fromkeys(["C2", "D2", "D3"], 40)  # Everyone crowds into one corner, so that there are fights.


def set_up_on_map(rng, cards):
    yield "as ann admin"
    if rng.random() < 0.5:
        yield f"/cards import game:uprising file:{cards}"
    yield "/start game:uprising"
    for name in ["bo", "cy"][: rng.randint(0, 2)]:
        yield from (f"as {name}", "/play", "click Join")


def typed_on_map(table, rng):
    """The commands of a game with no map. A long game is cut short."""
    ctx = table.context("uprising")
    if ctx.setting(CHAPTERS) > ctx.state.chapter:
        return f"/campaign set name:uprising.chapters value:{ctx.state.chapter}"
    return typed(table, rng)


def check_map(table):
    ctx = table.context("uprising")
    state = ctx.state
    if state.phase in (None, "setup"):
        return
    check(table, ctx)
    pieces = Counter((piece.kind, piece.at) for piece in state.pieces)
    assert all(count <= 3 for (kind, _), count in pieces.items() if kind == "garrison")
    hired = {(card, place) for card, place in places(ctx, "mercenaries") if place.startswith("hired by ")}
    standees = {(piece.name, f"hired by {piece.owner}") for piece in state.pieces if piece.kind == "mercenary"}
    assert hired == standees or state.phase == "over"
    for faction in state.factions:
        assert faction.ships == sum((piece.kind, piece.owner) == ("bladeship", faction.name) for piece in state.pieces)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_on_the_map_ends(seed, tmp_path):
    setup = set_up_on_map(random.Random(seed), with_words(made_up.write(tmp_path), KINDS, seed, tmp_path))
    game = play_at_random(
        uprising,
        seed=seed,
        setup=setup,
        typed=typed_on_map,
        read_only=["/uprising odds dice:red"],
        weights=MAP_WEIGHTS,
        check=check_map,
        moves=3_000,
        months=True,
    )
    assert game.ended
