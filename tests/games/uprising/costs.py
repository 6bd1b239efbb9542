"""A group that plays Uprising by taps, and what its chapters cost."""

from collections import Counter

from rollkeep.testing import Playtest
from rollkeep_plugins import uprising
from rollkeep_plugins.uprising.rules.on_map import hexes
from tests.games.group import Group
from tests.games.uprising import made_up

HOMES = {"Mossfolk": "D2", "Titans": "B4", "Nethersea Pirates": "F4", "Dunefolk": "D6"}
LAYOUT = {"towers": "C2, E7", "garrison": "D4, D4, D3, E5", "curse": "A6", "skeleton": "A6", "gaps": ""}
ACTIONS = ("Haven", "Devour", "Explore", "Primal Lore", "Command", "Sail", "Move", "Feast")


class Rebels(Group):
    """Each builds twice, spends all its AP and looks for fights. Every Event brings a Legion and a Horde.

    A turn ends after `actions_a_turn` actions.
    """

    def __init__(
        self, table, members=("ann", "bo", "cy"), *, seed=0, chapters=2, actions_a_turn=8, difficulty="Nightmare"
    ):
        super().__init__(table, "uprising", members, seed=seed)
        self.difficulty = difficulty
        self.form = {"chapters": chapters, **LAYOUT}
        self.actions_a_turn, self.in_this_turn = actions_a_turn, 0
        self.actions, self.seen = Counter(), Counter()
        """Actions taken by chapter, and how often each question has come up."""

    def next_choice(self, choices):
        """Everyone knows the cards, so a move that needs one is finished before another is tried."""
        return super().next_choice(sorted(choices, key=lambda choice: not choice.follows_up))

    def pick(self, choice, labels):
        if choice.slot == "claims":
            return labels[:-1]
        if choice.picks:
            return labels[:1] if choice.then.startswith(("lobby", "refresh")) else labels[: choice.picks[1]]
        wishes = [*self._wishes(choice, labels), "Draw at random", "Enter its name", "Deal", "Roll to hit", "Empire +"]
        wishes += ["Begin", self.difficulty, "Play chapter", "Fight round by round", "Star as Skull"]
        liked = (label for wish in wishes for label in labels if label.startswith(wish))
        nearer = [label for label in labels if "nearer" in label or "Garrison" in label]
        others = [label for label in labels if label not in ("Stays", "Elsewhere", "Stop sailing")]
        return [next(liked, None) or self.chance.choice(nearer or others)]

    def fill(self, choice, box):
        if choice.slot == "faction name":
            return made_up.FACTIONS[self.member]
        return self.form.get(box.name, box.sample)

    def _wishes(self, choice, labels):
        if choice.slot == "faction":
            return [made_up.FACTIONS[self.member], "Another"]
        if choice.then == "lobby.home":
            return [HOMES[choice.arguments["faction"]]]
        if choice.slot or choice.then == "words.by_hand":
            return ["Done"]
        key = self.ctx.state.chapter, choice.then, choice.arguments.get("faction")
        self.seen[key] += 1
        if choice.then == "events.resolve":
            return ["Draw an Event", "New Legion", "New Horde", "Next phase"][self.seen[key] - 1 :]
        if choice.then == "build.choose":
            units = [label for label in labels if not label.startswith(("Apply an effect", "Done", "Wall", "Tower"))]
            return [*units[: self.seen[key] <= 2], "Done building"]
        if choice.then == "enemy.place":
            is_legion = "Legion" in choice.arguments["name"]
            return [hexes.capital(self.ctx.state) if is_legion else self.chance.choice(["A4", "G4", "D1"])]
        return [self._action(labels)] if choice.then == "turn.act" else []

    def _action(self, labels):
        possible = [action for action in ACTIONS if action in labels]
        if not possible or self.in_this_turn == self.actions_a_turn:
            self.in_this_turn = 0
            return "End turn" if possible else "Done this chapter"
        self.in_this_turn += 1
        self.actions[self.ctx.state.chapter] += 1
        return possible[0] if possible[0] in ACTIONS[:4] else self.chance.choice(possible)


def measure(seed):
    for actions, what in ((8, "A chapter, each faction's AP spent in one turn"), (1, "A chapter, one action a turn")):
        with Playtest(uprising, seed=seed) as table:
            made_up.import_into(table)
            group = Rebels(table, seed=seed, chapters=4, actions_a_turn=actions).start()
            group.play()
            yield from ((what, 3, cost) for chapter, cost in group.costs.items() if chapter)
