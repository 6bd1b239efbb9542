"""A group that plays Thunderstone to win, with made-up cards, and what its rounds cost."""

import csv
import tempfile
from pathlib import Path

from rollkeep.testing import Playtest
from rollkeep_plugins import thunderstone
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import decks, totals
from tests.games.group import Group

MADE_UP = {
    "hero": {"cost": 5, "gold": 1, "attack": 3, "light": 1, "strength": 5, "level_cost": 2, "vp": 1},
    "village": {"cost": 3, "gold": 2, "attack": 1, "light": 1, "weight": 0, "vp": 0},
    "monster": {"health": 7, "darkness": 0, "xp": 1, "vp": 2, "gold": 1, "attack": 1, "light": 0},
    "treasure": {"gold": 3, "attack": 2, "light": 0, "weight": 4, "vp": 1, "health": 0, "darkness": 0},
    "curse": {"attack": -1, "vp": 0},
}
"""No real card has these numbers."""
EXCEPTIONS = {
    "Regular": {"cost": 0, "gold": 0, "attack": 1, "light": 0, "strength": 3, "vp": 0},
    "Longspear": {"attack": 2, "light": 0, "weight": 3},
    "Torch": {"attack": 0},
}


def write_made_up_cards(table, folder):
    ctx = table.context("thunderstone")
    rows = [
        {"kind": kind, "name": name, "text": f"Made-up text of {name}.", **numbers, **EXCEPTIONS.get(name, {})}
        for kind, numbers in MADE_UP.items()
        for name in ctx.cards.names(card_kinds.KINDS[kind])
    ]
    path = Path(folder, "cards.csv")
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(column for row in rows for column in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def import_made_up_cards(table):
    with tempfile.TemporaryDirectory() as folder:
        path = write_made_up_cards(table, folder)
        assert table.do(f"/cards import game:thunderstone file:{path}").data["skipped"] == 0


class Players(Group):
    """They shop in the first two rounds and with a weak hand, and otherwise fight the first monster they can beat."""

    def next_choice(self, choices):
        """Everyone can read the cards, so nobody waits for the keeper."""
        return super().next_choice(sorted(choices, key=lambda choice: not choice.for_keeper))

    def pick(self, choice, labels):
        if "Village" in labels:
            ctx = self.ctx
            hand = totals.add_up(card_kinds.cards(ctx, decks.held(ctx, ctx.state.seat)))
            is_early = ctx.state.turns_taken < 2 * len(ctx.state.order)
            return ["Village" if is_early or (hand and hand.attack < 7) else "Dungeon"]
        wanted = ("Open", "Beat", "Size up", "Buy", "Level", "Lose", "End turn", "3", "")
        return [next(label for start in wanted for label in labels if label.startswith(start))]


def play(table, seed, members=("ann", "bo", "cy")):
    group = Players(table, "thunderstone", members, seed=seed).start()
    assert group.play()["ended"]
    return group


def measure(seed):
    for library in ("empty library", "full library"):
        with Playtest(thunderstone, seed=seed) as table:
            if library == "full library":
                import_made_up_cards(table)
            group = play(table, seed)
        for round_, cost in group.costs.items():
            yield f"{'A round' if round_ else 'Set-up'}, {library}", len(group.members), cost
