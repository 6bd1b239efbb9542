"""A player who takes a journey by taps, and what its weeks cost."""

import tempfile
from pathlib import Path

from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus
from tests.games.group import Group
from tests.games.hoplomachus import made_up


class Traveller(Group):
    """Uses the world map and wins every combat. With `arena`, each is played here against one rival."""

    def __init__(self, table, members=("ann",), *, seed=0, arena=False):
        super().__init__(table, "hoplomachus", members, seed=seed)
        self.arena = arena

    def pick(self, choice, labels):
        if choice.picks:
            return ["Mercury's Boots", "Strange Sands"]
        wishes = ["Begin", "Use the world map", "Describe", "Stay", "Recruit"]
        if choice.then == "combat.fight":
            wishes = self._in_combat()
        if choice.then == "arena.walk":
            return labels[:-2][:1] or ["Stay"]
        liked = (label for wish in filter(None, wishes) for label in labels if label.startswith(wish))
        scion = [label for label in labels if "· Scion" in label]
        others = [label for label in labels if not label.startswith(("Put the hero", "Leave", "Any hex", "Spectate"))]
        return [next(liked, None) or self.chance.choice(scion or others or labels[:1])]

    def fill(self, choice, box):
        """Copies the made-up cards, as a player copies those in the box."""
        (button,) = choice.options.values()
        card = next((fields for _, name, fields in made_up.cards() if button == f"Enter {name}"), {})
        known = {"faces": "hit, hit", "primuses": ""} | card
        return known.get(box.name, box.default or box.sample)

    def _in_combat(self):
        ctx = self.ctx
        if not ctx.in_fight:
            return ["Set out" * self.arena, "Won"]
        if len(ctx.fight.fighters) == 1:
            return ["Deploy", "Rival from the stack", "Another rival"]
        return ["Deal", "Attack: Kira", "Move", "Kira"] if ctx.fight.standing("Foes") else ["Won"]


def measure(seed):
    for arena, what in (
        (False, "A week on the map, fought on your own arena"),
        (True, "A week, with a duel in the arena"),
    ):
        with Playtest(hoplomachus, seed=seed) as table, tempfile.TemporaryDirectory() as folder:
            made_up.import_into(table, Path(folder))
            group = Traveller(table, seed=seed, arena=arena).start()
            group.play()
            yield from ((what, 1, cost) for week, cost in group.costs.items() if week)
