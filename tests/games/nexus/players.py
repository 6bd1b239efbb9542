"""A group that plays Beneath Nexus to win. Its cards are made up, since the rulebook gives none."""

from pathlib import Path

from rollkeep.engine import controls
from rollkeep_plugins.nexus.rules.passing import UNTIL_MY_TURN
from tests.games.group import Group

CARDS = Path(__file__).with_name("made_up_cards.csv")
IMPORT_CARDS = f"/cards import game:nexus file:{CARDS}"
HEROES = {"ann": "Toa", "bo": "Baatar", "cy": "Wren", "di": "Moss"}
SPEEDS = {"ann": "very fast", "bo": "fast", "cy": "slow", "di": "very slow"}
FAVOURITES = ("Begin", "Start", "Pass", "Keep my hand", "Old Mould", "Play a card", "Damage")
NEVER = ("Apply an effect", "Change the amount", "Each of them", "Spread it", "Extra action")
NEVER += ("Skip the rest",)


class Players(Group):
    """lea is the Blight Lord. Everyone uses every action, and nobody reacts."""

    def __init__(self, table, heroes=3, *, seed=0, cards=False, passing=False, ahead=False):
        super().__init__(table, "nexus", ("lea", *list(HEROES)[:heroes]), seed=seed)
        self.ahead, self.offers_taken = ahead, 0
        if cards:
            table.do(IMPORT_CARDS)
        self.start()
        for member in self.members if passing else ():
            self._sit(member)
            table.do("/orders set answer:Pass")

    def visit(self, member, **how):
        """With `ahead`, they tap Pass until my turn wherever it is put before them."""
        super().visit(member, **how)
        for control, choice in self._just_shown("play.passing") if self.ahead else ():
            self.costs[self.ctx.state.round].taps[member] += 1
            self.offers_taken += 1
            self._answer(control, choice)

    def _just_shown(self, step):
        tx = self.ctx._tx
        own = (
            each
            for each in tx.questions
            if each.then == step and each.owners == [tx.seat] and f"{self.member}: {each.prompt}" in self.history[-1]
        )
        return [
            (controls.of_question(tx.campaign.id, each), each)
            for each in own
            if self.history[-1].startswith(self.member)
        ]

    def pick(self, choice, labels):
        if self.ahead and UNTIL_MY_TURN in labels:
            return [UNTIL_MY_TURN]
        if choice.picks:
            return super().pick(choice, labels)
        role = (HEROES[self.member], "Another Hero") if self.member in HEROES else ("The Blight Lord",)
        wanted = (*role, SPEEDS.get(self.member)) if choice.then == "lobby.role" else ()
        if choice.slot == "amount":
            wanted = ("1" if self.member == "lea" else "3",)
        if label := next((label for label in (*wanted, *FAVOURITES) if label in labels), None):
            return [label]
        useful = [label for label in labels if label not in (*NEVER, "End turn")]
        return [self.chance.choice(useful) if useful else "End turn"]

    def fill(self, choice, box):
        if box.name == "name" and self.member in HEROES:
            return HEROES[self.member]
        return {"damage": 1 if self.member == "lea" else 3, "text": ""}.get(box.name, box.sample)

    def rounds(self):
        """Play to the end, and yield the cost of each round of each encounter."""

        def place():
            state = self.ctx.state
            return (state.encounter, state.round) if state.phase == "fight" else None

        self.play(until=lambda _: place())
        while now := place():
            self.costs.clear()
            self.play(until=lambda _, now=now: place() != now)
            yield self.costs[now[1]]
            self.play(until=lambda _: place())
