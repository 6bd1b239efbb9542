"""Plays any game at random, as a group would, and fails on what no game should do."""

import json
import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType

from rollkeep.engine import controls
from rollkeep.engine.access import consent
from rollkeep.engine.context.context import progress_by_game
from rollkeep.engine.requests import Person, Press
from rollkeep.engine.responses import Offer, Response
from rollkeep.engine.saved.documents import DECK
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.replies import Field
from rollkeep.model.values import Seat
from rollkeep.terminal.plain_text import text_of
from rollkeep.testing.playtest import Playtest
from rollkeep_storage import campaigns
from rollkeep_storage.campaigns import Document
from rollkeep_tables.decks import PILE, holder, is_secret

READ_ONLY = ("/campaign status", "/pending", "/play", "/party show", "/log", "/deck hand")
Lines = Sequence[str] | Callable[[Playtest, random.Random], str]


@dataclass
class RandomGame:
    """What came of a random game."""

    ended: bool = False
    steps: set[str] = field(default_factory=set)
    """The names of the steps whose questions were answered."""
    taps: int = 0


def play_at_random(
    *plugin_modules: ModuleType,
    seed: int,
    setup: Iterable[str],
    typed: Lines = (),
    read_only: Iterable[str] = (),
    weights: Mapping[str, float] | None = None,
    check: Callable[[Playtest], object] | None = None,
    moves: int = 200,
) -> RandomGame:
    """Play the `setup` lines, then press buttons as they were posted until the game ends or `moves` are made.

    Stale buttons, undos, restarts and seat changes are mixed in, as are `typed` lines, which may be refused, and
    `read_only` ones. `weights` makes options whose labels start with these words more or less likely than 1.
    It raises on a crash, a dead end, a refused option, a leaked card, a read-only line that changes anything, or
    whatever `check` raises after a move. The error carries the lines that led there.
    """
    with Playtest(*plugin_modules, seed=seed) as table:
        player = _Player(table, random.Random(seed), typed, [*READ_ONLY, *read_only], weights or {})
        try:
            for line in setup:
                response = player.send(line)
                assert response.ok, f"the set-up was refused: {text_of(response)}"
            player.before = None
            for _ in range(moves):
                if player.has_ended():
                    break
                player.move()
                if check:
                    check(table)
            player.game.ended = player.has_ended()
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed} ended with:", *player.history[-12:]]))
            raise
        return player.game


