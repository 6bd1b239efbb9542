"""Whole games of One vs. All, played by pressing buttons at random and typing commands that may be illegal."""

import random
import re
from collections import Counter
from itertools import count

import pytest

from rollkeep.api import PLAY
from rollkeep.testing import Playtest, play_at_random
from rollkeep_plugins import shurax
from rollkeep_plugins.shurax.rules.ravager import cards, tokens
from rollkeep_plugins.shurax.rules.ravager.questions import OWED
from tests.games.seeds import SEEDS
from tests.games.shurax.pyramid.descent import MENUS, started

TYPES = ("", " (Ambition)", " (Ambition)", " (Ritual)", " (Encounter)", " (Anytime)", " (Remnant 2)")
OWN_LINES = (
    "/ravager phase",
    "/ravager emerge",
    "/ravager submerge",
    "/ravager rest",
    "/ravager reward",
    "/ravager draw count:3",
    "/ravager mutant",
    "/ravager nuke encounter:{card}",
    "/ravager play card:{card}",
    "/ravager ambition card:{card} ability:prowess aggression:true",
    "/ravager slot card:{card}",
    "/ravager upgrade ring:energy",
    "/ravager spend amount:7 pool:outlast",
    "/ravager end",
)
WEIGHTS = {"Start the end battle": 4, "Declare": 6, "Enter costs": 0.3, "Heroes fled": 2}
WEIGHTS |= MENUS | {"Give up": 0, "Face the Ravager": 5}
WANDERING = MENUS | dict.fromkeys(("Pass", "End phase", "Done", "Camp", "Mutants close", "Nothing more", "1 hex"), 20)
WANDERING |= dict.fromkeys(("End the game", "Give up", "Start the end battle", "The game is lost"), 0)
SEEKING_THE_END = dict.fromkeys(("End the game", "Face the Ravager", "Start the end battle", "Yes", "Won", "Lost"), 100)
SEEKING_THE_END |= dict.fromkeys(("The party", "I am", "We have fallen", "The game is lost"), 100)
MOST_MOVES = 3_000


class Game:
    """A random deck and party, with the lines that set them up and what must hold after every move."""

    def __init__(self, seed):
        chance = random.Random(seed)
        self.cards = [f"Secret{n:02}{chance.choice(TYPES)}" for n in range(chance.choice((4, 25, 60)))]
        heroes = chance.randint(1, 3)
        self.setup = ["as bo"]
        for number in range(heroes):
            self.setup += [f"/party join hero:H{number}", f"/hero ranks hero:H{number} values:5 5 6 6 8 8 8 1 60 60"]
        self.setup += ["as rae", f"/ravager setup heroes:{heroes} cards:{'; '.join(self.cards)}"]
        self.first_ritual, self.turn = None, 1

    def typed(self, table, chance):
        """A refusal repeats the name that was typed, so only the Ravager names its cards."""
        line = chance.choice(OWN_LINES)
        if "{card}" in line:
            table.do("as rae")
        return line.format(card=chance.choice(self.cards))

    def check(self, table):
        ctx = table.context("shurax")
        ravager, deck = ctx.state.ravager, ctx.deck(cards.DECK)
        self.first_ritual = self.first_ritual or ravager.rituals[0].card
        everywhere = Counter(card for place in deck.places() for card in deck.cards(place))
        assert everywhere == Counter([*self.cards, self.first_ritual])
        assert sorted(ritual.card for ritual in ravager.rituals) == sorted(deck.cards(PLAY))
        assert 1 <= len(ravager.rituals) <= 3
        assert ctx.running(*OWED) or not ravager.playing or not deck.count(cards.LOOKED_AT)
        if ravager.playing and ctx.state.turn > self.turn:
            assert len(cards.held(ctx)) <= cards.HAND_LIMIT
        self.turn = ctx.state.turn
        if ravager.outcome:
            assert not table.open_choices()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_ends_with_every_card_in_place_and_no_secret_told(seed):
    game = Game(seed)
    setup = [*game.setup, "/ravager adjust name:prowess by:5", "/ravager adjust name:might by:6"]
    read_only = ["/ravager sheet", "/ravager hand"]
    how = {"typed": game.typed, "read_only": read_only, "weights": WEIGHTS, "check": game.check}
    assert play_at_random(shurax, seed=seed, setup=setup, moves=MOST_MOVES, **how).ended


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ravager_plays_each_phase_that_the_pyramid_owes_and_no_other(seed):
    game, weights, moves = Game(seed), MENUS | {"Give up": 0}, count()

    def check(table):
        game.check(table)
        if next(moves) == 50:
            weights.update(SEEKING_THE_END)
        state = table.context("shurax").state
        asked = {choice.then for choice in table.open_choices()}
        if state.pyramid.route and not state.pyramid.villain_phases:
            assert "ravager.begin" not in asked
        if state.pyramid.villain_phases and not state.has_ended:
            assert re.search("Waiting for .*rae", table.do("/campaign status").text)

    setup = [*game.setup, "as bo", f"/pyramid enter map:C C{' ?' * 24}"]
    how = {"typed": game.typed, "weights": weights, "check": check}
    assert play_at_random(shurax, seed=seed, setup=setup, moves=MOST_MOVES, **how).ended


@pytest.mark.parametrize("line", [*OWN_LINES, "/ravager ritual name:Sand Wave use:costs", "/ravager battle by:ravager"])
def test_only_its_player_moves_the_ravager(line):
    with Playtest(shurax, seed=0) as table:
        for step in (*Game(0).setup, "as bo"):
            table.do(step)
        assert "Only rae can play the Ravager" in table.send(line.format(card="Secret00")).text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_begun_with_start_ends_and_keeps_the_map_and_the_mat_alike(seed):
    """The group wanders until a Mutant has stood on the map and it has made some moves, and then seeks the end."""
    weights, mutants_seen = dict(WANDERING), []

    def check(table):
        ctx = table.context("shurax")
        ravager, pieces = ctx.state.ravager, tokens.mutants(ctx)
        assert len(set(pieces.values())) == len(pieces)
        if ravager.playing and not ctx.running(*OWED, "ravager.epic"):
            assert (len(pieces), len(ravager.remnant_hexes)) == (ravager.mutants, ravager.remnants)
            assert bool(tokens.lair(ctx)) == ravager.on_map
            assert not ravager.battle or ctx.state.combat.owed or ctx.running("ravager.after_battle")
        mutants_seen.append(len(pieces))
        if any(mutants_seen) and len(mutants_seen) > 35:
            weights.update(SEEKING_THE_END)

    head_start = ["/ravager adjust name:mutants by:2", f"/ravager adjust name:prowess by:{seed % 3 * 8}"]
    setup = started(with_ravager=True, head_start=head_start[: 1 + bool(seed % 3)])
    game = play_at_random(shurax, seed=seed, setup=setup, weights=weights, check=check, moves=MOST_MOVES, months=True)
    assert game.ended
    assert any(mutants_seen)
