"""A group that plays Shurax with a purpose, and what its Game Turns cost."""

import tempfile

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.group import Group
from tests.games.shurax.combat import costs as fights
from tests.games.shurax.made_up import library
from tests.games.shurax.pyramid import descent

QUIET_STEPS = {"overland.move", "overland.card", "overland.acts"}
TURNS = 8


class Travellers(Group):
    """They go at a Normal pace over open country. `wanted` holds the starts of the labels that they prefer."""

    wanted = ("You, from the library", "Normal", "Done", "End the Villain phase", "Yes")
    typed = {"food": 200, "win": 30}  # noqa: RUF012

    def pick(self, choice, labels):
        if choice.then == "start.begin":
            return ["Begin"]
        if choice.slot.endswith(" hex"):  # They agree on one, as a group that has talked it over does.
            return [[label for label in labels if label.startswith("1 ") and "," not in label][self.ctx.state.turn % 6]]
        preferred = [label for start in self.wanted for label in labels if label.startswith(start)]
        return preferred[:1] or super().pick(choice, labels)

    def fill(self, choice, box):
        return self.typed.get(box.name, box.sample)


def fill_library(table):
    with tempfile.TemporaryDirectory() as folder:
        assert table.do(f"/cards import game:shurax file:{library(folder)}").data["skipped"] == 0


def travel(seed, *, has_library, decide="first", skips_villain=False):
    """The group, after a few quiet turns."""
    with Playtest(shurax, seed=seed) as table:
        if has_library:
            fill_library(table)
        group = Travellers(table, "shurax", seed=seed)
        group.typed = {"food": 200, "win": 999}
        group.start()
        table.do("as ann")
        table.do(f"/campaign decide by:{decide}")
        if skips_villain:
            group.play(until=lambda group: group.ctx.state.overland.turn.phase == "villain")
            table.do("as ann")
            table.do("/orders set answer:End the Villain phase")
        group.play(until=lambda group: group.ctx.state.turn > TURNS)
    return group


def quiet_turns(group):
    return [cost for round_, cost in group.costs.items() if 0 < round_ <= TURNS and cost.steps.keys() <= QUIET_STEPS]


def measure(seed):
    for what, has_library, decide, skips_villain in (
        ("empty library", False, "first", False),
        ("full library", True, "first", False),
        ("full library, Villain phase skipped", True, "first", True),
        ("full library, majority vote", True, "majority", True),
    ):
        group = travel(seed, has_library=has_library, decide=decide, skips_villain=skips_villain)
        if not skips_villain:
            yield f"Set-up, {what}", len(group.members), group.costs[0]
        for cost in quiet_turns(group):
            yield f"A quiet turn, {what}", len(group.members), cost
    yield from fights.measure(seed)
    yield from descent.measure(seed)