class _Player:
    def __init__(
        self, table: Playtest, chance: random.Random, typed: Lines, read_only: list[str], weights: Mapping[str, float]
    ) -> None:
        self.table, self.chance, self.game = table, chance, RandomGame()
        self.typed, self.read_only, self.weights = typed, read_only, weights
        self.history: list[str] = []
        self.posted: dict[str, Offer] = {}
        self.exposed: set[str] = set()
        """The cards that have ever lain face up."""
        self.hidden_by: dict[str, Seat] = {}
        """Who first hid each card. A face-down one may be shown to them in private, as in a look at the deck."""
        self.held_by: dict[str, set[int]] = {}
        """Everyone who has held each card."""
        self.tx, self.documents = table._tx(), dict[str, Document]()
        self.before: tuple[int, dict[str, Document]] | None = None
        """The latest event, and the documents as it found them."""
        self.is_settled = True

    def has_ended(self) -> bool:
        return any(ended for _, ended in self._progress())

    def move(self) -> None:
        can_tap = bool(self.tx.questions)
        assert can_tap or self.tx.turns.waiting or not self._progress(), "a dead end: nobody is asked anything"
        moves: dict[Callable[[], None], float] = {
            self._tap: 80 * can_tap,
            self._type: 15 * bool(self.typed),
            self._read: 5,
            self._tap_stale: 4,
            self._undo: 3,
            self._change_seats: 1,
            self._restart: 0.5,
        }
        self.chance.choices(list(moves), list(moves.values()))[0]()

    def send(self, line: str) -> Response:
        return self._heard(line, self.table._session.send(line) or Response())

    # Moves

    def _tap(self) -> None:
        questions = self.tx.questions
        question = self.chance.choices(questions, [8 if c.follows_up else 4 if c.waits else 1 for c in questions])[0]
        self._sit(self.chance.choice(question.owners or self._seats()))
        control = controls.of_question(self.tx.campaign.id, question)
        if not self.is_settled:  # An undo may have restored a question for someone who has since changed seats.
            self.is_settled = self.send("/pending").ok
            return
        posted = self.posted.get(control)
        assert posted is None or len(posted.labels) == len(question.options), "a posted question changed its options"
        response = self._fill_in(control) if question.fields else self._press(control, question, self._picks(question))
        assert response.ok, "an offered option was refused"
        if "proposal" in response.data:
            assert self._agree(response).ok, "an offered option was refused once it was agreed"
        self.game.steps.add(question.then)
        self.game.taps += 1

    def _fill_in(self, control: str) -> Response:
        """Numbers within bounds may not fit each other, but the examples must."""
        dialog = self._request("open a form", control, (0,)).dialog
        assert dialog, "a form did not open"
        for fill in (self._any_value, lambda box: box.sample):
            values = {box.name: fill(box) for box in dialog.fields}
            if (response := self._request(f"submit {values}", control, (), values)).ok:
                break
        return response

    def _tap_stale(self) -> None:
        still_open = {controls.of_question(self.tx.campaign.id, question) for question in self.tx.questions}
        if stale := [control for control in self.posted if control not in still_open][-10:]:
            self._sit(self.chance.choice(self._seats()))
            assert not self._request("tap a stale button", self.chance.choice(stale), (0,)).ok, "a stale button worked"

    def _type(self) -> None:
        self._sit(self.chance.choice(self._seats()))
        typed = self.typed
        response = self.send(typed(self.table, self.chance) if callable(typed) else self.chance.choice(typed))
        if "proposal" in response.data:
            self._agree(response)

    def _read(self) -> None:
        self._sit(self.chance.choice(self._seats()))
        before = self.documents
        self.send(self.chance.choice(self.read_only))
        assert self.documents == before or not self.is_settled, "a read-only command changed the game"

    def _undo(self) -> None:
        if self.before is None:
            return
        (event, documents), seats = self.before, self.tx.campaign.gms or self._seats()
        self._sit(seats[0])
        response = self.send(f"/undo event:{event}")
        if response.ok and response.event is None:
            response = self._agree(response)
        assert not response.ok or self.documents == documents, "an undo did not put everything back"
        self.before, self.is_settled = None, self.is_settled and not response.ok

    def _agree(self, asked: Response) -> Response:
        """Tap the first button under a proposal, as someone who may, or under the GM's own "Undo this?"."""
        if "proposal" in asked.data:
            proposal = self.tx.campaign.meta.proposals[-1]
            self._sit(self.chance.choice(consent.agreers(self.tx, proposal.by, proposal.of) or self._seats()))
        return self._request("agree", asked.messages[-1].offers[0].control, (0,))

    def _change_seats(self) -> None:
        if self.tx.party.heroes:
            hero, seat = self.chance.choice(self.tx.party.heroes), self.chance.choice(self._seats())
            self._sit(hero.seat)
            self.send(f"/party assign hero:{hero} player:{self.tx.campaign.name_of(seat)}")

    def _restart(self) -> None:
        self.history.append("(restart)")
        self.table.restart()
        self.tx = self.table._tx()

    # Playing and checking

    def _picks(self, question: OpenQuestion) -> tuple[int, ...]:
        if question.picks:
            return tuple(self.chance.sample(range(len(question.options)), self.chance.randint(*question.picks)))
        weights = [
            next((weight for start, weight in self.weights.items() if label.startswith(start)), 1)
            for label in question.options.values()
        ]
        return tuple(self.chance.choices(range(len(weights)), weights))

    def _any_value(self, box: Field) -> str:
        if not box.required and self.chance.random() < 0.3:
            return ""
        return self.table._fill(box)

    def _press(self, control: str, question: OpenQuestion, picks: tuple[int, ...]) -> Response:
        labels = list(question.options.values())
        return self._request(f"click {'; '.join(labels[pick] for pick in picks)}", control, picks)

    def _request(
        self, what: str, control: str, picks: tuple[int, ...], fields: Mapping[str, str] | None = None
    ) -> Response:
        session = self.table._session
        return self._heard(what, session.request(Press(session.origin(), control, picks, fields)))

    def _heard(self, what: str, response: Response) -> Response:
        person = self.table._session.person
        self.history.append(f"{person.name}> {what}\n{text_of(response)}")
        self.posted |= {o.control: o for m in response.messages for o in m.offers if controls.read(o.control).question}
        before, self.tx = self.documents, self.table._tx()
        self.documents = campaigns.documents(self.tx.db, self.tx.campaign.id)
        if response.event:
            self.before = response.event, before
        for card, owner in self._hidden_cards():
            hider = self.hidden_by.setdefault(card, self.tx.member.seat)
            holders = self.held_by.setdefault(card, set())
            holders.add(holder := hider if owner is None else owner)
            readers = holders if what.startswith("/log") else {holder}  # The log keeps what a past holder was told.
            knows = not readers.isdisjoint(self.tx.viewers) or card in what
            seen = text_of(response, private=False if knows else None)
            assert not re.search(rf"(?<!\w){re.escape(card)}(?!\w)", seen), f"the hidden card {card} was shown"
        return response

    def _hidden_cards(self) -> list[tuple[str, int | None]]:
        """The cards in a hand or face down, with their holder, of which no copy is or was anywhere else."""
        places: dict[str, set[str]] = {}
        for card, place in self._cards():
            places.setdefault(card, set()).add(place)
        self.exposed |= {card for card, where in places.items() if not all(map(is_secret, where))}
        hidden = {card: where for card, where in places.items() if card not in self.exposed and PILE not in where}
        return [(card, holder(min(where))) for card, where in hidden.items() if len(where) == 1]

    def _cards(self) -> Iterator[tuple[str, str]]:
        for name, document in self.documents.items():
            if name.startswith(DECK.prefix):
                layout = json.loads(document.body)
                yield from ((card, place) for place, cards in layout["places"].items() for card in cards)
                yield from ((card, "seen") for cards in layout["seen"].values() for card in cards)
                yield from ((top["card"], "top" if top["public"] else PILE) for top in layout["top"])

    def _progress(self) -> list[tuple[int, bool]]:
        return list(progress_by_game(self.tx).values())

    def _seats(self) -> list[Seat]:
        return self.tx.campaign.players or self.tx.campaign.gms or [self.tx.member.seat]

    def _sit(self, seat: Seat) -> None:
        member = self.tx.campaign.member(seat)
        self.table._session.person = (
            Person(member.user or 0, member.name) if member.user else self.table._session.person
        )
