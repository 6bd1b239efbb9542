"""Whole games by random legal moves: from /start, and from typed commands with the GM as the Blight Lord."""

import random

import pytest

from rollkeep.api import PLAY
from rollkeep.testing import play_at_random
from rollkeep_plugins import nexus
from rollkeep_plugins.nexus.card_kinds import KINDS
from rollkeep_plugins.nexus.rules import decks, sides
from tests.games.nexus.players import CARDS
from tests.games.seeds import SEEDS
from tests.games.varying import with_words

SPEEDS = ("very fast", "fast", "slow", "very slow")
HEROES = ("Toa", "Baatar", "Wren", "Moss", "Ash", "Pike")
WEIGHTS = {"Draw": 0.2, "End turn": 0.3, "React": 0.3, "Extra action": 0.2, "Summon": 0.3, "Damage": 6, "Heal": 0.3}
WEIGHTS |= {"Apply an effect": 0.3, "Change": 0.2, "Pick a": 0.3, "Give up": 0.2, "Each of": 3}
WEIGHTS |= {"8": 6, "More": 0.3, "Skip": 0.2}
TEXTS = {
    "Sting": "Choose one: draw a card; each Hero discards a card at random.",
    "Drain": "You may spend 1 Ether to take an extra action.",
    "Flame": "Take 1 damage. Gain 1 charge. Become Hidden.",
    "Ogre": "At the start of your turn, heal 1.",
    "Crown": "At the start of your turn, bow.",
}


def set_up(seed):
    chance = random.Random(seed)
    yield from ("as lea admin", "/campaign start", "/nexus setup")
    for name in HEROES[: seed % 6 + 1]:
        yield f"as {chance.choice(('ann', 'bo', 'cy'))}"
        yield f"/nexus hero name:{name} speed:{chance.choice(SPEEDS)}"


def start(seed, folder):
    yield "as lea admin"
    if seed % 2:
        yield f"/cards import game:nexus file:{with_words(CARDS, KINDS, seed, folder)}"
        yield from (f"/cards set name:{name} field:text value:{text}" for name, text in TEXTS.items())
    yield "/start game:nexus"
    yield f"/campaign set name:nexus.heroes_aim_monsters value:{'on' if seed % 5 == 4 else 'off'}"
    for member in ("ann", "bo", "cy")[: seed % 3 + 1]:
        yield from (f"as {member}", "/play", "click Join", *["/orders set answer:Pass"] * (seed % 4 < 3))


def some_command(table, chance):
    """A command that a card might call for. It may be refused, and must then give nothing away."""
    ctx = table.context("nexus")
    if not ctx.party.heroes:
        return "/nexus hand"
    thing = chance.choice([*ctx.state.pieces, *ctx.party.heroes])
    hero = chance.choice(("", f" hero:{chance.choice(ctx.party.heroes)}"))
    return chance.choice(
        (
            f"/nexus draw count:{chance.randint(1, 6)}{hero}",
            f"/nexus discard at_random:true{hero}",
            f"/nexus play card:card{hero}",
            f"/nexus act{hero}",
            f"/nexus react{hero}",
            f"/nexus react using:Grit{hero}",
            f"/nexus extra{hero}",
            f"/nexus end{hero}",
            "/nexus resolve",
            "/nexus complete",
            *[f"/nexus damage target:{thing} amount:9"] * 6,
            f"/nexus heal target:{thing} amount:2",
            f"/nexus charge card:{thing}",
            f"/nexus remove card:{thing}",
            f"/party adjust name:health by:-1{hero}",
            "/nexus ether spend:1",
            f"/effect words:{chance.choice(list(TEXTS.values()))}{hero}",
        )
    )


def check(table):
    ctx = table.context("nexus")
    if ctx.state.phase != "setup":
        check_cards(ctx)
        check_bounds(ctx)
    assert bool(table.open_choices()) == (ctx.state.phase != "over")


def check_cards(ctx):
    state = ctx.state
    kinds = [*decks.SHARED.values(), *(decks.abilities(hero.name) for hero in state.heroes)]
    for kind in kinds:
        assert len(kind.cards(ctx)) == kind.size

    def lying(place):
        return sorted(card for kind in kinds for card in kind.deck(ctx).cards(place))

    dungeon = [state.dungeon] if state.dungeon and decks.DUNGEONS.deck(ctx).count(PLAY) else []
    assert lying(PLAY) == sorted([piece.card for piece in state.pieces if piece.card] + dungeon)
    assert lying(decks.STACK) == sorted(play.name for play in state.stack if play.fate)


def check_bounds(ctx):
    for hero in sides.heroes(ctx):
        assert 0 <= hero.sheet["health"] <= 12
        assert not (hero.record.fallen and hero.cards)
    assert all(piece.hp <= piece.max_hp for piece in ctx.state.pieces if piece.hp)
    assert sum(piece.kind == "lasting" and piece.owner == "The Blight Lord" for piece in ctx.state.pieces) <= 1


def play(seed, setup, moves, months=False):
    read_only = ("/nexus table", "/nexus hand", "/nexus cards deck:monsters")
    return play_at_random(
        nexus,
        seed=seed,
        setup=setup,
        typed=some_command,
        read_only=read_only,
        weights=WEIGHTS,
        check=check,
        moves=moves,
        months=months,
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_from_start_ends(seed, tmp_path):
    assert play(seed, start(seed, tmp_path), moves=3_000, months=True).ended


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_set_up_by_typing_keeps_every_card_and_shows_no_secret(seed):
    assert "setup.deal" in play(seed, set_up(seed), moves=120).steps
