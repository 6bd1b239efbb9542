"""A group on phones: it plays from /start by taps and forms alone, and counts what that costs.

Play goes in waves. In a wave, each member who is awaited opens their panel once and does all that they can. So a wave
is one wait for other people, however many of them act at once.
"""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from rollkeep.engine import controls
from rollkeep.engine.requests import Press
from rollkeep.model.open_questions import without_chance
from rollkeep.model.text import unmarked
from rollkeep.terminal.plain_text import text_of

MOST_TAPS_A_VISIT = 400


@dataclass
class Cost:
    taps: Counter = field(default_factory=Counter)
    """By member. Opening a form is a tap, and so is opening the panel for a question that was not in the channel."""
    forms: int = 0
    waits: int = 0
    messages: int = 0
    turns: list = field(default_factory=list)
    """The public messages that it began, and those of each turn that ended in it. Only the benchmark counts them."""
    steps: Counter = field(default_factory=Counter)
    """How often each step's question was answered."""

    def __add__(self, other):
        return Cost(**{name: value + vars(other)[name] for name, value in vars(self).items()})


class Group:
    """Subclass it and override `pick`, `fill` or `next_choice` to play with a purpose."""

    def __init__(self, table, game, members=("ann", "bo", "cy"), *, seed=0, weights=None):
        self.table, self.game, self.members = table, game, members
        self.chance, self.weights = random.Random(seed), weights or {}
        self.costs = defaultdict(Cost)
        """By round. Set-up is round 0."""
        self.member, self.history = members[0], []
        self.labels = set()
        """Every option of the questions that were answered."""

    # How the members play

    def next_choice(self, choices):
        """Which of the member's open questions to answer, or None to put the phone down."""
        return next((choice for choice in choices if self._is_owed(choice)), None)

    def pick(self, choice, labels):
        """The labels to tap. `weights` makes those that start with its words more or less likely than 1."""
        if choice.picks:
            return self.chance.sample(labels, choice.picks[0])
        weights = [next((w for start, w in self.weights.items() if label.startswith(start)), 1) for label in labels]
        return self.chance.choices(labels, weights)

    def fill(self, choice, box):
        return box.sample

    # Playing

    @property
    def ctx(self):
        return self.table.context(self.game)

    def panel(self):
        return self.table.do("/play").data

    def start(self):
        """One typed command, and then everyone joins and fills in what joining asks."""
        for member in self.members:
            self._sit(member)
            if member == self.members[0]:
                self.table.do(f"/start game:{self.game}")
            else:
                self.table.do("/play")
                self.table.do("click Join")
                self.costs[0].taps[member] += 1
            self.visit(member, skip="start.begin")
        self.costs[0].waits += len(self.members) > 1
        return self

    def play(self, until=lambda group: False, most_waves=2_000):
        """Play until the game ends, or `until` holds after a visit. Gives the last panel's data."""
        for _ in range(most_waves):
            panel = self.panel()
            if panel["ended"] or until(self):
                return panel
            assert panel["waiting_on"], self._story("nobody is awaited")
            self.costs[panel["round"]].waits += panel["waiting_on"] != [self.member]
            for member in panel["waiting_on"]:
                self.visit(member, until=until)
        raise AssertionError(self._story("the game does not end"))

    def visit(self, member, *, until=lambda group: False, skip=""):
        self._sit(member)
        needs_panel, form = True, None
        for _ in range(MOST_TAPS_A_VISIT):
            response = self.table._session.send("/play")
            offers = {offer.control: offer for message in response.messages for offer in message.offers}
            tx = self.table._tx()
            stored = {controls.of_question(tx.campaign.id, c): c for c in tx.questions}
            choices = {control: stored[control] for control in offers if control in stored}
            choice = None if until(self) else self.next_choice([c for c in choices.values() if c.then != skip])
            if choice is None:
                return
            cost = self.costs[response.data["round"]]
            control = next(control for control in choices if choices[control] is choice)
            is_open = form is not None and form.control == control
            cost.taps[member] += (not is_open) + (needs_panel and (choice.secret or not choice.posted))
            cost.forms += bool(choice.fields)
            cost.steps[choice.then] += 1
            needs_panel = False
            form = self._answer(control, choice).dialog
        raise AssertionError(self._story(f"{member} is never done"))

    def _answer(self, control, choice):
        session = self.table._session
        labels = [without_chance(unmarked(label)) for label in choice.options.values()]
        self.labels.update(labels)
        if choice.fields:
            picked = {box.name: str(self.fill(choice, box)) for box in choice.fields}
            press = Press(session.origin(), control, fields=picked)
        else:
            picked, picks = self.pick(choice, list(labels)), []
            for label in picked:  # Two options may share a label.
                picks.append(next(n for n, other in enumerate(labels) if other == label and n not in picks))
            press = Press(session.origin(), control, tuple(picks))
        response = session.request(press)
        self.history.append(f"{self.member}> {picked}\n{text_of(response)}")
        assert response.ok, self._story("a tap was refused")
        if "proposal" in response.data:
            second = next(member for member in self.members if member != self.member)
            assert self.table.agree(second).ok, self._story("a proposal was refused")
            cost = self.costs[self.panel()["round"]]
            cost.taps[second], cost.waits = cost.taps[second] + 1, cost.waits + 1
        return response

    def _is_owed(self, choice):
        return (choice.waits or choice.follows_up) and self.ctx.seat not in choice.votes

    def _sit(self, member):
        self.member = member
        self.table.do(f"as {member}")

    def _story(self, fault):
        return "\n".join([*self.history[-8:], fault])
