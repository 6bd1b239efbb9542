"""A group that walks into the Black Pyramid and through it by taps, and what its Chambers cost."""

import re
from collections import defaultdict

from rollkeep.discord_bot.rows import MOST_BUTTONS
from rollkeep.model.open_questions import without_chance
from rollkeep.model.text import unmarked
from rollkeep.testing import Playtest
from rollkeep_plugins import shurax
from tests.games.group import Cost, Group

CARD = "Magnus Grim's Map"
LAYOUT = "Hn V T He>6 E C G6 E G5 G7 G10 V Hs G1 E G4 Hn E C V Hs G8 G13 E V G12"
"""Made up, like every figure here."""
HERO = {"health": 60, "energy": 30, "attack": 9, "navigate": 8, "explore": 8, "survival": 8}
HERO |= {"first_mastery": 8, "second_mastery": 8}
FRAIL = HERO | {"health": 25, "energy": 12}
MENUS = dict.fromkeys(("End the game", "Correct my", "Conditions and", "Fame and", "Mark a place", "Give up"), 0.1)
"""Weights that keep the random player from spending its moves in the menus."""
ROUTINE = [
    *("Enter the Black Pyramid", "Forward", "Try again", "Exit", "Battle plan", "Attack", "Yes", "Done", "Pass"),
    *("Black Pyramid", "Leave the Arena", "End the Villain phase", "The game is lost"),
]


class Delvers(Group):
    """They tap the first of `likes`, then of ROUTINE, that is offered, and otherwise the first option."""

    def __init__(self, table, members=("ann", "bo", "cy"), *, likes=(), answers=None, **how):
        super().__init__(table, "shurax", members, **how)
        self.likes, self.answers = list(likes), answers or {}

    def next_choice(self, choices):
        """A question of the whole party stays open beside the one that it led to, which comes first."""
        return super().next_choice(sorted(choices, key=lambda choice: not choice.follows_up))

    def pick(self, choice, labels):
        if choice.then == "overland.move" and not choice.slot:
            is_there = self.ctx.map("shurax").terrain.get(self.ctx.map("shurax").tokens["Party"].at) == "black pyramid"
            return ["Camp" if is_there else "To an unmarked place"]
        if choice.slot == "entrants":
            return [next((hero.name for hero in self.ctx.heroes_of(self.ctx.seat) if hero.name in labels), labels[0])]
        if choice.then == "combat.declare" and self.ctx.state.combat.seen(self._declaring(choice)).plan:
            labels = [label for label in labels if label != "Battle plan"]
        liked = (label for start in (*self.likes, *ROUTINE) for label in labels if label.startswith(start))
        return labels[: choice.picks[0]] if choice.picks and choice.picks[0] > 1 else [next(liked, labels[0])]

    def _declaring(self, choice):
        return choice.arguments.get("hero") or self.ctx.heroes_of(self.ctx.seat)[0].name

    def fill(self, choice, box):
        usual = HERO if choice.then == "hero.card" else {"food": 200, "bosses": "yes", "items": "", "trait": ""}
        return self.answers.get(box.name, usual.get(box.name, box.sample))

    def _answer(self, control, choice):
        response = super()._answer(control, choice)
        if choice.then.startswith(("pyramid.", "ravager.")):
            steps_waiting = {(other.procedure, other.then) for other in self.ctx._tx.questions if other.slot}
            check_words(choice, self.history[-1], goes_on=(choice.procedure, choice.then) in steps_waiting)
        return response

    def at_the_first_turn(self):
        """A quick set-up for two heroes, where the taps that lead there are not what is tested."""
        for line in started(with_ravager=False, figures=HERO):
            self.table.do(line)
        return self

    def saw(self, text):
        return any(text in reply for reply in self.history)

    def hold_map(self, layout=LAYOUT, name=CARD):
        self.table.do(f"/campaign set name:shurax.chambers value:{len(layout.split())}")
        self.table.do(f"/cards set name:{name} field:layout value:{layout} game:shurax kind:chamber map")
        return self

    def until_asked(self, step):
        """Play on until some choice waits for this step, and sit down as one who may answer it."""
        self.play(until=lambda group: any(choice.then == step for choice in self.table.open_choices()))
        asked = next(choice for choice in self.table.open_choices() if choice.then == step)
        self.table.do(f"as {(asked.owners or self.members)[0]}")
        return self.table.do("/play")


def check_words(choice, reply, *, goes_on):
    """A prompt is whole sentences, a button fits a phone, and an answer is told in a sentence."""
    assert "!." not in reply, reply
    assert re.fullmatch(r"\S+ \S+ .*[.?!]", unmarked(choice.prompt)), choice.prompt
    if len(choice.options) <= MOST_BUTTONS and not choice.picks:
        assert max(len(without_chance(unmarked(label))) for label in choice.options.values()) <= 38, choice.options
    assert not re.search(r"^(ann|bo|cy|rae) (chose “|filled in)", reply, re.MULTILINE), reply
    assert goes_on or not re.search(r"^(ann|bo|cy|rae) has answered", reply, re.MULTILINE), reply


def is_inside(group):
    return group.ctx.state.pyramid.route is not None


def has_come_out(group):
    return group.ctx.state.valor.pyramid


def descend(table, seed):
    """A group that has played a whole descent, and the cost of each Chamber with its fights."""
    table.do("as host admin")
    group = Delvers(table, seed=seed).hold_map().start()
    group.play(until=is_inside)
    group.history.clear()
    group.costs = costs = _ByChamber(group)
    group.play(until=has_come_out)
    return group, list(costs.chambers.values())


def measure(seed):
    """The first descent enters the cards that it meets, and so fills the library for the second."""
    with Playtest(shurax, seed=seed) as table:
        for descent in ("first", "second"):
            table.do(f"in {descent}")
            group, costs = descend(table, seed)
            yield from ((f"A Chamber, {descent} descent", len(group.members), cost) for cost in costs)


class _ByChamber:
    """Stands in for a Group's costs by round."""

    def __init__(self, group):
        self.group, self.chambers = group, defaultdict(Cost)

    def __getitem__(self, _):
        route = self.group.ctx.state.pyramid.route
        return self.chambers[route.position if route else max(self.chambers)]


def started(*, with_ravager, figures=FRAIL, head_start=()):
    """The lines from /start to the first Game Turn. The Ravager is set up before it, so no going back removes it."""
    stats = [f"{stat}:{figures[stat]}" for stat in HERO]
    typed = " ".join(stats[:3]), " ".join(stats[3:])
    for member, hero in (("ann", "Kira"), ("bo", "Tam")):
        yield from (f"as {member}", *(["/start game:shurax"] if member == "ann" else ["/play", "click Join"]))
        yield from ("click Enter my hero", f"submit name:{hero}", "click Vitals, Attack and Defend")
        yield from (f"submit {typed[0]} food_rating:1 defend:3", "click Masteries and Skills")
        yield f"submit {typed[1]}"
    yield from ("as rae", "/campaign join") if with_ravager else ()
    yield from ("as ann", "click Begin")
    if with_ravager:
        deck = "8x Secret Plan (Ambition), 8x Secret Hound (Encounter), 4x Secret Gust, 3x Secret Rite (Ritual)"
        yield from ("as rae", f"/ravager setup heroes:2 cards:{deck}", "as ann", "click Agree", "as rae", *head_start)
    yield from ("as ann", "click Starting supplies", "submit gold:10 food:200")
