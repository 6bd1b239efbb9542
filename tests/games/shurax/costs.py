"""A group that plays Shurax with a purpose, and what its Game Turns cost."""

import tempfile

from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.group import Cost, Group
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
        if decide != "first":
            table.do(f"/campaign decide by:{decide}")
        if skips_villain:
            group.play(until=lambda group: group.ctx.state.overland.turn.phase == "villain")
            table.do("as ann")
            table.do("/orders set answer:End the Villain phase")
        group.play(until=lambda group: group.ctx.state.turn > TURNS)
    return group


class Adventurers(Travellers):
    """They take it in turns to lead, hours apart, and every second turn brings a fight with a card that is new."""

    TURNS = 11

    def __init__(self, table, seed):
        super().__init__(table, "shurax", seed=seed)
        self.typed = {"food": 200, "win": 999}
        self.fights = {}
        """By turn, the messages from the tap that began its fight to the one that ended it."""

    def pick(self, choice, labels):
        turn = self.ctx.state.turn
        if "Fight an Encounter" in labels and turn % 2 == 0 and turn not in self.fights:
            self.fights[turn] = Cost(messages=-self.costs[turn].messages)
            return ["Fight an Encounter"]
        if "Which card" in choice.prompt:
            return [labels[len(self.fights)]]
        return ["Attack"] if "Attack" in labels else super().pick(choice, labels)

    def fill(self, choice, box):
        """Three heroes' Attacks beat it in the second round."""
        card = {"health": 15, "actions": "1-6 Nip: 1 health", "reward": "4 Gold"}
        if "actions" in [each.name for each in choice.fields]:
            return card.get(box.name, box.sample if box.required else "")
        return super().fill(choice, box)

    def _answer(self, control, choice):
        was_fighting, turn = self.ctx.in_fight, self.ctx.state.turn
        response = super()._answer(control, choice)
        if was_fighting and not self.ctx.in_fight:
            assert (self.ctx.fight.outcome, self.ctx.fight.round) == ("won", 2)
            self.fights[turn].messages += self.costs[turn].messages
        return response

    def adventure(self):
        self.start().play(until=lambda group: group.panel()["round"] == 1)
        for turn in range(1, self.TURNS + 1):
            self.table.now += 2 * 3600
            is_over = lambda group, turn=turn: group.ctx.state.turn > turn  # noqa: E731
            self.visit(self.members[turn % len(self.members)], until=is_over)
            self.play(until=is_over)
        return self


def adventure(seed):
    with Playtest(shurax, seed=seed) as table:
        group = Adventurers(table, seed).adventure()
    turns = {turn: group.costs[turn] for turn in range(1, group.TURNS + 1)}
    assert len(group.fights) == 5
    for turn in turns.keys() - group.fights:
        yield f"A quiet turn, hours after the last, led by {'another' if turn % 3 else 'the keeper'}", 3, turns[turn]
    yield from (("A fight of two rounds, with its card entered", 3, cost) for cost in group.fights.values())
    yield "Eleven turns with five fights", 3, sum(turns.values(), Cost())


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
    yield from adventure(seed)
    yield from fights.measure(seed)
    yield from descent.measure(seed)
