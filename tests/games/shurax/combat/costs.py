"""What an ordinary fight costs three players whose library has its card."""

from rollkeep.testing import Playtest
from tests.games.group import Group
from tests.games.shurax.combat import skirmish

CARD = "/card name:Sand Cat health:40 energy:4 reward:4 Gold actions:1-4 Claw: 1 health|5-6 Pounce: cost 2, 2 health"


class Fighters(Group):
    """Each taps `first` when asked what their hero does, and Attack for a plan."""

    first = "Attack"

    def pick(self, choice, labels):
        wanted = [label for label in (self.first, "Attack", "Begin") if label in labels]
        return wanted[:1] or super().pick(choice, labels)

    def fill(self, choice, box):
        return box.sample if box.required else ""


def set_up(table, seed):
    group = Fighters(table, "shurax", seed=seed).start()
    group.play(until=lambda group: group.panel()["round"] == 1)
    table.do(CARD)
    return group


def fight(group, first):
    """One fight at full strength, from the moment that it opens."""
    group.first = first
    group.table.do("/hero heal everyone:true vital:both")
    group.costs.clear()
    group.table.do("/skirmish foes:Sand Cat")
    group.play(until=lambda group: not group.ctx.in_fight)
    assert group.ctx.fight.outcome == "won"
    return group.costs[1]


def measure(seed):
    with Playtest(skirmish, seed=seed) as table:
        group = set_up(table, seed)
        yield "A fight, round by round", 3, fight(group, "Attack")
        yield "A fight, making battle plans", 3, fight(group, "Battle plan")
        yield "A fight, under kept battle plans", 3, fight(group, "Attack")
