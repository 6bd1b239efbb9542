import pytest

from rollkeep.testing import play_at_random
from rollkeep_plugins import hoplomachus
from rollkeep_plugins.hoplomachus.card_kinds import KINDS
from rollkeep_plugins.hoplomachus.rules import events, supplies
from tests.games.hoplomachus import made_up
from tests.games.seeds import SEEDS
from tests.games.varying import with_words

MODULES = ["", "boots:true", "rivals:true strange_sands:true"]
PILES = {"sport": 4, "opportunity": 12, "bloodshed": 1, "neutral_units": 4, "banes": 4}
TYPED = [
    "bag draw count:2",
    "bane",
    "random_primus",
    "roll dice:1 red who:Rival",
    "travel to:sport region:Kunlun",
    "travel to:primus spectate:true",
    "result outcome:lost",
    "upgrade stat:capacity",
]
# Or most campaigns would end at the first loss, and the rest would be long.
WEIGHTS = {"The campaign is lost": 0.05, "New region": 0.3, "No event": 3, "Opportunity": 2, "Primus": 0.5, "Won": 2}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_played_at_random_ends_with_every_card_in_place(seed):
    setup = [f"/dice define name:{die} faces:hit, hit, blank" for die in ("red", "white")]
    setup += [f"/hoplomachus cards of:{pile} list:{count}" for pile, count in PILES.items() if seed % 2]
    setup += [f"/hoplomachus setup {MODULES[seed % len(MODULES)]}"]
    dealt = {}
    game = play_at_random(
        hoplomachus,
        seed=seed,
        setup=setup,
        typed=[f"/hoplomachus {line}" for line in TYPED],
        read_only=["/hoplomachus show", "/hoplomachus next"],
        weights=WEIGHTS | {"Add to the bag": 0, "Use the map": 0},  # Both bring in chips that were not dealt.
        check=lambda table: check(table.context("hoplomachus"), dealt),
        moves=600,
    )
    assert game.ended


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_from_start_played_at_random_ends(seed, tmp_path):
    setup = ["as ann", "/start game:hoplomachus", "as bo", "/play", "click Join"]
    if seed % 2:
        setup += [f"/cards import game:hoplomachus file:{with_words(made_up.write(tmp_path), KINDS, seed, tmp_path)}"]
    weights = WEIGHTS | {
        "Begin, with": 0,
        "Set out": 6,
        "Deploy": 4,
        "Attack": 4,
        "Deal": 8,
        "Put the hero": 0.1,
        "Use the world": 4,
    }
    game = play_at_random(
        hoplomachus,
        seed=seed,
        setup=setup,
        typed=[f"/hoplomachus {line}" for line in TYPED] + ["/hoplomachus adjust name:hp by:-3"],
        weights=weights | {"The campaign is lost": 0.6, "More": 0.3},
        check=lambda table: check_arena(table.context("hoplomachus")),
        moves=1_500,
        months=True,
    )
    assert game.ended


def check_arena(ctx):
    if ctx.in_fight:
        board = ctx.map("arena")
        hexes = [token.at for token in board.tokens.values()]
        assert len(set(hexes)) == len(hexes)
        assert not any(map(board.is_blocked, hexes))
        assert ctx.state.combat
        assert ctx.fight.fighters[0]["health"] == ctx.state.pad.hp


def check(ctx, dealt):
    state = ctx.state
    if state.phase == "setup":  # An undo may return to it.
        dealt.clear()
        return
    for name in ctx.decks:
        deck = ctx.deck(name)
        if name == "bag" or supplies.given(ctx, name):
            cards = sorted(card for place in deck.places() for card in deck.cards(place))
            assert cards == dealt.setdefault(name, cards)
            assert name == "bag" or deck.showing or not deck.count() + deck.count("discard")
    assert state.week <= state.last_week
    assert state.phase != "won" or state.act == 4
    assert not (state.combat and state.owed)
    assert not state.modules.boots or len(events.held(ctx)) <= state.pad.capacity
