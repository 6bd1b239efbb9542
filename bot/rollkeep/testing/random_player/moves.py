"""The moves of a random game. To add one, write a method that asserts what must hold, and give it a weight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from rollkeep.engine import controls
from rollkeep.engine.responses import Response
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.testing.playtest import Playtest
from rollkeep.testing.random_player.group import Group
from rollkeep.testing.random_player.months import Months

Lines = Sequence[str] | Callable[[Playtest, Random], str]


@dataclass
class RandomGame:
    """What came of a random game."""

    ended: bool = False
    steps: set[str] = field(default_factory=set)
    """The names of the steps whose questions were answered."""
    taps: int = 0


class Player:
    def __init__(
        self, group: Group, typed: Lines, read_only: list[str], weights: Mapping[str, float], months: Months | None
    ) -> None:
        self.months = months
        self.group, self.chance, self.game = group, group.chance, RandomGame()
        self.typed, self.read_only, self.weights = typed, read_only, weights

    def move(self) -> None:
        group = self.group
        can_tap = bool(group.tx.questions)
        assert can_tap or group.tx.turns.waiting or not group.progress(), "a dead end: nobody is asked anything"
        moves: dict[Callable[[], None], float] = {
            self._tap: 80 * bool(self._answerable()),
            self._type: 15 * bool(self.typed),
            self._read: 5,
            self._tap_stale: 4,
            self._undo: 3,
            self._change_seats: 1,
            self._restart: 0.5,
            **(self.months.moves() if self.months else {}),
        }
        self.chance.choices(list(moves), list(moves.values()))[0]()

    def _answerable(self) -> list[OpenQuestion]:
        return [each for each in self.group.tx.questions if self.group.present(each.owners) or not each.owners]

    def _tap(self) -> None:
        group, questions = self.group, self._answerable()
        question = self.chance.choices(questions, [8 if q.follows_up else 4 if q.waits else 1 for q in questions])[0]
        group.sit(self.chance.choice(group.present(question.owners) or group.seats))
        if not group.is_settled:
            group.is_settled = group.send("/pending").ok
            return
        response = self._answer(question)
        assert response.ok, "an offered option was refused"
        if "proposal" in response.data:
            assert group.agree(response).ok, "an offered option was refused once it was agreed"
        self.game.steps.add(question.then)
        self.game.taps += 1

    def _tap_stale(self) -> None:
        group = self.group
        still_open = {controls.of_question(group.tx.campaign.id, question) for question in group.tx.questions}
        if stale := [control for control in group.posted if control not in still_open][-10:]:
            group.sit_anywhere()
            assert not group.press("tap a stale button", self.chance.choice(stale)).ok, "a stale button worked"

    def _type(self) -> None:
        group, typed = self.group, self.typed
        group.sit_anywhere()
        response = group.send(typed(group.table, self.chance) if callable(typed) else self.chance.choice(typed))
        if "proposal" in response.data:
            group.agree(response)

    def _read(self) -> None:
        group, before = self.group, self.group.documents
        group.sit_anywhere()
        group.send(self.chance.choice(self.read_only))
        assert group.documents == before or not group.is_settled, "a read-only command changed the game"

    def _undo(self) -> None:
        group = self.group
        if group.undoable is None:
            return
        event, before = group.undoable
        documents = group.documents if before is None else before  # Undoing a free roll closes nobody's menu.
        group.sit((group.tx.campaign.gms or group.seats)[0])
        response = group.send(f"/undo event:{event}")
        if response.ok and response.event is None:
            response = group.agree(response)
        assert not response.ok or group.documents == documents, "an undo did not put everything back"
        group.undoable, group.is_settled = None, group.is_settled and not response.ok

    def _change_seats(self) -> None:
        group = self.group
        if heroes := [hero for hero in group.tx.party.heroes if hero.seat in group.people]:
            hero, seat = self.chance.choice(heroes), self.chance.choice(group.people)
            group.sit(hero.seat)
            group.send(f"/party assign hero:{hero} player:{group.tx.campaign.name_of(seat)}")

    def _restart(self) -> None:
        self.group.history.append("(restart)")
        self.group.table.restart()
        self.group.look()

    def _answer(self, question: OpenQuestion) -> Response:
        group, labels = self.group, list(question.options.values())
        control = controls.of_question(group.tx.campaign.id, question)
        posted = group.posted.get(control)
        assert posted is None or len(posted.labels) == len(labels), "a posted question changed its options"
        if question.fields:
            dialog = group.press("open a form", control).dialog
            assert dialog, "a form did not open"
            return group.fill_in(dialog)
        if question.picks:
            picks = self.chance.sample(range(len(labels)), self.chance.randint(*question.picks))
        else:
            picks = self.chance.choices(range(len(labels)), [self._weight(label) for label in labels])
        return group.press(f"click {'; '.join(labels[pick] for pick in picks)}", control, tuple(picks))

    def _weight(self, label: str) -> float:
        return next((weight for start, weight in self.weights.items() if label.startswith(start)), 1)
