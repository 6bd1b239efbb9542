"""A group that plays One vs. All by taps: rae is the Ravager. Every card here is made up."""

from rollkeep_plugins.shurax.rules.ravager.cards import held, kind_of
from tests.games.shurax.made_up import library
from tests.games.shurax.pyramid.descent import Delvers

ABILITIES = "Maw: 3 health\nTail: 3 health\nRoar: 3 health\nQuake: 3 health\nGlare: 3 health\nBeam: cost 90, 4 health"
CARDS = [
    {"kind": "ravager", "name": "Grand Plan", "type": "ambition", "ability": "Might", "aggression": "no", "copies": 12},
    {"kind": "ravager", "name": "Dust Hound", "type": "encounter", "copies": 8, "text": "Made-up hound."},
    {"kind": "ravager", "name": "Hot Breath", "type": "anytime", "effects": "-2 Health", "copies": 6, "text": "Phew."},
    {"kind": "encounter", "name": "Dust Hound", "health": 12, "energy": 0, "actions": "1-6 Bite: 2 health"},
]
HUNT = [
    *("Start the end battle", "Mutants close in", "Ambition", "Emerge", "Submerge", "Upgrade Might (1"),
    *("Upgrade Prowess (1", "Upgrade Supremacy (1", "End phase", "Use the library", "Nothing more", "Something else"),
    *("The other three", "2 hexes from", "Might"),
]


class OneVsAll(Delvers):
    """The heroes Camp where they are, and the Ravager hunts them with Mutants until it can attack."""

    def __init__(self, table, *, likes=(), answers=None, delves=False, **how):
        super().__init__(table, ("ann", "bo", "rae"), likes=[*likes, *HUNT], answers=answers, **how)
        self.delves = delves

    def with_cards(self, folder, rows=CARDS):
        self.table.do(f"/cards import game:shurax file:{library(folder, rows)}")
        return self

    def next_choice(self, choices):
        choices = [choice for choice in choices if choice.then != "overland.card" or self.member != "rae"]
        wanted = [choice for choice in choices if choice.slot in ("ravager", "library") and self.member == "rae"]
        return super().next_choice(wanted or choices)

    def pick(self, choice, labels):
        if choice.then == "overland.move" and not self.delves:
            return ["Camp"]
        if choice.then == "ravager.move" and choice.slot.startswith("of "):  # It keeps its Encounters for last.
            labels = sorted(labels, key=lambda label: label == "Dust Hound")
        if choice.then == "ravager.move" and not choice.slot:
            labels = [label for label in labels if self._is_useful(label)]
        return super().pick(choice, labels)

    def fill(self, choice, box):
        if choice.then == "ravager.open_battle" and box.name == "actions":
            return self.answers.get("abilities", ABILITIES)
        return super().fill(choice, box)

    def _is_useful(self, label):
        """The buttons are public, so Ambition is offered whether or not the hand has one."""
        ctx = self.ctx
        if label == "Ambition":
            return any(kind_of(ctx, card) in (None, "ambition") for card in held(ctx))
        return label != "Emerge (heat wave)"


def is_ravagers_phase(group):
    return group.ctx.state.ravager.phase is not None
