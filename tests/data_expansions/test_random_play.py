"""What the examples keep apart, all at once: fights and purchases in a phase that everyone plays together."""

import pytest

from rollkeep.data_expansions import Plugin, build
from rollkeep.testing import play_at_random
from tests.games.seeds import SEEDS

MUDDLE = b"""
name: muddle
players: 3
counters: {party: {Bread: 4}, each: {Health: 4/4, Coins: 2, Energy: 0}}
items: Rope
conditions: Dizzy
dice: {blue: [2 coin, blank]}
decks:
  tricks:
    cards:
      Jab: {copies: 5, cost: 1 Coin, text: Each other player discards a card.}
      Lure: {copies: 4, cost: 1 Bread, text: Fight a Bat. Gain a Rope.}
      Spin: {copies: 4, cost: 0, text: Become Dizzy until end of turn. Hum.}
    hand: 2
    market: 2
    keep: true
maps: {cave: {grid: hex 2x2, start: A1, enter: {B2: The party fights a Bat.}}}
fight:
  foes: {Bat: {health: 1d3, attack: Deal 1 damage., reward: Gain 1 Energy.}}
  actions: {Hit: Deal 1d2 damage., Trick: Play a card.}
  lost: Heal all Health.
commands: {hit: Throw 1 blue., shop: Buy a card., meet: Fight a Bat.}
setup: "Choose one: gain 1 Coin or draw a card."
turns:
  - phase: Rush
    together: true
    effect: You may pay 1 Coin to draw a card.
    actions: {Buy: Buy a card., Go: Move up to 1 space., Trick: Play a card.}
  - {phase: Linger, together: true, repeat: true, actions: {Bake: Pay 1 Coin. The party gains 1 Bread.}}
  - {phase: Alone, actions: {Trick: Gain 1 Coin. Play a card., Hunt: Fight a Bat.}}
end: {rounds: 2, winner: most Energy}
"""
PLUGIN = Plugin(build({"expansion.yaml": MUDDLE}))
SETUP = ["as ann", "/start game:muddle", "as bo", "click Join", "as cy", "click Join", "as ann", "click Begin"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_ends(seed):
    assert play_at_random(PLUGIN, seed=seed, setup=SETUP, moves=600, months=bool(seed % 2)).ended
