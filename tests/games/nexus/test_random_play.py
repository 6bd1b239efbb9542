"""Whole games by random legal moves, with the GM as the Blight Lord."""

import os
import random
import re

import pytest

from rollkeep.api import hand
from rollkeep.testing import Playtest
from rollkeep_plugins import nexus
from rollkeep_plugins.nexus.rules import decks, sides

GAMES = int(os.environ.get("ROLLKEEP_GAMES", "6"))
MOST_MOVES = 3_000
SPEEDS = ("very fast", "fast", "slow", "very slow")
HEROES = ("Toa", "Baatar", "Wren", "Moss", "Ash", "Pike")
CARD = re.compile(r"\b(?:\w+ card|Spell|Dungeon) \d+\b")
EXPECTED_REFUSALS = ("Monsters can be in play", "Reactions. Go on", "none to answer", "only once a turn")


class RandomGame:
    def __init__(self, table, seed):
        self.table, self.random = table, random.Random(seed)
        self.seats = {}
        self.hardest_hit = self.random.choice((1, 6))

    def set_up(self, heroes):
        self.table.do("as lea admin")
        self.table.do("/campaign start")
        self.table.do("/nexus setup")
        self.seats["lea"] = self.table.context("nexus").seat
        for name in HEROES[:heroes]:
            player = self.random.choice(("ann", "bo", "cy"))
            self.table.do(f"as {player}")
            self.table.do(f"/nexus hero name:{name} speed:{self.random.choice(SPEEDS)}")
            self.seats[player] = self.table.context("nexus").seat

    def move(self):
        """Make one move, and give who made it and what they were told."""
        choices = self.table.open_choices()
        assert choices, "a dead end"
        if self.table.context("nexus").state.phase != "setup" and self.random.random() < 0.15:
            player = self.random.choice(list(self.seats))
            self.table.do(f"as {player}")
            return player, self.table.send(self.some_command())
        choice = self.random.choice(choices)
        player = choice.owners[0] if choice.owners else "lea"
        self.table.do(f"as {player}")
        answer = self.table.answer_at_random(choice, {box.name: self.fill(box) for box in choice.fields})
        assert answer.ok or any(cause in answer.text for cause in EXPECTED_REFUSALS), answer.text
        return player, answer

    def fill(self, box):
        hits_hero = box.label.removeprefix("Damage to ") in HEROES
        return self.random.randint(box.low, self.hardest_hit if hits_hero else 4)

    def some_command(self):
        """A command that a card might call for. It may be refused, and must then give nothing away."""
        ctx = self.table.context("nexus")
        thing = self.random.choice([*ctx.state.pieces, *ctx.party.heroes])
        hero = self.random.choice(("", f" hero:{self.random.choice(ctx.party.heroes)}"))
        return self.random.choice(
            (
                f"/nexus draw count:{self.random.randint(1, 6)}{hero}",
                f"/nexus discard at_random:true{hero}",
                f"/nexus play card:card{hero}",
                f"/nexus react{hero}",
                f"/nexus extra{hero}",
                f"/nexus end{hero}",
                f"/nexus damage target:{thing} amount:2",
                f"/nexus heal target:{thing} amount:2",
                f"/nexus charge card:{thing}",
                f"/nexus remove card:{thing}",
                f"/party adjust name:health by:-1{hero}",
                "/nexus ether spend:1",
                "/nexus hand",
                "/nexus table",
                "/campaign status",
                "/pending",
            )
        )


def hidden_cards(ctx):
    """Each card that lies out of sight, and its place."""
    return {
        card: place
        for deck in map(ctx.deck, ctx.decks)
        for place in deck.places()
        if place.startswith(("pile", "hand", "face-down"))
        for card in deck.cards(place)
    }


def check_secrets(answer, seat, before, ctx):
    """A card that was hidden and still is may be named only to its holder, unless everyone saw it go there."""
    after = hidden_cards(ctx)
    known = {play.name for play in ctx.state.last_resolved}
    secret = {card for card in before.keys() & after.keys() if card not in known}
    reshuffled = "shuffled into a new one" in answer.public
    assert reshuffled or not secret & set(CARD.findall(answer.public))
    for card in secret & set(CARD.findall(f"{answer.text} {answer.choices} {answer.data}")):
        assert hand(seat) in (before[card], after[card]), answer.text


def check_cards(ctx):
    state = ctx.state
    kinds = [*decks.SHARED.values(), *(decks.abilities(hero.name) for hero in state.heroes)]
    for kind in kinds:
        assert kind.cards(ctx) == sorted(f"{kind.placeholder} {n}" for n in range(1, kind.size + 1))

    def lying(place):
        return sorted(card for kind in kinds for card in kind.deck(ctx).cards(place))

    dungeon = [state.dungeon] if state.dungeon and decks.DUNGEONS.deck(ctx).count(decks.PLAY) else []
    assert lying(decks.PLAY) == sorted([piece.card for piece in state.pieces if piece.card] + dungeon)
    assert lying(decks.STACK) == sorted(play.name for play in state.stack if play.fate)


def check_bounds(ctx):
    for hero in sides.heroes(ctx):
        assert 0 <= hero.sheet["health"] <= 12
        assert not (hero.record.fallen and hero.cards)
    assert all(piece.hp <= piece.max_hp for piece in ctx.state.pieces if piece.hp)
    assert sum(piece.kind == "lasting" and piece.owner == "The Blight Lord" for piece in ctx.state.pieces) <= 1
    assert bool(ctx.turns.waiting) == (ctx.state.phase != "over")


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_ends_with_every_card_kept_and_no_secret_shown(seed):
    with Playtest(nexus, seed=seed) as table:
        game = RandomGame(table, seed)
        game.set_up(heroes=seed % 6 + 1)
        ctx = table.context("nexus")
        for _ in range(MOST_MOVES):
            before = hidden_cards(ctx)
            player, answer = game.move()
            ctx = table.context("nexus")
            check_secrets(answer, game.seats[player], before, ctx)
            check_cards(ctx)
            check_bounds(ctx)
            if ctx.state.winner:
                break
        assert ctx.state.winner
        assert not table.open_choices()
